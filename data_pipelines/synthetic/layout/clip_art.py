"""Made-up clip art, and the fancy shapes that worksheets put numbers in."""

import math

import numpy as np

from data_pipelines.synthetic.layout.rules import rounded
from data_pipelines.synthetic.layout.scribbles import doodle
from data_pipelines.synthetic.layout.sheet import Box
from data_pipelines.synthetic.pen.drawing import Mark, Rng, arc, moved, paths, rectangle

_TURN = np.linspace(0, math.tau, 49)


def _polar(radii: np.ndarray, angles: np.ndarray = _TURN) -> np.ndarray:
    points = np.stack([radii * np.sin(angles), -radii * np.cos(angles)], axis=1)
    return np.asarray(points / abs(points).max(axis=0))


def fancy_shape(rng: Rng) -> np.ndarray:
    """A polygon, star, cloud, heart or pebble that spans -1 to 1, with room in its middle."""
    match rng.randrange(5):
        case 0:
            corners = rng.choice((4, 5, 6, 6, 8))
            angles = np.linspace(0, math.tau, corners + 1) + rng.choice((0, math.pi / corners))
            return _polar(np.ones(corners + 1), angles)
        case 1:
            corners = 2 * rng.choice((5, 5, 6, 8, 12))
            radii = np.resize((1, rng.uniform(0.62, 0.8)), corners + 1)
            return _polar(radii, np.linspace(0, math.tau, corners + 1))
        case 2:
            return _polar(1 + rng.uniform(0.12, 0.3) * abs(np.sin(rng.choice((3, 4, 6)) * _TURN)))
        case 3:
            return _polar(1.1 - 0.5 * np.exp(-4 * (math.pi - abs(_TURN - math.pi))))
    return _pebble(rng, 0.07)


def _pebble(rng: Rng, roughness: float) -> np.ndarray:
    waves = (rng.gauss(0, roughness) * np.cos(n * _TURN + rng.uniform(0, 7)) for n in (2, 3, 5, 7))
    return _polar(np.maximum(sum(waves, np.ones(len(_TURN))), 0.15))


def fitted(shape: np.ndarray, box: Box) -> np.ndarray:
    return np.asarray((shape + 1) / 2 * (box.width, box.height) + (box.left, box.top))


def hollow_sign(sign: str, darkness: float) -> Mark:
    """A fat +, -, × or = in outline, from x = 0 to 1.1."""
    arm = np.array([0.17 - 0.17j, 0.55 - 0.17j, 0.55 + 0.17j])
    cross = np.concatenate([arm, arm * 1j, -arm, arm * -1j, arm[:1]])
    cross *= np.exp(0.25j * math.pi * (sign == "×"))
    levels = {"-": (0.0,), "=": (-0.23, 0.23)}.get(sign, ())
    bars = [rectangle(0.05, y - 0.13, 1.05, y + 0.13) for y in levels]
    return paths(bars or [np.stack([cross.real + 0.55, cross.imag], axis=1)], 0.06, darkness)


def rim(rng: Rng) -> Mark:
    """The right edge of a picture that holds a problem, at x = 0, perhaps with a handle."""
    bow, half = rng.uniform(0.3, 2), rng.uniform(1.1, 2)
    lines = [arc(-bow, 0, bow, half, -1.6, 1.6)]
    if rng.chance(0.5):
        lines.append(rounded(Box(0, -0.3, rng.uniform(0.4, 1.5), 0.3), 0.3))
    return paths(lines, rng.uniform(0.05, 0.18), rng.uniform(0.5, 1))


def _creature(rng: Rng, pen: float) -> list[Mark]:
    """Rounded parts with eyes and limbs, as an outline to colour in or with fills."""
    x, y, reach = rng.uniform(0.35, 0.65), rng.uniform(0.2, 0.35), rng.uniform(0.15, 0.3)
    head = Box(x - reach, y - 0.8 * reach, x + reach, y + 0.8 * reach)
    body = Box(rng.uniform(0.05, 0.35), head.bottom, rng.uniform(0.65, 0.95), rng.uniform(0.75, 1))
    parts = [fitted(_pebble(rng, 0.06), head), fitted(fancy_shape(rng), body)]
    eye = reach * rng.uniform(0.08, 0.3)
    lines = [arc(x + side * 0.4 * reach, y - 0.15 * reach, eye, eye) for side in (-1, 1)]
    lines.append(arc(x, y + 0.2 * reach, 0.5 * reach, 0.3 * reach, 0, math.pi))
    for _ in range(rng.randint(2, 9)):
        start = rng.choice(parts)[rng.randrange(4)]
        steps = [(0, 0), *((rng.gauss(0, 0.1), rng.gauss(0, 0.1)) for _ in range(3))]
        lines.append((start + np.cumsum(steps, axis=0)).clip(0, 1))
    fills = [paths([part], 0, rng.uniform(0.1, 0.7)) for part in parts] * rng.chance(0.5)
    return [*fills, paths(parts + lines, pen, rng.uniform(0.7, 1))]


def _hatched(rng: Rng, pen: float) -> list[Mark]:
    """A thing with windows, stripes or spots."""
    count = rng.randint(2, 6)
    places = np.linspace(0.2, 0.8, count)
    spots = [arc(x, y, 0.25 / count, 0.25 / count) for x in places for y in places]
    stripes = [np.array([(0.1, y), (0.9, y + 0.05)]) for y in places]
    inner = rng.choice((spots, stripes, [line[:, ::-1] for line in stripes]))
    return [paths([rounded(Box(0, 0, 1, 1), rng.uniform(0, 0.5)), *inner], pen, 0.8)]


def clip_art(rng: Rng, size: float) -> list[Mark]:
    """It fills the square from the origin to (`size`, `size`)."""
    pen, square = rng.uniform(0.05, 0.14) / size, Box(0, 0, 1, 1)
    match rng.choices(range(5), (25, 30, 20, 15, 10))[0]:
        case 0:
            return doodle(rng, size)
        case 1:
            marks = _creature(rng, pen)
        case 2:
            marks = [paths([fitted(_pebble(rng, 0.25), square)], 0, rng.uniform(0.2, 1))]
        case 3:
            shape = fitted(fancy_shape(rng), square)
            marks = [paths([shape], 0, rng.uniform(0, 0.7)), paths([shape], pen, 0.9)]
        case _:
            marks = _hatched(rng, pen)
    return moved(marks, 0, 0, size)

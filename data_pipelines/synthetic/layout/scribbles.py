"""Marks that are not to be read: crossings-out, ticks, working notes and doodles."""

import math

import numpy as np

from data_pipelines.synthetic.kinds.numbers import whole
from data_pipelines.synthetic.layout.sheet import Box
from data_pipelines.synthetic.pen.drawing import Mark, Rng, arc, moved, paths, rectangle
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.writers import Writer


def by(hand: Hand, lines: list) -> Mark:
    return paths(lines, hand.pen, hand.darkness, by_hand=True)


def strike(writer: Writer, rng: Rng, box: Box) -> Mark:
    """Lines, an X or a scribble through what is in `box`."""
    left, right = box.left - rng.uniform(0, 0.3), box.right + rng.uniform(0, 0.3)
    form = rng.choices(("level", "scribble", "cross", "slanting"), (46, 26, 13, 15))[0]
    if form == "scribble":
        turns = enumerate(np.linspace(left, right, int(5 + box.width * rng.uniform(3, 8))))
        lines = [[(x + rng.gauss(0, 0.1), (-1) ** at * rng.uniform(0.3, 0.55)) for at, x in turns]]
    elif form == "level":
        heights = [rng.gauss(0, 0.14) for _ in range(rng.choice((1, 1, 1, 2, 2, 3, 4)))]
        lean = rng.gauss(0, 0.12)
        lines = [
            [(left - 0.1, y - lean), (right + 0.1, y + lean + rng.gauss(0, 0.07))] for y in heights
        ]
    else:
        rise = rng.uniform(0.35, 0.65)
        lines = [[(left, rise), (right, -rise)]]
        if form == "cross":
            lines.append([(left, -rise), (right, rise + rng.gauss(0, 0.1))])
        elif box.width < 1 or rng.chance(0.4):
            lines.append([(left + 0.2, rise + 0.15), (right + 0.2, 0.15 - rise)])
    return paths(lines, writer.pen * rng.uniform(0.9, 1.4), writer.darkness, by_hand=True)


def slash(hand: Hand, rng: Rng, box: Box) -> Mark:
    """One stroke through a digit that is borrowed from, or a number that is cancelled."""
    ends = (box.bottom, box.top) if rng.chance(0.7) else (box.top, box.bottom)
    left, right = box.left - rng.uniform(0, 0.15), box.right + rng.uniform(0, 0.15)
    return by(hand, [[(left, ends[0] + rng.gauss(0, 0.1)), (right, ends[1] + rng.gauss(0, 0.1))]])


def small_note(writer: Writer, text: str, x: float, y: float, size: float) -> list[Mark]:
    mark, width, _ = writer.write(text)
    return moved([mark._replace(pen=mark.pen * 0.85 / size)], x - size * width / 2, y, size)


def teachers_mark(rng: Rng, answer: Box) -> Mark:
    """A tick, a cross or a circle, beside the answer or over a corner of it."""
    size = rng.uniform(0.6, 1.7) * min(answer.height, 1.5)
    x, y = answer.right + rng.uniform(-0.4, 0.6), (answer.top + answer.bottom) / 2
    form = rng.choices(("tick", "cross", "circle"), (72, 16, 12))[0]
    if form == "tick":
        dip, reach = rng.uniform(0.2, 0.45), rng.uniform(0.6, 1.6)
        rise = rng.uniform(0.5, 1.0)
        points = np.array(
            [(0, 0), (0.7 * dip, dip), (0.4 * reach + 0.5 * dip, -0.3 * rise), (reach, -rise)]
        )
        lines = [points * size + (x, y + rng.uniform(0, 0.45))]
    elif form == "cross":
        x, y = max(x, answer.right), y + rng.gauss(0, 0.3)
        top, bottom = y - 0.6 * size, y + 0.6 * size
        lines = [np.array([(x, top), (x + size, bottom)]), np.array([(x + size, top), (x, bottom)])]
    else:
        across, down = (
            answer.width / 2 + rng.uniform(0.2, 0.6),
            answer.height * rng.uniform(0.65, 1),
        )
        start = rng.uniform(0, 6)
        lines = [
            arc(
                answer.right - answer.width / 2, y, across, down, start, start + rng.uniform(5.6, 7)
            )
        ]
    return paths(lines, rng.uniform(0.04, 0.14), rng.uniform(0.3, 0.8), by_hand=True)


def emphasis(hand: Hand, rng: Rng, answer: Box) -> Mark:
    """A box, a ring, or one or two lines, by which a pupil points out the final answer."""
    left, top, right, bottom = np.add(answer, rng.uniform(0.2, 0.5) * np.array((-1, -1, 1, 1)))
    form = rng.choices(("box", "ring", "line", "lines"), (35, 25, 22, 18))[0]
    if form == "box":
        lines = [rectangle(left, top, right, bottom)]
    elif form == "ring":
        across, down = 0.56 * (right - left), 0.6 * (bottom - top)
        lines = [arc((left + right) / 2, (top + bottom) / 2, across, down, 2, rng.uniform(8, 9))]
    else:
        drops = (0, 0.22)[: 1 + (form == "lines")]
        lines = [np.array([(left, bottom + drop), (right, bottom + drop)]) for drop in drops]
    return by(
        hand, [line + [(rng.gauss(0, 0.07), rng.gauss(0, 0.07)) for _ in line] for line in lines]
    )


def arrow(hand: Hand, rng: Rng, start: tuple[float, float], end: tuple[float, float]) -> Mark:
    tail, tip = complex(*start), complex(*end)
    bend = (tail + tip) / 2 + (tip - tail) * 1j * rng.uniform(-0.35, 0.1)
    back = 0.4 * (bend - tip) / abs(bend - tip)
    lines = ((tail, bend, tip), (tip + back * (0.8 + 0.6j), tip, tip + back * (0.8 - 0.6j)))
    return by(hand, [[(point.real, point.imag) for point in line] for line in lines])


def working_notes(hand: Hand, rng: Rng, width: float) -> list[Mark]:
    """An arc or a line under part of a question, perhaps with a small interim result."""
    side, middle = rng.choice((-1, 1, 1)), rng.uniform(0.2, 0.6) * width
    reach = rng.uniform(0.1, 0.35) * width
    if rng.chance(0.35):
        # The step that comes first is underlined, which looks much like a fraction.
        y, middle = rng.uniform(0.55, 0.85), rng.choice((reach, middle))
        bar = [(middle - reach, y), (middle + reach, y + rng.gauss(0, 0.12))]
        run, size = hand.write(whole(rng, rng.randint(1, 3))), rng.uniform(0.8, 1.5)
        below = y + size / 2 + rng.uniform(0, 0.3)
        return [by(hand, [bar]), *moved([run.mark], middle - size * run.width / 2, below, size)]
    bow = arc(middle, side * rng.uniform(0.1, 0.8), reach, side * rng.uniform(0, 1), 0, math.pi)
    marks = [by(hand, [bow])] if rng.chance(0.7) else []
    if rng.chance(0.15):
        # Zeros that have been cancelled against each other still count.
        strokes = (middle + 0.75 * at for at in range(rng.randint(1, 3)))
        return [by(hand, [[(x - 0.25, -0.65), (x + rng.uniform(0, 0.4), 0.7)] for x in strokes])]
    if not marks or rng.chance(0.5):
        note = hand.write(whole(rng, 2)).mark
        marks += moved([note], middle - 0.5, side * rng.uniform(1.0, 1.7), rng.uniform(0.8, 1.4))
    return marks


def closing_stroke(hand: Hand, rng: Rng, x: float) -> Mark:
    """The dash or double dash, at any height and slope, that ends an amount."""
    length, y = rng.log_uniform(0.3, 2.5), rng.uniform(-0.4, 0.4)
    rise = min(length, 1.2) * rng.triangular(-0.1, 0.7, 0.1)
    drops = (0, rng.uniform(0.15, 0.3))[: 1 + rng.chance(0.4)]
    return by(hand, [[(x, y + drop), (x + length, y + drop - rise)] for drop in drops])


def _blob(rng: Rng, x: float, y: float, reach: float) -> np.ndarray:
    """A star, a flower or a cloud."""
    angles = np.linspace(0, math.tau, 31)
    radii = reach * (1 + rng.uniform(0.1, 0.5) * np.cos(rng.randint(2, 7) * angles))
    return np.stack([x + radii * np.cos(angles), y + radii * np.sin(angles)], axis=1)


def doodle(rng: Rng, size: float) -> list[Mark]:
    """Stands in for the clip art, counters and logos on worksheets."""
    marks = []
    for _ in range(rng.randint(2, 9)):
        x, y, reach = rng.uniform(0, size), rng.uniform(0, size), rng.log_uniform(0.05, 0.4) * size
        shape = rng.choice((
            arc(x, y, reach, reach * rng.uniform(0.5, 1.3), 0, rng.uniform(2, 9)),
            rectangle(x, y, x + reach, y + reach),
            np.array([(x + rng.gauss(0, reach), y + rng.gauss(0, reach)) for _ in range(5)]),
            _blob(rng, x, y, reach),
        ))  # fmt: skip
        pen = 0 if rng.chance(0.3) else rng.uniform(0.04, 0.15)
        marks.append(paths([shape.clip(0, size)], pen, rng.uniform(0.15, 1)))
    return marks

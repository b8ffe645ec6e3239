"""What is on the paper besides its content: rulings, borders, specks and what is on its back."""

import numpy as np

from data_pipelines.synthetic.layout.clip_art import clip_art
from data_pipelines.synthetic.layout.rules import dashed, ruling
from data_pipelines.synthetic.layout.scribbles import teachers_mark
from data_pipelines.synthetic.layout.sheet import Box
from data_pipelines.synthetic.pen.drawing import Mark, Rng, moved, paths


def border(rng: Rng, start: tuple[float, float], end: tuple[float, float]) -> list[Mark]:
    """One side of a frame: plain, double, dashed, dotted, zigzag, or a row of small pictures."""
    pen, darkness = rng.log_uniform(0.06, 0.4), rng.uniform(0.35, 1)
    side = np.array([start, end])
    length = float(np.ptp(side, axis=0).max())
    if rng.chance(0.15):
        size = rng.uniform(0.7, 1.8)
        picture = clip_art(rng, size)
        places = np.linspace(start, end, 2 + int(length / size / rng.uniform(1, 1.5))) - size / 2
        return [mark for x, y in places for mark in moved(picture, x, y)]
    if rng.chance(0.5):
        return [
            dashed(side, rng.log_uniform(0.3, 2.8), rng.triangular(0.1, 0.8, 0.6), pen, darkness)
        ]
    if rng.chance(0.35):
        side = np.linspace(start, end, 2 + int(length / rng.uniform(0.25, 0.7)))
        side[::2] += rng.uniform(0.2, 0.5)
    return [paths([side, side - 0.2 - pen][: 1 + rng.chance(0.2)], pen, darkness)]


def exercise_book(rng: Rng, area: Box) -> list[Mark]:
    """Lines, squares, dots or the French ruling, and perhaps a margin."""
    form = rng.choices(("lines", "squares", "French", "dots", "guides"), (40, 40, 10, 4, 6))[0]
    if form == "squares":
        marks = [ruling(rng, area, rng.triangular(0.7, 2.3, 1.3), squared=True)]
    elif form == "lines":
        marks = [ruling(rng, area, rng.uniform(1.3, 3), squared=False)]
    else:
        step, darkness = rng.uniform(1.4, 2.8), rng.uniform(0.15, 0.5)
        xs, ys = np.arange(area.left, area.right, step), np.arange(area.top, area.bottom, step)
        levels = [np.array([(area.left, y), (area.right, y)]) for y in ys]
        if form == "dots":
            return [dashed(level, step, 0.02, 0.12, darkness) for level in levels]
        marks = [paths(levels, 0.05, darkness)]
        if form == "guides":
            marks += [dashed(line + (0, step / 2), 0.6, 0.5, 0.04, darkness) for line in levels]
        else:
            finer = [line + (0, step * at / 4) for line in levels for at in (1, 2, 3)]
            uprights = [[(x, area.top), (x, area.bottom)] for x in xs]
            marks += [paths(finer, 0.025, 0.6 * darkness), paths(uprights, 0.04, darkness)]
    if rng.chance(0.25):
        x = area.left + rng.uniform(0, 0.5) * area.width
        marks.append(paths([[(x, area.top), (x, area.bottom)]], 0.07, rng.uniform(0.25, 0.7)))
    return marks


def stray_marks(rng: Rng, area: Box) -> list[Mark]:
    """A teacher's large ticks and rings, wherever they fall."""
    marks = []
    for _ in range(rng.randint(1, 5)):
        x, y = rng.uniform(area.left, area.right), rng.uniform(area.top, area.bottom)
        mark = teachers_mark(rng, Box(0, -0.6, 1.5, 0.6))
        marks += [each._replace(pen=mark.pen) for each in moved([mark], x, y, rng.uniform(1, 3))]
    return marks


def watermark(rng: Rng, area: Box) -> list[Mark]:
    """Large, faint artwork behind the problems."""
    size, strength = rng.uniform(0.3, 1) * area.height, rng.uniform(0.06, 0.2)
    x, y = rng.uniform(area.left, area.right), rng.uniform(area.top, area.bottom)
    marks = moved(clip_art(rng, size), x - size / 2, y - size / 2)
    return [mark._replace(darkness=strength * mark.darkness) for mark in marks]


def specks(rng: Rng, area: Box) -> Mark:
    """The dust of a scanner or a photocopier."""
    count = round(rng.log_uniform(5, 400))
    noise = np.random.default_rng(rng.getrandbits(32))
    starts = noise.uniform(area[:2], area[2:], (count, 1, 2))
    ends = starts + noise.normal(0, 0.05, starts.shape)
    darkness = rng.log_uniform(0.15, 1 if count < 60 else 0.5)
    return paths(np.hstack([starts, ends]), rng.uniform(0.04, 0.1), darkness)


def from_the_back(marks: list[Mark], rng: Rng) -> list[Mark]:
    strength = rng.uniform(0.04, 0.16)
    return [
        Mark(mark.points * (-1, 1), mark.lengths, 1.5 * mark.pen, strength * mark.darkness)
        for mark in marks
        if mark.darkness > 0
    ]

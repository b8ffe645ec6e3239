"""What is on the paper besides its content: borders, specks, and the writing on its back."""

import numpy as np

from data_pipelines.synthetic.layout.rules import dashed
from data_pipelines.synthetic.layout.sheet import Box
from data_pipelines.synthetic.pen.drawing import Mark, Rng, paths


def border(rng: Rng, start: tuple[float, float], end: tuple[float, float]) -> Mark:
    """One side of a frame: plain, dashed or zigzag."""
    pen, darkness = rng.log_uniform(0.06, 0.4), rng.uniform(0.35, 1)
    side = np.array([start, end])
    if rng.chance(0.5):
        return dashed(side, rng.log_uniform(0.4, 2.6), rng.uniform(0.5, 0.7), pen, darkness)
    if rng.chance(0.35):
        side = np.linspace(start, end, 2 + int(np.ptp(side, axis=0).max() / rng.uniform(0.25, 0.7)))
        side[::2] += rng.uniform(0.2, 0.5)
    return paths([side], pen, darkness)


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
    ]

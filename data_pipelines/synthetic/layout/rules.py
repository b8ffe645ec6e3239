"""Straight lines and frames: solid, dashed or dotted, printed or drawn."""

import math

import numpy as np

from data_pipelines.synthetic.layout.sheet import Box
from data_pipelines.synthetic.pen.drawing import Mark, Rng, paths
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.writers import Writer

Point = tuple[float, float]


def rule(writer: Writer, rng: Rng, start: Point, end: Point) -> Mark:
    points = np.linspace(start, end, 4)
    if not isinstance(writer, Hand):
        return paths([points], writer.pen, writer.darkness)
    waver = min(0.07, 0.025 * math.dist(start, end))
    points += [(rng.gauss(0, waver), rng.gauss(0, waver)) for _ in points]
    return paths([points], writer.pen, writer.darkness, by_hand=True)


def dashed(outline: np.ndarray, period: float, share: float, pen: float, darkness: float) -> Mark:
    """`share` of each period along the outline is inked."""
    along = np.append(0, np.hypot(*np.diff(outline, axis=0).T).cumsum())
    starts = np.arange(0, max(along[-1] - share * period, 0.01), period)
    stops = np.stack([starts, starts + share * period], axis=1).ravel()
    points = np.stack([np.interp(stops, along, axis) for axis in outline.T], axis=1)
    return Mark(points.astype(np.float32), [2] * len(starts), pen, darkness)


def rounded(box: Box, radius: float) -> np.ndarray:
    radius = min(radius, box.width / 2, box.height / 2)
    angles = (np.arange(4)[:, None] + np.linspace(0, 1, 4)) * math.pi / 2
    left, top, right, bottom = np.add(box, (radius, radius, -radius, -radius))
    centres = np.array([(right, bottom), (left, bottom), (left, top), (right, top)])[:, None]
    points = (centres + radius * np.dstack([np.cos(angles), np.sin(angles)])).reshape(-1, 2)
    return np.vstack([points, points[:1]])


def knocked_out(outline: np.ndarray, text: Mark, darkness: float) -> Mark:
    """Light type on a dark ground."""
    points = np.vstack([outline, text.points]).astype(np.float32)
    return Mark(points, [len(outline), *text.lengths], 0, darkness)


def dark_panel(outline: np.ndarray, darkness: float) -> Mark:
    """A ground on which all else shows light. Only a page's camera draws it."""
    return paths([outline], 0, -darkness)


def ruling(rng: Rng, box: Box, step: float, squared: bool) -> Mark:
    """The lines of an exercise book over `box`; one of them lies near y = 0.6."""
    lean = rng.gauss(0, 0.04) * rng.chance(0.3) * (box.right - box.left)
    first = rng.gauss(0.62, 0.2) + math.floor(box.top / step - 1) * step
    lines = [
        [(box.left, y - lean), (box.right, y + lean)]
        for y in np.arange(first, box.bottom + step, step)
    ]
    if squared:
        start = box.left - rng.uniform(0, step)
        lines += [[(x, box.top), (x, box.bottom)] for x in np.arange(start, box.right, step)]
    return paths(lines, rng.uniform(0.02, 0.06), rng.triangular(0.1, 0.6 if squared else 0.75, 0.2))

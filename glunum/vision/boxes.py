"""Upright rectangles, as x0, y0, x1, y1."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

Box = tuple[int, int, int, int]
_ACROSS_LINES = 2.5  # writing strays along its line more readily than into another


def height_of(box: Box) -> int:
    return box[3] - box[1]


def width_of(box: Box) -> int:
    return box[2] - box[0]


def centre_of(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def around(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def grown(box: Box, margin: float) -> Box:
    by = round(margin)
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def shared(one: Box, other: Box) -> tuple[int, int]:
    """The width and the height that they have in common. A gap is negative."""
    return (
        min(one[2], other[2]) - max(one[0], other[0]),
        min(one[3], other[3]) - max(one[1], other[1]),
    )


def gap_between(one: Box, other: Box) -> float:
    return math.hypot(*(min(0, side) for side in shared(one, other)))


def centred_in(boxes: np.ndarray, area: Box) -> np.ndarray:
    """Those rows of `boxes` whose centres lie in the area."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    return np.asarray(boxes[((centres >= area[:2]) & (centres <= area[2:])).all(axis=1)])


def nearest(boxes: Sequence[Box], areas: Sequence[Box]) -> list[tuple[int, float]]:
    """For each box, an area's index and its distance from the box's centre."""
    if not (boxes and areas):
        return [(0, math.inf)] * len(boxes)
    points, edges = np.array(list(map(centre_of, boxes)))[:, None], np.array(areas)
    outside = np.maximum(0, np.maximum(edges[:, :2] - points, points - edges[:, 2:]))
    distances = np.linalg.norm(outside * (1, _ACROSS_LINES), axis=2)
    off_centre = np.linalg.norm(points - (edges[:, :2] + edges[:, 2:]) / 2, axis=2)
    best = (distances + 0.05 * off_centre).argmin(axis=1).tolist()
    return [(at, float(row[at])) for at, row in zip(best, distances, strict=True)]


def cut(picture: np.ndarray, box: Box) -> np.ndarray:
    x0, y0, x1, y1 = (max(0, side) for side in box)
    return picture[y0:y1, x0:x1]


def in_reading_order(boxes: Sequence[Box]) -> list[int]:
    """Their indices, row by row and from left to right."""
    rows: list[list[int]] = []
    for at in sorted(range(len(boxes)), key=lambda at: centre_of(boxes[at])[1]):
        if (
            not rows
            or centre_of(boxes[at])[1]
            > grown(first := boxes[rows[-1][0]], 0.1 * height_of(first))[3]
        ):
            rows.append([])
        rows[-1].append(at)
    return [at for row in rows for at in sorted(row, key=lambda at: boxes[at][0])]

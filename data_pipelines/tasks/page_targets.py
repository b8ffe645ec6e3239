"""The maps that the detector should give for a view of a generated sheet."""

import math
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import cv2
import numpy as np

from data_pipelines.synthetic.layout.sheet import Box, Sheet, Spine, union
from data_pipelines.synthetic.pen.drawing import projected
from glunum.vision import page_maps as maps

_LEVEL_ENOUGH = 0.15  # centre lines that are this close may share a cell, and its geometry
_LEAST_INLINE_REACH = 0.28  # up and down: a long line that is one cell thick breaks where it steps
_TELLING_LENGTH = 4.0  # of a line that runs out of the window: less may show no operator


class _Cells(NamedTuple):
    """Those on one centre line."""

    indices: np.ndarray
    offsets: np.ndarray
    heights: np.ndarray


@cache
def _centres(rows: int, columns: int) -> np.ndarray:
    return ((np.mgrid[:columns, :rows].T.reshape(-1, 2) + 0.5) * maps.STRIDE).astype(np.float32)


def page_targets(
    sheet: Sheet, view: np.ndarray, unit: float, tilt: float, window: tuple[int, int]
) -> np.ndarray:
    """They follow the output's channels, but leave `TURNS` for the number of quarter turns,
    and hold after it how much each cell counts towards the centre lines."""
    shape = window[0] // maps.STRIDE, window[1] // maps.STRIDE
    x, y = np.ascontiguousarray(projected(_centres(*shape), np.linalg.inv(view)).T)
    seen = Box(x.min(), y.min(), x.max(), y.max())
    least = 0.56 * maps.STRIDE / unit  # so that no centre line slips between the cells
    found = [(spine, _cells(spine, x, y, least)) for spine in sheet.spines if _shows(spine, seen)]
    nearest = np.full(len(x), np.inf)
    for _, cells in found:
        nearest[cells.indices] = np.minimum(nearest[cells.indices], abs(cells.offsets))
    targets = np.zeros((len(x), maps.TURNS + 2), np.float32)
    doubtful = np.zeros(len(x), np.uint8)
    for spine, cells in found:
        own = abs(cells.offsets) <= nearest[cells.indices] + _LEVEL_ENOUGH
        inside, offsets, heights = (values[own] for values in cells)
        targets[inside, spine.channel] = 1
        targets[inside, maps.WRITING] = spine.channel != maps.PROSE
        targets[inside, maps.OFFSET] = offsets / heights
        targets[inside, maps.HEIGHT] = np.log(heights * unit / maps.BEST_DIGIT_HEIGHT)
        if spine.channel == maps.INLINE and len(inside):
            doubtful[inside] = _untelling(spine, x[inside])
    targets[:, maps.SLOPE] = math.tan(tilt)
    targets[:, maps.DIGIT_HEIGHT] = math.log(unit / maps.BEST_DIGIT_HEIGHT)
    grid = targets.reshape(*shape, -1)
    grid[..., -1] = _weights(grid) * (1 - _grown(doubtful.reshape(shape), 3, 3))
    return grid


def _untelling(line: Spine, x: np.ndarray) -> np.ndarray:
    """Which of a line's cells the window cannot show to be on it: all of a stub at the edge,
    and those in a gap that leads to a part beyond the edge."""
    first, last = x.min(), x.max()
    seen = [box for box in line.boxes if box.right > first and box.left < last]
    if not seen:
        return np.ones(len(x), bool)
    left, _, right, _ = union(seen)
    length = line.boxes[-1].right - line.boxes[0].left
    stub = min(right, last) - max(left, first) < min(_TELLING_LENGTH, length - 1.5)
    return np.asarray(stub | (x < left - 0.3) | (x > right + 0.3))


def _shows(spine: Spine, seen: Box) -> bool:
    left, top, right, bottom = union(spine.boxes)
    return left < seen.right and right > seen.left and top < seen.bottom and bottom > seen.top


def _cells(spine: Spine, x: np.ndarray, y: np.ndarray, least: float) -> _Cells:
    left, top, right, bottom = union(spine.boxes)
    reach = max((right - left) / 2 - 0.08, least, 0.22)
    (level,) = np.nonzero((y > top) & (y < bottom))
    inside = level[abs(x[level] - (left + right) / 2) < reach]
    ends = (end for box in spine.boxes for end in (box.left + 0.2, box.right - 0.2))
    knots, along = list(accumulate(ends, max)), x[inside]
    above = np.interp(along, knots, [box.top for box in spine.boxes for _ in range(2)])
    below = np.interp(along, knots, [box.bottom for box in spine.boxes for _ in range(2)])
    heights, offsets = below - above, (above + below) / 2 - y[inside]
    if spine.channel == maps.INLINE:
        least = max(least, _LEAST_INLINE_REACH)
    on_line = abs(offsets) < np.maximum(0.23 * np.minimum(heights, 1.5), least)
    return _Cells(inside[on_line], offsets[on_line], heights[on_line])


def _grown(mask: np.ndarray, rows: int, columns: int) -> np.ndarray:
    return np.asarray(cv2.dilate(mask, np.ones((rows, columns), np.uint8)))


def _weights(targets: np.ndarray) -> np.ndarray:
    """More near writing, and most in the narrow gaps that keep two neighbours apart."""
    lines = np.maximum(targets[..., maps.INLINE], targets[..., maps.ROW])
    gaps = cv2.morphologyEx(lines, cv2.MORPH_CLOSE, np.ones((1, 11), np.uint8)) - lines
    return 1 + 2 * _grown(targets[..., maps.WRITING], 3, 9) + 5 * gaps

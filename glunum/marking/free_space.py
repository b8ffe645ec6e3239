"""Finding room on a page for a mark: near its problem, and clear of writing and of other boxes."""

import math
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import cv2
import numpy as np

from glunum.io.pixels import dark_on_light

Box = tuple[float, float, float, float]

_CELLS_TO_A_MARK = 10
_LEAST_INK_CONTRAST = 0.14
_RULING_LENGTH = 4  # in marks, as are the distances and costs below
_FIRST_REACH = 3
_COST_OF_OWN_BOX = 1.0
_COST_OF_MARGIN = 1.0
_COST_OF_RULING = 4.0  # if it filled the place
_COST_OF_NEARER_NEIGHBOUR = 3.0
_COST_OF_ANOTHER_LINE = 1.5


class Place(NamedTuple):
    box: Box
    cost: float


class FreeSpace:
    """The page in coarse cells. Blank paper goes on without end to its right and below it."""

    def __init__(self, grey: np.ndarray, boxes: Sequence[Box], mark_size: float) -> None:
        self._cell = max(1, round(mark_size / _CELLS_TO_A_MARK))
        self._mark_size, self._boxes = mark_size, np.array(boxes, float).reshape(-1, 4)
        self._page_size = grey.shape[::-1]
        writing, rulings = _ink(dark_on_light(grey), round(mark_size))
        self._writing, self._rulings = self._coarse(writing), self._coarse(rulings)
        self._taken = np.empty((0, 4))

    def take(self, box: Box) -> None:
        self._taken = np.vstack([self._taken, box])

    def best(self, owner: int, size: tuple[float, float], beside: tuple[float, float]) -> Place:
        """Room for `owner`'s mark, with the middle of its left side close to `beside`."""
        reaches = (_FIRST_REACH * self._mark_size * 2**times for times in count())
        return next(filter(None, (self._within(far, owner, size, beside) for far in reaches)))

    def _within(
        self, reach: float, owner: int, size: tuple[float, float], beside: tuple[float, float]
    ) -> Place | None:
        (width, height), (x, y), cell = size, beside, self._cell
        # A wider search is coarser, or a crowded page would take much memory.
        step = round(reach / (_FIRST_REACH * self._mark_size))
        columns = np.arange(max(0, x - width - reach) // cell, (x + reach) // cell, step, dtype=int)
        rows = np.arange(max(0, y - height - reach) // cell, (y + reach) // cell, step, dtype=int)
        cells = math.ceil(width / cell), math.ceil(height / cell)
        row, column = np.nonzero(_shares(self._writing, columns, rows, cells) == 0)
        left, top = columns[column] * cell, rows[row] * cell
        places = np.stack([left, top, left + width, top + height], axis=1)

        around = np.array([[x - width, y - height, x + width, y + height]])
        others, taken = (
            boxes[_gaps(around, boxes)[0] < 3 * reach]
            for boxes in (np.delete(self._boxes, owner, axis=0), self._taken)
        )
        to_others = _gaps(places, others).min(axis=1, initial=np.inf)
        free = (to_others > 0) & (_gaps(places, taken) > 0).all(axis=1)
        if not free.any():
            return None
        to_own = _gaps(places, self._boxes[[owner]])[:, 0]
        distance = np.hypot(left - x, _COST_OF_ANOTHER_LINE * (top + height / 2 - y))
        nearer_a_neighbour = np.maximum(0, to_own - to_others)
        cost = (
            (distance + _COST_OF_NEARER_NEIGHBOUR * nearer_a_neighbour) / self._mark_size
            + _COST_OF_OWN_BOX * (to_own == 0)
            + _COST_OF_MARGIN * (places[:, 2:] > self._page_size).any(axis=1)
            + _COST_OF_RULING * _shares(self._rulings, columns, rows, cells)[row, column]
        )
        cheapest = np.where(free, cost, np.inf).argmin()
        return Place(tuple(places[cheapest].tolist()), float(cost[cheapest]))

    def _coarse(self, mask: np.ndarray) -> np.ndarray:
        """The sums over a table of cells, each set if any of its pixels is."""
        square = np.ones((self._cell, self._cell), np.uint8)
        cells = cv2.dilate(mask, square, anchor=(0, 0))[:: self._cell, :: self._cell]
        return cv2.integral(np.ascontiguousarray(cells))


def _ink(grey: np.ndarray, mark_size: int) -> tuple[np.ndarray, np.ndarray]:
    """Writing, and apart from it the long thin rulings, which squared paper has everywhere."""
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((mark_size | 1,) * 2, np.uint8))
    length = _RULING_LENGTH * mark_size | 1
    # A ruling may slope or waver a little. Writing that is darker than it stays writing.
    wide = cv2.erode(grey, np.ones((3, 3), np.uint8))
    across, down = (
        cv2.morphologyEx(wide, cv2.MORPH_CLOSE, np.ones(shape, np.uint8))
        for shape in ((1, length), (length, 1))
    )
    ruled = np.minimum(paper, np.minimum(across, down))
    least = cv2.convertScaleAbs(paper, alpha=_LEAST_INK_CONTRAST)
    writing, ink = (cv2.subtract(ground, grey) > least for ground in (ruled, paper))
    return writing.view(np.uint8), (ink & ~writing).view(np.uint8)


def _shares(
    sums: np.ndarray, columns: np.ndarray, rows: np.ndarray, size: tuple[int, int]
) -> np.ndarray:
    """The share of set cells in a rectangle of `size`, for each of its top left corners."""
    left, right = (np.minimum(columns + more, sums.shape[1] - 1) for more in (0, size[0]))
    top, bottom = (np.minimum(rows + more, sums.shape[0] - 1)[:, None] for more in (0, size[1]))
    inside = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return inside / (size[0] * size[1])


def _gaps(ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The distance between each of some boxes and each of the others, or 0 where they meet."""
    x0, y0, x1, y1 = ones.T[:, :, None]
    across = np.maximum(others[:, 0] - x1, x0 - others[:, 2]).clip(0)
    down = np.maximum(others[:, 1] - y1, y0 - others[:, 3]).clip(0)
    return np.hypot(across, down)

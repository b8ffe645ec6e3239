"""Writing that climbs, sinks or follows a curled page, with centre lines that follow it."""

import math
from typing import TypeVar

import numpy as np

from data_pipelines.synthetic.layout.sheet import Box, Sheet

_Places = TypeVar("_Places", float, np.ndarray)
_PIECE = 3.0  # a centre line is straight over this length
_KNOT = 0.4  # the width of a box that pins a centre line at one point


def bent(sheet: Sheet, slope: float, curve: float = 0.0, middle: float = 0.0) -> Sheet:
    """Each point drops by `slope` times its x from `middle`, and `curve` times the square."""

    def drop(x: _Places) -> _Places:
        return (x - middle) * (slope + curve * (x - middle))

    def pieces(box: Box) -> list[Box]:
        if box.width < 3 * _KNOT:
            return [box.moved(0, drop((box.left + box.right) / 2))]
        count = math.ceil(box.width / _PIECE)
        lefts = (box.left + (box.width - _KNOT) * at / count for at in range(count + 1))
        return [Box(x, box.top, x + _KNOT, box.bottom).moved(0, drop(x + _KNOT / 2)) for x in lefts]

    marks = [mark._replace(points=mark.points.copy()) for mark in sheet.marks]
    for mark in marks:
        mark.points[:, 1] += drop(mark.points[:, 0])
    spines = [
        spine._replace(boxes=[piece for box in spine.boxes for piece in pieces(box)])
        for spine in sheet.spines
    ]
    return Sheet(marks, spines, list(sheet.room))

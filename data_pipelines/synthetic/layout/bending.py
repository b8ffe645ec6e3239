"""Writing that climbs, sinks or follows a curled page, with centre lines that follow it."""

from itertools import pairwise
from typing import TypeVar

import numpy as np

from data_pipelines.synthetic.layout.sheet import Box, Sheet

_Places = TypeVar("_Places", float, np.ndarray)
_PIECE = 1.5  # a centre line is level over this length


def bent(sheet: Sheet, slope: float, curve: float = 0.0, middle: float = 0.0) -> Sheet:
    """Each point drops by `slope` times its x from `middle`, and `curve` times the square."""

    def drop(x: _Places) -> _Places:
        return (x - middle) * (slope + curve * (x - middle))

    def pieces(box: Box) -> list[Box]:
        edges = np.linspace(box.left, box.right, 2 + int(box.width / _PIECE)).tolist()
        return [
            Box(left, box.top, right, box.bottom).moved(0, drop((left + right) / 2))
            for left, right in pairwise(edges)
        ]

    marks = [mark._replace(points=mark.points.copy()) for mark in sheet.marks]
    for mark in marks:
        mark.points[:, 1] += drop(mark.points[:, 0])
    spines = [
        spine._replace(boxes=[piece for box in spine.boxes for piece in pieces(box)])
        for spine in sheet.spines
    ]
    return Sheet(marks, spines, list(sheet.room))

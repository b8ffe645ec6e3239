"""What is set out on a page: marks, with the boxes and labels that the networks should find."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from data_pipelines.synthetic.pen.drawing import Mark, moved
from data_pipelines.synthetic.pen.spelling import tokens_of
from data_pipelines.synthetic.pen.writers import Writer
from glunum.vision.page_maps import INLINE, ROW


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def moved(self, x: float, y: float, scale: float = 1.0) -> "Box":
        left, top, right, bottom = self
        return Box(left * scale + x, top * scale + y, right * scale + x, bottom * scale + y)


def union(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Spine(NamedTuple):
    """A centre line: the detector's channel, the boxes strung along it, and the reader's label."""

    channel: int
    boxes: list[Box]
    label: str = ""

    def moved(self, x: float, y: float, scale: float = 1.0) -> "Spine":
        return Spine(self.channel, [box.moved(x, y, scale) for box in self.boxes], self.label)


@dataclass
class Line:
    """`boxes` surround its parts, from left to right; `end` is where the next part would go.

    `rows` are those that it has besides itself: numerators, denominators and corrections.
    """

    marks: list[Mark] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    label: str = ""
    end: float = 0.0
    rows: list[Spine] = field(default_factory=list)

    def append(self, other: "Line", gap: float = 0, y: float = 0, scale: float = 1) -> None:
        self.place(other, self.end + gap if self.marks else 0, y, scale)

    def place(self, other: "Line", x: float, y: float = 0, scale: float = 1) -> None:
        self.marks += moved(other.marks, x, y, scale)
        self.boxes += [box.moved(x, y, scale) for box in other.boxes]
        self.rows += [row.moved(x, y, scale) for row in other.rows]
        self.label += other.label
        self.end = x + other.end * scale

    def add_row(self, row: "Line", x: float, y: float, scale: float = 1) -> None:
        self.marks += moved(row.marks, x, y, scale)
        if row.boxes:
            self.rows.append(Spine(ROW, [union(row.boxes).moved(x, y, scale)], row.label))


def as_line(mark: Mark, width: float, label: str) -> Line:
    (left, top), (right, bottom) = (
        mark.points.min(axis=0).tolist(),
        mark.points.max(axis=0).tolist(),
    )
    # A long tail need not be seen whole.
    box = Box(left, min(max(top, -0.85), -0.45), right, max(min(bottom, 0.9), 0.45))
    return Line([mark], [box], label, width)


def written(writer: Writer, text: str, label: str | None = None) -> Line:
    mark, width, _ = writer.write(text)
    return as_line(mark, width, tokens_of(text, writer.times) if label is None else label)


def heightened(line: Line, factor: float) -> Line:
    stretch = np.array((1, factor), np.float32)
    marks = [mark._replace(points=mark.points * stretch) for mark in line.marks]
    boxes = [box._replace(top=box.top * factor, bottom=box.bottom * factor) for box in line.boxes]
    return Line(marks, boxes, line.label, line.end)


def written_close(writer: Writer, text: str, label: str) -> Line:
    """Without the writer's usual room round signs."""
    usual, writer.gap = writer.gap, 0
    line = written(writer, text, label)
    writer.gap = usual
    return line


@dataclass
class Sheet:
    """A page, or a part of one such as a column sum.

    `room` is what it needs besides its centre lines, so that no neighbour is set there.
    """

    marks: list[Mark] = field(default_factory=list)
    spines: list[Spine] = field(default_factory=list)
    room: list[Box] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return union([box for spine in self.spines for box in spine.boxes] + self.room)

    def add(self, part: "Sheet", x: float, y: float, scale: float = 1.0) -> None:
        self.marks += moved(part.marks, x, y, scale)
        self.spines += [spine.moved(x, y, scale) for spine in part.spines]
        self.room += [box.moved(x, y, scale) for box in part.room]

    def add_line(
        self, line: Line, x: float, y: float, channel: int = INLINE, scale: float = 1.0
    ) -> None:
        own = [Spine(channel, line.boxes, line.label)] if line.boxes else []
        room = [Box(0, -0.5, line.end, 0.5)] if own else []
        self.add(Sheet(line.marks, [*line.rows, *own], room), x, y, scale)

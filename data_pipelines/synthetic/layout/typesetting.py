"""Setting one problem in a line, in print and handwriting, with the label that it should get."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.kinds.problems import whole
from data_pipelines.synthetic.layout.scribbles import crossed_out
from data_pipelines.synthetic.pen.drawing import Mark, Rng, arc, moved, paths, rectangle
from data_pipelines.synthetic.pen.writers import Hand, Typeface, Writer
from glunum.alphabet import (
    BOUNDARY,
    DIGITS,
    EMPTY_SLOT,
    FILLED_SLOT,
    LOWERED_DIGITS,
    OTHER_WRITING,
    RAISED_DIGITS,
    REMAINDER,
)

_PIECES = re.compile(f"(«[^»]*»|[{RAISED_DIGITS}]+[{LOWERED_DIGITS}]+|{REMAINDER})")
_LEVEL = str.maketrans(RAISED_DIGITS + LOWERED_DIGITS, DIGITS * 2)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def moved(self, x: float, y: float, scale: float = 1.0) -> "Box":
        left, top, right, bottom = (edge * scale for edge in self)
        return Box(left + x, top + y, right + x, bottom + y)


def union(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass
class Line:
    """`boxes` surround its parts, from left to right; `end` is where the next part would go."""

    marks: list[Mark] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    label: str = ""
    end: float = 0.0

    def append(self, other: "Line", gap: float = 0, y: float = 0, scale: float = 1) -> None:
        x = self.end + gap if self.marks else 0
        self.marks += moved(other.marks, x, y, scale)
        self.boxes += [box.moved(x, y, scale) for box in other.boxes]
        self.label += other.label
        self.end = x + other.end * scale


def written(writer: Writer, text: str, label: str) -> Line:
    mark, width, _ = writer.write(text)
    (left, top), (right, bottom) = mark.points.min(axis=0), mark.points.max(axis=0)
    # A long tail need not be seen whole.
    box = Box(left, min(max(top, -0.85), -0.45), right, max(min(bottom, 0.9), 0.45))
    return Line([mark], [Box(*map(float, box))], label, width)


class Style:
    """How one page looks: its type, its pupil and its places for answers."""

    def __init__(self, rng: Rng, split: Split, by_hand: bool, tidy: bool = False) -> None:
        self.rng = rng
        self.hand = Hand(rng, split, hurried=rng.chance(0.15))
        if by_hand:
            self.hand.darkness = max(self.hand.darkness, 0.5)
            # On squared paper, children give each digit a square.
            self.hand.pitch = rng.uniform(0.7, 1.25) * rng.chance(0.15)
        self.question: Writer = self.hand if by_hand else Typeface(rng)
        self.answer: Writer = self.hand
        if not by_hand and rng.chance(0.06):
            self.answer = Typeface(rng, by_hand=True) if rng.chance(0.5) else self.question
        self.answer_size = 1.0 if self.answer is self.question else rng.triangular(0.8, 1.9, 1.15)
        if not by_hand and rng.chance(0.16):
            self.answer_size = rng.triangular(1.7, 3.4, 1.8)
        self.frame = rng.choices(
            ("", "line", "box", "brackets"), (90 if by_hand else 62, 17, 15, 5)
        )[0]
        self._inner_frame = self.frame or rng.choice(("line", "line", "box", "box", "brackets"))
        self._answer_gap = rng.uniform(0, 0.6) if rng.chance(0.6) else rng.uniform(0.4, 1.8)
        if rng.chance(0.05):
            self._answer_gap = rng.uniform(1.5, 4)
        self._slot_width = rng.uniform(1.3, 4.5)
        self._rule = rng.uniform(0.03, 0.1), rng.uniform(0.35, 1)
        self._signs = str.maketrans({
            "÷": ":" if rng.chance(0.2) else "÷",
            "×": "x" if not by_hand and rng.chance(0.12) else "×",
            **({"(": "[", ")": "]"} if rng.chance(0.04) else {}),
        })  # fmt: skip
        self._remainder = rng.choice(("......", "......", "...", "R", "R", "r"))
        self._numbering = rng.choice(
            ("{}.", "{}.", "{}.", "{}.", "{})", "({})", "ring", "ring", "box", "letter")
        )
        self._slips = 0.0 if tidy else 0.035
        self._overruns = 0.0 if tidy else 0.1
        if tidy:
            self.hand.neaten()
            self._answer_gap = max(self._answer_gap, 0.5)

    def set_problem(self, problem: str) -> Line:
        line = Line()
        parts = [part for part in re.split(r"(\{[^}]*\})", problem) if part]
        for at, part in enumerate(parts):
            if not part.startswith("{"):
                line.append(self.set_text(part, self.question), self.question.gap + 0.15)
            elif at == len(parts) - 1 and parts[at - 1].endswith("="):
                gap = self._answer_gap * self.rng.uniform(0.5, 1.4) - 0.08
                if self.answer is not self.question and self.rng.chance(self._overruns):
                    gap = self.rng.uniform(-0.6, -0.1)
                line.append(self._slot(part[1:-1], self.frame), gap + (0.25 if self.frame else 0))
            else:
                is_sign = part[1:-1] in tuple("<>=+-×÷·/") or not re.search("=", problem)
                frame = (
                    self.rng.choice(("ring", "ring", "box", "line"))
                    if is_sign
                    else self._inner_frame
                )
                line.label += FILLED_SLOT if part != "{}" and frame != "brackets" else ""
                line.append(self._slot(part[1:-1], frame, is_sign), self.question.gap + 0.15)
        return line

    def set_text(self, text: str, writer: Writer) -> Line:
        line, gap = Line(), 0.0
        for piece in filter(str.strip, _PIECES.split(text)):
            if piece.startswith("«"):
                face = writer if isinstance(writer, Typeface) else Typeface(self.rng, by_hand=True)
                face.darkness = writer.darkness
                part = written(face, piece[1:-1], OTHER_WRITING)
            elif piece == REMAINDER:
                dots = self._remainder.replace(".", self.rng.choice("··."))
                usual, writer.gap = writer.gap, 0
                part = written(writer, dots, REMAINDER)
                writer.gap = usual
            elif piece[0] in RAISED_DIGITS:
                part = self._fraction(piece, writer)
            else:
                shown = piece.translate(self._signs)
                shown = shown.replace("x", "×") if isinstance(writer, Hand) else shown
                part = written(writer, shown, piece.replace(" ", ""))
            line.append(part, gap)
            gap = 0.12 + 0.6 * writer.gap
        return line

    def _fraction(self, piece: str, writer: Writer) -> Line:
        rng = self.rng
        above = piece.rstrip(LOWERED_DIGITS)
        rows = [writer.write(row.translate(_LEVEL)) for row in (above, piece[len(above) :])]
        size = rng.uniform(0.72, 1)
        width, rise = (
            size * max(row.width for row in rows) + rng.uniform(0.2, 0.5),
            0.5 * size + rng.uniform(0.16, 0.3),
        )
        by_hand = isinstance(writer, Hand)
        bar = [(0, 0), (width, rng.gauss(0, 0.05) * by_hand)]
        marks = [paths([bar], getattr(writer, "pen", 0.06), writer.darkness, by_hand)]
        for row, y in zip(rows, (-rise, rise), strict=True):
            marks += moved([row.mark], (width - size * row.width) / 2, y, size)
        return Line(marks, [Box(0, -rise - size / 2, width, rise + size / 2)], piece, width)

    def _answer(self, text: str, size: float) -> Line:
        rng, line = self.rng, Line()
        if not text:
            return line
        if self.answer is self.hand and rng.chance(self._slips):
            marks, width = crossed_out(self.hand, rng)
            line.append(Line(marks, [Box(0, -0.5, width, 0.5)], "", width), scale=size)
        y = 0.0
        if self.answer is not self.question:
            y = rng.gauss(0, 0.16 if rng.chance(0.85) else 0.45) - (size - 1) * rng.uniform(
                -0.1, 0.45
            )
        if self.answer is self.hand and text[-1] in DIGITS and rng.chance(self._slips):
            text += "."
        line.append(self.set_text(text, self.answer), rng.uniform(0.1, 0.6), y, size)
        if self.answer is self.hand and rng.chance(self._slips):
            first_try = self.hand.write(whole(rng, min(len(text), 3))).mark
            rubbed_out = first_try._replace(darkness=first_try.darkness * rng.uniform(0.15, 0.4))
            line.marks += moved([rubbed_out], rng.uniform(0, 0.5 * line.end), y, size)
        # A larger hand does not mean a thicker pencil.
        line.marks = [mark._replace(pen=mark.pen / size**0.6) for mark in line.marks]
        return line

    def _slot(self, text: str, frame: str, square: bool = False) -> Line:
        rng = self.rng
        size = self.answer_size * rng.uniform(0.9, 1.1)
        content = self._answer(text, min(size, 1.4) if frame in ("box", "ring") else size)
        if not frame:
            return content
        half = rng.uniform(0.75, 1.15)
        width = 2 * half if square else max(self._slot_width, content.end + rng.uniform(0, 0.6))
        inside = (width - content.end) * (0.5 if square else rng.uniform(0.15, 0.7))
        label = content.label or EMPTY_SLOT
        if frame == "brackets":
            line = written(self.question, "(", "(")
            if text:
                line.append(content, inside + 0.1)
            line.append(
                written(self.question, ")", ")"), width - content.end - inside * bool(text) + 0.1
            )
            return line
        if frame == "line":
            y = rng.uniform(0.55, 0.85)
            shape, box = np.array([(0, y), (width, y)]), Box(0, -0.5, width, y)
        else:
            ring = arc(width / 2, 0, width / 2, half)
            shape = ring if frame == "ring" else rectangle(0, -half, width, half)
            box = Box(0, -half, width, half)
        box = union([box, *(part.moved(inside, 0) for part in content.boxes)])
        return Line(
            [paths([shape], *self._rule), *moved(content.marks, inside, 0)], [box], label, width
        )

    def question_number(self, number: int) -> Line:
        """Labelled as it stands, then with a boundary; a ringed or lettered one has no digits."""
        if self._numbering == "letter":
            face = (
                self.question if isinstance(self.question, Typeface) else Typeface(self.rng, True)
            )
            return written(face, "acdefh"[number % 6] + ")", BOUNDARY)
        if self._numbering in ("ring", "box"):
            run = self.question.write(str(number))
            size = 0.95 / max(run.width, 1.27)
            frame = (
                arc(0.7, 0, 0.7, 0.7)
                if self._numbering == "ring"
                else rectangle(0, -0.65, 1.4, 0.65)
            )
            marks = [paths([frame], 0.06, self.question.darkness)]
            marks += moved([run.mark], 0.7 - size * run.width / 2, 0, size)
            return Line(marks, [Box(0, -0.7, 1.4, 0.7)], BOUNDARY, 1.4)
        text = self._numbering.format(number)
        return written(self.question, text, text + BOUNDARY)

"""Places for answers: lines, dots, boxes, rings, brackets and question marks."""

import numpy as np

from data_pipelines.synthetic.layout.clip_art import fancy_shape, fitted
from data_pipelines.synthetic.layout.rules import dashed, knocked_out, rounded
from data_pipelines.synthetic.layout.sheet import (
    Box,
    Line,
    heightened,
    union,
    written,
    written_close,
)
from data_pipelines.synthetic.pen.drawing import Mark, Rng, arc, moved, paths
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.writers import Writer
from glunum.alphabet import EMPTY_SLOT

_FOLLOWED_LENGTH = 4.5  # of an empty answer line, by the centre line of its problem


class Slots:
    """How one page draws them."""

    def __init__(self, rng: Rng, printer: Writer) -> None:
        self._rng, self._printer = rng, printer
        self._by_hand = isinstance(printer, Hand)
        self._width = rng.uniform(1.3, 4.5)
        self._line_width = self._width if rng.chance(0.65) else rng.log_uniform(4.5, 20)
        self._half = rng.uniform(0.72, 1.2) if rng.chance(0.9) else rng.uniform(1.2, 1.6)
        self._drop = rng.uniform(0.5, 0.85) if rng.chance(0.9) else rng.uniform(0.85, 1.2)
        pen = rng.uniform(0.03, 0.1) if rng.chance(0.85) else rng.uniform(0.1, 0.2)
        self._rule = pen, rng.uniform(0.25, 1)
        if self._by_hand:
            self._rule = printer.pen, printer.darkness
        self._radius = rng.uniform(0.1, 0.6) * rng.chance(0.3)
        self._shade = rng.uniform(0.06, 0.25) * rng.chance(0.15)
        self._dashes = rng.uniform(0.3, 0.8) * rng.chance(0.1)
        self._dot_period = rng.uniform(0.22, 0.6)
        self._query = rng.choice(("?", "?", "?", "?", "??"))
        self._query_form = rng.choices(("bare", "boxed", "reversed"), (36, 38, 26))[0]
        if self._query_form == "boxed" and rng.chance(0.3):
            self._shade = rng.uniform(0.04, 0.18)
        self._digit_frame = rng.choice(("box", "box", "box", "line", "line"))
        printed = not self._by_hand
        self._fancy = fancy_shape(rng) if printed and rng.chance(0.45) else None
        self._finish = rng.choices(("", "fill alone", "shadow", "double"), (82, 7, 6, 5))[0]
        self._brackets = "[]" if printed and rng.chance(0.2) else "()"
        self._is_square = rng.chance(0.25)

    def framed(self, content: Line, frame: str, square: bool = False, last: bool = False) -> Line:
        """`frame` is "line", "dots", "box", "ring", "brackets" or "query".

        A long answer line may run up to the next problem, so if it is `last` in its own, the
        centre line stops after the answer.
        """
        rng, half = self._rng, self._half
        if frame == "query":
            if not content.marks:
                return self._question_mark()
            frame = "box"
        if frame == "dots" and not content.marks and rng.chance(0.35):
            return written_close(self._printer, "." * rng.choice((3, 3, 4, 6)), EMPTY_SLOT)
        least = self._line_width if frame in ("line", "dots") else self._width
        square = square or (self._is_square and frame in ("box", "ring"))
        width = max(2 * half if square else least, content.end + rng.uniform(0, 0.6))
        centred = square or rng.chance(0.25)
        inside = (width - content.end) * (0.5 if centred else rng.uniform(0.15, 0.7))
        if width > 6 and not centred:
            inside *= rng.uniform(0.1, 1)
        if frame != "brackets":
            if content.boxes and frame in ("box", "ring"):
                half = max(half, 0.4 * union(content.boxes).height)
            if frame == "ring" and self._fancy is not None:
                width, half, inside = 1.4 * width, 1.4 * half, inside + 0.2 * width
            line = self._around(content, frame, width, half, inside)
            if last and frame in ("line", "dots"):
                reach = max(_FOLLOWED_LENGTH, (inside + content.end + 0.5) * bool(content.marks))
                line.boxes = [box._replace(right=min(box.right, reach)) for box in line.boxes]
            return line
        height = rng.uniform(1, 1.9) if content.rows else 1
        line = heightened(written(self._printer, self._brackets[0]), height)
        if content.marks:
            line.append(content, inside + 0.1)
        rest = width - content.end - inside * bool(content.marks)
        line.append(heightened(written(self._printer, self._brackets[1]), height), rest + 0.1)
        return line

    def for_digit(self, content: Line, cell: tuple[float, float] | None = None) -> Line:
        """The place of one digit within a number. It nearly fills any `cell` of that size."""
        width, half = 0.6 + 0.4 * self._half, min(0.3 + 0.35 * self._half, 0.7)
        if cell:
            width, half = 0.88 * cell[0], 0.44 * cell[1]
        width = max(width, content.end + 0.15)
        return self._around(content, self._digit_frame, width, half, (width - content.end) / 2)

    def _around(self, content: Line, frame: str, width: float, half: float, inside: float) -> Line:
        if frame in ("line", "dots"):
            # A line through the middle of an answer would be a crossing-out.
            _, top, _, bottom = union(content.boxes or [Box(0, 0, 0, 0)])
            drop = max(self._drop, bottom - 0.2 * (bottom - top))
            box = Box(0, -0.5, width, drop + 0.15)
            outline = np.array([(0, drop), (width, drop)])
        else:
            box = Box(0, -half, width, half)
            if frame != "ring":
                outline = rounded(box, self._radius)
            elif self._fancy is None:
                outline = arc(width / 2, 0, width / 2, half)
            else:
                outline = fitted(self._fancy, box)
        # A fill must not drown a faint answer.
        darkest = 0.5 * max((mark.darkness for mark in content.marks), default=1)
        marks = [
            mark if mark.pen else mark._replace(darkness=min(mark.darkness, darkest))
            for mark in self._drawn(outline, frame)
        ]
        marks += moved(content.marks, inside, 0)
        box = union([box, *(part.moved(inside, 0) for part in content.boxes)])
        rows = [row.moved(inside, 0) for row in content.rows]
        return Line(marks, [box], content.label or EMPTY_SLOT, width, rows)

    def _drawn(self, outline: np.ndarray, frame: str) -> list[Mark]:
        pen, darkness = self._rule
        if frame == "dots":
            return [dashed(outline, self._dot_period, 0.12, 0.05 + pen / 2, darkness)]
        if self._by_hand:
            outline = outline + 0.06 * np.sin(2 * outline[:, ::-1] + self._rng.uniform(0, 7))
        if self._dashes:
            return [dashed(outline, self._dashes, 0.65, pen, darkness)]
        fill = [paths([outline], 0, self._shade)] if self._shade and frame != "line" else []
        marks = [*fill, paths([outline], pen, darkness)]
        if self._by_hand or not self._finish:
            return marks
        if frame == "line":
            return marks + moved(marks, 0, 0.18) * (self._finish == "double")
        if self._finish == "fill alone":
            return [paths([outline], 0, 0.14 + 0.15 * darkness)]
        if self._finish == "shadow":
            return [*marks, paths([outline[: len(outline) // 3 + 1] + 0.08], 0.16, darkness)]
        middle = outline.mean(axis=0)
        return [*marks, paths([middle + 1.14 * (outline - middle)], pen / 2, darkness)]

    def _question_mark(self) -> Line:
        sign = written(self._printer, self._query, EMPTY_SLOT)
        if self._query_form == "bare":
            return sign
        width = max(sign.end + 0.5, min(self._width, 2.5))
        inside = (width - sign.end) / 2
        if self._query_form == "boxed" or self._by_hand:
            sign.marks[0] = sign.marks[0]._replace(darkness=self._rng.uniform(0.25, 1))
            return self._around(sign, "box", width, self._half, inside)
        box, hole = Box(0, -0.8, width, 0.8), moved(sign.marks, inside, 0)[0]
        mark = knocked_out(rounded(box, self._radius), hole, self._rule[1])
        return Line([mark], [box], EMPTY_SLOT, width)

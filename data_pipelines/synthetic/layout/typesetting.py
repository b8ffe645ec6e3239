"""Setting one problem in a line, in print and handwriting, with the label that it should get.

A problem is written in the reader's tokens and those of `pen.spelling`, with some markup:
{braces} hold what the pupil fills in, ⟨angles⟩ one digit's box, «guillemets» other writing,
and ‹above⁄below› a stacked fraction, as do raised and then lowered digits. ⋯ is always dots,
where a remainder may be an R.
"""

import copy
import re

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.kinds.numbers import whole
from data_pipelines.synthetic.layout.clip_art import hollow_sign, rim
from data_pipelines.synthetic.layout.notation import Notation
from data_pipelines.synthetic.layout.numbering import Numbering
from data_pipelines.synthetic.layout.scribbles import doodle, strike, teachers_mark
from data_pipelines.synthetic.layout.sheet import Box, Line, as_line, union, written, written_close
from data_pipelines.synthetic.layout.slots import Slots
from data_pipelines.synthetic.layout.tabs import Tabs
from data_pipelines.synthetic.pen.drawing import Mark, Rng, moved
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.spelling import MIXED_GAP, SPACED
from data_pipelines.synthetic.pen.writers import Typeface, Writer
from glunum.alphabet import (
    DIGITS,
    FILLED_SLOT,
    GAP,
    LEVEL,
    LOWERED_DIGITS,
    OTHER_WRITING,
    RAISED_DIGITS,
    REMAINDER,
    STRUCK,
)
from glunum.maths.sign_words import SIGN_WORDS

PICTURE = "«»"
_PIECES = re.compile(
    r"(\{[^}]*\}|«[^»]*»|‹[^›]*›|⟨[^⟩]*⟩|√(?:[0-9.,]+|\([^()]*\))"
    f"|[{RAISED_DIGITS}]+[{LOWERED_DIGITS}]*|{REMAINDER}|⋯|{MIXED_GAP})"
)
_RELATIONS = ("=", "≈", *(f" {word} " for word in SIGN_WORDS["="]))
_TERMS = re.compile(r"(\{[^}]*\}|[-+×÷·=<>])")
_PLAIN = re.compile(r"[-+×÷·=<>0-9.,{}]{,24}")
_FRAMES = {"": 46, "line": 21, "box": 16, "brackets": 4, "dots": 6, "ring": 4, "query": 3}
_INNER_FRAMES = {"line": 32, "box": 32, "brackets": 14, "dots": 8, "ring": 4, "query": 14}


def _with_brackets_apart(piece: str) -> list[str]:
    return (
        [piece] if _PIECES.fullmatch(piece) else list(filter(str.strip, re.split("([()])", piece)))
    )


class Style:
    """How one page looks: its type, its pupil and its places for answers."""

    def __init__(self, rng: Rng, split: Split, by_hand: bool, tidy: bool = False) -> None:
        self.rng, self.split, self.by_hand, self.tidy = rng, split, by_hand, tidy
        self.hand = Hand(rng, split, hurried=rng.chance(0.15), young=rng.chance(0.16))
        if by_hand:
            self.hand.darkness = max(self.hand.darkness, 0.5)
            # On squared paper, children give each digit a square.
            self.hand.pitch = rng.uniform(0.7, 1.25) * rng.chance(0.15)
        self.question: Writer = self.hand if by_hand else Typeface(rng)
        self.answer: Writer = self.hand
        self._in_step = by_hand  # the answers have the size and baseline of the questions
        if not by_hand and rng.chance(0.06 if tidy else 0.24):
            self._make_a_key()
        self.answer_size = 1.0 if self._in_step else rng.triangular(0.8, 1.9, 1.15)
        if not self._in_step and rng.chance(0.16):
            self.answer_size = rng.triangular(1.7, 3.4, 1.8)
        self.frame = rng.choices(list(_FRAMES), list(_FRAMES.values()))[0]
        if by_hand and rng.chance(0.65):
            self.frame = ""
        inner = rng.choices(list(_INNER_FRAMES), list(_INNER_FRAMES.values()))[0]
        self._inner_frame = self.frame or inner
        self._sign_frame = rng.choice(("ring", "ring", "ring", "box", "box", "line", "query"))
        self._answer_gap = rng.uniform(0, 0.6) if rng.chance(0.6) else rng.uniform(0.4, 1.8)
        if rng.chance(0.08):
            self._answer_gap = rng.uniform(1.5, 4)
        if self._in_step and not by_hand and rng.chance(0.7):
            self._answer_gap = self.question.gap + 0.1
        self._signs = str.maketrans({
            "÷": ":" if rng.chance(0.2) else "÷",
            **({"(": "[", ")": "]"} if rng.chance(0.04) else {}),
        })  # fmt: skip
        self.remainder = rng.choice(
            ("......", "......", "...", "R", "R", " R ", "r", " r ", " R", " r")
        )
        if self._inner_frame == "dots":
            self.remainder = " R "
        self._slips = 0.0 if tidy else 0.035
        self._overruns = 0.0 if tidy else 0.1
        self.marked = 0.0 if tidy else 0.7 * rng.chance(0.09)  # how often a teacher marks
        if tidy:
            self.hand.neaten()
            self._answer_gap = max(self._answer_gap, 0.5)
        self.slots = Slots(rng, self.question)
        self.numbering = Numbering(rng, self.question)
        self._notation = Notation(rng, self.hand, tidy)
        fancy = not (by_hand or tidy)
        self._tabs = Tabs(rng) if fancy and rng.chance(0.16) else None
        self._term_frame = rng.choice(("box", "ring", "line")) * (fancy and rng.chance(0.08))
        self._hollow_signs = fancy and rng.chance(0.03)
        self._rimmed = fancy and rng.chance(0.05)

    def _make_a_key(self) -> None:
        """Its answers are printed: in the same type, in another colour, or in another face."""
        rng = self.rng
        self._in_step = rng.chance(0.8)
        if not self._in_step or rng.chance(0.2):
            self.answer = Typeface(rng, rng.chance(0.5))
        else:
            self.answer = copy.copy(self.question)
        if rng.chance(0.5):
            self.answer.darkness = rng.uniform(0.28, 0.7)

    @property
    def widest_space(self) -> float:
        """Within a question. Two problems must stand further apart than this."""
        return max(self.question.gap, self.question.space, self._tabs.spread if self._tabs else 0)

    def for_working(self) -> "Style":
        """The same page, where the pupil copies a question out to work on it."""
        style = copy.copy(self)
        style.question = style.answer = self.hand
        style.by_hand = style._in_step = True
        style._hollow_signs = style._rimmed = False
        style.answer_size, style.frame, style._tabs, style._term_frame = 1.0, "", None, ""
        return style

    def set_problem(self, problem: str) -> Line:
        if (self._tabs or self._term_frame or self._hollow_signs) and _PLAIN.fullmatch(problem):
            line = self._term_by_term(problem)
        else:
            line = self.set_text(problem, self.question)
        if self._rimmed and problem.endswith(("}", "=")):
            line.marks += moved([rim(self.rng)], line.end + self.rng.uniform(-0.1, 0.7), 0)
        return line

    def _term_by_term(self, problem: str) -> Line:
        """With each number at a tab stop, or in a shape of its own."""
        terms, parts = list(filter(None, _TERMS.split(problem))), []
        for at, term in enumerate(terms):
            last = at == len(terms) - 1 and terms[at - 1] == "="
            frame = self._term_frame
            if term[0] == "{":
                frame = frame or (self.frame if last else self._inner_frame)
                part = self.slot(term[1:-1], frame, bool(self._term_frame), last)
                filled = not last and term != "{}" and frame != "brackets"
            else:
                part = self._piece(term, self.question)
                if self._hollow_signs and term in "+-×=":
                    part = as_line(hollow_sign(term, self.question.darkness), 1.1, term)
                if filled := bool(frame) and term not in SPACED:
                    part = self.slots.framed(part, frame, square=True)
            part.label = FILLED_SLOT * filled + part.label
            parts.append(part)
        if self._tabs:
            return self._tabs.joined(parts)
        line = Line()
        for part in parts:
            line.append(part, self.question.gap + 0.25)
        return line

    def set_text(self, text: str, writer: Writer) -> Line:
        line, before = Line(), ""
        pieces = list(filter(str.strip, _PIECES.split(text)))
        if "‹" in text:
            pieces = [part for piece in pieces for part in _with_brackets_apart(piece)]
        for at, piece in enumerate(pieces):
            if piece == MIXED_GAP:
                line.label += GAP
                by_hand = isinstance(writer, Hand)
                line.end += self.rng.uniform(0.45, 0.9) if by_hand else self.rng.uniform(0.3, 0.55)
            elif piece in ("(", ")") and "‹" in text:
                line.append(
                    self._notation.tall_bracket(piece, writer), self._gap(before, piece, writer)
                )
            elif piece[0] != "{":
                line.append(self._piece(piece, writer), self._gap(before, piece, writer))
            elif at == len(pieces) - 1 and before.endswith(_RELATIONS):
                line.append(
                    self.slot(piece[1:-1], self.frame, last=True), self._gap_before_answer()
                )
            else:
                is_sign = piece[1:-1] in tuple("<>=+-×÷·/") or not any(
                    each in text for each in _RELATIONS
                )
                frame = self._sign_frame if is_sign else self._inner_frame
                line.label += FILLED_SLOT if piece != "{}" and frame != "brackets" else ""
                line.append(self.slot(piece[1:-1], frame, is_sign), writer.gap + 0.15)
            before = piece
        return line

    def _gap_before_answer(self) -> float:
        gap = self._answer_gap * self.rng.uniform(0.5, 1.4) - 0.08
        if not self._in_step and self.rng.chance(self._overruns):
            gap = self.rng.uniform(-0.6, -0.1)
        return gap + (0.25 if self.frame else 0)

    def _gap(self, before: str, piece: str, writer: Writer) -> float:
        loose = self.rng.uniform(0, 0.2) if isinstance(writer, Hand) else 0.0
        if before.endswith("}") or before[-1:] in SPACED or piece[0] in SPACED:
            return writer.gap + 0.12 + loose
        if before.endswith("»") or piece[0] == "«" or REMAINDER in (before, piece):
            return 0.15 + loose + self.rng.uniform(0, 0.3)
        return 0.06 + loose

    def _piece(self, piece: str, writer: Writer) -> Line:
        rng, inside = self.rng, piece[1:-1]
        if piece == PICTURE:
            size = rng.uniform(1.2, 2.4)
            marks = moved(doodle(rng, size), 0, -size / 2)
            return Line(marks, [Box(0, -size / 2, size, size / 2)], OTHER_WRITING, size)
        if piece[0] == "«":
            return written(writer, inside, OTHER_WRITING)
        if piece[0] == "⟨":
            return self.slots.for_digit(written(self.answer, inside) if inside else Line())
        if piece == "⋯":
            return written_close(writer, "...", REMAINDER)
        if piece == REMAINDER:
            return written_close(writer, self.remainder.replace(".", rng.choice("··.")), REMAINDER)
        if piece[0] == "√" and len(piece) > 1:
            return self._notation.root(self.set_text(piece[1:], writer), writer)
        if piece[-1] in RAISED_DIGITS:
            return self._notation.power(piece, writer)
        if piece[0] in RAISED_DIGITS:
            above = piece.rstrip(LOWERED_DIGITS)
            inside = f"{above}⁄{piece[len(above) :]}".translate(LEVEL)
        elif piece[0] != "‹":
            return written(writer, piece.translate(self._signs))
        top, bottom = (self._fraction_row(row, writer) for row in inside.split("⁄"))
        return self._notation.fraction(top, bottom, writer)

    def _fraction_row(self, text: str, writer: Writer) -> Line:
        if not text.startswith("{"):
            return self.set_text(text, writer)
        content = self.set_text(text[1:-1], self.answer)
        if self._inner_frame in ("line", "brackets") or (content.marks and self.frame != "box"):
            return content
        return self.slots.framed(content, self._inner_frame, square=True)

    def slot(self, text: str, frame: str, square: bool = False, last: bool = False) -> Line:
        size = self.answer_size * (1 if self._in_step else self.rng.uniform(0.9, 1.1))
        cramped = frame in ("box", "ring") or "‹" in text
        content = self.set_answer(text, min(size, 1.4) if cramped else size)
        return self.slots.framed(content, frame, square, last) if frame else content

    def set_answer(self, text: str, size: float) -> Line:
        """With the pupil's slips and the teacher's marks."""
        rng, line = self.rng, Line()
        if not text:
            return line
        y = 0.0
        if not self._in_step:
            y = rng.gauss(0, 0.16 if rng.chance(0.85) else 0.45)
            y -= (size - 1) * rng.uniform(-0.1, 0.45)
        if self.answer is self.hand and text[-1] in DIGITS and rng.chance(self._slips):
            text += "."
        answer = self.set_text(text, self.answer)
        if text[-1] in DIGITS and rng.chance(2 * self._slips):
            answer = self._corrected(answer)
        elif self.answer is self.hand and text.isdecimal() and rng.chance(self._slips):
            answer.marks += self._gone_over(answer, text)
        line.append(answer, 0, y, size)
        if self.answer is self.hand and rng.chance(self._slips):
            first_try = self.hand.write(whole(rng, min(len(text), 3))).mark
            rubbed_out = first_try._replace(darkness=first_try.darkness * rng.uniform(0.15, 0.4))
            line.marks += moved([rubbed_out], rng.uniform(0, 0.5 * line.end), y, size)
        # A larger hand does not mean a thicker pencil.
        line.marks = [mark._replace(pen=mark.pen / size**0.6) for mark in line.marks]
        if rng.chance(self.marked):
            line.marks.append(teachers_mark(rng, union(line.boxes)))
        return line

    def _gone_over(self, answer: Line, text: str) -> list[Mark]:
        """The first or last digit, written a second time on top of itself."""
        first = self.rng.chance(0.5)
        mark, width, _ = self.hand.write(text[0] if first else text[-1])
        return moved([mark], 0 if first else answer.end - width, 0)

    def _corrected(self, answer: Line) -> Line:
        """A first try, crossed out, with `answer` after, above or below it, or nowhere."""
        rng = self.rng
        line = written(self.answer, whole(rng, rng.choice((1, 2, 2, 3, 3, 4))), STRUCK)
        line.marks.append(strike(self.answer, rng, line.boxes[0]))
        place = rng.choices(("after", "above", "below", "nowhere"), (62, 20, 8, 10))[0]
        if place == "after":
            line.append(answer, rng.log_uniform(0.2, 2.2))
        elif place != "nowhere":
            y = rng.uniform(1.15, 1.6) * (-1 if place == "above" else 1)
            line.add_row(answer, rng.uniform(-0.3, 0.8), y, rng.uniform(0.75, 1))
        return line

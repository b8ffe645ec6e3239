"""The parts of working that is set out down the page: rows, signs, bars and carry marks."""

import math
import re

import numpy as np

from data_pipelines.synthetic.layout.rules import dashed, rule
from data_pipelines.synthetic.layout.scribbles import small_note
from data_pipelines.synthetic.layout.sheet import Box, Line, Sheet, Spine, as_line, union, written
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import paths
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.spelling import tokens_of
from data_pipelines.synthetic.pen.writers import Writer
from glunum.alphabet import DIGITS, REMAINDER
from glunum.vision.page_maps import BAR, BRACKET, ROW, SIGN

_SIGN_PLACES = {"left": 54, "close": 28, "between": 12, "right": 5, "foot": 5}
_BARS = {"solid": 73, "dashed": 8, "double": 5, "box": 9, "none": 5}
_CARRIES = {"": 28, "above": 32, "both": 9, "bar": 9, "borrow": 14, "under": 8}
_CLOSINGS = {"": 72, "rule": 14, "double": 5, "box": 9}
PLACE_NAMES = ("M HTh TTh Th H T O", "M HTh TTh Th H T U", "UM CM DM UM C D U", "M H Z T H Z E")


class Habits:
    """What the columns and divisions of one page have in common."""

    def __init__(self, style: Style) -> None:
        rng, by_hand = style.rng, style.by_hand
        fancy = not (by_hand or style.tidy)
        self.style = style
        self.pitch = rng.triangular(0.65, 1.55, 0.85) if by_hand or rng.chance(0.35) else 0.0
        self.step = rng.triangular(
            1.25 if style.tidy else 1.18 - 0.1 * by_hand, 2.3 + 0.5 * by_hand, 1.5
        )
        self.answer_size = min(style.answer_size, 1.45)
        self.sign_gap = rng.triangular(0.05, 1.5, 0.25) if rng.chance(0.82) else rng.uniform(1.2, 4)
        self.sign_place = rng.choices(list(_SIGN_PLACES), list(_SIGN_PLACES.values()))[0]
        self.sign_size = rng.uniform(0.6, 1.4) if not style.tidy and rng.chance(0.25) else 1.0
        self.bar_drop = rng.triangular(0.56 if fancy else 0.6, 1.6, 0.72)
        self.bar_ends = rng.uniform(-0.5, 0.3), rng.triangular(0, 1.5, 0.1)
        if fancy and rng.chance(0.2):
            # The bar may leave the sign out, or be far longer than the numbers.
            self.bar_ends = rng.uniform(-2.5, 1), rng.uniform(0, 2)
        self.bar = rng.choices(list(_BARS), list(_BARS.values()))[0]
        if style.tidy or (by_hand and rng.chance(0.8)):
            self.bar = "solid"
        self.bar_weight = rng.uniform(1.3, 2.6) if fancy and rng.chance(0.25) else 1.0
        self.dash_period, self.dash_share = rng.uniform(0.3, 0.9), rng.uniform(0.3, 0.8)
        self.faintness = rng.uniform(0.35, 1) if rng.chance(0.3) else 1.0
        self.boxed_digits = fancy and rng.chance(0.08)
        self.closing = rng.choices(list(_CLOSINGS), list(_CLOSINGS.values()))[0] * (not style.tidy)
        self.answer_room = rng.uniform(1.6, 2.8)
        self.equals_sign = not style.tidy and rng.chance(0.05)
        self.carries = rng.choices(list(_CARRIES), list(_CARRIES.values()))[0]
        self.carry_frame = rng.choice(("box", "ring")) * (fancy and rng.chance(0.1))
        self.unsteadiness = 0.2 if not style.tidy and rng.chance(0.25) else 0.08
        self.drift = 0.35 if not style.tidy and rng.chance(0.2) else 0.12
        self.row_sizes = (0.6, 1.25) if by_hand and not style.tidy and rng.chance(0.3) else (1, 1)
        self.name_size = rng.uniform(0.6, 1.05)
        self.note_size = rng.uniform(0.33, 0.7 if style.answer is style.hand else 0.8)
        if self.carries == "above" and not style.tidy and rng.chance(0.2):
            self.note_size = rng.uniform(0.7, 1)
        self.shows_working, self.bracket_seed = rng.chance(0.7), rng.getrandbits(32)
        self.in_cells = not style.tidy and rng.chance(0.22)
        self.squares = ""
        self.place_names: list[str] = []
        self.square_rule = rng.uniform(0.025, 0.06), rng.triangular(0.15, 0.8, 0.25)
        self.point_has_a_cell = rng.chance(0.4)
        if self.in_cells:
            self._give_each_digit_a_cell(fancy)

    def _give_each_digit_a_cell(self, printed: bool) -> None:
        rng = self.style.rng
        self.pitch = rng.triangular(1.0, 2.8 if printed else 2.1, 1.45)
        self.step = max(self.pitch * rng.choice((1, 1, rng.uniform(0.65, 1.3))), 1.4)
        self.bar_drop, self.answer_size = self.step / 2, min(self.answer_size, self.step / 1.3)
        self.drift = 0.1
        if printed:
            self.squares = rng.choices(("", "squares", "uprights"), (45, 43, 12))[0]
            self.boxed_digits = self.squares != "squares" and rng.chance(0.4)
            self.place_names = rng.choice(PLACE_NAMES).split() * rng.chance(0.4)
        if self.squares:
            self.bar_ends, self.faintness = (0.0, 0.0), 1.0
            self.bar, self.bar_weight = "solid", max(self.bar_weight, 1.5)
        elif printed and rng.chance(0.25):
            self.bar = "box"


class Working(Sheet):
    def __init__(self, habits: Habits) -> None:
        super().__init__()
        self.habits, self.style, self.rng = habits, habits.style, habits.style.rng

    def row(
        self, text: str, writer: Writer, x: float, y: float, size: float = 1, align: float = 1
    ) -> tuple[Box, list[float]]:
        """Its box, and its digits' centres if it is plain. `align` 1 ends it at x; 0 starts it."""
        habits = self.habits
        usual, writer.pitch = writer.pitch, 0 if habits.in_cells else habits.pitch
        centres: list[float] = []
        if habits.in_cells:
            line, centres = self._in_cells(text, writer, size)
        elif "⟨" in text or REMAINDER in text:
            line = self.style.set_text(text, writer)
        else:
            mark, width, centres = writer.write(text)
            line = as_line(mark, width, tokens_of(text))
        writer.pitch = usual
        x += self.rng.gauss(0, habits.drift) * isinstance(writer, Hand) - align * line.end * size
        left, top, right, bottom = union(line.boxes)
        line.boxes = [Box(left, max(top, -0.7), right, min(bottom, 0.7))]
        self.add_line(line, x, y, ROW, size)
        return self.spines[-1].boxes[0], [x + centre * size for centre in centres]

    def _in_cells(self, text: str, writer: Writer, size: float) -> tuple[Line, list[float]]:
        habits, line, centres, x = self.habits, Line(), [], 0.0
        pitch = habits.pitch / size
        for symbol in re.findall(r"⟨.?⟩|[^\s]", text):
            if symbol[0] == "⟨":
                digit = written(self.style.answer, symbol[1]) if len(symbol) > 2 else Line()
                part = self.style.slots.for_digit(digit, (pitch, habits.step / size))
            else:
                part = self.style.set_text(symbol, writer)
            width = pitch if part.end < 1.5 * pitch else part.end
            if symbol in ".," and not habits.point_has_a_cell:
                width = 0
            line.place(part, x + (width - part.end) / 2)
            centres += [x + width / 2] * (symbol in DIGITS)
            x += width
        line.end = x
        return line, centres

    def add_squares(self, edge: float, bottom: float) -> None:
        """The printed cells, if any, down to `bottom`. One of their uprights is at `edge`."""
        habits, box = self.habits, self.box
        if not habits.in_cells:
            return
        pitch, step = habits.pitch, habits.step
        first, last = (box.left - edge) / pitch + 0.2, (box.right - edge) / pitch - 0.2
        xs = edge + pitch * np.arange(math.floor(first), math.ceil(last) + 1)
        first, last = box.top / step + 0.7, max(box.bottom, bottom) / step + 0.3
        ys = step * (np.arange(math.floor(first), math.ceil(last) + 1) - 0.5)
        # Digits that stand so far apart need a wider gap to the next problem.
        self.room.append(Box(xs[0] - pitch / 3, ys[0], xs[-1] + pitch / 3, ys[-1]))
        if habits.squares:
            lines = [[(x, ys[0]), (x, ys[-1])] for x in xs]
            lines += [[(xs[0], y), (xs[-1], y)] for y in ys] * (habits.squares == "squares")
            self.marks.append(paths(lines, *habits.square_rule))

    def sign(self, text: str, writer: Writer, right: float, y: float) -> Box:
        line, size = written(writer, text), self.habits.sign_size
        points = line.marks[0].points
        middle = float(points[:, 1].min() + points[:, 1].max()) / 2
        line.boxes = [Box(0, middle - 0.5 / size, line.end, middle + 0.5 / size)]
        self.add_line(line, right - size * line.end, y, SIGN, size)
        return self.spines[-1].boxes[0]

    def bar(self, writer: Writer, start: float, end: float, y: float, form: str = "solid") -> None:
        habits, by_hand = self.habits, isinstance(writer, Hand)
        end = max(end, start + 0.8)
        lean = self.rng.gauss(0, habits.unsteadiness) * by_hand
        for drop in (0, 0.2) if form == "double" else (0,):
            mark = rule(writer, self.rng, (start, y + drop - lean), (end, y + drop + lean))
            pen = mark.pen * (habits.bar_weight if form == "solid" and not by_hand else 1)
            if form == "dashed":
                mark = dashed(
                    mark.points, habits.dash_period, habits.dash_share, pen, mark.darkness
                )
            self.marks.append(mark._replace(pen=pen, darkness=mark.darkness * habits.faintness))
        self.add_bar_spine(start, end, y)

    def add_bar_spine(self, start: float, end: float, y: float) -> None:
        self.spines.append(Spine(BAR, [Box(start, y - 0.5, end, y + 0.5)]))

    def add_bracket_spine(self, x: float, y: float) -> None:
        self.spines.append(Spine(BRACKET, [Box(x - 0.4, y - 0.5, x + 0.4, y + 0.5)]))

    def add_frame(self, outline: np.ndarray) -> None:
        """A printed place to write in, which has no centre line."""
        question = self.style.question
        self.marks.append(paths([outline], question.pen, question.darkness * self.habits.faintness))
        self.room.append(Box(*outline.min(axis=0).tolist(), *outline.max(axis=0).tolist()))

    def note(self, text: str, x: float, y: float) -> None:
        """A carry or a borrow, which is not a row."""
        size = self.habits.note_size * self.rng.uniform(0.9, 1.1)
        self.marks += small_note(self.style.answer, text, x, y, size)

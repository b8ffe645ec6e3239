"""Setting a column sum, with its sign, its bar and the pupil's carry marks."""

import math
import re

from data_pipelines.synthetic.kinds.numbers import grouped, whole
from data_pipelines.synthetic.layout.rules import rounded
from data_pipelines.synthetic.layout.scribbles import slash, teachers_mark
from data_pipelines.synthetic.layout.sheet import Box, Line, union, written
from data_pipelines.synthetic.layout.working import Habits, Working
from data_pipelines.synthetic.pen.drawing import arc, moved, paths, rectangle
from data_pipelines.synthetic.pen.spelling import CLOCK_COLON, NEGATIVE
from glunum.vision.page_maps import PROSE, ROW

_EMPTY_PLACE = "_"
_FORMS = {
    "": 62, "decimal": 10, "money": 7, "thousands": 7, "negative": 7, "missing": 7, "units": 3,
    "time": 0.7,
}  # fmt: skip


class ColumnSums:
    """One page's column sums. Their answers are random."""

    def __init__(self, habits: Habits, unanswered: float = 0.05) -> None:
        rng = habits.style.rng
        self._habits, self._unanswered = habits, unanswered
        self._length = rng.choice((1, 2, 2, 2, 3, 3, 3, 4, 5, 6))
        self._count = rng.choices((2, 3, 4, 5, 7, 10), (78, 9, 5, 4, 2.5, 1.5))[0]
        self._form = rng.choices(list(_FORMS), list(_FORMS.values()))[0]
        self._unit = rng.choice((" cm", " m", " kg", " mL", " km", " €", "¢", "p"))
        self._shorter = rng.choice((0, 0.25, 0.3, 0.7))
        self._point, self._currency = rng.choice("..,"), rng.choice("$$$£€")
        self._currency += " " * rng.chance(0.25)
        self._signs = rng.choice(("+", "+-", "+-", "-", "+-×", "+-×÷", "×"))
        if self._count > 2:
            self._signs = "+"

    def _number(self, length: int, places: int) -> str:
        rng = self._habits.style.rng
        text = whole(rng, length)
        match self._form:
            case "decimal":
                return f"{text[:-places] or 0}{self._point}{text[-places:]}"
            case "time":
                return f"{text[:-2][:2] or 0}{CLOCK_COLON}{rng.randrange(60):02}"
            case "money":
                return f"{self._currency}{text[:-2] or 0}.{text[-2:]:0>2}"
            case "units" if not self._habits.in_cells:
                return text + self._unit
            case "thousands":
                return grouped(text + whole(rng, 2), " " if self._point == "," else ",")
            case "negative":
                return NEGATIVE * rng.chance(0.5) + text
            case "missing" if rng.chance(0.7):
                at = rng.randrange(length)
                return f"{text[:at]}⟨{text[at] * rng.chance(0.4)}⟩{text[at + 1 :]}"
        return text

    def problem(self) -> "Column":
        rng, length = self._habits.style.rng, self._length
        places = rng.randint(1, min(length, 3))
        operands = [
            self._number(
                max(1, length - rng.chance(self._shorter) - rng.chance(self._shorter / 3)), places
            )
            for _ in range(self._count)
        ]
        answer = self._number(length + rng.chance(0.25), places)
        if answer.isdecimal() and rng.chance(0.06):
            answer = "0" + answer
        sign = rng.choice(self._signs)
        if sign in "×÷" and self._form != "missing" and rng.chance(0.6):
            operands[1] = whole(rng, 1)
        elif self._form == "decimal" and rng.chance(0.3):
            # The points are kept in line, so a number with fewer places ends early.
            at = rng.randrange(self._count)
            operands[at] = operands[at][:-1].rstrip(".,") + _EMPTY_PLACE
        column = Column(self._habits, operands, sign)
        column.close("" if rng.chance(self._unanswered) else answer)
        return column


class Column(Working):
    """The operands and their sign. Rows end at x = 0, and `y` is the lowest point so far."""

    def __init__(self, habits: Habits, operands: list[str], sign: str) -> None:
        super().__init__(habits)
        rng, question = self.rng, self.style.question
        self._operands = []
        for at, text in enumerate(operands):
            right = -max(habits.pitch, 0.8) * text.count(_EMPTY_PLACE)
            size = 1 if habits.row_sizes[0] == 1 else rng.uniform(*habits.row_sizes)
            self._operands.append(
                self.row(text.strip(_EMPTY_PLACE), question, right, at * habits.step, size)
            )
        self.y = (len(operands) - 1) * habits.step
        self.left = min(box.left for box, _ in self._operands)
        right, y = self.left - habits.sign_gap, self.y
        if habits.squares:
            self.left = habits.pitch * math.floor(self.left / habits.pitch + 0.1)
            right = self.left - (habits.pitch - 0.8) / 2
        if self.style.by_hand:
            right -= rng.uniform(0, 0.3)
            y -= rng.choice((0, 0, 0, rng.uniform(-0.25, 0.25))) * habits.step
        if habits.sign_place == "close" and not habits.squares:
            right = self._operands[-1][0].left - min(habits.sign_gap, 0.7)
        elif habits.sign_place == "between":
            y -= habits.step / 2
        elif habits.sign_place == "right":
            # In Italy the sign follows the first row, and = the last.
            right, y = rng.uniform(1.3, 1.7), 0
            self.marks += moved([question.write("=").mark], 0.6, self.y) * rng.chance(0.7)
        elif habits.sign_place == "foot":
            # In Indonesia it stands at the end of the bar, and in Ireland after the last row.
            right = habits.bar_ends[1] + rng.uniform(1.3, 1.7)
            y += rng.choice((0, habits.bar_drop - 0.35))
        if operands[-1][0] == NEGATIVE and right < 0:
            right = min(right, self._operands[-1][0].left - 0.25)
        self.left = min(self.left, self.sign(sign, question, right, y).left)
        if len(operands) > 2 and habits.sign_place == "left" and rng.chance(0.3):
            for at in range(1, len(operands) - 1):
                mixed = not self.style.tidy and rng.chance(0.25)
                self.sign("-" if mixed else sign, question, right, at * habits.step)
        self.y += 0.5
        self._add_headings()

    def _add_headings(self) -> None:
        """Places for the carries over the top row, and the names of the columns over those."""
        habits, y = self.habits, 0.0
        centres = max((centres for _, centres in self._operands), key=len)
        if habits.carry_frame:
            half = min(0.45 * max(habits.pitch, 0.85), 0.6)
            y = -habits.step if habits.in_cells else -0.8 - half
            for x in centres[:-1]:
                box = rectangle(x - half, y - half, x + half, y + half)
                self.add_frame(box if habits.carry_frame == "box" else arc(x, y, half, half))
        self._carry_level = y
        names = Line()
        for x, name in [*zip(centres[::-1], habits.place_names[::-1], strict=False)][::-1]:
            part = written(self.style.question, name, "")
            size = min(habits.name_size, 0.9 * max(habits.pitch, 0.8) / part.end)
            names.place(part, x - size * part.end / 2, 0, size)
        self.add_line(names, 0, y - habits.step, PROSE)

    def rule_off(self, form: str = "") -> None:
        habits, loose = self.habits, self.rng.uniform(0, 0.5) * self.style.by_hand
        self.y += habits.bar_drop - 0.5 + 0.15 * (habits.carries == "bar" and not habits.in_cells)
        start, end = self.left + habits.bar_ends[0] + loose, habits.bar_ends[1] + loose
        start = min(start, -0.8)
        if form != "none":
            self.bar(self.style.question, start, end, self.y, form or "solid")

    def add_below(self, text: str, right: float = 0.0) -> Box:
        size, loose = self.habits.answer_size, self.style.answer is self.style.hand
        above = self.y
        self.y += size / 2 + (self.rng.triangular(0.05, 1, 0.35) if loose else self.habits.step - 1)
        if self.habits.in_cells:
            self.y = (math.floor(above / self.habits.step) + 1) * self.habits.step
        box, _ = self.row(text, self.style.answer, right, self.y, size)
        self.y += 0.5 if self.habits.in_cells else size / 2
        return box

    def close(self, answer: str) -> None:
        """Add the last bar and the answer, which may be empty."""
        habits, style, rng = self.habits, self.style, self.rng
        if answer:
            self._add_carries()
        if habits.bar == "box":
            self._add_answer_box(answer)
            return
        self.rule_off(habits.bar)
        bar = self.y
        if habits.closing == "box" and not (habits.in_cells or style.by_hand):
            self.y += rng.uniform(0.25, 0.5)
            self._boxed(answer)
            return
        if habits.boxed_digits and "⟨" not in answer:
            self.y += 0.2
            self.add_below(re.sub("([0-9])", r"⟨\1⟩", answer) or "⟨⟩" * rng.randint(2, 4))
        elif (
            answer
            and not (style.tidy or habits.in_cells)
            and "⟨" not in answer
            and rng.chance(0.12)
        ):
            line = style.set_answer(answer, habits.answer_size)
            self.y += 0.3 - union(line.boxes).top
            self.add_line(line, -line.end, self.y, ROW)
            self.y += union(line.boxes).bottom
        elif answer:
            box = self.add_below(answer)
            self.marks += [teachers_mark(rng, box)] if rng.chance(style.marked) else []
        self._finish(bar, bool(answer))

    def _finish(self, bar: float, answered: bool) -> None:
        """What may go with the answer: an equals sign, a second bar, carries and squares."""
        habits, question, rng = self.habits, self.style.question, self.rng
        if habits.equals_sign:
            x = min(self.left, self.spines[-1].boxes[0].left - 1.3)
            self.marks += moved([question.write("=").mark], x, max(self.y - 0.5, bar + 0.9))
        if habits.closing in ("rule", "double"):
            depth = habits.step if habits.in_cells else habits.answer_room
            self.y = max(self.y + 0.2, bar + depth)
            start, end = self.left + min(habits.bar_ends[0], 0.3), habits.bar_ends[1]
            self.bar(question, start, end, self.y, habits.closing.replace("rule", "solid"))
        if answered and habits.carries == "under":
            for x in self._operands[0][1][:-1]:
                if rng.chance(0.6):
                    self.note(rng.choice("11112"), x, self.y + rng.uniform(0.45, 0.7))
        self.add_squares(0, bar + habits.step / 2)

    def _add_answer_box(self, answer: str) -> None:
        """In place of the bar, so that its top side counts as one."""
        self.y += self.habits.bar_drop - 0.4
        box = self._boxed(answer)
        self.add_bar_spine(box.left, box.right, box.top)

    def _boxed(self, answer: str) -> Box:
        habits, top = self.habits, self.y
        inside = self.add_below(answer) if answer else Box(self.left, top, 0, top + 1.6)
        box = Box(
            min(self.left, inside.left) - 0.3,
            top,
            max(0.4, habits.bar_ends[1]),
            max(inside.bottom + 0.3, top + 1.9),
        )
        outline = rounded(box, (habits.dash_period - 0.5) * (habits.dash_period > 0.6))
        self.add_frame(outline)
        if habits.bar_weight > 1:
            self.marks.append(paths([outline[:6] + 0.12], 0.2, 0.5))  # its shadow
        self.y = box.bottom
        return box

    def _add_carries(self) -> None:
        rng, carries, last = self.rng, self.habits.carries, len(self._operands) - 1
        typed = self.style.answer is not self.style.hand
        if self._carry_level or (typed and carries == "above"):
            y = self._carry_level or -0.7 - self.habits.note_size / 2 - rng.uniform(0, 0.4)
            for x in max((centres for _, centres in self._operands), key=len)[:-1]:
                if rng.chance(0.7):
                    self.note(rng.choice("1111234"), x, y)
            return
        rows = {"above": [0], "borrow": [0], "both": [0, last], "bar": [last]}.get(carries, [])
        for at in rows:
            (box, centres), y = self._operands[at], at * self.habits.step
            rise = rng.uniform(0.5, 1.4) if at == 0 else rng.uniform(0.4, 0.7)
            lean = rng.uniform(0, 0.45)
            if self.habits.note_size > 0.8:
                if at:
                    continue  # so large a carry has room only over the top row
                rise = rng.uniform(1.1, 1.5)
            for x in [box.left - 0.45 + lean / 2, *centres]:
                if not rng.chance(0.55):
                    continue
                if carries == "borrow" and x in centres:
                    self.marks.append(slash(self.style.hand, rng, Box(x - 0.3, -0.5, x + 0.3, 0.5)))
                    self.note(str(rng.randint(0, 17)), x, y - rng.uniform(0.9, 1.2))
                elif carries == "bar":
                    self.note("1", x + 0.42, y + rng.uniform(0.4, 0.6))
                else:
                    text = rng.choices("1 2 3 ⁻1 .".split(), (72, 6, 3, 15, 4 * (at == 0)))[0]
                    # A mark that sits low must stand beside its digit, not in it.
                    shift = lean if rise > 0.75 else rng.uniform(0.3, 0.5)
                    self.note(text, x - shift, y - rise + rng.gauss(0, 0.06))
                    if at == 0 and rng.chance(0.06):
                        self.note("1", x - shift, y - rise - 0.85)

"""Setting one page's problems that take a line each."""

from functools import partial

from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.kinds.prose import words
from data_pipelines.synthetic.layout.scribbles import working_notes
from data_pipelines.synthetic.layout.sheet import Box, Line, Sheet, union, written
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import moved, paths, rectangle
from glunum.vision.page_maps import PROSE, ROW

_FORMS = {
    "": 70, "far sign": 11, "no sign": 6, "after words": 3, "before words": 2, "question": 4,
    "place below": 4, "choices": 2, "wrapped": 4,
}  # fmt: skip


class InlineProblems:
    def __init__(self, style: Style, unanswered: float) -> None:
        rng = style.rng
        self._style, self._unanswered = style, unanswered
        self._topic = Topic(rng, style.by_hand, simple=rng.chance(0.3), advanced=rng.chance(0.3))
        self._form = rng.choices(list(_FORMS), list(_FORMS.values()))[0]
        self._reach = rng.uniform(5, 15 if self._form == "far sign" else 10)
        fractions, numbers = self._topic.fractions, self._topic.numbers
        terms = rng.choice((2, 2, 2, 0))
        self._question = (
            fractions.expression if rng.chance(0.3) else partial(numbers.expression, terms)
        )
        equals, self._answer = "=", numbers.number
        if rng.chance(0.5 if self._form == "wrapped" else 0.12):
            worded = self._topic.worded
            self._question, equals, self._answer = worded.question, worded.equals, worded.answer
        self._question_ends = equals * (self._form == "wrapped")
        self._wrap = rng.uniform(0.2, 0.9), rng.choice((0.5, 0.5, 0, 1))
        self.numbered = rng.chance(0.42)
        self._number_apart = rng.uniform(2, 4) * rng.chance(0.2)
        self._place = rng.uniform(3, 8), rng.uniform(1.8, 3), rng.chance(0.5)

    def problem(self) -> Sheet:
        style, rng, sheet = self._style, self._style.rng, Sheet()
        line, x = Line(), 0.0
        if self._form == "after words":
            lead = written(style.question, words(rng, rng.randint(1, 2)) + rng.choice(": "), "")
            sheet.add_line(lead, 0, 0, PROSE)
            x = lead.end + rng.uniform(0.5, 1.5)
        elif self.numbered:
            line = style.numbering.any()
            if self._number_apart:
                sheet.add(style.numbering.apart(line), 0, 0)
                sheet.room.append(union(line.boxes))
                line, x = Line(), line.end + self._number_apart + style.widest_space
        if self._form in ("", "after words", "before words"):
            text = self._topic.problem(self._unanswered)
            line.append(style.set_problem(text), style.numbering.gap)
        else:
            line.append(
                style.set_problem(self._question() + self._question_ends), style.numbering.gap
            )
            self._add_answer(sheet, line, x)
        sheet.add_line(line, x, 0)
        if self._form == "before words":
            after = written(style.question, words(rng, rng.randint(2, 3)), "")
            sheet.add_line(after, x + line.end + rng.uniform(1, 2.5), 0, PROSE)
        if rng.chance(0.02):
            sheet.marks += working_notes(style.hand, rng, line.end)
        return sheet

    def _add_answer(self, sheet: Sheet, question: Line, x: float) -> None:
        """Where it does not simply follow its question, which starts at `x`."""
        style = self._style
        answer = "" if style.rng.chance(self._unanswered) else self._answer()
        gap = max(self._reach - question.end, 0.4)
        if self._form == "far sign":
            question.append(style.set_text(f"={{{answer}}}", style.question), min(gap, 8))
        elif self._form == "no sign":
            x += question.end + min(gap, 4.5) + 1.6
            sheet.add_line(style.set_answer(answer, 1), x, 0, ROW)
        elif self._form == "wrapped" and answer:
            content, (leading, align) = style.set_answer(answer, 1), self._wrap
            y = union(question.boxes).bottom + leading - union(content.boxes).top
            sheet.add_line(content, x + align * (question.end - content.end), y, ROW)
        elif self._form == "choices":
            question.append(style.set_text("={}", style.question), style.question.gap + 0.1)
            y = union(question.boxes).bottom + self._place[1] - 0.6
            for letter in "ABC":
                label = written(style.question, letter + ".)"[self._place[2]], "")
                choice = written(style.question, self._answer())
                sheet.marks += moved(label.marks, x, y)
                sheet.add_line(choice, x + label.end + 0.6, y, ROW)
                x += label.end + choice.end + self._place[0] / 2 + 1
        elif self._form == "place below":
            width, height, boxed = self._place
            content, top = style.set_answer(answer, 1), union(question.boxes).bottom + 0.7
            place = Box(x + 1, top, x + 1 + max(width, content.end + 1), top + height)
            sheet.add_line(content, place.left + 0.5, place.bottom - 0.9, ROW)
            outline = rectangle(*place)
            sheet.marks.append(paths([outline if boxed else outline[2:4]], 0.06, 0.8))
            sheet.room.append(place)

"""Setting one page's problems that take a line each."""

from functools import partial

from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.kinds.prose import words
from data_pipelines.synthetic.layout.scribbles import working_notes
from data_pipelines.synthetic.layout.sheet import Line, Sheet, written
from data_pipelines.synthetic.layout.typesetting import Style
from glunum.vision.page_maps import PROSE, ROW


class InlineProblems:
    def __init__(self, style: Style, unanswered: float) -> None:
        rng = style.rng
        self._style, self._unanswered = style, unanswered
        self._topic = Topic(rng, style.by_hand, simple=rng.chance(0.3), advanced=rng.chance(0.3))
        self._form = rng.choices(("", "far sign", "no sign", "after words"), (82, 7, 8, 3))[0]
        self._reach = rng.uniform(5, 10)
        fractions, numbers = self._topic.fractions, self._topic.numbers
        self._question = fractions.expression if rng.chance(0.2) else partial(numbers.expression, 2)
        self._numbered = rng.chance(0.35)
        self._number_apart = rng.uniform(2, 4) * rng.chance(0.2)

    def problem(self) -> Sheet:
        style, rng, sheet = self._style, self._style.rng, Sheet()
        line, x = Line(), 0.0
        if self._form == "after words":
            lead = written(style.question, words(rng, rng.randint(1, 2)) + ":", "")
            sheet.add_line(lead, 0, 0, PROSE)
            x = lead.end + rng.uniform(0.5, 1.5)
        elif self._numbered:
            line = style.numbering.set(rng.randint(1, 25))
            if self._number_apart:
                sheet.add(style.numbering.apart(line), 0, 0)
                line, x = Line(), line.end + self._number_apart + style.question.gap
        if self._form in ("far sign", "no sign"):
            line.append(style.set_problem(self._question()), style.numbering.gap)
            answer = "" if rng.chance(self._unanswered) else self._topic.numbers.number()
            gap = min(max(self._reach - line.end, 0.4), 4.5)
            if self._form == "far sign":
                line.append(style.set_problem(f"={{{answer}}}"), gap)
            else:
                sheet.add_line(style.set_answer(answer, 1), x + line.end + gap + 1.6, 0, ROW)
        else:
            text = self._topic.problem(self._unanswered)
            line.append(style.set_problem(text), style.numbering.gap)
        sheet.add_line(line, x, 0)
        if rng.chance(0.02):
            sheet.marks += working_notes(style.hand, rng, line.end)
        return sheet

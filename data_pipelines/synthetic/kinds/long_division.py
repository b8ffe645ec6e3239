"""Setting a long division: under a bracket, beside an upright as in France, or in a line."""

from typing import NamedTuple

from data_pipelines.synthetic.kinds.numbers import whole
from data_pipelines.synthetic.layout.rules import rule
from data_pipelines.synthetic.layout.sheet import Box, Line, written
from data_pipelines.synthetic.layout.working import Habits, Working
from data_pipelines.synthetic.pen.drawing import paths
from glunum.alphabet import REMAINDER
from glunum.vision.page_maps import ROW

FORMS = ("bracket", "upright", "inline")


class Step(NamedTuple):
    """A row of working, and the digit of the dividend that it ends under."""

    text: str
    place: int
    subtracted: bool


class Division(NamedTuple):
    dividend: str
    divisor: str
    quotient: str  # with its remainder, if that is written beside it; empty if unanswered
    steps: list[Step]


def random_long_division(habits: Habits, form: str, unanswered: float = 0.15) -> Working:
    rng = habits.style.rng
    dividend, divisor = whole(rng, rng.randint(2, 5)), whole(rng, 1 + rng.chance(0.35))
    if rng.chance(unanswered):
        return set_long_division(habits, form, Division(dividend, divisor, "", []))
    length = rng.randint(1, min(len(dividend), 3))
    quotient, steps = whole(rng, length), []
    if form != "upright" and rng.chance(0.35):
        quotient += REMAINDER + whole(rng, 1)
    elif rng.chance(0.1):
        quotient += rng.choice(".,") + whole(rng, rng.randint(1, 2))
    in_full = form != "upright" or rng.chance(0.6)
    for place in range(len(dividend) - length, len(dividend)) if rng.chance(0.85) else ():
        taken, left = (
            whole(rng, rng.randint(1, min(place + 1, len(divisor) + 1))) for _ in range(2)
        )
        steps += [Step(taken, place, True)] * in_full
        steps.append(Step("0" * rng.chance(0.15) + left, min(place + 1, len(dividend) - 1), False))
    return set_long_division(habits, form, Division(dividend, divisor, quotient, steps))


def set_long_division(habits: Habits, form: str, division: Division) -> Working:
    working = Working(habits)
    setter = {"bracket": _under_bracket, "upright": _beside_upright, "inline": _in_a_line}[form]
    setter(working, division)
    return working


def _add_steps(working: Working, steps: list[Step], centres: list[float]) -> float:
    """Under the dividend, whose digits are at `centres`. Returns how deep they go."""
    rng, writer, step = working.rng, working.style.answer, working.habits.step
    signed, y = rng.chance(0.65), 0.0
    lift = step / 2 * (working.habits.sign_place == "between")
    for text, place, subtracted in steps:
        y += step
        box, _ = working.row(text, writer, centres[place] + max(working.habits.pitch, 0.7) / 2, y)
        if subtracted:
            left = box.left
            if signed:
                left = min(left, centres[0] - 0.4) if lift else left
                left = working.sign("-", writer, left - rng.uniform(0.15, 0.5), y - lift).left
            right = rng.choice((box.right, centres[-1] + 0.4)) + rng.uniform(0, 0.4)
            working.bar(writer, left - rng.uniform(-0.2, 0.3), right, y + step / 2 + 0.08)
            y += 0.2
    return y + 0.7


def _under_bracket(working: Working, division: Division) -> None:
    rng, style = working.rng, working.style
    question, bow = style.question, rng.uniform(0.1, 0.3) * rng.chance(0.7)
    working.row(division.divisor, question, -rng.uniform(0.12, 0.45), 0)
    box, centres = working.row(
        division.dividend, question, bow + rng.uniform(0.15, 0.5), 0, align=0
    )
    roof, foot = -rng.uniform(0.7, 1.0), rng.uniform(0.55, 0.85)
    upright = [(-rng.uniform(0, 0.25) * bool(bow), foot), (0.8 * bow, 0.3), (bow, -0.2), (0, roof)]
    if rng.chance(0.25):
        upright[-1] = (bow, roof)  # as in China, where it sweeps down and to the left
    working.marks.append(paths([upright], question.pen, question.darkness, style.by_hand))
    working.add_bracket_spine(bow / 2, 0)
    working.bar(question, upright[-1][0], box.right + rng.uniform(0.05, 0.8), roof)
    if division.quotient:
        digits = len(division.quotient.partition(REMAINDER)[0])
        x = centres[max(0, len(centres) - digits)] - max(working.habits.pitch, 0.7) / 2
        size = min(working.habits.answer_size, 1.2)
        y = roof - size / 2 - rng.uniform(0.15, 0.5)
        working.row(division.quotient, style.answer, x, y, size, align=0)
    _add_steps(working, division.steps, centres)


def _beside_upright(working: Working, division: Division) -> None:
    rng, style, step = working.rng, working.style, max(working.habits.step, 1.5)
    question, inset = style.question, rng.uniform(0.25, 0.9)
    _, centres = working.row(division.dividend, question, -rng.uniform(0.25, 1.1), 0)
    right = working.row(division.divisor, question, inset, 0, align=0)[0].right
    if division.quotient:
        quotient, _ = working.row(division.quotient, style.answer, inset, step + 0.15, align=0)
        right = max(right, quotient.right)
    elif not style.by_hand and rng.chance(0.3):
        working.add_line(style.slots.framed(Line(), "box"), 0, step / 2 + 1.5, ROW)
    depth = _add_steps(working, division.steps, centres)
    # In Spain the upright stops at the bar.
    foot = step / 2 if rng.chance(0.35) else max(depth, 1.5 * step)
    working.marks.append(rule(question, rng, (0, -rng.uniform(0.6, 1)), (0, foot)))
    working.add_bracket_spine(0, 0)
    working.bar(question, 0, right + rng.uniform(0.1, 1.2), step / 2)


def _in_a_line(working: Working, division: Division) -> None:
    style = working.style
    usual, style.question.pitch = style.question.pitch, working.habits.pitch
    mark, width, centres = style.question.write(division.dividend)
    style.question.pitch = usual
    line = Line([mark], [Box(0, -0.55, width, 0.55)], division.dividend, width)
    gap = style.question.gap + 0.15
    line.append(written(style.question, f":{division.divisor}="), gap)
    line.append(style.set_text(division.quotient, style.answer), gap)
    working.add_line(line, 0, 0)
    _add_steps(working, division.steps, centres)

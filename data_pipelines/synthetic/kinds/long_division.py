"""Setting a long division: under a bracket, beside an upright as in France, or in a line."""

from typing import NamedTuple

import numpy as np

from data_pipelines.synthetic.kinds.numbers import whole
from data_pipelines.synthetic.layout.rules import rule
from data_pipelines.synthetic.layout.sheet import Box, Line, written
from data_pipelines.synthetic.layout.working import Habits, Working
from data_pipelines.synthetic.pen.drawing import Rng, arc, paths, rectangle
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
    dividend = whole(rng, rng.choice((1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6)))
    divisor = whole(rng, rng.choices((1, 2, 3), (64, 31, 5))[0])
    if len(dividend) > 2 and form != "inline" and rng.chance(0.1):
        at = rng.randrange(1, len(dividend))
        dividend = dividend[:at] + rng.choice("..,") + dividend[at:]
    digits = sum(map(str.isdecimal, dividend))
    if rng.chance(unanswered):
        return set_long_division(habits, form, Division(dividend, divisor, "", []))
    length = rng.randint(1, min(digits, 4))
    quotient, steps = whole(rng, length), []
    if form != "upright" and rng.chance(0.35):
        quotient += REMAINDER + whole(rng, 1)
    elif rng.chance(0.1):
        quotient += rng.choice(".,") + whole(rng, rng.randint(1, 2))
    in_full = form != "upright" or rng.chance(0.6)
    for place in (
        range(digits - length, digits) if rng.chance(0.85 if habits.shows_working else 0.1) else ()
    ):
        taken, left = (
            whole(rng, rng.randint(1, min(place + 1, len(divisor) + 1))) for _ in range(2)
        )
        steps += [Step(taken, place, True)] * in_full
        steps.append(Step("0" * rng.chance(0.15) + left, min(place + 1, digits - 1), False))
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
    arrows = not working.style.tidy and rng.chance(0.12)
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
            if arrows and place + 1 < len(centres):
                # The next digit is brought down.
                x, tip = centres[place + 1], y + step - 0.7
                head = [(x - 0.2, tip - 0.3), (x, tip), (x + 0.2, tip - 0.3)]
                working.marks.append(paths([[(x, 0.7), (x, tip)], head], 0.05, writer.darkness))
            y += 0.2 * (not working.habits.in_cells)
    return y + 0.7


def _bracket(rng: Rng, roof: float, foot: float, plain: bool) -> np.ndarray:
    """The stroke between divisor and dividend, from its foot to where the roof starts."""
    bow, sweep = rng.uniform(0.12, 0.4), rng.uniform(0.15, 0.5)
    shapes = (
        [(0, foot), (0, roof)],
        arc(0, (roof + foot) / 2, bow, (foot - roof) / 2, 1.2, -1.2) * (1.5, 1.07)
        - (0.54 * bow, 0),
        [(-0.5 * sweep, foot), (0.8 * bow, 0.3), (bow, -0.2), (0, roof)],
        arc(-sweep, roof, sweep, foot - roof, 1.45, 0),  # as in China and Japan
        [(-sweep, foot), (0, roof)],
        [(-0.75, 0.15), (-0.6, 0.05), (-0.35, foot), (0, roof)],  # borrowed from a square root
    )
    return np.array(rng.choices(shapes, (28, 30, 16, 15, 6, 5 * (not plain)))[0], float)


def _under_bracket(working: Working, division: Division) -> None:
    rng, style = working.rng, working.style
    habits, question = working.habits, style.question
    # In print, all the brackets of a page are the same.
    look = rng if style.by_hand else Rng(habits.bracket_seed)
    roof, foot = -look.triangular(0.62, 1.2, 0.75), look.uniform(0.5, 0.95)
    before, after = (look.triangular(0.08, 0.5 if style.tidy else 1, 0.2) for _ in range(2))
    if habits.in_cells:
        roof, foot, before, after = -habits.step / 2, habits.step / 2, 0, 0
    upright = _bracket(look, roof, foot, plain=habits.in_cells or style.by_hand)
    # What matters is how far the stroke reaches beside the digits.
    left, right = (0, 0) if habits.in_cells else (upright[:, 0].min() * 0.8, upright[:, 0].max())
    working.row(division.divisor, question, left - before, 0)
    box, centres = working.row(division.dividend, question, right + after, 0, align=0)
    pen = question.pen * (1 if style.by_hand else look.uniform(1, 1.6))
    pen = max(pen, 2 * habits.square_rule[0] * bool(habits.squares))
    working.marks.append(paths([upright], pen, question.darkness, style.by_hand))
    working.add_bracket_spine(float(left + right) / 2, 0)
    end = box.right + look.triangular(0.05, 1.5, 0.2)
    working.bar(question, upright[-1, 0] + 0.15 * look.chance(0.1), end, roof)
    if not division.quotient and habits.boxed_digits:
        y = roof - (habits.step / 2 if habits.in_cells else 0.95)
        working.row("⟨⟩" * len(centres), question, right + after, y, align=0)
    elif not division.quotient and habits.closing == "box" and not style.by_hand:
        working.add_frame(rectangle(right, roof - 2, end, roof - 0.3))
    if division.quotient and not division.steps and habits.pitch > 1.15 and not style.tidy:
        for x in centres[1:]:  # in short division, what is left goes before the next digit
            working.note(whole(rng, 1), x - 0.6, -0.35)
    if division.quotient:
        digits = sum(map(str.isdecimal, division.quotient.partition(REMAINDER)[0]))
        x = centres[max(0, len(centres) - digits)] - max(working.habits.pitch, 0.7) / 2
        size = min(working.habits.answer_size, 1.2)
        y = -habits.step if habits.in_cells else roof - size / 2 - rng.uniform(0.15, 0.5)
        working.row(division.quotient, style.answer, x, y, size, align=0)
    depth = _add_steps(working, division.steps, centres)
    working.add_squares(0, depth if division.quotient else look.choice((0, 2, 4)) * habits.step)


def _beside_upright(working: Working, division: Division) -> None:
    rng, style, step = working.rng, working.style, max(working.habits.step, 1.4)
    question, loose = style.question, not working.habits.in_cells
    inset = rng.uniform(0.2, 1.1) * loose
    outset = rng.triangular(0.2, 1.1 if style.tidy else 2, 0.4) * loose
    _, centres = working.row(division.dividend, question, -outset, 0)
    right = working.row(division.divisor, question, inset, 0, align=0)[0].right
    if division.quotient:
        quotient, _ = working.row(
            division.quotient, style.answer, inset, step + 0.15 * loose, align=0
        )
        right = max(right, quotient.right)
    elif not style.by_hand and rng.chance(0.3):
        working.add_line(style.slots.framed(Line(), "box"), 0, step / 2 + 1.5, ROW)
    depth = _add_steps(working, division.steps, centres)
    # In Spain the upright stops at the bar.
    foot = step / 2 if rng.chance(0.35) else max(depth, 1.5 * step)
    if not division.quotient and foot > step:
        foot += rng.uniform(0, 5)
    working.marks.append(rule(question, rng, (0, -rng.uniform(0.6, 1)), (0, foot)))
    working.add_bracket_spine(0, 0)
    working.bar(question, 0, right + rng.triangular(0.1, 2.5, 0.3), step / 2)
    working.room.append(Box(0, 0, 0, foot))
    working.add_squares(0, depth)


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

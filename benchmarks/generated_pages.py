"""Whole generated pages with known marks, for the kinds of problem that no real set has.

Their handwriting comes from the validation writers. About half of the answers are wrong.
"""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.real_sets import Label
from data_pipelines.synthetic.camera.page_pictures import camera, page_picture
from data_pipelines.synthetic.kinds.column_sums import Column
from data_pipelines.synthetic.kinds.long_division import Division, Step, set_long_division
from data_pipelines.synthetic.kinds.long_multiplication import set_long_multiplication
from data_pipelines.synthetic.kinds.prose import words
from data_pipelines.synthetic.kinds.steps import set_steps
from data_pipelines.synthetic.layout.rules import ruling
from data_pipelines.synthetic.layout.sheet import Box, Line, Sheet
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.layout.working import Habits
from data_pipelines.synthetic.pen.drawing import Rng, moved
from data_pipelines.synthetic.pen.writers import Typeface
from glunum.alphabet import REMAINDER

# How to set the problem, and its plain text, with @ for the answer; then the true answer.
Question = tuple[str, str, str]


def _plain(rng: Rng) -> Question:
    a, b = rng.randint(2, 60), rng.randint(2, 12)
    text, answer = rng.choice((
        (f"{a}+{b}", a + b), (f"{a + b}-{b}", a), (f"{a}×{b}", a * b), (f"{a * b}÷{b}", a),
    ))  # fmt: skip
    return f"{text}={{@}}", f"{text}=@", str(answer)


def _brackets(rng: Rng) -> Question:
    a, b, c = (rng.randint(2, 19) for _ in range(3))
    return f"({a}+{b})×{c}={{@}}", f"({a}+{b})×{c}=@", str((a + b) * c)


def _german(rng: Rng) -> Question:
    a, b = rng.randint(11, 99), rng.randint(2, 9)
    if rng.chance(0.5):
        return f"{a}·{b}={{@}}", f"{a}×{b}=@", str(a * b)
    text = f"{a // 10},{a % 10}+{b},{10 - a % 10 if a % 10 else 0}"
    return f"{text}={{@}}", f"{text}=@".replace(",", "."), str(b + (a + 9) // 10)


def _negatives(rng: Rng) -> Question:
    a, b = rng.randint(2, 30), rng.randint(31, 70)
    text = rng.choice((f"{a}-{b}", f"-{b}+{a}", f"{a}+(-{b})"))
    return f"{text}={{@}}", f"{text}=@", str(a - b)


def _missing_operand(rng: Rng) -> Question:
    a, b = rng.randint(2, 40), rng.randint(2, 40)
    text = rng.choice((f"{a}+{{@}}={a + b}", f"{{@}}+{a}={a + b}", f"{a + b}-{{@}}={a}"))
    return text, text.replace("{@}", "@"), str(b)


def _comparison(rng: Rng) -> Question:
    a, b = rng.randint(2, 40), rng.randint(2, 40)
    c = a + b + rng.choice((-2, -1, 0, 1, 2))
    return f"{a}+{b}{{@}}{c}", f"{a}+{b}@{c}", "=<>"[int(np.sign(c - a - b))]


def _remainder(rng: Rng) -> Question:
    quotient, divisor = rng.randint(2, 12), rng.randint(3, 9)
    rest = rng.randrange(1, divisor)
    text = f"{quotient * divisor + rest}÷{divisor}"
    return f"{text}={{@…{rest}}}", f"{text}=@……{rest}", str(quotient)


def _chain(rng: Rng) -> Question:
    a, tens, ones = rng.randint(11, 60), 10 * rng.randint(1, 4), rng.randint(1, 9)
    question, step = f"{a}+{tens + ones}", f"{a + tens}+{ones}"
    return f"{question}={{{step}=@}}", f"{question}={step}=@", str(a + tens + ones)


def _fractions(rng: Rng) -> Question:
    below = rng.choice((5, 7, 9, 11))
    a, b = rng.randint(1, 4), rng.randint(1, 4)
    text = f"{a}/{below}+{b}/{below}=@/{below}"
    return f"‹{a}⁄{below}›+‹{b}⁄{below}›={{‹@⁄{below}›}}", text, str(a + b)


def _mixed_numbers(rng: Rng) -> Question:
    below = rng.choice((5, 7, 9, 11))
    a, b, first, second = rng.randint(1, 2), rng.randint(1, 2), rng.randint(1, 9), rng.randint(1, 9)
    if rng.chance(0.4):
        above = first * below + a
        setting = f"‹{above}⁄{below}›={{@‹{a}⁄{below}›}}"
        return setting, f"{above}/{below}=@ {a}/{below}", str(first)
    setting = f"{first}‹{a}⁄{below}›+{second}‹{b}⁄{below}›={{@‹{a + b}⁄{below}›}}"
    return (
        setting,
        f"{first} {a}/{below}+{second} {b}/{below}=@ {a + b}/{below}",
        str(first + second),
    )


def _units(rng: Rng) -> Question:
    large, small, ratio = rng.choice((
        ("m", "cm", 100), ("cm", "mm", 10), ("km", "m", 1000), ("kg", "g", 1000),
        ("L", "mL", 1000), ("h", "min", 60),
    ))  # fmt: skip
    a, b = rng.randint(2, 19), rng.randint(2, 60)
    setting, answer = rng.choice((
        (f"{a} {large}={{@}}{small}", a * ratio), (f"{a * ratio} {small}={{@}}{large}", a),
        (f"{a} {large}+{b} {large}={{@ {large}}}", a + b),
    ))  # fmt: skip
    return setting, re.sub("[{} ]", "", setting), str(answer)


KINDS: dict[str, Callable[[Rng], Question]] = {
    "plain": _plain, "brackets": _brackets, "dot and comma": _german, "negatives": _negatives,
    "missing operand": _missing_operand, "comparison": _comparison, "remainder": _remainder,
    "chain": _chain, "fractions": _fractions, "mixed numbers": _mixed_numbers, "units": _units,
}  # fmt: skip


def _answered(true: str, rng: Rng) -> tuple[str, str]:
    """The true answer, or one that is off in one character."""
    if rng.chance(0.5):
        return true, "right"
    at = rng.randrange(true.startswith("-"), len(true))
    others = "<>=" if true in "<>=" else "123456789"
    return true[:at] + rng.choice(others.replace(true[at], "")) + true[at + 1 :], "wrong"


def _inline(kind: str, style: Style, number: int | None) -> tuple[Sheet, Label]:
    setting, text, true = KINDS[kind](style.rng)
    answer, verdict = _answered(true, style.rng)
    problem = style.set_problem(setting.replace("@", answer))
    if f"({answer})" in problem.label:
        text = text.replace("@", "(@)")
    elif problem.label.endswith(")") and "=" in text:
        text = text.replace("=", "=(", 1) + ")"
    line, sheet = style.numbering.set(number) if number else Line(), Sheet()
    line.append(problem, max(1.0, style.numbering.gap))
    sheet.add_line(line, 0, 0)
    return sheet, Label(text.replace("@", answer), verdict, kind)


# A problem that is set out down the page, its plain text and its verdict.
Worked = tuple[Sheet, str, str]


def _column(habits: Habits, tall: bool = False) -> Worked:
    rng = habits.style.rng
    operands = sorted(
        (rng.randint(12, 999) for _ in range(rng.randint(4, 8) if tall else 2)), reverse=True
    )
    sign = "+" if tall else rng.choice("+-")
    answer, verdict = _answered(
        str(sum(operands) if sign == "+" else operands[0] - operands[1]), rng
    )
    column = Column(habits, list(map(str, operands)), sign)
    column.close(answer)
    return column, f"{sign.join(map(str, operands))}={answer}", verdict


def _long_multiplication(habits: Habits) -> Worked:
    rng = habits.style.rng
    a, b = rng.randint(12, 999), "".join(rng.choices("123456789", k=rng.choice((2, 2, 3))))
    answer, verdict = _answered(str(a * int(b)), rng)
    partials = [str(a * int(digit)) for digit in reversed(b)]
    return (
        set_long_multiplication(habits, [str(a), b], partials, answer),
        f"{a}×{b}={answer}",
        verdict,
    )


def _division_steps(dividend: str, divisor: int) -> list[Step]:
    steps: list[Step] = []
    left = 0
    for place, digit in enumerate(dividend):
        left = 10 * left + int(digit)
        if left >= divisor:
            steps += [Step(str(left), place, False)] * bool(steps)
            steps.append(Step(str(left - left % divisor), place, True))
            left %= divisor
    return [*steps, Step(str(left), len(dividend) - 1, False)]


def _long_division(habits: Habits, form: str) -> Worked:
    rng = habits.style.rng
    divisor, quotient = rng.randint(3, rng.choice((9, 9, 25))), rng.randint(12, 399)
    rest = rng.randrange(divisor) * rng.chance(0.5)
    dividend = str(divisor * quotient + rest)
    answer, verdict = _answered(str(quotient), rng)
    shown = f"{answer}{REMAINDER}{rest}" if rest and form != "upright" else answer
    division = Division(dividend, str(divisor), shown, _division_steps(dividend, divisor))
    text = f"{dividend}÷{divisor}={answer}" + f"……{rest}" * bool(rest)
    return set_long_division(habits, form, division), text, verdict


def _steps(habits: Habits) -> Worked:
    rng = habits.style.rng
    a, b, c = (rng.randint(2, 19) for _ in range(3))
    question, step, true = rng.choice((
        (f"{a}+{b}×{c}", f"{a}+{b * c}", a + b * c),
        (f"({a}+{b})×{c}", f"{a + b}×{c}", (a + b) * c),
    ))  # fmt: skip
    answer, verdict = _answered(str(true), rng)
    start = "=" * (habits.sign_place != "close")  # the same all over a page
    sheet = set_steps(habits.style, [question, start + step, start + answer])
    return sheet, f"{question}={step}={answer}", verdict


def _equation(habits: Habits) -> Worked:
    rng = habits.style.rng
    a, b, x = rng.randint(2, 9), rng.randint(2, 30), rng.randint(2, 15)
    answer, verdict = _answered(str(x), rng)
    lines = [f"{a}x+{b}={a * x + b}", f"{a}x={a * x}", f"x={answer}"]
    return set_steps(habits.style, lines), ";".join(lines), verdict


WORKED_KINDS: dict[str, Callable[[Habits], Worked]] = {
    "column": _column,
    "tall column": partial(_column, tall=True),
    "long_mul": _long_multiplication,
    "long_div": partial(_long_division, form="bracket"),
    "French long_div": partial(_long_division, form="upright"),
    "German long_div": partial(_long_division, form="inline"),
    "steps": _steps,
    "equation": _equation,
}


def _problems(kind: str, style: Style) -> tuple[Sheet, list[Label]]:
    sheet, habits, worked = Sheet(), Habits(style), kind in WORKED_KINDS
    labels: list[Label] = []
    columns, rows = (4, 3) if kind == "column" else (3, 2) if worked else (2, 6)
    numbered, x = style.rng.chance(0.5), 0.0
    for _ in range(0 if kind == "prose" else columns):
        y, right = 0.0, x
        for _ in range(rows):
            if worked:
                problem, text, verdict = WORKED_KINDS[kind](habits)
                label = Label(text, verdict, kind)
            else:
                problem, label = _inline(kind, style, len(labels) + 1 if numbered else None)
            box = problem.box
            sheet.add(problem, x - box.left, y - box.top)
            labels.append(label)
            y, right = y + box.height + (3.5 if worked else 1.3), max(right, x + box.width)
        x = right + 3.5 + style.question.gap
    return sheet, labels


def worksheet(kind: str, seed: int, tilt: float | None = None) -> tuple[np.ndarray, list[Label]]:
    """A photo of a page of one of `KINDS` or `WORKED_KINDS`, or of "prose" alone."""
    rng = Rng(f"worksheet {kind} {seed}")
    style = Style(rng, "validation", by_hand=rng.chance(0.3), tidy=True)
    if style.frame == "brackets" and kind in ("chain", "remainder"):
        style.frame = ""
    sheet, labels = _problems(kind, style)
    face = Typeface(rng)
    for row in range(14 if kind == "prose" else 1):
        sheet.marks += moved([face.write(words(rng, 6 if row else 3)).mark], 0, 2.2 * row - 3.5)
    return photo_of(sheet, style, tilt), labels


def photo_of(sheet: Sheet, style: Style, tilt: float | None = None) -> np.ndarray:
    rng = style.rng
    points = np.concatenate([mark.points for mark in sheet.marks])
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    if style.by_hand:
        sheet.marks.append(ruling(rng, Box(left, top, right, bottom), 1.5, squared=rng.chance(0.5)))
    unit, tilt = rng.uniform(18, 26), rng.uniform(-8, 8) if tilt is None else tilt
    width, height, lean = right - left, bottom - top, abs(np.sin(np.radians(tilt)))
    shape = round(unit * (height + lean * width + 8)), round(unit * (width + lean * height + 8))
    view = camera(shape, unit, tilt, (rng.gauss(0, 0.04), rng.gauss(0, 0.04)))
    marks = moved(sheet.marks, -(left + right) / 2, -(top + bottom) / 2)
    return page_picture(marks, view, unit, shape, rng)

"""Whole generated pages with known marks, for the kinds of problem that no real set has.

Their handwriting comes from the validation writers. About half of the answers are wrong.
"""

from collections.abc import Callable

import numpy as np

from benchmarks.real_sets import Label
from data_pipelines.synthetic.camera.line_pictures import ruling
from data_pipelines.synthetic.camera.page_pictures import camera, page_picture
from data_pipelines.synthetic.kinds.column_sums import set_column_sum
from data_pipelines.synthetic.kinds.problems import words
from data_pipelines.synthetic.layout.page_layout import Sheet
from data_pipelines.synthetic.layout.typesetting import Box, Line, Style, union
from data_pipelines.synthetic.pen.drawing import Rng, moved
from data_pipelines.synthetic.pen.writers import Typeface
from glunum.alphabet import stacked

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
    first, second = (stacked(str(above), str(below)) for above in (a, b))
    text = f"{a}/{below}+{b}/{below}=@/{below}"
    return f"{first}+{second}={{@/{below}}}", text, str(a + b)


KINDS: dict[str, Callable[[Rng], Question]] = {
    "plain": _plain, "brackets": _brackets, "dot and comma": _german, "negatives": _negatives,
    "missing operand": _missing_operand, "comparison": _comparison, "remainder": _remainder,
    "chain": _chain, "fractions": _fractions,
}  # fmt: skip


def _answered(true: str, rng: Rng) -> tuple[str, str]:
    """The true answer, or one that is off in one character."""
    if rng.chance(0.5):
        return true, "right"
    at = rng.randrange(true.startswith("-"), len(true))
    others = "<>=" if true in "<>=" else "123456789"
    return true[:at] + rng.choice(others.replace(true[at], "")) + true[at + 1 :], "wrong"


def _inline(kind: str, style: Style) -> tuple[Line, Label]:
    setting, text, true = KINDS[kind](style.rng)
    answer, verdict = _answered(true, style.rng)
    if kind == "fractions":
        below = text.rpartition("/")[2]
        setting = setting.replace(f"@/{below}", stacked(answer, below))
    line = style.set_problem(setting.replace("@", answer))
    if f"({answer})" in line.label:
        text = text.replace("@", "(@)")
    elif line.label.endswith(")") and "=" in text:
        text = text.replace("=", "=(", 1) + ")"
    return line, Label(text.replace("@", answer), verdict, kind)


def _add_column_sum(sheet: Sheet, style: Style, x: float, y: float) -> tuple[Box, Label]:
    rng = style.rng
    a, b = sorted((rng.randint(12, 999), rng.randint(12, 999)), reverse=True)
    sign = rng.choice("+-")
    answer, verdict = _answered(str(a + b if sign == "+" else a - b), rng)
    column = set_column_sum(style, [str(a), str(b)], sign, [answer])
    x, y = x - column.box.left, y - column.box.top
    sheet.add_column_sum(column, x, y)
    return column.box.moved(x, y), Label(f"{a}{sign}{b}={answer}", verdict, "column")


def worksheet(kind: str, seed: int, tilt: float | None = None) -> tuple[np.ndarray, list[Label]]:
    """A photo of a page of one of `KINDS`, of "column" sums, or of "prose" alone."""
    rng = Rng(f"worksheet {kind} {seed}")
    style = Style(rng, "validation", by_hand=rng.chance(0.3), tidy=True)
    if style.frame == "brackets" and kind in ("chain", "remainder"):
        style.frame = ""
    sheet = Sheet()
    labels: list[Label] = []
    face = Typeface(rng)
    for row in range(14 if kind == "prose" else 1):
        sheet.marks += moved([face.write(words(rng, 6 if row else 3)).mark], 0, 2.2 * row - 3.5)
    numbered, x = rng.chance(0.5), 0.0
    for _ in range({"column": 4, "prose": 0}.get(kind, 2)):
        y, right = 0.0, x
        for _ in range(3 if kind == "column" else 6):
            if kind == "column":
                box, label = _add_column_sum(sheet, style, x, y)
            else:
                line = style.question_number(len(labels) + 1) if numbered else Line()
                problem, label = _inline(kind, style)
                line.append(problem, 1.0)
                sheet.add_line(line, x, y - union(line.boxes).top)
                box = union(sheet.spines[-1][1])
            labels.append(label)
            y, right = box.bottom + (3.5 if kind == "column" else 1.3), max(right, box.right)
        x = right + 3.5
    points = np.concatenate([mark.points for mark in sheet.marks])
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    if style.question is style.hand:
        sheet.marks.append(ruling(rng, Box(left, top, right, bottom), 1.5, squared=rng.chance(0.5)))
    unit, tilt = rng.uniform(18, 26), rng.uniform(-8, 8) if tilt is None else tilt
    width, height, lean = right - left, bottom - top, abs(np.sin(np.radians(tilt)))
    shape = round(unit * (height + lean * width + 8)), round(unit * (width + lean * height + 8))
    view = camera(shape, unit, tilt, (rng.gauss(0, 0.04), rng.gauss(0, 0.04)))
    marks = moved(sheet.marks, -(left + right) / 2, -(top + bottom) / 2)
    return page_picture(marks, view, unit, shape, rng), labels

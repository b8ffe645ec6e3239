"""One line for the reader to learn from, among whatever would show in its crop."""

import re

import numpy as np

from data_pipelines.sources.handwriting_sources import RECORDED_NUMBERS, RECORDED_WORDS
from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.kinds import long_division
from data_pipelines.synthetic.kinds.column_sums import ColumnSums
from data_pipelines.synthetic.kinds.formulae import Formulae
from data_pipelines.synthetic.kinds.long_multiplication import random_long_multiplication
from data_pipelines.synthetic.kinds.measures import Measures
from data_pipelines.synthetic.kinds.numbers import Numbers, short, whole
from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.kinds.prose import amount, prose
from data_pipelines.synthetic.layout.clutter import surroundings
from data_pipelines.synthetic.layout.formula_setting import FormulaSetter
from data_pipelines.synthetic.layout.recordings import recorded_line
from data_pipelines.synthetic.layout.rules import ruling
from data_pipelines.synthetic.layout.scribbles import by, closing_stroke, doodle
from data_pipelines.synthetic.layout.sheet import Box, Line, Sheet, as_line, union, written
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.layout.working import PLACE_NAMES, Habits
from data_pipelines.synthetic.pen.drawing import Mark, Rng, arc, moved, paths, rectangle
from data_pipelines.synthetic.pen.gestures import bent
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.writers import Typeface
from glunum.alphabet import BOUNDARY, EMPTY_SLOT, LONG_DIVISION, OTHER_WRITING
from glunum.vision.page_maps import ROW, SIGN

# Each kind's share of the lines, and how often all of it is handwritten.
_KINDS = {
    "printed": (34, 0), "by hand": (18, 1), "formula": (11, 0.8), "amount": (11, 1),
    "column": (19, 0.65), "number": (7, 1), "other": (3.5, 0.5),
}  # fmt: skip


def random_line(rng: Rng, split: Split) -> tuple[Line, str]:
    """A line, and which of `_KINDS` it is."""
    kind = rng.choices(list(_KINDS), [share for share, _ in _KINDS.values()])[0]
    if kind == "amount":
        return _amount(rng, split), kind
    style = Style(rng, split, by_hand=rng.chance(_KINDS[kind][1]))
    if kind == "column":
        line = _row(style)
    elif kind == "other":
        return _other(style, split), kind
    elif kind == "number":
        line = style.set_answer(Topic(rng, by_hand=True).fragment(), 1)
    elif kind == "formula":
        line = FormulaSetter(style).set(Formulae(rng, style.by_hand).formula())
    elif kind == "printed" and rng.chance(0.015):
        line = _with_zeros_cancelled(style)
    elif kind == "printed" and rng.chance(0.015):
        line = _with_prompts(style)
    else:
        line = _problem(style)
    if not style.by_hand and rng.chance(0.012):
        line.marks = [_outlined(mark) for mark in line.marks]
    box = union(line.boxes)
    around = Box(box.left - 5, box.top - 2, box.right + 5, box.bottom + 2)
    if kind != "column":
        line.marks += surroundings(line, around, style)
    if rng.chance((0.2 if kind == "column" else 0.4) if style.by_hand else 0.07):
        squared = rng.chance(0.5)
        step = rng.uniform(0.8, 1.7) if squared else rng.uniform(1.3, 2.6)
        lines = ruling(rng, around, step, squared)
        # Ruling that outweighed the pen would hide what the label says.
        darkest = 0.5 * style.hand.darkness * style.hand.pen / lines.pen
        line.marks.append(lines._replace(darkness=min(lines.darkness, darkest)))
    return line, kind


def _outlined(mark: Mark) -> Mark:
    """Hollow type, as on sheets to colour in. A pale fill is the shade of a box, and stays."""
    if mark.pen or mark.darkness < 0.4:
        return mark
    outlines = np.split(mark.points, np.cumsum(mark.lengths)[:-1])
    return paths([np.vstack([each, each[:1]]) for each in outlines], 0.035, mark.darkness)


def _with_zeros_cancelled(style: Style) -> Line:
    """Zeros that the pupil has cancelled against each other still count."""
    rng, zeros = style.rng, style.rng.randint(1, 3)
    dividend, divisor = (whole(rng, rng.randint(1, most)) + "0" * zeros for most in (3, 2))
    mark, width, centres = style.question.write(f"{dividend}÷{divisor}")
    line = as_line(mark, width, f"{dividend}÷{divisor}")
    lean, reach = rng.uniform(-0.35, 0.45), rng.uniform(0.55, 0.9)
    strokes = [
        [(x - lean, rng.gauss(-reach, 0.1)), (x + lean + rng.gauss(0, 0.08), rng.gauss(reach, 0.1))]
        for x in centres[len(dividend) - zeros : len(dividend)] + centres[-zeros:]
    ]
    line.marks.append(by(style.hand, strokes))
    line.append(style.set_problem(f"={{{whole(rng)}}}"), style.question.gap + 0.1)
    return line


def _with_prompts(style: Style) -> Line:
    """As on a screen, where an empty field holds small, pale question marks."""
    rng, writer, prompt, line = style.rng, style.question, Line(), Line()
    marks = written(writer, rng.choice(("?", "??", "??", "???")), EMPTY_SLOT)
    marks.marks = [mark._replace(darkness=rng.uniform(0.2, 0.6)) for mark in marks.marks]
    prompt.append(marks, scale=rng.uniform(0.55, 1))
    text = (
        Measures(Numbers(rng), False).with_units()
        if rng.chance(0.25)
        else Topic(rng, simple=True).problem()
    )
    for piece in filter(None, re.split(r"(\{[^}]*\})", text)):
        field = piece[0] == "{"
        part = style.slots.framed(prompt, "box") if field else style.set_text(piece, writer)
        line.append(part, writer.gap + 0.25)
    return line


def _problem(style: Style) -> Line:
    rng = style.rng
    topic = Topic(rng, style.by_hand, simple=rng.chance(0.12), advanced=rng.chance(0.12))
    number = rng.randint(1, rng.choice((9, 30)))
    numbered = rng.chance(0.14 if style.by_hand else 0.27)
    line = style.numbering.set(number) if numbered else Line()
    line.append(
        style.set_problem(topic.problem(0.04 if style.by_hand else 0.14)), style.numbering.gap
    )
    apart = rng.uniform(*((1.8, 3.5) if style.by_hand else (0.9, 2.8))) + style.question.gap
    if numbered and rng.chance(0.3 if line.label.endswith("=") else 0.06):
        following = style.numbering.set(number + rng.choice((1, 1, 5)))
        line.label += BOUNDARY * (following.label != BOUNDARY)
        line.append(following, apart + rng.log_uniform(0.3, 3.5))
    elif line.end < 12 and not line.label.endswith("=") and rng.chance(0.06):
        line.label += BOUNDARY
        divider = [(line.end + apart / 2, -2), (line.end + apart / 2, 2)]
        line.marks += [paths([divider], 0.07, 0.8)] * rng.chance(0.4)
        line.append(style.set_problem(topic.problem()), apart)
    return line


def _amount(rng: Rng, split: Split) -> Line:
    hand = Hand(rng, split, hurried=rng.chance(0.8))
    hand.darkness, hand.gap = rng.uniform(0.55, 1), rng.uniform(0, 0.3)
    hand.pen *= rng.uniform(1, 1.2)
    if rng.chance(0.1) and (recorded := recorded_line(RECORDED_NUMBERS, hand, rng, split)):
        recorded.marks = [m._replace(points=bent(m.points, rng, 0.06, 4)) for m in recorded.marks]
        return recorded
    text = amount(rng)
    line = written(hand if rng.chance(0.96) else Typeface(rng), text)
    if text[-1] not in "-=" and rng.chance(0.2):
        stroke = closing_stroke(hand, rng, line.end + rng.uniform(0.1, 0.8))
        line.marks.append(stroke)
        line.boxes.append(Box(line.end, -0.5, float(stroke.points[:, 0].max()), 0.5))
        line.label += "-" if len(stroke.lengths) == 1 else "="
    return line


def _with_rows(style: Style) -> Sheet:
    rng = style.rng
    kind = rng.choices(("sum", "product", "division", "fraction"), (56, 8, 11, 25))[0]
    if kind == "sum":
        return ColumnSums(Habits(style)).problem()
    if kind == "product":
        return random_long_multiplication(Habits(style))
    if kind == "division":
        return long_division.random_long_division(Habits(style), rng.choice(("bracket", "upright")))
    fractions, sheet = Topic(rng).fractions, Sheet()
    while not any(spine.channel == ROW for spine in sheet.spines):
        above = rng.choice((fractions.compound_row(), "{}", short(rng), short(rng), short(rng)))
        below = rng.choice((fractions.compound_row(), short(rng), short(rng), whole(rng, 2)))
        sheet.add_line(style.set_problem(f"=‹{above}⁄{below}›+"), 0, 0)
    return sheet


def _row(style: Style) -> Line:
    """One row, or a sign, among the rest of its problem."""
    rng, sheet = style.rng, _with_rows(style)
    signs = [spine for spine in sheet.spines if spine.channel == SIGN]
    if signs and rng.chance(0.16):
        _, boxes, label = rng.choice(signs)
        return Line(sheet.marks, boxes, label)
    _, boxes, label = rng.choice([spine for spine in sheet.spines if spine.channel == ROW])
    box = union(boxes)
    for _, (sign,), text in signs:
        level = abs(sign.top + sign.bottom - box.top - box.bottom) < 0.9
        if level and sign.left < box.left and (sign.right > box.left - 0.3 or rng.chance(0.3)):
            return Line(sheet.marks, [box._replace(left=sign.left)], text + label)
    return Line(sheet.marks, [box], label)


def _other(style: Style, split: Split) -> Line:
    rng = style.rng
    if rng.chance(0.12):
        habits = Habits(Style(rng, split, by_hand=rng.chance(0.5)))
        division = long_division.random_long_division(habits, "bracket")
        divisor, dividend = division.spines[:2]
        label = divisor.label + LONG_DIVISION + dividend.label
        return Line(division.marks, divisor.boxes + dividend.boxes, label)
    if rng.chance(0.05):
        return _hatched(rng)
    if rng.chance(0.1):
        return _place_names(rng) if rng.chance(0.6) else _counters(rng)
    if rng.chance(0.15):
        shapes = doodle(rng, 1.5) + moved(doodle(rng, 1.5), 1.5, 0)
        return Line(shapes, [Box(0, 0, 3, 1.5)], OTHER_WRITING)
    if rng.chance(0.25):
        line = _problem(style)
        # Upside down, a short line may be a true one: 6+9 or 81.
        while len(set(line.label) & set("23457")) < 2:
            line = _problem(style)
        turned = [mark._replace(points=-mark.points) for mark in line.marks]
        left, top, right, bottom = union(line.boxes)
        return Line(turned, [Box(-right, -bottom, -left, -top)], OTHER_WRITING)
    if rng.chance(0.15) and (word := recorded_line(RECORDED_WORDS, style.hand, rng, split)):
        return word
    writer = style.hand if rng.chance(0.15) else Typeface(rng, by_hand=rng.chance(0.25))
    return style.set_text(prose(rng), writer)


def _hatched(rng: Rng) -> Line:
    """A box that is shaded with grain, which is not a row of digits."""
    box = Box(0, -0.6, rng.uniform(1.2, 5), 0.6)
    grain = [
        (rng.uniform(0, box.right), rng.uniform(-0.5, 0.5)) for _ in range(int(60 * box.right))
    ]
    strokes = [[(x, y), (x + rng.gauss(0, 0.07), y + rng.gauss(0, 0.07))] for x, y in grain]
    marks = [paths(strokes, 0.06, rng.uniform(0.4, 1)), paths([rectangle(*box)], 0.06, 0.9)]
    return Line(marks[: 1 + rng.chance(0.7)], [box], OTHER_WRITING)


def _place_names(rng: Rng) -> Line:
    """The headings of a column sum, whose O is no zero."""
    face, line, pitch = Typeface(rng), Line(), rng.uniform(1, 2.8)
    for at, name in enumerate(rng.choice(PLACE_NAMES).split()[-rng.randint(2, 4) :]):
        part = written(face, name, "")
        line.place(part, at * pitch - part.end / 2)
    line.label = OTHER_WRITING
    return line


def _counters(rng: Rng) -> Line:
    """Round and all alike, as in a ten frame."""
    pitch, count, pen = rng.uniform(1.1, 1.8), rng.randint(2, 6), rng.uniform(0.03, 0.09)
    shapes = [arc(at * pitch, 0, 0.5, 0.5) for at in range(count)]
    half = pitch / 2
    cells = [rectangle(at * pitch - half, -half, at * pitch + half, half) for at in range(count)]
    marks = [paths(shapes + cells * rng.chance(0.5), pen, rng.uniform(0.5, 1))]
    return Line(marks, [Box(-0.5, -0.5, (count - 1) * pitch + 0.5, 0.5)], OTHER_WRITING)

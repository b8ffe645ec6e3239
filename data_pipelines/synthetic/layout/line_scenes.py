"""One line for the reader to learn from, among whatever would show in its crop."""

from data_pipelines.sources.handwriting_sources import RECORDED_NUMBERS, RECORDED_WORDS
from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.kinds import long_division
from data_pipelines.synthetic.kinds.column_sums import ColumnSums
from data_pipelines.synthetic.kinds.long_multiplication import random_long_multiplication
from data_pipelines.synthetic.kinds.numbers import whole
from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.kinds.prose import amount, prose
from data_pipelines.synthetic.layout.recordings import recorded_line
from data_pipelines.synthetic.layout.rules import dashed, rounded, ruling
from data_pipelines.synthetic.layout.scribbles import closing_stroke, doodle, working_notes
from data_pipelines.synthetic.layout.sheet import Box, Line, Sheet, union, written
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.layout.working import Habits
from data_pipelines.synthetic.pen.drawing import Mark, Rng, moved, paths
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.writers import Typeface
from glunum.alphabet import BOUNDARY, LONG_DIVISION, OTHER_WRITING
from glunum.vision.page_maps import ROW, SIGN

_KINDS = {"printed": 35, "by hand": 20, "amount": 19, "column": 16, "number": 8, "other": 2}


def random_line(rng: Rng, split: Split) -> tuple[Line, str]:
    """A line, and which of `_KINDS` it is."""
    kind = rng.choices(list(_KINDS), list(_KINDS.values()))[0]
    if kind == "amount":
        return _amount(rng, split), kind
    style = Style(rng, split, by_hand=kind != "printed" and (kind != "column" or rng.chance(0.6)))
    if kind == "column":
        line = _row(style)
    elif kind == "other":
        return _other(style, split), kind
    elif kind == "number":
        line = style.set_answer(Topic(rng, by_hand=True).fragment(), 1)
    else:
        line = _problem(style)
    box = union(line.boxes)
    around = Box(box.left - 3, box.top - 2, box.right + 3, box.bottom + 2)
    if kind != "column":
        line.marks += _surroundings(line, around, style)
    if rng.chance((0.2 if kind == "column" else 0.5) if style.by_hand else 0.07):
        squared = rng.chance(0.5)
        step = rng.uniform(0.8, 1.7) if squared else rng.uniform(1.3, 2.6)
        line.marks.append(ruling(rng, around, step, squared))
    return line, kind


def _problem(style: Style) -> Line:
    rng, topic = style.rng, Topic(style.rng, style.by_hand, simple=style.rng.chance(0.1))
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
    if rng.chance(0.08) and (recorded := recorded_line(RECORDED_NUMBERS, hand, rng, split)):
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
    kind = rng.choices(("sum", "product", "division", "fraction"), (64, 9, 13, 14))[0]
    if kind == "sum":
        return ColumnSums(Habits(style)).problem()
    if kind == "product":
        return random_long_multiplication(Habits(style))
    if kind == "division":
        return long_division.random_long_division(Habits(style), rng.choice(("bracket", "upright")))
    fractions, sheet = Topic(rng).fractions, Sheet()
    while not any(spine.channel == ROW for spine in sheet.spines):
        above = rng.choice(
            (fractions.compound_row(), fractions.compound_row(), "{}", whole(rng, 1))
        )
        below = rng.choice((fractions.compound_row(), whole(rng, 1), whole(rng, 2)))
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
    if rng.chance(0.15):
        shapes = doodle(rng, 1.5) + moved(doodle(rng, 1.5), 1.5, 0)
        return Line(shapes, [Box(0, 0, 3, 1.5)], OTHER_WRITING)
    if rng.chance(0.25):
        line = style.set_problem(f"{whole(rng)}{rng.choice('+-×÷')}{whole(rng)}={{{whole(rng)}}}")
        turned = [mark._replace(points=-mark.points) for mark in line.marks]
        left, top, right, bottom = union(line.boxes)
        return Line(turned, [Box(-right, -bottom, -left, -top)], OTHER_WRITING)
    if rng.chance(0.15) and (word := recorded_line(RECORDED_WORDS, style.hand, rng, split)):
        return word
    writer = style.hand if rng.chance(0.15) else Typeface(rng, by_hand=rng.chance(0.25))
    return style.set_text(prose(rng), writer)


def _surroundings(line: Line, around: Box, style: Style) -> list[Mark]:
    rng, box, marks = style.rng, union(line.boxes), []
    if not style.by_hand and rng.chance(0.09):
        # The table cell, card or oval that holds the whole problem.
        left, right = rng.uniform(0.2, 1.2), rng.uniform(0.3, 1.4)
        top, bottom = rng.uniform(0.1, 0.8), rng.uniform(0.1, 0.8)
        cell = Box(box.left - left, box.top - top, box.right + right, box.bottom + bottom)
        outline = rounded(cell, 1.2 * rng.chance(0.4))
        pen = rng.uniform(0.04, 0.16), rng.uniform(0.3, 1)
        broken = dashed(outline, rng.uniform(0.3, 1), 0.6, *pen)
        marks.append(broken if rng.chance(0.3) else paths([outline], *pen))
    for side in (-1, 1):
        if rng.chance(0.12):
            marks += moved(
                line.marks, rng.uniform(-3, 3), side * (box.height + rng.uniform(-0.1, 0.5))
            )
        if rng.chance(0.06):
            y = (box.top if side < 0 else box.bottom) + side * rng.uniform(-0.2, 0.4)
            marks.append(
                paths([[(around.left, y), (around.right, y)]], 0.06, rng.uniform(0.3, 0.9))
            )
        if rng.chance(0.05):
            x = (box.left if side < 0 else box.right) + side * rng.uniform(0.3, 0.9)
            upright = paths([[(x, around.top), (x, around.bottom)]], 0.06, rng.uniform(0.3, 0.9))
            broken = dashed(upright.points, rng.uniform(0.4, 1), 0.6, 0.14, upright.darkness)
            marks.append(broken if rng.chance(0.3) else upright)
    if line.label[:1].isdecimal() and line.boxes[0].width > 2 and rng.chance(0.16):
        marks += working_notes(style.hand, rng, line.boxes[0].right)
    if rng.chance(0.1):
        x, y = rng.uniform(box.left, box.right), rng.choice((box.top - 0.15, box.bottom + 0.25))
        marks.append(paths([[(x, y), (x + 0.05, y + 0.05)]], 0.07, rng.uniform(0.2, 0.7)))
    return marks

"""One generated picture of a line, and its label."""

import math

import numpy as np

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.camera import photography
from data_pipelines.synthetic.kinds.column_sums import random_column_sum
from data_pipelines.synthetic.kinds.long_division import long_division
from data_pipelines.synthetic.kinds.problems import Topic, amount, prose, whole
from data_pipelines.synthetic.layout.scribbles import closing_stroke, doodle, tick, working_notes
from data_pipelines.synthetic.layout.typesetting import Box, Line, Style, union, written
from data_pipelines.synthetic.pen.drawing import Mark, Rng, moved, paths, rasterise
from data_pipelines.synthetic.pen.writers import Hand, Typeface
from glunum.alphabet import BOUNDARY, OTHER_WRITING

Mix = tuple[tuple[str, int], ...]  # kinds of line, and how often each comes
INLINE_PROBLEMS: Mix = (("printed", 41), ("by hand", 19))
ALL_LINES: Mix = (*INLINE_PROBLEMS, ("amount", 20), ("column", 14), ("number", 3), ("other", 3))


def line_picture(rng: Rng, split: Split, mix: Mix = ALL_LINES) -> tuple[np.ndarray, str]:
    kind = rng.choices(*zip(*mix, strict=True))[0]
    style = Style(
        rng, split, by_hand=kind != "printed" and rng.chance(0.75 if kind == "column" else 1)
    )
    if kind == "column":
        line = _column_part(style)
    elif kind == "amount":
        line = _amount(rng, split)
    elif kind == "number":
        line = style.set_text(rng.choice(("", "", "-")) + Topic(rng).number(), style.hand)
    elif kind == "other":
        line = _other(style, split)
    else:
        line = _problem(style)
    box = union(line.boxes)
    if kind in ("printed", "by hand", "number"):
        line.marks += _surroundings(line, box, style)
    return _photograph(line.marks, box, kind, rng), line.label


def _problem(style: Style) -> Line:
    rng, line, topic = style.rng, Line(), Topic(style.rng)
    if rng.chance(0.18):
        line.append(
            style.question_number(rng.randint(1, rng.choice((9, 30)))),
            scale=min(1, rng.uniform(0.65, 1.4)),
        )
    line.append(
        style.set_problem(topic.problem()),
        rng.log_uniform(0.6 if style.question is style.hand else 0.3, 1.6),
    )
    if line.end < 12 and rng.chance(0.04):
        line.label += BOUNDARY
        apart = (0.7, 2.5) if style.question is not style.hand else (1.8, 3.5)
        line.append(style.set_problem(topic.problem()), rng.uniform(*apart) + style.question.gap)
    return line


def _amount(rng: Rng, split: Split) -> Line:
    hand = Hand(rng, split, hurried=rng.chance(0.8))
    hand.darkness, hand.gap = rng.uniform(0.55, 1), rng.uniform(0, 0.3)
    hand.pen *= rng.uniform(1, 1.2)
    text = amount(rng)
    line = written(hand if rng.chance(0.96) else Typeface(rng), text, text.replace(" ", ""))
    if text[-1] not in "-=" and rng.chance(0.2):
        stroke = closing_stroke(hand, rng, line.end + rng.uniform(0.1, 0.8))
        line.marks.append(stroke)
        line.boxes.append(Box(line.end, -0.5, float(stroke.points[:, 0].max()), 0.5))
        line.label += "-" if len(stroke.lengths) == 1 else "="
    return line


def _column_part(style: Style) -> Line:
    """One row, or the sign, among the rest of its column sum."""
    column = random_column_sum(style)
    text, box = column.sign if style.rng.chance(0.16) else style.rng.choice(column.rows)
    sign, sign_box = column.sign
    level = abs(sign_box.top + sign_box.bottom - box.top - box.bottom) < 0.9
    before = text != sign and level and sign_box.left < box.left
    if before and (sign_box.right > box.left - 0.3 or style.rng.chance(0.2)):
        text, box = sign + text, box._replace(left=sign_box.left)
    return Line(column.marks, [box], text)


def _other(style: Style, split: Split) -> Line:
    rng = style.rng
    if rng.chance(0.2):
        return long_division(Style(rng, split, by_hand=rng.chance(0.5)))[0]
    if rng.chance(0.2):
        shapes = doodle(rng, 1.5) + moved(doodle(rng, 1.5), 1.5, 0)
        return Line(shapes, [Box(0, 0, 3, 1.5)], OTHER_WRITING)
    if rng.chance(0.3):
        line = style.set_problem(f"{whole(rng)}{rng.choice('+-×÷')}{whole(rng)}={{{whole(rng)}}}")
        turned = [mark._replace(points=-mark.points) for mark in line.marks]
        left, top, right, bottom = union(line.boxes)
        return Line(turned, [Box(-right, -bottom, -left, -top)], OTHER_WRITING)
    return style.set_text(prose(rng), Typeface(rng, by_hand=rng.chance(0.3)))


def ruling(rng: Rng, box: Box, step: float, squared: bool) -> Mark:
    """The lines of an exercise book over `box`; one of them lies near y = 0.6."""
    lean = rng.gauss(0, 0.04) * rng.chance(0.3) * (box.right - box.left)
    first = rng.gauss(0.62, 0.2) + math.floor(box.top / step - 1) * step
    lines = [
        [(box.left, y - lean), (box.right, y + lean)]
        for y in np.arange(first, box.bottom + step, step)
    ]
    if squared:
        start = box.left - rng.uniform(0, step)
        lines += [[(x, box.top), (x, box.bottom)] for x in np.arange(start, box.right, step)]
    return paths(lines, rng.uniform(0.02, 0.06), rng.triangular(0.1, 0.6 if squared else 0.75, 0.2))


def _surroundings(line: Line, box: Box, style: Style) -> list[Mark]:
    rng, marks = style.rng, []
    around = Box(box.left - 3, box.top - 2, box.right + 3, box.bottom + 2)
    if rng.chance(0.5 if style.question is style.hand else 0.08):
        squared = rng.chance(0.5)
        marks.append(
            ruling(
                rng, around, rng.uniform(0.8, 1.7) if squared else rng.uniform(1.3, 2.6), squared
            )
        )
    for side in (-1, 1):
        if rng.chance(0.12):
            pitch = box.bottom - box.top + rng.uniform(-0.1, 0.5)
            marks += moved(line.marks, rng.uniform(-3, 3), side * pitch)
        if rng.chance(0.05):
            y = (box.top if side < 0 else box.bottom) + side * rng.uniform(-0.2, 0.4)
            marks.append(
                paths([[(around.left, y), (around.right, y)]], 0.06, rng.uniform(0.3, 0.9))
            )
        if rng.chance(0.03):
            x = (box.left if side < 0 else box.right) + side * rng.uniform(0.3, 0.9)
            marks.append(
                paths([[(x, around.top), (x, around.bottom)]], 0.06, rng.uniform(0.3, 0.9))
            )
    if rng.chance(0.14):
        marks += working_notes(style.hand, rng, line.boxes[0].right)
    if rng.chance(0.04):
        marks += moved([tick(rng)], box.right + rng.uniform(-0.1, 0.6), rng.uniform(0, 0.5))
    if rng.chance(0.1):
        x, y = rng.uniform(box.left, box.right), rng.choice((box.top - 0.15, box.bottom + 0.25))
        marks.append(paths([[(x, y), (x + 0.05, y + 0.05)]], 0.07, rng.uniform(0.2, 0.7)))
    return marks


def _photograph(marks: list[Mark], box: Box, kind: str, rng: Rng) -> np.ndarray:
    height = box.bottom - box.top
    loose = 0.3 if kind == "column" or rng.chance(0.7) else 0.65
    top, bottom = (height * rng.uniform(-0.09, loose) for _ in range(2))
    left, right = (
        rng.uniform(-0.03, 0.45 if kind == "amount" or kind == "column" else 1.1) for _ in range(2)
    )
    tilt = rng.gauss(0, 0.03 if rng.chance(0.9) else 0.09) * min(
        1, 6 / (box.right - box.left + 0.1)
    )
    spare = abs(tilt) * (box.right - box.left) / 2
    crop = Box(
        box.left - left, box.top - top - spare, box.right + right, box.bottom + bottom + spare
    )
    pixels = rng.randint(20, 32) if rng.chance(0.3) else rng.randint(32, 52)
    unit = max(pixels / (crop.bottom - crop.top), 11)
    shape = round(unit * (crop.bottom - crop.top)), max(8, round(unit * (crop.right - crop.left)))
    shrink = 2 if unit > 22 else 3
    linear = shrink * unit * np.array([[1, rng.gauss(0, 0.04)], [tilt, 1]])
    centre = ((crop.left + crop.right) / 2, (crop.top + crop.bottom) / 2)
    view = np.eye(3)
    view[:2, :2], view[:2, 2] = linear, np.array(shape[::-1]) * shrink / 2 - linear @ centre
    if kind == "amount" and rng.chance(0.6):
        y = (
            box.bottom + rng.uniform(-0.2, 0.3)
            if rng.chance(0.8)
            else box.top - rng.uniform(0, 0.2)
        )
        marks = [*marks, paths([[(crop.left, y), (crop.right, y)]], 0.04, rng.uniform(0.2, 0.8))]
    layers = rasterise(marks, view, shrink * unit, (shape[0] * shrink, shape[1] * shrink))
    blurred = kind == "printed" and rng.chance(0.22)
    blur = unit * (rng.uniform(0.06, 0.14) if blurred else rng.uniform(0.005, 0.05))
    ink = photography.inked(layers, shrink, unit, blur, rng)
    if rng.chance(0.05 if kind == "printed" else 0.12):
        return photography.scanned(ink, rng)
    if kind == "amount" and rng.chance(0.75):
        strength = rng.uniform(0.08, 0.42) * float(ink.max())
        ink = np.maximum(ink, strength * photography.security_pattern(rng, shape, unit))
    elif rng.chance(0.35):
        ink = np.maximum(ink, photography.show_through(ink, unit, rng))
    return photography.photographed(ink, unit, rng, blur)

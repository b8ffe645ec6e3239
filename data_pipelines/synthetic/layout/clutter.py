"""What shows in a line's crop and is not to be read."""

from data_pipelines.synthetic.kinds.numbers import whole
from data_pipelines.synthetic.layout.rules import dashed, rounded
from data_pipelines.synthetic.layout.scribbles import by, working_notes
from data_pipelines.synthetic.layout.sheet import Box, Line, union
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import Mark, arc, moved, paths
from data_pipelines.synthetic.pen.gestures import bent


def surroundings(line: Line, around: Box, style: Style) -> list[Mark]:
    rng, box, marks = style.rng, union(line.boxes), []
    if style.by_hand:
        marks += _exercise_book(box, around, style)
    elif rng.chance(0.09):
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
    return marks + _strays(box, style)


def _exercise_book(box: Box, around: Box, style: Style) -> list[Mark]:
    """The line that it is written on, which is no place for an answer, and a frame for a result."""
    rng, hand, marks = style.rng, style.hand, []
    if rng.chance(0.15):
        y, lean = box.bottom + rng.uniform(-0.12, 0.3), rng.gauss(0, 0.1)
        ends = [(around.left, y - lean), (around.right, y + lean)]
        marks.append(paths([ends], rng.uniform(0.03, 0.08), rng.uniform(0.3, 1)))
    if box.width < 7 and rng.chance(0.07):
        left, top, right, bottom = (rng.uniform(0.2, 0.7) for _ in range(4))
        frame = Box(box.left - left, box.top - top / 2, box.right + right, box.bottom + bottom / 2)
        marks.append(by(hand, [bent(rounded(frame, rng.uniform(0.1, 0.7)), rng, 0.09, 2)]))
    return marks


def _strays(box: Box, style: Style) -> list[Mark]:
    """The edge of a neighbour's answer, a blot, and specks of dirt."""
    rng, marks = style.rng, []
    if rng.chance(0.12):
        size, side = rng.uniform(0.9, 1.8), rng.choice((-1, 1))
        y = (box.top if side < 0 else box.bottom) + side * (size / 2 + rng.uniform(-0.2, 0.25))
        neighbour = style.hand.write(whole(rng)).mark
        marks += moved([neighbour], rng.uniform(box.left - 1, box.right - 1), y, size)
    if rng.chance(0.015):
        reach = rng.uniform(0.3, 0.6)
        blot = arc(box.left - reach - rng.uniform(0.3, 0.9), rng.gauss(0, 0.2), reach, reach)
        marks.append(paths([bent(blot, rng, 0.12, 9)], 0, rng.uniform(0.6, 1)))
    if rng.chance(0.06):
        # Finer and fainter than the writer's own points.
        places = [
            (rng.uniform(box.left - 1, box.right + 1), rng.uniform(box.top - 0.4, box.bottom + 0.4))
            for _ in range(round(rng.uniform(1, 5) * (box.width + 2)))
        ]
        specks = [[(x, y), (x + 0.02, y + rng.gauss(0, 0.02))] for x, y in places]
        marks.append(paths(specks, 0.035, style.question.darkness * rng.uniform(0.4, 0.9)))
    return marks

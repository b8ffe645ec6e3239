"""Setting working that goes down the page, a line for each step."""

import re

from data_pipelines.synthetic.kinds.numbers import short
from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.kinds.prose import words
from data_pipelines.synthetic.layout.bending import bent
from data_pipelines.synthetic.layout.scribbles import arrow, emphasis, slash, teachers_mark
from data_pipelines.synthetic.layout.sheet import Box, Sheet, union, written
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import moved, paths
from glunum.vision.page_maps import INLINE, PROSE, ROW

FORMS = {"equals": 24, "bare": 14, "fractions": 16, "equation": 36, "below": 10}
_ASIDES = {"": 56, "under": 22, "beside": 14, "arrow": 8}


def random_steps(style: Style, topic: Topic, form: str) -> Sheet:
    """`form` is "equals" (each step starts with =), "bare", "fractions", "equation" or "below"."""
    rng, numbers = style.rng, topic.numbers
    count = rng.randint(0, 2)
    if form == "equation":
        return _solved(style, topic)
    if form == "below":
        return set_steps(style, [numbers.expression() + "=" * rng.chance(0.7), numbers.number()])
    if form == "fractions":
        lines = [topic.fractions.expression() for _ in range(count + 1)]
        lines.append(topic.fractions.fraction())
    else:
        lines = [numbers.expression(terms) for terms in range(count + 2, 0, -1)]
    return set_steps(style, lines[:1] + ["=" * (form != "bare") + line for line in lines[1:]])


def _solved(style: Style, topic: Topic) -> Sheet:
    rng, equations = style.rng, topic.equations
    makers = (equations.step, equations.equation, equations.divided)
    steps = [rng.choices(makers, (60, 22, 18))[0]() for _ in range(rng.choice((0, 1, 1, 2, 2, 3)))]
    solution = re.sub("[{}]", "", equations.solution())
    if rng.chance(0.15):
        solution = solution[:2] + topic.fractions.fraction()
    aside = rng.choices(list(_ASIDES), list(_ASIDES.values()))[0]
    lines = [equations.equation(), *steps, solution]
    if rng.chance(0.15):
        return _after_an_instruction(style, lines)
    beside = rng.chance(0.15)
    sheet = set_steps(style, lines[:-1] if beside else lines, aside * (not beside))
    if beside:
        last, answer = union(sheet.spines[-1].boxes), style.set_text(solution, style.answer)
        answer.marks.append(emphasis(style.hand, rng, union(answer.boxes)))
        x = sheet.box.right + rng.uniform(2, 4)
        sheet.add_line(answer, x, (last.top + last.bottom) / 2 + rng.gauss(0, 0.3))
    return sheet


def _after_an_instruction(style: Style, lines: list[str]) -> Sheet:
    """The question ends a line of words, and its working starts under those."""
    rng, sheet = style.rng, Sheet()
    lead = written(style.question, words(rng, rng.randint(2, 4)), "")
    sheet.add_line(lead, 0, 0, PROSE)
    sheet.add_line(style.set_text(lines[0], style.question), lead.end + rng.uniform(0.5, 1.5), 0)
    working = set_steps(style.for_working(), lines[1:])
    sheet.add(working, rng.uniform(0, 4), sheet.box.bottom + rng.uniform(0.3, 1.2))
    return sheet


def set_steps(style: Style, lines: list[str], aside: str = "") -> Sheet:
    """The question, and under it the pupil's lines. `aside` says how each step is explained."""
    rng, sheet, y = style.rng, Sheet(), 0.0
    loose = not style.tidy and style.answer is style.hand
    leading = rng.uniform(0.7, 1.3) if style.tidy else rng.log_uniform(0.2, 1.8)
    indent = rng.uniform(-1.3, 0.3) if lines[-1][0] == "=" else rng.uniform(-0.3, 1.2)
    # Where the lines are kept under each other: their start, middle, = sign or end.
    anchor = 0 if style.tidy or lines[-1][0] == "=" else rng.choice((0, 0, 0.5, 0.7, 0.85, 1))
    unevenness, width = rng.uniform(0.01, 0.06) * (loose and rng.chance(0.6)), 0.0
    start = 0.0
    for at, text in enumerate(lines):
        line = style.set_text(text, style.answer if at else style.question)
        size = min(style.answer_size, 1.4) * rng.gauss(1, 2 * unevenness) if at else 1.0
        width = width or line.end
        x = indent * (1 if text[0] == "=" else at) if not anchor else anchor * (width - line.end)
        if not at and loose and rng.chance(0.25):
            numbered = style.numbering.any()
            numbered.append(line, style.numbering.gap)
            line, start = numbered, line.end - numbered.end
        step, bare = Sheet(), re.fullmatch("[⁻-]?[0-9., ]+", text)
        step.add_line(
            line, x + rng.gauss(0, 0.2) if at else start, 0, ROW if bare else INLINE, size
        )
        box = union(step.spines[-1].boxes)
        if at == len(lines) - 1 and loose and rng.chance(0.35):
            step.marks.append(
                emphasis(style.hand, rng, box) if rng.chance(0.75) else teachers_mark(rng, box)
            )
        elif at < len(lines) - 1 and aside and rng.chance(0.75):
            _explain(step, style, box, aside)
        if unevenness and (at or style.by_hand):
            step = bent(step, rng.gauss(0, unevenness), 0, (box.left + box.right) / 2)
        whole = step.box
        sheet.add(step, 0, y - whole.top)
        y += whole.height + leading
    return sheet


def _explain(step: Sheet, style: Style, line: Box, aside: str) -> None:
    """What is done to both sides of the `line`. It is a row, and no part of the equation."""
    rng, writer = style.rng, style.answer
    text, size = rng.choice("⁻⁻⁻⁺⁺÷×") + short(rng), rng.uniform(0.65, 1)
    if aside == "arrow":
        start = line.right + rng.uniform(0.6, 1.2), rng.uniform(-0.2, 0.3)
        step.marks.append(arrow(style.hand, rng, start, (start[0] + rng.uniform(-0.3, 1), 1.8)))
        step.room.append(line._replace(right=start[0] + 1))
    elif aside == "beside":
        x = line.right + rng.uniform(1.2, 3.5)
        stroke = paths([[(x + rng.uniform(0, 0.3), -0.8), (x, 0.8)]], writer.pen, writer.darkness)
        step.marks.append(stroke)
        step.add_line(written(writer, text), x + rng.uniform(0.5, 0.9), 0, ROW, size)
    else:
        y = line.bottom + size / 2 + rng.uniform(0.1, 0.45)
        right = written(writer, text)
        x = line.right - size * right.end + rng.uniform(-0.2, 0.6)
        step.add_line(right, x, y, ROW, size)
        left = written(writer, text)
        if (room := x - line.left - size * left.end - 1.2) > 0:
            step.add_line(left, line.left + room * rng.uniform(0.4, 1), y, ROW, size)
            if rng.chance(0.25):
                step.marks.append(slash(style.hand, rng, step.spines[-1].boxes[0]))
        if rng.chance(0.4):
            level = [(line.left, 0), (line.right + 0.5, rng.gauss(0, 0.1))]
            step.marks += moved([paths([level], writer.pen, writer.darkness)], 0, y + size * 0.75)
            step.room.append(line._replace(bottom=y + size * 0.75))

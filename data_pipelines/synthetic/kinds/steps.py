"""Setting working that goes down the page, a line for each step."""

import re

from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.layout.sheet import Sheet, union
from data_pipelines.synthetic.layout.typesetting import Style
from glunum.vision.page_maps import INLINE, ROW


def random_steps(style: Style, topic: Topic, form: str) -> Sheet:
    """`form` is "equals" (each step starts with =), "bare", "fractions", "equation" or "below"."""
    rng, numbers = style.rng, topic.numbers
    count = rng.randint(0, 2)
    if form == "equation":
        steps = [topic.equations.step() for _ in range(count)]
        solution = re.sub("[{}]", "", topic.equations.solution())
        return set_steps(style, [topic.equations.equation(), *steps, solution])
    if form == "below":
        return set_steps(style, [numbers.expression() + "=" * rng.chance(0.7), numbers.number()])
    if form == "fractions":
        lines = [topic.fractions.expression() for _ in range(count + 1)]
        lines.append(topic.fractions.fraction())
    else:
        lines = [numbers.expression(terms) for terms in range(count + 2, 0, -1)]
    return set_steps(style, lines[:1] + ["=" * (form != "bare") + line for line in lines[1:]])


def set_steps(style: Style, lines: list[str]) -> Sheet:
    """The question, and under it the pupil's lines."""
    rng, sheet, y = style.rng, Sheet(), 0.0
    leading = rng.uniform(0.7, 1.3) if style.tidy else rng.log_uniform(0.2, 1.8)
    indent = rng.uniform(-1.3, 0.3) if lines[-1][0] == "=" else rng.uniform(-0.3, 1.2)
    for at, text in enumerate(lines):
        line = style.set_text(text, style.answer if at else style.question)
        size = min(style.answer_size, 1.4) if at else 1.0
        box = union(line.boxes)
        x = indent * (1 if text[0] == "=" else at) + rng.gauss(0, 0.2) if at else 0
        bare = re.fullmatch("[⁻-]?[0-9., ]+", text)
        sheet.add_line(line, x, y - size * box.top, ROW if bare else INLINE, size)
        y += size * box.height + leading
    return sheet

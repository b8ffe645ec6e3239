"""Generated sheets: stretches of problems, among everything else that a page holds."""

from collections.abc import Callable
from functools import partial

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.kinds.column_sums import ColumnSums
from data_pipelines.synthetic.kinds.inline import InlineProblems
from data_pipelines.synthetic.kinds.long_division import random_long_division
from data_pipelines.synthetic.kinds.long_multiplication import random_long_multiplication
from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.kinds.steps import random_steps
from data_pipelines.synthetic.layout.grids import Grid
from data_pipelines.synthetic.layout.other_matter import OTHER_MATTER
from data_pipelines.synthetic.layout.paper import border, from_the_back, specks
from data_pipelines.synthetic.layout.rules import ruling
from data_pipelines.synthetic.layout.sheet import Box, Sheet
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.layout.working import Habits
from data_pipelines.synthetic.pen.drawing import Rng

_KINDS = {"inline": 46, "column": 23, "product": 5, "division": 11, "steps": 8, "other": 7}


def random_sheet(rng: Rng, split: Split, area: Box) -> Sheet:
    """Enough of a page to fill `area`."""
    style = Style(rng, split, by_hand=rng.chance(0.35))
    # Writing that cannot be seen would teach the detector to find lines in noise.
    style.hand.darkness, style.hand.pen = max(style.hand.darkness, 0.38), max(style.hand.pen, 0.055)
    sheet = Sheet([specks(rng, area)] * rng.chance(0.15))
    if rng.chance(0.6 if style.by_hand else 0.07):
        squared = rng.chance(0.5)
        step = rng.uniform(0.9, 1.8) if squared else rng.uniform(1.3, 3)
        sheet.marks.append(ruling(rng, area, step, squared))
    main = _any_kind(rng)
    if main != "other" and rng.chance(0.12):
        # One problem, photographed or cropped on its own.
        problem = _problems(main, style)()
        box = problem.box
        x, y = (rng.gauss(0, 0.1 * side) for side in (area.width, area.height))
        sheet.add(problem, x - (box.left + box.right) / 2, y - (box.top + box.bottom) / 2)
        if rng.chance(0.5):
            back = Sheet()
            Grid(style, _problems("inline", style), tall=False).fill(back, area)
            sheet.marks += from_the_back(back.marks, rng)
        return sheet
    framed = rng.chance(0.14)
    area = _framed(sheet, area, rng) if framed else area
    y = area.top + rng.uniform(0 if framed else -3, 0.2 * area.height)
    while y < area.bottom:
        kind = main if rng.chance(0.7) else "other" if rng.chance(0.75) else _any_kind(rng)
        stretch = Box(
            area.left + rng.uniform(0 if framed else -0.25, 0.25) * area.width,
            y,
            area.right,
            area.bottom,
        )
        if kind == "other":
            part = rng.choices(list(OTHER_MATTER), list(OTHER_MATTER.values()))[0]
            y = part(sheet, style, stretch)
        else:
            y = Grid(style, _problems(kind, style), tall=kind != "inline").fill(sheet, stretch)
        y += rng.log_uniform(0.3, 4)
    return sheet


def _framed(sheet: Sheet, area: Box, rng: Rng) -> Box:
    """Draw the left or the top side of a frame, and return the room inside it."""
    if rng.chance(0.7):
        x = area.left + rng.uniform(0.05, 0.4) * area.width
        sheet.marks.append(border(rng, (x, area.top - 2), (x, area.bottom + 2)))
        return area._replace(left=x + rng.uniform(1, 3))
    y = area.top + rng.uniform(0.05, 0.3) * area.height
    sheet.marks.append(border(rng, (area.left - 2, y), (area.right + 2, y)))
    return area._replace(top=y + 1)


def _any_kind(rng: Rng) -> str:
    return rng.choices(list(_KINDS), list(_KINDS.values()))[0]


def _problems(kind: str, style: Style) -> Callable[[], Sheet]:
    """A maker of problems that look alike."""
    rng = style.rng
    unanswered = rng.choices((0.02, 0.3, 1), (90, 7, 3) if style.by_hand else (58, 10, 32))[0]
    if kind == "inline":
        return InlineProblems(style, unanswered).problem
    if kind == "column":
        return ColumnSums(Habits(style), unanswered).problem
    if kind == "product":
        return partial(random_long_multiplication, Habits(style), unanswered / 4)
    if kind == "division":
        form = rng.choices(("bracket", "upright", "inline"), (46, 38, 16))[0]
        return partial(random_long_division, Habits(style), form, unanswered)
    form = rng.choice(("equals", "equals", "bare", "fractions", "equation", "below"))
    return partial(random_steps, style, Topic(rng, style.by_hand), form)

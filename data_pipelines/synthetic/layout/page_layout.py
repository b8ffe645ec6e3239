"""Generated sheets: stretches of problems, among everything else that a page holds."""

from collections.abc import Callable
from functools import partial

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.kinds import steps
from data_pipelines.synthetic.kinds.column_sums import ColumnSums
from data_pipelines.synthetic.kinds.inline import InlineProblems
from data_pipelines.synthetic.kinds.long_division import random_long_division
from data_pipelines.synthetic.kinds.long_multiplication import random_long_multiplication
from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.kinds.worked_below import WorkedBelow
from data_pipelines.synthetic.layout import paper
from data_pipelines.synthetic.layout.bending import bent
from data_pipelines.synthetic.layout.grids import Grid
from data_pipelines.synthetic.layout.other_matter import OTHER_MATTER
from data_pipelines.synthetic.layout.sheet import Box, Sheet
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.layout.working import Habits
from data_pipelines.synthetic.pen.drawing import Rng

_KINDS = {
    "inline": 42, "column": 23, "product": 5, "division": 11, "steps": 7, "worked below": 3,
    "mixed": 2, "other": 7,
}  # fmt: skip
_KINDS_BY_HAND = _KINDS | {"inline": 28, "steps": 24, "product": 7, "mixed": 6, "other": 4}


def random_sheet(rng: Rng, split: Split, area: Box) -> Sheet:
    """Enough of a page to fill `area`."""
    style = Style(rng, split, by_hand=rng.chance(0.32))
    # Writing that cannot be seen would teach the detector to find lines in noise.
    style.hand.darkness, style.hand.pen = max(style.hand.darkness, 0.38), max(style.hand.pen, 0.055)
    sheet = Sheet([paper.specks(rng, area)] * rng.chance(0.15))
    main = _any_kind(style)
    if main != "other" and rng.chance(0.24 if style.by_hand else 0.07):
        _add_one_problem(sheet, style, main, area)
    else:
        _add_stretches(sheet, style, main, area)
    if rng.chance(0.15 if style.by_hand else 0.04):
        sheet.marks += paper.stray_marks(rng, area)
    if rng.chance(0.1):
        # The page curls. Its long straight lines could not follow, so it does so only a little.
        sheet = bent(sheet, 0, rng.uniform(-0.1, 0.1) / area.width)
    if rng.chance(0.65 if style.by_hand else 0.07):
        darkest = 0.85 * style.hand.darkness
        rulings = paper.exercise_book(rng, area)
        sheet.marks += [mark._replace(darkness=min(mark.darkness, darkest)) for mark in rulings]
    elif rng.chance(0.06):
        sheet.marks += paper.watermark(rng, area)
    return sheet


def _add_one_problem(sheet: Sheet, style: Style, kind: str, area: Box) -> None:
    """Photographed or cropped on its own."""
    rng = style.rng
    problem = _problems(kind, style)()
    box = problem.box
    x, y = (rng.gauss(0, 0.1 * side) for side in (area.width, area.height))
    x, y = x - (box.left + box.right) / 2, y - (box.top + box.bottom) / 2
    if rng.chance(0.45):
        # A tight crop is padded on the right and below, and so touches the other two edges.
        x, y = (
            area.left - box.left + rng.uniform(0.2, 1),
            area.top - box.top + rng.uniform(0.3, 1.3),
        )
    sheet.add(problem, x, y)
    if rng.chance(0.35):
        back = Sheet()
        _grid("inline", style).fill(back, area)
        sheet.marks += paper.from_the_back(back.marks, rng)


def _add_stretches(sheet: Sheet, style: Style, main: str, area: Box) -> None:
    rng = style.rng
    framed = rng.chance(0.17)
    area = _framed(sheet, area, rng) if framed else area
    y = area.top + rng.uniform(0 if framed else -3, 0.2 * area.height)
    while y < area.bottom:
        kind = main if rng.chance(0.7) else "other" if rng.chance(0.75) else _any_kind(style)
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
            y = _grid(kind, style).fill(sheet, stretch)
        y += rng.log_uniform(0.3, 4)


def _framed(sheet: Sheet, area: Box, rng: Rng) -> Box:
    """Draw the left or the top side of a frame, and return the room inside it."""
    if rng.chance(0.7):
        x = area.left + rng.uniform(0.05, 0.4) * area.width
        sheet.marks += paper.border(rng, (x, area.top - 2), (x, area.bottom + 2))
        return area._replace(left=x + rng.uniform(1, 3))
    y = area.top + rng.uniform(0.05, 0.3) * area.height
    sheet.marks += paper.border(rng, (area.left - 2, y), (area.right + 2, y))
    return area._replace(top=y + 1)


def _any_kind(style: Style) -> str:
    kinds = _KINDS_BY_HAND if style.by_hand else _KINDS
    return style.rng.choices(list(kinds), list(kinds.values()))[0]


def _grid(kind: str, style: Style) -> Grid:
    if kind != "inline":
        return Grid(style, _problems(kind, style), tall=True)
    problems = InlineProblems(style, _unanswered(style))
    return Grid(style, problems.problem, tall=False, numbered=problems.numbered)


def _unanswered(style: Style) -> float:
    """The share of a page's problems that have no answer."""
    return style.rng.choices((0.02, 0.3, 1), (90, 7, 3) if style.by_hand else (52, 10, 38))[0]


def _problems(kind: str, style: Style) -> Callable[[], Sheet]:
    """A maker of problems that look alike."""
    rng, unanswered = style.rng, _unanswered(style)
    if kind == "mixed":
        kinds = rng.sample(("inline", "column", "product", "division", "steps"), 3)
        makers = [_problems(each, style) for each in kinds]
        return lambda: rng.choice(makers)()
    if kind == "worked below":
        return WorkedBelow(style).problem
    if kind == "inline":
        return InlineProblems(style, unanswered).problem
    if kind == "column":
        return ColumnSums(Habits(style), unanswered).problem
    if kind == "product":
        return partial(random_long_multiplication, Habits(style), unanswered / 2)
    if kind == "division":
        form = rng.choices(("bracket", "upright", "inline"), (56, 32, 12))[0]
        return partial(random_long_division, Habits(style), form, unanswered)
    form = rng.choices(list(steps.FORMS), list(steps.FORMS.values()))[0]
    return partial(steps.random_steps, style, Topic(rng, style.by_hand), form)

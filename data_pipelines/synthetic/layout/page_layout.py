"""Generated sheets: problems in rows and columns, among everything else that a page holds."""

from itertools import product

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.layout.sheet import Box, Sheet
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import Rng


def random_sheet(rng: Rng, split: Split, area: Box) -> Sheet:
    """Enough of a page to fill `area`."""
    style = Style(rng, split, by_hand=rng.chance(0.4))
    sheet, topic = Sheet(), Topic(rng)
    for x, y in product(range(0, int(area.width), 20), range(0, int(area.height), 3)):
        sheet.add_line(style.set_problem(topic.problem()), area.left + x, area.top + y)
    return sheet

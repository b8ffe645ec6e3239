"""Setting each number and sign of a line at its own tab stop, or in its own cell of a table."""

from data_pipelines.synthetic.layout.sheet import Line, union
from data_pipelines.synthetic.pen.drawing import Rng, paths, rectangle
from data_pipelines.synthetic.pen.spelling import SPACED


class Tabs:
    """How one page does it."""

    def __init__(self, rng: Rng) -> None:
        self.spread = rng.log_uniform(0.3, 2.4)  # the least room between two cells' contents
        self._number_width = rng.uniform(0.8, 2.6)
        self._align = rng.choice((0.5, 0.5, 1, 1, 0))
        self._rule = (rng.uniform(0.03, 0.09), rng.uniform(0.3, 1)) if rng.chance(0.25) else None
        self._half = rng.uniform(0.8, 1.3)

    def joined(self, parts: list[Line]) -> Line:
        line, cells, x = Line(), [], 0.0
        for part in filter(lambda part: part.marks, parts):
            width = max(part.end, 0.8 if part.label in SPACED + "x" else self._number_width)
            line.place(part, x + self.spread / 2 + self._align * (width - part.end))
            cells.append((x, x := x + width + self.spread))
        if self._rule:
            half = max(self._half, union(line.boxes).height / 2 + 0.1)
            outlines = [rectangle(left, -half, right, half) for left, right in cells]
            line.marks.append(paths(outlines, *self._rule))
            line.end = x
        return line

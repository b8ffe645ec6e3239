"""Problems in rows and columns, with the lines, cards and numbers that go round them."""

from collections.abc import Callable

import numpy as np

from data_pipelines.synthetic.layout.paper import border
from data_pipelines.synthetic.layout.rules import dashed, rounded
from data_pipelines.synthetic.layout.scribbles import doodle
from data_pipelines.synthetic.layout.sheet import Box, Sheet, union
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import Mark, moved, paths, rectangle
from glunum.vision.page_maps import BAR

_DRESSINGS = {
    "": 62, "table": 11, "card": 5, "oval": 3, "dividers": 5, "underlined": 4, "shaded": 3,
    "shared bar": 4, "pictures": 3,
}  # fmt: skip


class Grid:
    """One stretch of a page. Its problems are `tall` if they take more than a line."""

    def __init__(self, style: Style, make: Callable[[], Sheet], tall: bool) -> None:
        rng = self._rng = style.rng
        self._style, self._make, self._tall = style, make, tall
        if tall:
            self._gutter, self._leading = rng.log_uniform(0.9, 7), rng.log_uniform(1.0, 6)
        else:
            self._gutter = rng.log_uniform(0.5, 6) + 1.3 * max(
                style.question.gap, style.question.space
            )
            self._leading = rng.log_uniform(0.15, 3) - 0.4 * rng.chance(0.2)
        self._gutter = max(self._gutter, 1.5 * style.by_hand)
        self._dressing = rng.choices(list(_DRESSINGS), list(_DRESSINGS.values()))[0]
        if style.by_hand and rng.chance(0.8):
            self._dressing = ""
        if self._dressing in ("card", "oval", "pictures"):
            self._gutter, self._leading = self._gutter + 2, self._leading + 1.2
        self._presence = rng.uniform(0.4, 0.9) if rng.chance(0.15) else 1
        self._numbered = tall and rng.chance(0.35)
        self._number_place = rng.uniform(0.2, 1.5), rng.choice((0.5, 0.5, rng.uniform(-1, 2)))
        # Problems of one length fill their columns. Ours vary, so some pages close the gaps.
        self._packed = self._dressing in ("", "underlined") and rng.chance(0.45)
        self._pen = rng.uniform(0.03, 0.12), rng.uniform(0.25, 1)
        self._dashes = rng.uniform(0.3, 1) * rng.chance(0.2)

    def fill(self, sheet: Sheet, area: Box) -> float:
        """Returns how far down it went."""
        rng = self._rng
        most_rows = rng.randint(1, 3) if rng.chance(0.3) else 30
        most_columns = 1 if rng.chance(0.15) else 30
        tops = [area.top]
        column: list[tuple[Sheet, Box]] = []
        while tops[-1] < area.bottom and len(column) < most_rows:
            column.append(self._item())
            tops.append(tops[-1] + max(column[-1][1].height + self._leading, 1.3))
        starts = [area.left] * len(column)
        for _ in range(most_columns):
            width = max(box.width for _, box in column)
            for row, (item, box) in enumerate(column):
                right = starts[row] + (box.width if self._packed else width) + self._gutter
                cell = Box(starts[row], tops[row], right, tops[row + 1])
                if box.height < cell.height + 0.25 and rng.chance(self._presence):
                    self._place(sheet, item, box, cell)
                starts[row] = right
            if min(starts) > area.right:
                break
            column = [self._item() for _ in column]
        if self._dressing == "" and rng.chance(0.15):
            x, y = max(starts), tops[-1] + 0.3
            sides = (((x, area.top), (x, y)), ((area.left, y), (area.right, y)))
            sheet.marks.append(border(rng, *rng.choice(sides)))
        return tops[-1]

    def _item(self) -> tuple[Sheet, Box]:
        item = self._make()
        box = item.box
        if self._numbered:
            numbering, (gap, drop) = self._style.numbering, self._number_place
            number = numbering.set(self._rng.randint(1, 25))
            x = box.left - number.end - gap
            item.add(numbering.apart(number), x, box.top + drop)
            return item, union([box, union(number.boxes).moved(x, box.top + drop)])
        # A number that stands apart has no centre line, but needs its room.
        return item, box if self._tall else box._replace(left=min(box.left, 0))

    def _place(self, sheet: Sheet, item: Sheet, box: Box, cell: Box) -> None:
        rng, loose = self._rng, self._style.by_hand
        x = cell.left + self._gutter / 2 - box.left + rng.gauss(0, 0.25) * loose
        y = cell.top + self._leading / 2 - box.top
        if not self._tall:
            y = (cell.top + cell.bottom - box.top - box.bottom) / 2
        sheet.add(item, x, y)
        left, top, right, bottom = cell
        inner = Box(left + 0.4, top + 0.25, right - 0.4, bottom - 0.25)
        match self._dressing:
            case "table":
                sheet.marks.append(self._outline(rectangle(*cell)))
            case "card" | "oval":
                radius = 0.3 if self._dressing == "card" else 1.5
                sheet.marks.append(self._outline(rounded(inner, radius)))
            case "dividers":
                sheet.marks.append(self._outline(np.array([(right, top), (right, bottom)])))
            case "underlined":
                sheet.marks.append(self._outline(np.array([(left, bottom), (right, bottom)])))
            case "shaded":
                sheet.marks.append(paths([rectangle(*inner)], 0, 0.25 * self._pen[1]))
            case "pictures":
                sheet.marks += moved(doodle(rng, 1.6), right - 0.8, top + 0.2)
            case "shared bar":
                for bar in [spine.boxes[0] for spine in item.spines if spine.channel == BAR][:1]:
                    level = y + bar.top + 0.5
                    sheet.marks.append(paths([[(left, level), (right, level)]], *self._pen))

    def _outline(self, points: np.ndarray) -> Mark:
        if self._dashes:
            return dashed(points, self._dashes, 0.55, *self._pen)
        return paths([points], *self._pen)

"""Problems in rows and columns, with the numbers that go beside them."""

from collections.abc import Callable

from data_pipelines.synthetic.layout.bending import bent
from data_pipelines.synthetic.layout.dressings import Dressing
from data_pipelines.synthetic.layout.paper import border
from data_pipelines.synthetic.layout.sheet import Box, Sheet, union
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import paths
from glunum.vision.page_maps import BAR

# Setting problems is most of the cost of a dense page, so after this many it repeats them.
_FRESH_PROBLEMS = 5


class Grid:
    """One stretch of a page. Its problems are `tall` if they take more than a line."""

    def __init__(
        self, style: Style, make: Callable[[], Sheet], tall: bool, numbered: bool = False
    ) -> None:
        """`numbered`: the problems bring their own numbers."""
        rng = self._rng = style.rng
        self._style, self._make, self._tall = style, make, tall
        if tall:
            self._gutter, self._leading = rng.log_uniform(0.8, 8), rng.log_uniform(0.8, 6)
        else:
            self._gutter = rng.log_uniform(0.4, 7) + 1.3 * style.widest_space
            self._leading = rng.log_uniform(0.15, 3.5) - 0.4 * rng.chance(0.2)
            if numbered and style.frame in ("line", "dots", "box") and rng.chance(0.3):
                self._gutter = rng.uniform(0.4, 1.2)
        self._gutter = max(self._gutter, 1.5 * style.by_hand)
        self._dressing = Dressing(rng, style.by_hand)
        self._gutter += 2 * self._dressing.margin
        self._leading += 1.2 * self._dressing.margin
        self._presence = rng.uniform(0.4, 0.9) if rng.chance(0.15) else 1
        self._numbered = not numbered and rng.chance(0.45 if tall else 0.08)
        self._number_place = rng.uniform(0.2, 2), rng.choice((0.5, 0.5, rng.uniform(-1.5, 2)))
        if not tall:
            self._number_place = rng.uniform(-1.5, 1), -rng.uniform(1, 1.8)
        # Problems of one length fill their columns. Ours vary, so some pages close the gaps.
        self._packed = self._dressing.form in ("", "underlined") and rng.chance(0.45)
        self._align = 0 if self._packed else rng.choices((0, 0.5, 1), (60, 22, 18))[0]
        self._slopes = rng.uniform(0.02, 0.1) * (style.by_hand and rng.chance(0.6))
        self._made: list[tuple[Sheet, Box]] = []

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
                sheet.marks += self._dressing.round(cell, row)
                starts[row] = right
            if min(starts) > area.right:
                break
            column = [self._item() for _ in column]
        if self._dressing.form == "" and rng.chance(0.2):
            x, y = max(starts), tops[-1] + 0.3
            sides = (((x, area.top), (x, y)), ((area.left, y), (area.right, y)))
            sheet.marks += border(rng, *rng.choice(sides))
        return tops[-1]

    def _item(self) -> tuple[Sheet, Box]:
        rng = self._rng
        if len(self._made) >= _FRESH_PROBLEMS and rng.chance(0.65):
            return rng.choice(self._made)
        item = self._make()
        box = item.box
        if self._slopes:
            most = max(self._leading, 0.3) / box.width
            slope = min(max(rng.gauss(0, self._slopes), -most), most)
            item = bent(item, slope, 0, (box.left + box.right) / 2)
        if self._numbered:
            numbering, (gap, drop) = self._style.numbering, self._number_place
            number = numbering.any()
            x = box.left - number.end - gap
            item.add(numbering.apart(number), x, box.top + drop)
            box = union([box, union(number.boxes).moved(x, box.top + drop)])
        self._made.append((item, box))
        return item, box

    def _place(self, sheet: Sheet, item: Sheet, box: Box, cell: Box) -> None:
        spare = cell.width - self._gutter - box.width
        x = cell.left + self._gutter / 2 + self._align * spare - box.left
        x += self._rng.gauss(0, 0.25) * self._style.by_hand
        y = cell.top + self._leading / 2 - box.top
        if not self._tall:
            y = (cell.top + cell.bottom - box.top - box.bottom) / 2
        sheet.add(item, x, y)
        if self._dressing.form == "shared bar":
            for bar in [spine.boxes[0] for spine in item.spines if spine.channel == BAR][:1]:
                level = y + bar.top + 0.5
                line = [(cell.left, level), (cell.right, level)]
                sheet.marks.append(paths([line], *self._dressing.pen))

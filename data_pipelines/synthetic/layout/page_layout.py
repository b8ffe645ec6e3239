"""Generated sheets: problems in rows and columns, among everything else that a page holds."""

from dataclasses import dataclass, field
from itertools import product

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.camera.line_pictures import ruling
from data_pipelines.synthetic.kinds.column_sums import ColumnSum, random_column_sum
from data_pipelines.synthetic.kinds.long_division import long_division
from data_pipelines.synthetic.kinds.problems import Topic, date, prose, whole, words
from data_pipelines.synthetic.layout.scribbles import doodle, tick, working_notes
from data_pipelines.synthetic.layout.typesetting import Box, Line, Style, union
from data_pipelines.synthetic.pen.drawing import Mark, Rng, moved, paths, rectangle
from data_pipelines.synthetic.pen.writers import Typeface
from glunum.vision.page_maps import BAR, INLINE, ROW, SIGN


@dataclass
class Sheet:
    """`spines` are what the detector should find: a channel, and the boxes strung along it."""

    marks: list[Mark] = field(default_factory=list)
    spines: list[tuple[int, list[Box]]] = field(default_factory=list)

    def add_line(self, line: Line, x: float, y: float) -> None:
        self.marks += moved(line.marks, x, y)
        self.spines.append((INLINE, [box.moved(x, y) for box in line.boxes]))

    def add_column_sum(self, column: ColumnSum, x: float, y: float) -> None:
        self.marks += moved(column.marks, x, y)
        parts = [(ROW, box) for _, box in column.rows] + [(BAR, box) for box in column.bars]
        self.spines += [(kind, [box.moved(x, y)]) for kind, box in (*parts, (SIGN, column.sign[1]))]


def random_sheet(rng: Rng, split: Split, area: Box) -> Sheet:
    """Enough of a page to fill `area`."""
    style = Style(rng, split, by_hand=rng.chance(0.4))
    by_hand = style.question is style.hand
    sheet = Sheet()
    if rng.chance(0.65 if by_hand else 0.05):
        squared = rng.chance(0.45)
        step = rng.uniform(0.9, 1.8) if squared else rng.uniform(1.3, 3)
        sheet.marks.append(ruling(rng, area, step, squared))
    main = rng.choices((_inline_rows, _column_rows, _other_matter), (56, 36, 8))[0]
    y = area.top + rng.uniform(-1.5, 0.25 * (area.bottom - area.top))
    while y < area.bottom:
        section = (
            main if rng.chance(0.72) else rng.choices((_other_matter, _inline_rows), (4, 1))[0]
        )
        left = area.left + rng.uniform(-0.25, 0.35) * (area.right - area.left)
        y = section(sheet, style, Box(left, y, area.right, area.bottom)) + rng.log_uniform(0.4, 5)
    return sheet


def _inline_rows(sheet: Sheet, style: Style, area: Box) -> float:
    rng, topic = style.rng, Topic(style.rng)
    by_hand = style.question is style.hand
    unanswered = rng.choices((0.02, 0.3, 1), (80, 10, 10))[0]
    numbered, number_size = rng.chance(0.35), min(1, rng.uniform(0.6, 1.3))
    number_gap = rng.uniform(0.3, 1.0) if rng.chance(0.6) else rng.uniform(1.6, 3)
    leading = rng.log_uniform(0.15, 3) - 0.35 * rng.chance(0.2)
    gutter = rng.log_uniform(1.5, 7) if by_hand else rng.log_uniform(0.55, 6) + style.question.gap
    presence = rng.uniform(0.4, 0.9) if rng.chance(0.25) else 1
    table, ticked = not by_hand and rng.chance(0.15), rng.chance(0.08)
    rows = rng.randint(1, 3) if rng.chance(0.3) else 12
    # Problems of one length fill their columns. Ours vary, so some pages close the gaps instead.
    packed = not table and rng.chance(0.35)
    ends: dict[int, float] = {}
    stepwise = not numbered and rng.chance(0.1)

    def next_line(row: int) -> Line:
        if not stepwise:
            return style.set_problem(topic.problem(unanswered))
        # The question, and under it the pupil's steps, each starting with "=".
        text = "=" * (row % 3 > 0) + topic.expression(3 - row % 3)
        return style.set_text(text, style.hand if row % 3 else style.question)

    x, pitch, count = area.left, 0.0, 0
    while x < area.right:
        lines = [next_line(row) for row in range(min(rows, 3))]
        if not pitch:
            pitch = max(box.bottom - box.top for line in lines for box in line.boxes) + leading
            pitch = max(pitch, 1.35)
            count = min(rows, int((area.bottom - area.top) / pitch) + 1)
        lines += [next_line(row) for row in range(len(lines), count)]
        width = 0.0
        for row, line in enumerate(lines[:count]):
            box = union(line.boxes)
            if not rng.chance(presence) or box.bottom - box.top > pitch + 0.5:
                continue
            start = ends[row] + gutter if packed and row in ends else x
            start, y = start + rng.gauss(0, 0.4) * by_hand, area.top + (row + 0.5) * pitch
            if not by_hand and rng.chance(0.02):
                lead = style.set_text(f"«{words(rng, 1)}:»", style.question)
                sheet.marks += moved(lead.marks, start, y)
                start += lead.end + rng.uniform(0.5, 1.5)
            elif numbered:
                number = Line()
                number.append(style.question_number(rng.randint(1, 25)), scale=number_size)
                if number_gap > 1.5:
                    sheet.marks += moved(number.marks, start, y)
                    start += number.end + number_gap
                else:
                    number.append(line, number_gap)
                    line = number
            sheet.add_line(line, start, y)
            if ticked:
                sheet.marks += moved([tick(rng)], start + line.end, y + 0.3)
            if rng.chance(0.02):
                sheet.marks += moved(working_notes(style.hand, rng, line.end), start, y)
            ends[row] = start + line.end
            width = max(width, ends[row] - x)
        right = x + max(width, 4) + gutter
        if table:
            cells = [
                rectangle(
                    x - gutter / 2,
                    area.top + row * pitch,
                    right - gutter / 2,
                    area.top + (row + 1) * pitch,
                )
                for row in range(count)
            ]
            sheet.marks.append(paths(cells, rng.uniform(0.04, 0.1), rng.uniform(0.3, 1)))
        x = right if rng.chance(0.85) else area.right
    return area.top + count * pitch


def _column_rows(sheet: Sheet, style: Style, area: Box) -> float:
    rng = style.rng
    x, bottom = area.left, area.top
    gutter, numbered = rng.log_uniform(1.2, 7), rng.chance(0.3)
    unanswered = rng.choices((0.02, 1), (88, 12))[0]
    dividing = rng.chance(0.1)
    while x < area.right:
        if dividing:
            line, depth = long_division(style)
            sheet.add_line(line, x, area.top + 2.3)
            x, bottom = x + line.end + gutter, max(bottom, area.top + 2.3 + depth)
            continue
        column = random_column_sum(style, unanswered)
        box = column.box
        if numbered:
            number = style.question_number(rng.randint(1, 25))
            size = rng.uniform(0.6, 0.9)
            sheet.marks += moved(number.marks, x, area.top + rng.uniform(0.3, 1.3), size)
            x += number.end * size + rng.uniform(0, 0.8)
        sheet.add_column_sum(column, x - box.left, area.top + 1.3)
        x += box.right - box.left + gutter
        bottom = max(bottom, area.top + 1.3 + box.bottom)
    return bottom + 0.7


def _other_matter(sheet: Sheet, style: Style, area: Box) -> float:
    rng = style.rng
    x, y = area.left, area.top
    choice = rng.random()
    if choice < 0.22:
        size = rng.uniform(1.5, 7)
        while x < area.right:
            sheet.marks += moved(doodle(rng, size), x, y)
            x += size * rng.uniform(1, 3)
        return y + size
    if choice < 0.3:
        height = rng.uniform(0, 6) * rng.chance(0.7)
        frame = rectangle(x, y, x + rng.uniform(5, 40), y + height)
        sheet.marks.append(paths([frame], rng.uniform(0.04, 0.2), rng.uniform(0.3, 1)))
        return y + height
    face, size = Typeface(rng, by_hand=rng.chance(0.35)), rng.log_uniform(0.6, 1.8)
    if choice < 0.37:
        return _number_table(sheet, face, area, rng)
    for _ in range(rng.choice((1, 1, 2, 5))):
        x = area.left
        while x < area.right and rng.chance(0.9):
            text = rng.choices(
                (
                    prose(rng),
                    f"«{words(rng, 7)}»",
                    f"«{words(rng, 1)}:» {{}}",
                    whole(rng),
                    f"«{date(rng)}»",
                ),
                (50, 22, 10, 10, 8),
            )[0]
            line = style.set_text(text.removesuffix(" {}"), face)
            if text.endswith("{}"):
                line.marks.append(
                    paths([[(line.end, 0.55), (line.end + 5, 0.55)]], 0.06, face.darkness)
                )
                line.end += 5
            elif rng.chance(0.1):
                line.marks.append(
                    paths([rectangle(-0.6, -0.9, line.end + 0.6, 0.9)], 0.08, face.darkness)
                )
            sheet.marks += moved(line.marks, x, y + 0.8 * size, size)
            x += line.end * size + rng.log_uniform(0.6, 6)
        y += size * rng.uniform(1.6, 2.2)
    return y


def _number_table(sheet: Sheet, face: Typeface, area: Box, rng: Rng) -> float:
    """A calendar or a hundred square: numbers in rows and columns that are no sums."""
    length, rows = rng.randint(1, 3), rng.randint(1, 5)
    width, height = 0.8 * length + rng.uniform(1, 3), rng.uniform(1.6, 2.8)
    cells = []
    for row, column in product(range(rows), range(rng.randint(2, 7))):
        x, y = area.left + column * width, area.top + row * height
        sheet.marks += moved([face.write(whole(rng, length)).mark], x + 0.5, y + height / 2)
        cells.append(rectangle(x, y, x + width, y + height))
    sheet.marks += [paths(cells, 0.06, face.darkness)] * rng.chance(0.6)
    return area.top + rows * height

"""All that a page holds besides problems. Each part fills a stretch, and says how far it went."""

from itertools import product

import numpy as np

from data_pipelines.sources.handwriting_sources import RECORDED_WORDS
from data_pipelines.synthetic.kinds.numbers import Numbers, short, whole
from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.kinds.prose import address, date, words
from data_pipelines.synthetic.layout import figures
from data_pipelines.synthetic.layout.clip_art import clip_art
from data_pipelines.synthetic.layout.recordings import recorded_line
from data_pipelines.synthetic.layout.rules import dark_panel, dashed, knocked_out, rounded
from data_pipelines.synthetic.layout.sheet import Box, Line, Sheet, written
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import arc, moved, paths, rectangle
from data_pipelines.synthetic.pen.writers import Typeface, Writer
from glunum.vision.page_maps import INLINE, PROSE, ROW


def _any_writer(style: Style) -> Writer:
    rng = style.rng
    return style.question if rng.chance(0.6) else Typeface(rng, by_hand=rng.chance(0.25))


def _level(left: float, right: float, y: float) -> np.ndarray:
    return np.array([(left, y), (right, y)])


def headings(sheet: Sheet, style: Style, area: Box) -> float:
    """Titles, dates and places for a name."""
    rng, writer = style.rng, _any_writer(style)
    x, size = area.left, rng.log_uniform(0.5, 2.6)
    while x < area.right:
        title = words(rng, rng.randint(1, 4))
        text = rng.choice((
            title, title, title.upper(), f"{title} {whole(rng)}", f"{title} ({whole(rng)})",
            f"{short(rng)}. {title}", f"{words(rng, 1)}:", f"{words(rng, 1)}:", date(rng),
            f"{words(rng, 1)} {short(rng)}-{short(rng)}",
            f"{words(rng, 1)}: {short(rng)}/{short(rng)}",
            f"{whole(rng, 1)}-{title}", address(rng) if isinstance(writer, Typeface) else title,
        ))  # fmt: skip
        line = written(writer, text, "")
        if style.by_hand and rng.chance(0.4):
            line = recorded_line(RECORDED_WORDS, style.hand, rng, style.split) or line
        frame = Box(-0.6, -0.95, line.end + 0.6, 0.95)
        if text.endswith(":"):
            length = rng.uniform(3, 16)
            line.marks.append(paths([_level(line.end, line.end + length, 0.55)], 0.06, 0.8))
            line.end += length
            if rng.chance(0.3):
                after = rng.choice((words(rng, 1), f"/ {short(rng)}"))
                line.append(written(writer, after, ""), 0.2)
        elif isinstance(writer, Typeface) and not line.marks[0].pen and rng.chance(0.08):
            line.marks = [knocked_out(rounded(frame, 0.1), line.marks[0], rng.uniform(0.4, 1))]
        elif rng.chance(0.25):
            outline = rounded(frame, 0.3) if rng.chance(0.5) else _level(0, line.end, 0.75)
            line.marks.append(paths([outline], writer.pen, writer.darkness))
        sheet.add_line(line, x, area.top + size, PROSE, size)
        x += line.end * size + rng.log_uniform(2, 14)
    return area.top + 2 * size


def sentences(sheet: Sheet, style: Style, area: Box) -> float:
    """Instructions and word problems, with numbers and perhaps a sum among the words."""
    rng, writer, topic = style.rng, _any_writer(style), Topic(style.rng)
    number = topic.numbers.number
    y, step = area.top + 0.8, rng.uniform(1.5, 2.4)
    for _ in range(rng.choice((1, 1, 2, 3, 6))):
        x = area.left
        for at in range(rng.choice((1, 1, 1, 2, 3))):
            if at % 2:
                line = style.set_text(topic.numbers.expression(2), writer)
                if rng.chance(0.7):
                    line.append(written(writer, f"={topic.numbers.number()}"), writer.gap + 0.1)
                sheet.add_line(line, x, y)
            else:
                parts = [words(rng, rng.randint(1, 4)) for _ in range(rng.randint(1, 3))]
                text = parts[0] + "".join(
                    rng.choice((" ", ", ", f" {number()} ", f" {number()} ", f" {number()} € "))
                    + part
                    for part in parts[1:]
                )
                line = written(writer, text + rng.choice(("", "", ".", "?", ":")), "")
                sheet.add_line(line, x, y, PROSE)
            x += line.end + rng.uniform(0.45, 0.9)
        y += step
    return y - 0.5


def pictures(sheet: Sheet, style: Style, area: Box) -> float:
    """Clip art, counters in a row, or a QR code."""
    rng, x = style.rng, area.left
    size = rng.log_uniform(1, 8)
    if rng.chance(0.1):
        cells = [cell for cell in product(range(17), repeat=2) if rng.chance(0.5)]
        code = paths([rectangle(i, j, i + 0.9, j + 0.9) for i, j in cells], 0, 1)
        sheet.marks += moved([code], x + rng.uniform(0, 10), area.top, 0.4)
        return area.top + 7
    picture, repeated = clip_art(rng, size), rng.chance(0.5)
    while x < area.right:
        sheet.marks += moved(picture if repeated else clip_art(rng, size), x, area.top)
        x += size * (1.2 if repeated and rng.chance(0.8) else rng.uniform(1.2, 3))
    return area.top + size


def empty_lines(sheet: Sheet, style: Style, area: Box) -> float:
    """Borders, banners, and lines to write on."""
    rng, y = style.rng, area.top
    right = area.left + rng.log_uniform(4, 50)
    pen, darkness = rng.log_uniform(0.04, 0.25), rng.uniform(0.3, 1)
    if rng.chance(0.5):
        outlines = [_level(area.left, right, y + 2 * at) for at in range(rng.randint(1, 3))]
    else:
        outlines = [rectangle(area.left, y, max(right, area.left + 8), y + rng.uniform(3, 7))]
    period = rng.uniform(0.25, 1.2) * rng.chance(0.5)
    for outline in outlines:
        whole_line = paths([outline], pen, darkness)
        sheet.marks.append(dashed(outline, period, 0.5, pen, darkness) if period else whole_line)
    return float(outlines[-1][:, 1].max())


def table(sheet: Sheet, style: Style, area: Box) -> float:
    """A hundred square or a table of values: numbers in rows and columns that are no sums."""
    rng, numbers = style.rng, Numbers(style.rng)
    length, rows = rng.randint(1, 4), rng.randint(1, 7)
    width, height = 0.9 * length + rng.log_uniform(1, 4), rng.uniform(1.5, 3)
    presence, headed, cells = rng.choice((1, 1, 0.7, 0.3)), rng.chance(0.3), []
    of_sums, sign = rng.chance(0.3), rng.choice("××+-÷")
    if of_sums:
        width, rows = rng.uniform(4.5, 7.5), rows + 3
    for row, column in product(range(rows), range(rng.randint(2, 10))):
        x, y = area.left + column * width, area.top + row * height
        cells.append(rectangle(x, y, x + width, y + height))
        if x > area.right or not rng.chance(presence):
            continue
        heading, question = headed and row == 0, of_sums and column % 2 == 0
        text = (
            numbers.decimal()
            if length == 4
            else whole(rng, rng.randint(max(1, length - 1), length))
        )
        writer = style.answer if row and rng.chance(0.3) else style.question
        if question:
            text, writer = f"{short(rng)}{sign}{short(rng)}", style.question
        line = written(writer, words(rng, 1), "") if heading else written(writer, text)
        size = min(1, (width - 0.7) / max(line.end, 0.1))
        if size > 0.6:
            x += (width - size * line.end) / 2
            sheet.add_line(
                line, x, y + height / 2, PROSE if heading else INLINE if question else ROW, size
            )
    if rng.chance(0.25):
        heading_row = rectangle(area.left, area.top, cells[-1][1, 0], area.top + height)
        dark = dark_panel(heading_row, rng.uniform(0.5, 1))
        sheet.marks.append(dark if rng.chance(0.5) else paths([heading_row], 0, 0.22))
    if rng.chance(0.75):
        sheet.marks.append(paths(cells, rng.uniform(0.03, 0.1), rng.uniform(0.3, 1)))
    return area.top + rows * height


def number_line(sheet: Sheet, style: Style, area: Box) -> float:
    rng, writer, y = style.rng, style.question, area.top + 1
    step, size, every = rng.uniform(1, 3), rng.uniform(0.7, 1), rng.choice((1, 1, 2, 5))
    first, count = rng.choice((0, 0, rng.randrange(90))), rng.randint(6, 20)
    step = max(step, 2.4 / every)
    places = area.left + step * np.arange(count)
    lines = [_level(area.left - 0.6, places[-1] + 0.6, y)]
    lines += [np.array([(x, y - 0.3), (x, y + 0.3)]) for x in places]
    if rng.chance(0.3):
        lines += [arc(x + step / 2, y - 0.2, step / 2, -0.8, 0, np.pi) for x in places[:4]]
    sheet.marks.append(paths(lines, writer.pen, writer.darkness))
    for at in range(0, count, every):
        line = written(writer, str(first + at))
        sheet.add_line(line, float(places[at]) - size * line.end / 2, y + 1.15, ROW, size)
    return y + 2


def loose_numbers(sheet: Sheet, style: Style, area: Box) -> float:
    """Sequences, number bonds, lone fractions, and answers on their own."""
    rng, topic, x = style.rng, Topic(style.rng), area.left
    form = rng.choice(
        ("bare", "bare", "box", "ring", "line", "blank", "bond", "fraction", "length")
    )
    length = rng.log_uniform(1.5, 8)
    y, gap = area.top + 1.4, rng.log_uniform(0.5 if form == "box" else 1.3, 6)
    while x < area.right:
        writer = rng.choice((style.question, style.answer))
        line = written(writer, topic.numbers.number() if form == "bare" else short(rng))
        if form == "fraction":
            line = style.set_text(f"‹{short(rng)}⁄{short(rng)}›", writer)
            line.boxes = []
        elif form == "length":
            line.append(written(writer, rng.choice(("cm", "m", "kg", "€", "%"))), 0.3)
        elif form in ("box", "ring") and rng.chance(0.7):
            line = style.slots.framed(line if rng.chance(0.6) else Line(), form, form == "ring")
        elif form == "line":
            line.marks.append(paths([_level(-0.4, line.end + 0.4, 0.75)], 0.06, 0.8))
        elif form == "blank":
            # What comes next?
            blank = _level(line.end + 0.6, line.end + 0.6 + length, 0.6)
            sheet.marks += moved([paths([blank], 0.07, 0.9)], x, y)
            line.end += 0.2 + length
        elif form == "bond":
            x += 2
            for side in (-1, 1):
                middle = x + line.end / 2
                link = [(middle + 0.4 * side, y + 0.8), (middle + 1.3 * side, y + 2)]
                sheet.marks.append(paths([link], writer.pen, writer.darkness))
                part = style.slots.framed(written(writer, whole(rng, 1)), "ring", square=True)
                sheet.add_line(part, middle + 1.9 * side - part.end / 2, y + 3, ROW)
        sheet.add_line(line, x, y, ROW)
        x += line.end + gap + 3 * (form == "bond")
    return y + (4.2 if form == "bond" else 1.4)


def answer_list(sheet: Sheet, style: Style, area: Box) -> float:
    """Numbered lines for the answers, apart from their questions."""
    rng, y = style.rng, area.top
    length, step, filled = rng.uniform(3, 9), rng.uniform(1.8, 3.2), rng.chance(0.4)
    for _ in range(rng.randint(1, 6)):
        x, y = area.left, y + step
        while x < area.right:
            number = style.numbering.any()
            sheet.add(style.numbering.apart(number), x, y - 0.6)
            x += number.end + 0.6
            sheet.marks.append(paths([_level(x, x + length, y)], 0.06, 0.8))
            if filled:
                sheet.add_line(written(style.answer, short(rng)), x + length / 2, y - 0.7, ROW)
            x += length + 2 * step
    return y


OTHER_MATTER = {
    headings: 26, sentences: 28, pictures: 12, empty_lines: 8, table: 13, number_line: 5,
    loose_numbers: 13, figures.picture_sums: 4, figures.empty_cells: 9, figures.diagrams: 6,
    figures.banner: 6, figures.pyramids: 3, answer_list: 4,
}  # fmt: skip

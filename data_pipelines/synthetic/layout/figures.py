"""Diagrams, charts and furniture, which hold numbers and lines but no problems to mark."""

import math
from itertools import product

import numpy as np

from data_pipelines.synthetic.kinds.numbers import short
from data_pipelines.synthetic.kinds.prose import words
from data_pipelines.synthetic.layout.clip_art import clip_art
from data_pipelines.synthetic.layout.rules import dark_panel, dashed, rounded
from data_pipelines.synthetic.layout.sheet import Box, Sheet, written
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import arc, moved, paths, rectangle
from glunum.vision.page_maps import PROSE, ROW


def _number_at(sheet: Sheet, style: Style, text: str, x: float, y: float, size: float) -> None:
    line = written(style.question, text)
    sheet.add_line(line, x - size * line.end / 2, y, ROW, size)


def picture_sums(sheet: Sheet, style: Style, area: Box) -> float:
    """Things to count, with signs between them."""
    rng, y = style.rng, area.top
    size, sign = rng.uniform(1.3, 3.5), rng.choice("+-")
    for _ in range(rng.randint(1, 3)):
        picture, x = clip_art(rng, size), area.left
        for text in (sign, "="):
            for _ in range(rng.randint(1, 4)):
                sheet.marks += moved(picture, x, y)
                x += 1.15 * size
            sheet.marks += moved([style.question.write(text).mark], x + 0.5, y + size / 2, 1.3)
            x += 2.5
        sheet.marks.append(paths([rectangle(x, y, x + size, y + size)], 0.07, 0.9))
        y += size + rng.uniform(1, 2)
    return y - 1


def empty_cells(sheet: Sheet, style: Style, area: Box) -> float:
    """Ten frames, fraction bars, squares for working, and tables to fill in."""
    rng, x = style.rng, area.left
    height = rng.log_uniform(0.7, 2.8)
    width = height * rng.choice((1, 1, rng.uniform(1, 5)))
    rows, columns = rng.choice((1, 1, 2, 2, 3, 5)), rng.randint(1, 10)
    pen, darkness = rng.uniform(0.03, 0.12), rng.uniform(0.25, 1)
    filling, period = rng.choice(("", "", "counters", "counters", "shade")), rng.uniform(0.3, 1)
    broken, ring = rng.chance(0.15), pen * (filling == "counters" and rng.chance(0.5))
    while x < area.right:
        for row, column in product(range(rows), range(columns)):
            cell = Box(0, 0, width, height).moved(x + column * width, area.top + row * height)
            if cell.left > area.right:
                continue
            outline = rectangle(*cell)
            whole = paths([outline], pen, darkness)
            sheet.marks.append(dashed(outline, period, 0.5, pen, darkness) if broken else whole)
            if filling and rng.chance(0.5):
                dot = arc(cell.left + width / 2, cell.top + height / 2, height / 3, height / 3)
                sheet.marks.append(paths([outline if filling == "shade" else dot], ring, darkness))
        x += columns * width + rng.uniform(1.5, 6)
    return area.top + rows * height


def diagrams(sheet: Sheet, style: Style, area: Box) -> float:
    """Clocks, pies, measured shapes and bar charts."""
    rng, x = style.rng, area.left
    form, reach = rng.choice(("clock", "pie", "shape", "chart")), rng.uniform(2, 4.5)
    y = area.top + reach
    while x < area.right:
        x += reach
        lines = [arc(0, 0, reach, reach)]
        if form in ("clock", "pie"):
            count = 12 if form == "clock" else rng.randint(2, 10)
            angles = math.tau * np.arange(1, count + 1) / count
            rim = reach * np.stack([np.sin(angles), -np.cos(angles)], axis=1)
            spokes = rim if form == "pie" else 0.55 * rim[rng.sample(range(12), 2)]
            lines += [np.array([(0, 0), end]) for end in spokes]
            for hour, (dx, dy) in enumerate(0.8 * rim if form == "clock" else (), start=1):
                _number_at(sheet, style, str(hour), x + dx, y + dy, 0.18 * reach)
        elif form == "shape":
            corners = rectangle(-reach, -reach * rng.uniform(0.2, 1), reach, reach - 1.5)
            corners[:2, 0] *= rng.choice((1, 1, 0, 0.5))
            lines = [corners[[0, 1, 2, 3, 0]]]
            for place in ((x, y + reach - 0.6), (x + reach + 2.2, y)):
                _number_at(sheet, style, short(rng) + rng.choice((" cm", " m")), *place, 0.85)
        else:
            lines = [np.array([(-reach, -reach), (-reach, reach), (reach, reach)])]
            for left in np.arange(0.5 - reach, reach - 1, 1.5):
                lines.append(rectangle(left, rng.uniform(-reach, reach), left + 1, reach))
            for at, up in enumerate(np.arange(0, 2 * reach, 1.5)):
                _number_at(sheet, style, str(5 * at), x - reach - 0.9, y + reach - up, 0.7)
        sheet.marks += moved([paths(lines, style.question.pen, style.question.darkness)], x, y)
        x += reach + rng.uniform(4.5, 7)
    return y + reach


def pyramids(sheet: Sheet, style: Style, area: Box) -> float:
    """Walls of bricks, some of which hold a number."""
    rng, x = style.rng, area.left
    rows, width, height = rng.randint(2, 4), rng.uniform(2.4, 4), rng.uniform(1.7, 2.6)
    while x < area.right:
        for row in range(rows):
            for at in range(row + 1):
                left, top = x + (at + (rows - 1 - row) / 2) * width, area.top + row * height
                brick = rectangle(left, top, left + width, top + height)
                sheet.marks.append(paths([brick], style.question.pen, style.question.darkness))
                if rng.chance(0.6):
                    _number_at(sheet, style, short(rng), left + width / 2, top + height / 2, 1)
        x += rows * width + rng.uniform(1, 4)
    return area.top + rows * height


def banner(sheet: Sheet, style: Style, area: Box) -> float:
    """A title or a row of buttons on a ground, as a sheet's heading or an app has."""
    rng, x = style.rng, area.left
    size, darkness = rng.uniform(0.7, 1.8), rng.uniform(0.4, 1)
    height, buttons = size * rng.uniform(1.7, 3), rng.chance(0.4)
    dark, radius = rng.chance(0.6), rng.uniform(0, 1)
    while x < area.right:
        line = written(style.question, words(rng, 1 if buttons else rng.randint(2, 4)), "")
        margin = 0.7 if buttons else rng.uniform(1, 8)
        ground = Box(x, area.top, x + size * line.end + 2 * margin, area.top + height)
        outline = rounded(ground, radius)
        sheet.marks.append(dark_panel(outline, darkness) if dark else paths([outline], 0, 0.2))
        sheet.add_line(line, x + margin, area.top + height / 2, PROSE, size)
        x = ground.right + rng.uniform(0.3, 2)
    return area.top + height

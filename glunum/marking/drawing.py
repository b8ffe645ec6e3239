"""Drawing results on their pictures. Each verdict has its own shape, so colour is not needed."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from glunum.marking.free_space import Box, FreeSpace
from glunum.marking.lettering import drawable

_COLOURS = {"right": "#0a7d2c", "wrong": "#c4161c", "unsure": "#a85a00", "blank": "#1d4ed8"}
_SHAPES = {
    "right": [[(0, 0.55), (0.33, 0.95), (1, 0)]],
    "wrong": [[(0.05, 0.05), (0.9, 0.95)], [(0.9, 0.05), (0.05, 0.95)]],
    "blank": [[(0.05, 0.1), (0.85, 0.1), (0.85, 0.9), (0.05, 0.9), (0.05, 0.1)]],
}
_SKIPPED_COLOUR = "#808080"
_SMALLEST = 14  # in pixels
_SHRINKINGS = (1, 0.8, 0.6)
_COST_OF_SHRINKING = 4  # in the units of FreeSpace, for the whole size
_COSTLY = 1  # a cheaper place is not worth a smaller mark
_FAR = 2.5  # in marks, beyond which a line leads to the problem
_PADDING = 0.12  # of a mark's size, on each side


class Mark(NamedTuple):
    """`box` is x0, y0, x1, y1 as shares of the picture's width and height."""

    box: Sequence[float]
    verdict: str
    expected: str | None = None


class _Placed(NamedTuple):
    """A verdict's shape if there is no `text`."""

    owner: int
    text: str
    size: int
    box: Box


def draw_caption(picture: Image.Image, text: str) -> Image.Image:
    font = ImageFont.load_default(max(16, picture.height // 6))
    text = drawable(text)
    _, _, width, height = map(round, font.getbbox(text or " "))
    sheet = Image.new("RGB", (max(picture.width, width + 8), picture.height + height + 8), "white")
    sheet.paste(picture)
    ImageDraw.Draw(sheet).text((4, picture.height + 2), text, "black", font)
    return sheet


def draw_marks(
    picture: Image.Image, marks: Sequence[Mark], skipped: Sequence[Sequence[float]] = ()
) -> Image.Image:
    """A new picture, which carries none of the photo's metadata. `skipped` boxes are shares too."""
    boxes = [_in_pixels(box, picture) for box in (*(mark.box for mark in marks), *skipped)]
    size = _mark_size(boxes[: len(marks)], picture)
    placed = _placed(FreeSpace(np.asarray(picture.convert("L")), boxes, size), marks, boxes, size)
    # A close crop has no room for its marks, so the sheet grows to hold them.
    corners = [picture.size, *(each.box[2:] for each in placed)]
    width, height = (round(max(sides)) for sides in zip(*corners, strict=True))
    sheet = Image.new("RGB", (width, height), "white")
    sheet.paste(picture)
    pen, thin = ImageDraw.Draw(sheet), max(1, size // 20)
    for box in boxes[len(marks) :]:
        pen.rectangle(box, outline=_SKIPPED_COLOUR, width=thin)
    for each in placed:
        verdict = marks[each.owner].verdict
        ends = _nearest_points(each.box, boxes[each.owner])
        if math.dist(*ends) > _FAR * size:
            pen.line(ends, _COLOURS[verdict], thin)
        _draw(pen, each, verdict)
    return sheet


def _in_pixels(shares: Sequence[float], picture: Image.Image) -> Box:
    (x0, y0, x1, y1), (width, height) = shares, picture.size
    return x0 * width, y0 * height, x1 * width, y1 * height


def _mark_size(boxes: Sequence[Box], picture: Image.Image) -> int:
    """About that of the writing, but small print does not make it small."""
    typical = median(min(y1 - y0, (x1 - x0) / 3) for x0, y0, x1, y1 in boxes) if boxes else 0
    size = min(max(0.75 * typical, min(picture.size) / 45), max(picture.size) / 12)
    return max(_SMALLEST, round(size))


def _placed(
    space: FreeSpace, marks: Sequence[Mark], boxes: Sequence[Box], size: int
) -> list[_Placed]:
    """Every verdict gets its place before any expected answer does."""
    shapes = []
    for owner, mark in enumerate(marks):
        if mark.verdict != "none":
            # The answer ends a line, and is the last row of a column.
            _, top, right, bottom = boxes[owner]
            beside = right, bottom - min(bottom - top, 1.6 * size) / 2
            shapes.append(_place(space, owner, "", size, beside))
    return shapes + [
        _place(space, owner, text, size, (right, (top + bottom) / 2))
        for owner, _, _, (_, top, right, bottom) in shapes
        if (text := drawable(marks[owner].expected or ""))
    ]


def _place(
    space: FreeSpace, owner: int, text: str, full_size: int, beside: tuple[float, float]
) -> _Placed:
    options = []
    for size in dict.fromkeys(max(_SMALLEST, round(share * full_size)) for share in _SHRINKINGS):
        left, top, right, bottom = (
            ImageFont.load_default(size).getbbox(text) if text else (0, 0, size, size)
        )
        padding = 2 * _PADDING * size * bool(text)  # a shape has its own
        box, cost = space.best(owner, (right - left + padding, bottom - top + padding), beside)
        shrunk = _COST_OF_SHRINKING * (1 - size / full_size)
        options.append((cost + shrunk, _Placed(owner, text, size, box)))
        if cost < _COSTLY:
            break
    _, best = min(options)
    space.take(best.box)
    return best


def _draw(pen: ImageDraw.ImageDraw, placed: _Placed, verdict: str) -> None:
    _, text, size, (x0, y0, x1, y1) = placed
    colour, halo = _COLOURS[verdict], max(1, size // 14)
    if text or verdict not in _SHAPES:
        text, font = text or "?", ImageFont.load_default(size if text else round(1.1 * size))
        left, top, right, bottom = font.getbbox(text)
        corner = (x0 + x1 - left - right) / 2, (y0 + y1 - top - bottom) / 2
        pen.text(corner, text, colour, font, stroke_width=halo, stroke_fill="white")
        return
    inset, side = 1.3 * _PADDING * size, (1 - 2.6 * _PADDING) * size
    for fill, thickness in (("white", size // 7 + 2 * halo), (colour, size // 7)):
        for stroke in _SHAPES[verdict]:
            points = [(x0 + inset + side * dx, y0 + inset + side * dy) for dx, dy in stroke]
            pen.line(points, fill, thickness, "curve")


def _nearest_points(one: Box, other: Box) -> list[tuple[float, float]]:
    x, y = (one[0] + one[2]) / 2, (one[1] + one[3]) / 2
    points = []
    for x0, y0, x1, y1 in (other, one):
        x, y = min(max(x, x0), x1), min(max(y, y0), y1)
        points.append((x, y))
    return points

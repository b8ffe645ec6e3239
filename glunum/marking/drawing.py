"""Drawing results on their pictures. Each verdict has its own shape, so colour is not needed."""

from collections.abc import Sequence
from statistics import median

from PIL import Image, ImageDraw, ImageFont

from glunum.marking.results import Problem

_COLOURS = {"right": "#0a7d2c", "wrong": "#c4161c", "unsure": "#a85a00", "blank": "#1d4ed8"}
_SHAPES = {
    "right": [[(0, 0.55), (0.33, 0.95), (1, 0)]],
    "wrong": [[(0.05, 0.05), (0.9, 0.95)], [(0.9, 0.05), (0.05, 0.95)]],
    "blank": [[(0.05, 0.1), (0.85, 0.1), (0.85, 0.9), (0.05, 0.9), (0.05, 0.1)]],
}
# Pillow's own font has little beyond ASCII.
_PLAIN = str.maketrans({"×": "x", "÷": ":", "…": "..", "□": "_"})


def draw_caption(picture: Image.Image, text: str) -> Image.Image:
    font = ImageFont.load_default(max(16, picture.height // 6))
    text = text.translate(_PLAIN)
    _, _, width, height = map(round, font.getbbox(text or " "))
    sheet = Image.new("RGB", (max(picture.width, width + 8), picture.height + height + 8), "white")
    sheet.paste(picture)
    ImageDraw.Draw(sheet).text((4, picture.height + 2), text, "black", font)
    return sheet


def draw_marks(
    picture: Image.Image, problems: Sequence[Problem], shares: Sequence[Sequence[float]]
) -> Image.Image:
    """A new picture, which carries none of the photo's metadata."""
    boxes = [
        [side * share for side, share in zip(picture.size * 2, box, strict=True)] for box in shares
    ]
    typical = median(min(y1 - y0, (x1 - x0) / 3) for x0, y0, x1, y1 in boxes) if boxes else 0
    size = max(12, round(min(0.75 * typical, max(picture.size) / 12)))
    font = ImageFont.load_default(size)
    marks = [
        (
            problem,
            box[2] + 0.15 * size,
            max(0.2 * size, box[3] - 0.85 * min(box[3] - box[1], 1.6 * size)),
        )
        for problem, box in zip(problems, boxes, strict=True)
        if problem.verdict != "none"
    ]
    # A close crop has no room for its marks, so the sheet grows to hold them.
    reach = [
        (
            x + max(1.3 * size, font.getlength(_note(problem))),
            y + (2.3 if _note(problem) else 1.2) * size,
        )
        for problem, x, y in marks
    ]
    width, height = (round(max(sides)) for sides in zip(picture.size, *reach, strict=True))
    sheet = Image.new("RGB", (width, height), "white")
    sheet.paste(picture)
    pen = ImageDraw.Draw(sheet)
    halo = max(1, size // 10)
    for problem, x, y in marks:
        colour = _COLOURS[problem.verdict]
        for fill, thickness in (("white", size // 6 + 2 * halo), (colour, size // 6)):
            for stroke in _SHAPES.get(problem.verdict, ()):
                pen.line(
                    [(x + size * dx, y + size * dy) for dx, dy in stroke], fill, thickness, "curve"
                )
        if problem.verdict == "unsure":
            large = ImageFont.load_default(1.4 * size)
            pen.text(
                (x, y - 0.35 * size), "?", colour, large, stroke_width=halo, stroke_fill="white"
            )
        if note := _note(problem):
            left = x + size / 2 - min(font.getlength(note) / 2, x)
            pen.text((left, y + size), note, colour, font, stroke_width=halo, stroke_fill="white")
    return sheet


def _note(problem: Problem) -> str:
    return (problem.expected or "").translate(_PLAIN)

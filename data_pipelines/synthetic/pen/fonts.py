"""The outlines of type."""

import string
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from data_pipelines.get_fonts import bundled_font_path, fetch_missing, font_path
from data_pipelines.locations import Arrays, cached
from data_pipelines.sources.font_list import BUNDLED, CHINESE, HAND, ITALIC, PRINT, WITH_ITALICS
from data_pipelines.synthetic.pen.glyphs import Entry, Glyph, packed, unpacked
from glunum.alphabet import CURRENCIES, DIGITS, UNIT_HANZI

MATHS_SIGNS = "−×÷·≈≤≥≠√π→∠•"
FOREIGN_DIGITS = "٢٣٤٦٧٨"
# TeX's fonts keep other shapes at the remaining codes.
_SAFE_IN_TEX = DIGITS + string.ascii_letters + "+-=()[].,/:*%?!"
LATIN = _SAFE_IN_TEX + MATHS_SIGNS + CURRENCIES + FOREIGN_DIGITS + "<>{}|°äöüßé'#"
OTHER_HANZI = (
    "第周级班姓名间完成做对题口算计练习数学上下册评价家长签字改正栏得的一二三四五六七八九"
    "十百万加减乘除法填空比大直接写出用竖式个只本共有多少还剩每挑战高手真棒不错油解答人"
)
HANZI = OTHER_HANZI + UNIT_HANZI
_FONT_SIZE = 112
_FINE_SIGNS = "-−+=×÷/<>≈≤≥≠.,:·"
_FINEST_STROKE = 5  # pixels at that size


def checksum(*contents: str) -> str:
    """For the name of a cache, which must change with what is in it."""
    return f"{zlib.crc32(' '.join(contents).encode()):08x}"


def rendered(path: Path, characters: str) -> Iterator[tuple[str, np.ndarray, float]]:
    """Each character that the font has, with its origin at (40, 130), and its advance."""
    font = ImageFont.truetype(path, _FONT_SIZE)

    def render(character: str) -> np.ndarray:
        canvas = Image.new("L", (220, 190))
        ImageDraw.Draw(canvas).text((40, 130), character, 255, font, anchor="ls")
        return np.asarray(canvas)

    missing = render("\uffff")
    for character in characters:
        picture = render(character)
        if picture.max() > 200 and not np.array_equal(picture, missing):
            yield character, picture, font.getlength(character)


def _without_hairlines(picture: np.ndarray) -> np.ndarray:
    """A sign that vanished from the photo and stayed in the label would teach guessing."""
    mask = (picture > 110).view(np.uint8)
    sturdy = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((_FINEST_STROKE,) * 2, np.uint8))
    return cv2.bitwise_or(mask, cv2.dilate(mask - sturdy, np.ones((3, 3), np.uint8)))


def _outlines(path: Path, characters: str) -> Iterator[Entry]:
    """Scaled so that a digit runs from y = -0.5 to 0.5."""
    eight = next(rendered(path, "8中"))[1]
    _, top, _, height = cv2.boundingRect((eight > 128).view(np.uint8))
    for character, picture, advance in rendered(path, characters):
        mask = (picture > 170).view(np.uint8)
        if character in _FINE_SIGNS:
            mask = _without_hairlines(picture)
        contours = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        origin = (40, top + height / 2)
        shape = [(cv2.approxPolyDP(line, 0.9, True)[:, 0] - origin) / height for line in contours]
        yield path.stem.removesuffix("-normal"), character, shape, advance / height


@cache
def typefaces() -> dict[str, dict[str, Glyph]]:
    """Outlines by face ("arimo-latin-400", "cmr10") and character."""

    def build() -> Arrays:
        fetch_missing()
        jobs = [(font_path(family), LATIN) for family in PRINT + HAND]
        jobs += [(font_path(family, weight=700), LATIN) for family in PRINT]
        jobs += [(font_path(family, style="italic"), LATIN) for family in WITH_ITALICS]
        jobs += [
            (font_path(family, "chinese-simplified", weight), HANZI + MATHS_SIGNS)
            for family in CHINESE
            for weight in (400, 700)
        ]
        jobs += [
            (bundled_font_path(face), _SAFE_IN_TEX if face.startswith("cm") else LATIN)
            for face in BUNDLED + ITALIC
        ]
        return packed(e for path, text in jobs if path.exists() for e in _outlines(path, text))

    contents = checksum(LATIN, HANZI, _FINE_SIGNS, *PRINT, *HAND, *BUNDLED, *ITALIC, *WITH_ITALICS)
    faces: dict[str, dict[str, Glyph]] = defaultdict(dict)
    for face, character, glyph in unpacked(cached(f"typefaces-{contents}", build)):
        faces[face][character] = glyph
    return dict(faces)

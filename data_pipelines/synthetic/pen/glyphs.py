"""Shapes of characters, from fonts, pen recordings and traced pictures, as paths."""

import string
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from data_pipelines.get_fonts import fetch_missing, font_path
from data_pipelines.locations import Arrays, cached
from data_pipelines.sources.font_list import CHINESE, HAND, PRINT
from data_pipelines.sources.mnist import Split, load_mnist
from data_pipelines.sources.symbol_sources import (
    OPEN_STROKE_SOURCES,
    Strokes,
    available,
    load_pictures,
    load_strokes,
)
from data_pipelines.synthetic.pen.hurried_forms import HURRIED_FORMS
from data_pipelines.synthetic.pen.stroke_shapes import FORMS, generate_strokes, normalised
from glunum.alphabet import DIGITS

LATIN = DIGITS + string.ascii_letters + "+-−×÷=()[]<>.,·/:*%?!²³€$äöüß"
HANZI = (
    "第周日月年级班姓名分钟时间完成做对题口算计练习数学上下册评价家长签字改正栏得的一二三四五六七八九"
    "十百千万加减乘除法填空比大小直接写出用竖式元角米克个只本共有多少还剩每天挑战高手真棒不错油"
)
TRACED_SOURCES = ("bhmsds", "hasyv2")
_FONT_SIZE = 112


class Glyph(NamedTuple):
    points: np.ndarray
    lengths: list[int]
    width: float
    height: float


# Where it comes from, the character, its paths and (for type) its advance.
Entry = tuple[str, str, Strokes, float]


def _packed(entries: Iterable[Entry]) -> Arrays:
    origins, characters, shapes, advances = zip(*entries, strict=True)
    strokes = [stroke for shape in shapes for stroke in shape]
    return {
        "origins": np.array(origins),
        "characters": np.array(characters),
        "advances": np.array(advances),
        "counts": np.array([len(shape) for shape in shapes]),
        "lengths": np.array([len(stroke) for stroke in strokes]),
        "points": np.concatenate(strokes).astype(np.float32),
    }


def _unpacked(arrays: Arrays) -> Iterator[tuple[str, str, Glyph]]:
    lengths, stroke, point = arrays["lengths"].tolist(), 0, 0
    columns = (arrays[name].tolist() for name in ("origins", "characters", "counts", "advances"))
    for origin, character, count, advance in zip(*columns, strict=True):
        own = lengths[stroke : stroke + count]
        points = arrays["points"][point : point + sum(own)]
        stroke, point = stroke + count, point + len(points)
        width, height = points.max(axis=0).tolist()
        yield origin, character, Glyph(points, own, advance or width, height)


def _rendered(path: Path, characters: str) -> Iterator[tuple[str, np.ndarray, float]]:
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


def _outlines(path: Path, characters: str) -> Iterator[Entry]:
    """Scaled so that a digit runs from y = -0.5 to 0.5."""
    eight = next(_rendered(path, "8中"))[1]
    _, top, _, height = cv2.boundingRect((eight > 128).view(np.uint8))
    for character, picture, advance in _rendered(path, characters):
        mask = (picture > 170).view(np.uint8)
        contours = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        origin = (40, top + height / 2)
        shape = [(cv2.approxPolyDP(line, 0.9, True)[:, 0] - origin) / height for line in contours]
        yield path.stem.removesuffix("-normal"), character, shape, advance / height


@cache
def typefaces() -> dict[str, dict[str, Glyph]]:
    """Outlines by face ("arimo-latin-400") and character."""

    def build() -> Arrays:
        fetch_missing()
        jobs = [(font_path(family), LATIN) for family in PRINT + HAND]
        jobs += [(font_path(family, weight=700), LATIN) for family in PRINT]
        jobs += [(font_path(family, "chinese-simplified"), HANZI) for family in CHINESE]
        return _packed(e for path, text in jobs if path.exists() for e in _outlines(path, text))

    faces: dict[str, dict[str, Glyph]] = defaultdict(dict)
    for face, character, glyph in _unpacked(cached("typefaces", build)):
        faces[face][character] = glyph
    return dict(faces)


def traced(picture: np.ndarray) -> Strokes | None:
    """The pen's path through light-on-black ink; None if the ink is too thick to tell."""
    from skimage.morphology import skeletonize

    x, y, width, height = cv2.boundingRect((picture > 60).view(np.uint8))
    scale = 60 / max(width, height)
    large = cv2.resize(np.pad(picture[y : y + height, x : x + width], 2), None, fx=scale, fy=scale)
    mask = cv2.GaussianBlur(large, (0, 0), 1.0) > 0.45 * large.max()
    if cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 3).max() > 7:
        return None
    skeleton = skeletonize(mask).astype(np.uint8)
    strokes = []
    # A thin line's outline runs along it and back, which draws the same line.
    for outline in cv2.findContours(skeleton, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        points = outline[:, 0].astype(np.float32)
        smooth = sum(np.roll(points, shift, axis=0) for shift in range(-2, 3)) / 5
        simple = cv2.approxPolyDP(np.asarray(smooth), 0.6, True)[:, 0]
        strokes.append(np.vstack([simple, simple[:1]]))
    return normalised(strokes) if strokes else None


def _pictures(split: Split) -> Iterator[tuple[str, str, np.ndarray]]:
    images, labels = load_mnist(split)
    yield from (("mnist", str(label), image) for image, label in zip(images, labels, strict=True))
    for source in available(TRACED_SOURCES):
        for character, picture in load_pictures(source, split):
            if character in DIGITS:
                yield source, character, picture
    for family in HAND:
        for character, picture, _ in _rendered(font_path(family), DIGITS):
            yield "fonts", character, picture


def _recorded(split: Split) -> Iterator[Entry]:
    for source in available(OPEN_STROKE_SOURCES):
        for character, samples in load_strokes(source, split).items():
            for _, strokes in samples:
                yield "recorded", character, _drawable(strokes), 0


def _generated(split: Split) -> Iterator[Entry]:
    rng = np.random.default_rng(split == "train")
    for origin, styles in (("generated", FORMS), ("hurried", HURRIED_FORMS)):
        for character, forms in styles.items():
            for _ in range(2000 if split == "train" else 200):
                yield origin, character, _drawable(generate_strokes(forms, rng)), 0


def _drawable(strokes: Strokes) -> Strokes:
    return [np.vstack([stroke[:1], stroke]) for stroke in strokes]


@cache
def handwriting(split: Split) -> dict[str, dict[str, list[Glyph]]]:
    """Pen paths by character and origin, with the longer side 1."""

    def trace() -> Arrays:
        fetch_missing()
        shapes = ((origin, text, traced(picture)) for origin, text, picture in _pictures(split))
        return _packed((origin, text, shape, 0) for origin, text, shape in shapes if shape)

    name = "-".join(("traced", split, *available(TRACED_SOURCES)))
    bank: dict[str, dict[str, list[Glyph]]] = defaultdict(lambda: defaultdict(list))
    for arrays in (cached(name, trace), _packed([*_recorded(split), *_generated(split)])):
        for origin, character, glyph in _unpacked(arrays):
            # A digit that is wider than high is more often a fault than a style.
            if character not in DIGITS or glyph.height > (0.9 if character == "1" else 0.7):
                bank[character][origin].append(glyph)
    return {character: dict(origins) for character, origins in bank.items()}

"""The pen's paths: recorded, traced from pictures, or generated."""

import string
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial

import cv2
import numpy as np

from data_pipelines.get_fonts import fetch_missing, font_path
from data_pipelines.locations import Arrays, cached
from data_pipelines.sources import handwriting_sources as sets
from data_pipelines.sources.font_list import CHINESE, CHINESE_HAND, HAND, SCRIPT
from data_pipelines.sources.mnist import Split, load_mnist
from data_pipelines.sources.symbol_sources import (
    OPEN_STROKE_SOURCES,
    Strokes,
    available,
    load_pictures,
    load_strokes,
)
from data_pipelines.synthetic.pen.fonts import HANZI, checksum, rendered
from data_pipelines.synthetic.pen.glyphs import Entry, Glyph, packed, unpacked
from data_pipelines.synthetic.pen.hurried_forms import HURRIED_FORMS
from data_pipelines.synthetic.pen.running_forms import RUNNING_FORMS
from data_pipelines.synthetic.pen.school_forms import CHILD_FORMS, CONTINENTAL_FORMS, SIGN_FORMS
from data_pipelines.synthetic.pen.stroke_shapes import FORMS, generate_strokes, normalised
from glunum.alphabet import CURRENCIES, DIGITS

TRACED_SOURCES = ("bhmsds", "hasyv2")
_TRACED_SIGNS = "+×<>"
_TRACED_ORIGINS = ("mnist", "swiss", *TRACED_SOURCES)
_LEAST_LOOP = 0.005  # as an area
_RING_FROM = 0.9  # the share of its hull that a stroke encloses
_DOT = 0.03 * np.array([(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)])
Pictures = Iterator[tuple[str, str, np.ndarray]]  # each with its origin and character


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


def _digit_pictures(split: Split) -> Pictures:
    images, labels = load_mnist(split)
    yield from (("mnist", str(label), image) for image, label in zip(images, labels, strict=True))
    for source in available(TRACED_SOURCES):
        for character, picture in load_pictures(source, split):
            if character in DIGITS:
                yield source, character, picture
    for family in HAND:
        for character, picture, _ in rendered(font_path(family), DIGITS):
            yield "fonts", character, picture


def _other_pictures(split: Split) -> Pictures:
    for name in sets.present(sets.PICTURED_SYMBOLS):
        for character, picture in sets.pictures(name, split):
            yield sets.maker(name), character, picture
    jobs = [(font_path(family), string.ascii_letters + CURRENCIES + "?!%") for family in HAND]
    jobs += [(font_path(family, "chinese-simplified"), HANZI) for family in CHINESE + CHINESE_HAND]
    for path, characters in jobs:
        for character, picture, _ in rendered(path, characters):
            yield "fonts", character, picture


def _sign_pictures(split: Split) -> Pictures:
    for source in available(TRACED_SOURCES):
        for character, picture in load_pictures(source, split):
            if character in _TRACED_SIGNS:
                # What bhmsds files as a times sign was written as the letter.
                yield source, "x" if (source, character) == ("bhmsds", "×") else character, picture
    for family in SCRIPT:
        for character, picture, _ in rendered(font_path(family), DIGITS + string.ascii_lowercase):
            yield "fonts", character, picture


def _trace(pictures: Callable[[Split], Pictures], split: Split) -> Arrays:
    fetch_missing()
    shapes = ((origin, text, traced(picture)) for origin, text, picture in pictures(split))
    return packed((origin, text, shape, 0) for origin, text, shape in shapes if shape)


def _recorded(split: Split) -> Iterator[Entry]:
    for source in available(OPEN_STROKE_SOURCES):
        for character, samples in load_strokes(source, split).items():
            for _, strokes in samples:
                yield "recorded", character, _drawable(strokes), 0
    for name in sets.present(sets.RECORDED_SYMBOLS):
        for character, strokes in sets.recordings(name, split):
            yield "recorded", character, _drawable(normalised(strokes)), 0


def _generated(split: Split) -> Iterator[Entry]:
    rng = np.random.default_rng(split == "train")
    for origin, styles, count in (
        ("generated", FORMS, 200), ("hurried", HURRIED_FORMS, 200),
        ("child", CHILD_FORMS, 100), ("generated", SIGN_FORMS, 40),
        ("hurried", RUNNING_FORMS, 40), ("continental", CONTINENTAL_FORMS, 100),
    ):  # fmt: skip
        for character, forms in styles.items():
            for _ in range(10 * count if split == "train" else count):
                yield origin, character, _drawable(generate_strokes(forms, rng)), 0


def _drawable(strokes: Strokes) -> Strokes:
    """With each end twice, so that `gestures` has a point to make a hook of.

    A dot becomes a small ring, because a fine pen would leave no trace of a single point.
    """
    return [
        stroke[:1] + _DOT if len(stroke) == 1 else np.concatenate([stroke[:1], stroke, stroke[-1:]])
        for stroke in strokes
    ]


def _is_legible(origin: str, character: str, glyph: Glyph) -> bool:
    if character in DIGITS:
        # A digit that is wider than high is more often a fault than a style.
        upright = glyph.height > (0.9 if character == "1" else 0.7)
        broken = origin in _TRACED_ORIGINS and _is_broken(character, glyph)
        opened = origin == "swiss" and character in "89" and not _has_a_loop(glyph)
        return upright and not (broken or opened or (character == "8" and _is_a_ring(glyph)))
    if character == "%" and origin in _TRACED_ORIGINS:
        return len(glyph.lengths) >= 3
    if character == "/":
        return glyph.width > 0.3
    # Without its loop or its foot, an l is a 1.
    return character not in string.ascii_letters or (
        glyph.height > 0.3 and glyph.width > 0.3 * (character in "lL")
    )


def _is_broken(digit: str, glyph: Glyph) -> bool:
    """Faint ink is traced in pieces. A whole digit has one outline, and one more for each loop."""
    return len(glyph.lengths) > (3 if digit == "8" else 1 if digit in "17" else 2)


def _has_a_loop(traced: Glyph) -> bool:
    """The Swiss scans are faint, and a 9 that has lost part of its loop is a 5."""
    outlines = np.split(traced.points, np.cumsum(traced.lengths)[:-1])
    return sum(cv2.contourArea(outline) > _LEAST_LOOP for outline in outlines) > 1


def _is_a_ring(glyph: Glyph) -> bool:
    """Some recorded 8s are zeros, which have no waist."""
    hull = cv2.contourArea(cv2.convexHull(glyph.points))
    return len(glyph.lengths) == 1 and cv2.contourArea(glyph.points) > _RING_FROM * hull


def _lean(glyph: Glyph) -> float:
    """How far its ink moves to the right for each unit that it rises."""
    moments = cv2.moments(cv2.convexHull(glyph.points))
    if moments["m00"] < 0.02:
        (left, top), (right, bottom) = glyph.points[glyph.points[:, 1].argsort()[[0, -1]]]
        return float((left - right) / (bottom - top))
    return -moments["mu11"] / moments["mu02"]


def _upright(glyph: Glyph) -> Glyph:
    """Without most of its writer's slant, which added to a hand's would make a slash of a 1."""
    lean = 0.7 * min(max(_lean(glyph), -0.6), 0.9)
    points = glyph.points.copy()
    points[:, 0] += lean * points[:, 1]
    points[:, 0] -= points[:, 0].min()
    return Glyph(points, glyph.lengths, float(points[:, 0].max()), glyph.height)


@cache
def handwriting(split: Split) -> dict[str, dict[str, list[Glyph]]]:
    """Pen paths by character and origin, with the longer side about 1."""
    digits = "-".join(("traced", split, *available(TRACED_SOURCES)))
    others = "-".join(("traced-letters", split, *sets.present(sets.PICTURED_SYMBOLS)))
    signs = f"traced-signs-{split}-{checksum(_TRACED_SIGNS, *SCRIPT, *available(TRACED_SOURCES))}"
    bank: dict[str, dict[str, list[Glyph]]] = defaultdict(lambda: defaultdict(list))
    for arrays in (
        cached(digits, partial(_trace, _digit_pictures, split)),
        cached(others, partial(_trace, _other_pictures, split)),
        cached(signs, partial(_trace, _sign_pictures, split)),
        packed([*_recorded(split), *_generated(split)]),
    ):
        for origin, character, glyph in unpacked(arrays):
            if _is_legible(origin, character, glyph):
                # Upright, a 7 would come too near to a continental 1.
                leaning = character in "012345689" and origin in ("mnist", "recorded", "fonts")
                bank[character][origin].append(_upright(glyph) if leaning else glyph)
    return {character: dict(origins) for character, origins in bank.items()}


@cache
def whole_lines(name: str, split: Split) -> list[tuple[str, Glyph]]:
    """Recorded numbers or words with their texts, each 1 high; none if the set is missing."""
    entries: list[Entry] = [
        ("", text, _drawable([stroke / 100 for stroke in strokes]), 0)
        for present in sets.present((name,))
        for text, strokes in sets.recordings(present, split)
    ]
    return [(text, glyph) for _, text, glyph in unpacked(packed(entries))] if entries else []

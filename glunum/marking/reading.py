"""Reading a picture of one line, one number or one symbol."""

import math
from collections.abc import Iterator
from typing import Literal

import cv2
import numpy as np

from glunum.errors import GlunumError
from glunum.io.pictures import Picture, Source, open_picture, open_pictures
from glunum.io.pixels import dark_on_light
from glunum.kinds.neighbours import from_the_top, lies_in
from glunum.kinds.page import LINE_VIEWS
from glunum.marking.looking import PageReader, read_crop
from glunum.marking.results import Reading
from glunum.maths.grammar import NEXT_LINE
from glunum.thresholds import CLEAR_CROP_FROM, LEGIBLE_FROM
from glunum.vision.ctc import softmax
from glunum.vision.detection import Scan, close_scan, survey
from glunum.vision.line_reader import LineReader, crop_views
from glunum.vision.preparations import prepare_picture, views
from glunum.vision.prepare_line import LINE_HEIGHT, at_full_contrast, flattened
from glunum.vision.resizing import resized_exactly
from glunum.vision.runtime import Model, ModelChoice, load_model, model_for
from glunum.vision.strips import Strip

Kind = Literal["line", "digits", "symbol"]
KINDS: tuple[Kind, ...] = ("line", "digits", "symbol")
_LEAST_INK = 14
_ROOM_FOR_A_TILT = 100  # pixels


def read(
    image: Source, kind: Kind | None = None, model: ModelChoice = None, threads: int = 1
) -> Reading:
    """Read one picture, given as a path, bytes, an array or a PIL image.

    `kind` is "line", "digits" or "symbol". It defaults to what `model` reads, or else to "line".
    """
    return read_picture(open_picture(image), kind, choose_model(kind, model, threads), threads)


def read_pages(
    file: Source, kind: Kind | None = None, model: ModelChoice = None, threads: int = 1
) -> Iterator[Reading]:
    """Read each page of a PDF or TIFF in turn."""
    chosen = choose_model(kind, model, threads)
    return (read_picture(picture, kind, chosen, threads) for picture in open_pictures(file))


def choose_model(kind: Kind | None, model: ModelChoice, threads: int) -> Model:
    if kind not in (None, *KINDS):
        raise GlunumError(f"cannot read as {kind!r}: choose from {', '.join(KINDS)}")
    if model is not None and kind is None:
        model = load_model(model, threads)
        kind = "symbol" if model.card.reads == "symbol" else "line"
    return model_for("symbol" if kind == "symbol" else "line", model, threads)


def read_picture(picture: Picture, kind: Kind | None, model: Model, threads: int = 1) -> Reading:
    if model.card.reads == "symbol":
        text, confidence = _symbol(picture, model)
    else:
        text, confidence = _line(dark_on_light(picture.grey), kind == "digits", model, threads)
    page = picture.page if picture.pages > 1 else None
    return Reading(text, round(confidence, 3), picture.file, page, picture.colour)


def _symbol(picture: Picture, model: Model) -> tuple[str, float]:
    prepared = prepare_picture(picture, model.card.preparation)
    if prepared is None:
        return "", 1.0
    scores = np.mean([model.run(view) for view in views(prepared, model.card.preparation)], axis=0)
    chances = scores if model.card.output.get("values") == "probabilities" else softmax(scores)
    return model.card.labels[int(chances.argmax())], float(chances.max())


def _line(grey: np.ndarray, digits_only: bool, model: Model, threads: int) -> tuple[str, float]:
    reader = LineReader(model)

    def read_views(looks: Iterator[np.ndarray]) -> tuple[str, float]:
        if digits_only:
            return reader.digits(looks)
        reading = read_crop(reader, looks, for_text=True)
        return reading.text, reading.confidence

    inked = without_wide_margins(grey)
    if inked is None:
        return "", 1.0
    text, confidence = read_views(crop_views(inked))
    unclear = not (text and confidence > CLEAR_CROP_FROM) and len(inked) >= _ROOM_FOR_A_TILT
    if not (unclear or _has_several_bands(inked)):
        return text, confidence
    # Perhaps the line is tilted, or small among rulings and shadows, or not the only one.
    detector = model_for("page", None, threads)
    surveyed = survey(grey, detector)
    lines = _whole_lines(close_scan(grey, surveyed, False, detector), grey) if surveyed else []
    page = PageReader(grey, reader)
    found = [read_views(page.prepared(line, view) for view in LINE_VIEWS) for line in lines]
    legible = [each for each in found if each[0] and each[1] > LEGIBLE_FROM]
    if len(legible) > 1:
        return NEXT_LINE.join(each for each, _ in legible), math.prod(c for _, c in legible)
    widest = max(zip(lines, found, strict=True), key=lambda pair: pair[0].width, default=None)
    is_better = unclear and widest and (widest[1][1] > confidence or not text)
    return widest[1] if widest and is_better else (text, confidence)


def _has_several_bands(grey: np.ndarray) -> bool:
    """Of ink, one over another. It spares most crops the detector."""
    darkest = grey.min(axis=1)
    inked = darkest < (int(darkest.min()) + int(darkest.max())) / 2
    edges = np.flatnonzero(np.diff(inked, prepend=False, append=False)).reshape(-1, 2)
    heights = sorted(bottom - top for top, bottom in edges.tolist() if 0 < top < bottom < len(grey))
    return len(heights) > 1 and 2 * heights[-2] > heights[-1]


def _whole_lines(scan: Scan, grey: np.ndarray) -> list[Strip]:
    """From the top down, with one for each level. A neighbour that the crop cuts is none."""
    lines = scan.strips("inline")
    lines += [row for row in scan.strips("row") if not any(lies_in(row, each) for each in lines)]
    levels: list[Strip] = []
    for line in sorted(lines, key=from_the_top):
        there = line.seen_from(levels[-1]) if levels else None
        # An exponent is higher than its base, but not over it.
        if there and not (
            there.middle > levels[-1].bottom
            and there.right > levels[-1].centre.real - levels[-1].width / 4
        ):
            levels[-1] = levels[-1].joined(line)
        else:
            levels.append(line)
    inside = [
        each
        for each in levels
        if 0 < each.corners()[:, 1].min() < each.corners()[:, 1].max() < len(grey)
    ]
    return inside if len(levels) > 1 else levels


def without_wide_margins(grey: np.ndarray) -> np.ndarray | None:
    """None if there is no ink at all."""
    if len(grey) <= 2 * LINE_HEIGHT:  # too low for a margin that the reader would mind
        return grey if np.ptp(grey) >= _LEAST_INK else None
    shrink = max(1.0, len(grey) / 400)
    small = resized_exactly(grey, grey.shape[1] / shrink, len(grey) / shrink)
    ink = cv2.blur(flattened(small, max(5, len(small) // 4) | 1), (2, 2))
    if ink.max() < _LEAST_INK:
        return None
    strong = at_full_contrast(ink, 0.0005) > 64
    x, y, width, height = (shrink * side for side in cv2.boundingRect(strong.view(np.uint8)))
    margin = max(0.35 * height, min(0.5 * width, 8))
    top, bottom = max(0, round(y - margin)), round(y + height + margin)
    return grey[top:bottom, max(0, round(x - 2 * margin)) : round(x + width + 2 * margin)]

"""Reading a picture of one line, one number or one symbol."""

from collections.abc import Iterator
from typing import Literal

import cv2
import numpy as np

from glunum.errors import GlunumError
from glunum.io.pictures import Picture, Source, open_picture, open_pictures
from glunum.io.pixels import dark_on_light
from glunum.marking.line_reading import LineReader, crop_views, strip_views
from glunum.marking.results import Reading
from glunum.vision import page_maps as maps
from glunum.vision.ctc import softmax
from glunum.vision.detection import close_scan, survey
from glunum.vision.preparations import prepare, views
from glunum.vision.prepare_line import LINE_HEIGHT, at_full_contrast, flattened
from glunum.vision.resizing import resized_exactly
from glunum.vision.runtime import Model, ModelChoice, load_model, model_for

Kind = Literal["line", "digits", "symbol"]
KINDS: tuple[Kind, ...] = ("line", "digits", "symbol")
_LEAST_INK = 14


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
        text, confidence = _symbol(picture.grey, model)
    else:
        text, confidence = _line(dark_on_light(picture.grey), kind == "digits", model, threads)
    page = picture.page if picture.pages > 1 else None
    return Reading(text, round(confidence, 3), picture.file, page, picture.colour)


def _symbol(grey: np.ndarray, model: Model) -> tuple[str, float]:
    prepared = prepare(grey, model.card.preparation)
    if prepared is None:
        return "", 1.0
    logits = [model.run(view) for view in views(prepared, model.card.preparation)]
    chances = softmax(np.mean(logits, axis=0))
    return model.card.labels[int(chances.argmax())], float(chances.max())


def _line(grey: np.ndarray, digits_only: bool, model: Model, threads: int) -> tuple[str, float]:
    reader = LineReader(model)

    def read_views(looks: Iterator[np.ndarray]) -> tuple[str, float]:
        if digits_only:
            return reader.digits(looks)
        decision = reader.decide(looks, for_text=True)
        return decision.text, decision.confidence

    inked = without_wide_margins(grey)
    if inked is None:
        return "", 1.0
    text, confidence = read_views(crop_views(inked))
    if (text and confidence > 0.7) or len(inked) < 100:
        return text, confidence
    # Perhaps the line is tilted, or small among rulings and shadows.
    detector = model_for("page", None, threads)
    surveyed = survey(grey, detector)
    strips = close_scan(grey, surveyed, False, detector).strips(maps.INLINE) if surveyed else []
    if not strips:
        return text, confidence
    found = read_views(strip_views(grey, max(strips, key=lambda strip: strip.width)))
    return found if found[1] > confidence or not text else (text, confidence)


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

"""From a picture of a line or a page to a network's input. Training uses the same code."""

import cv2
import numpy as np

from glunum.vision.resizing import resized_exactly

LINE_HEIGHT = 32
LINE_STRETCH = 1.25  # narrow digits need the room: the reader says one token per four pixels
WIDTH_STEP = 32
LEAST_WIDTH = 64  # the reader is trained on nothing narrower
_FAINTEST_INK = 0.16


def middle(values: np.ndarray) -> float:
    """The median. NumPy's own first imports numpy.ma, which takes longer than reading ten lines."""
    ordered = np.sort(values)
    return float(ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def flattened(grey: np.ndarray, widest_stroke: int) -> np.ndarray:
    """How much darker each pixel is than the paper round it, so that shadows vanish."""
    kernel = np.ones((widest_stroke, widest_stroke), np.uint8)
    paper = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, kernel)
    return cv2.divide(cv2.subtract(paper, grey), cv2.max(paper, 24), scale=255)  # type: ignore[call-overload, no-any-return]


def at_full_contrast(ink: np.ndarray, share: float) -> np.ndarray:
    """Stretch the ink so that the darkest `share` of the pixels is white."""
    counts = cv2.calcHist([ink], [0], None, [256], [0, 256]).ravel()[::-1].cumsum()
    darkest = 255 - int(counts.searchsorted(share * ink.size))
    return cv2.convertScaleAbs(ink, alpha=255 / max(darkest, 255 * _FAINTEST_INK))


def prepare_line(grey: np.ndarray, trim: bool = True, stretch: float = 1.0) -> np.ndarray:
    """Light ink on black, 32 pixels high, without the empty rows above and below it."""
    if grey.shape[0] > 2 * LINE_HEIGHT:
        grey = resized_exactly(
            grey, grey.shape[1] * 2 * LINE_HEIGHT / grey.shape[0], 2 * LINE_HEIGHT
        )
    ink = at_full_contrast(flattened(grey, max(5, grey.shape[0] // 3) | 1), 0.004)
    if trim:
        ink = _trimmed(ink)
    width = ink.shape[1] * stretch * LINE_STRETCH * LINE_HEIGHT / ink.shape[0]
    return resized_exactly(ink, width, LINE_HEIGHT)


def _trimmed(ink: np.ndarray) -> np.ndarray:
    rows = np.flatnonzero(cv2.blur(ink, (3, 3)).max(axis=1) > 48)
    if len(rows) == 0:
        return ink
    # A lone minus sign must not be blown up to fill the height.
    margin = max(0.1 * (rows[-1] - rows[0]) + 1, (0.45 * len(ink) - (rows[-1] - rows[0])) / 2)
    return ink[max(0, round(rows[0] - margin)) : round(rows[-1] + margin) + 1]


def padded(line: np.ndarray, width: int | None = None) -> np.ndarray:
    """With a little room on the left, and on the right up to `width` or the next usual width."""
    width = width or padded_width(line)
    return cv2.copyMakeBorder(line, 0, 0, 4, width - line.shape[1] - 4, cv2.BORDER_CONSTANT)


def padded_width(line: np.ndarray, step: int = WIDTH_STEP) -> int:
    return int(-(-(line.shape[1] + 8) // step) * step)

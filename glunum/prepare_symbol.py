"""From a picture of one symbol to a network's input. Training uses the same code."""

import cv2
import numpy as np

from glunum.prepare_line import resized

SIDE = 32
_INK_WIDTH, _INK_HEIGHT = 30, 26
_LEAST_CONTRAST = 16
_WORKING_SIDE = 1024
_PEN = 7  # at three times MNIST's size


def fit_symbol(ink: np.ndarray) -> np.ndarray:
    """Crop light-on-black ink, scale it to a fixed box and centre it."""
    x, y, width, height = cv2.boundingRect((ink > 48).view(np.uint8))
    canvas = np.zeros((SIDE, SIDE), np.uint8)
    if width == 0:
        return canvas
    scale = min(_INK_WIDTH / width, _INK_HEIGHT / height)
    new_width, new_height = max(1, round(width * scale)), max(1, round(height * scale))
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    fitted = cv2.resize(
        ink[y : y + height, x : x + width], (new_width, new_height), interpolation=method
    )
    left, top = (SIDE - new_width) // 2, (SIDE - new_height) // 2
    canvas[top : top + new_height, left : left + new_width] = cv2.convertScaleAbs(
        fitted, alpha=255 / max(1, int(fitted.max()))
    )
    return canvas


def symbol_ink(grey: np.ndarray) -> np.ndarray | None:
    """The ink of a grey picture of either polarity as light on black; None if it is empty."""
    shrink = _WORKING_SIDE / max(grey.shape)
    if shrink < 1:
        grey = resized(grey, grey.shape[1] * shrink, grey.shape[0] * shrink)
    ink = grey.astype(np.float32) - _paper(grey)
    if np.sum(ink**3) < 0:
        ink = -ink
    contrast = float(ink.max())
    if contrast < _LEAST_CONTRAST:
        return None
    # Paper grain lies in the lowest part of the range; photographed ink seldom reaches the top.
    ink = np.clip((ink / contrast - 0.1) / 0.8, 0, 1)
    return _like_mnist(_without_specks((ink * 255).astype(np.uint8)))


def _like_mnist(ink: np.ndarray) -> np.ndarray:
    """With MNIST's broad pen and 20 rows. The networks take anything sharper for a pair."""
    scale = min(20 / ink.shape[0], 30 / ink.shape[1])
    if scale >= 1:
        return ink
    ink = np.pad(resized(ink, 3 * scale * ink.shape[1], 3 * scale * ink.shape[0]), _PEN)
    solid = (ink > 0.4 * ink.max()).view(np.uint8)
    outlines = cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    pen = 2 * solid.sum() / max(1, sum(cv2.arcLength(outline, True) for outline in outlines))
    spread = max(0, round(_PEN - pen)) + 1
    ink = cv2.dilate(ink, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (spread, spread)))
    ink = cv2.convertScaleAbs(ink, alpha=255 / max(1, int(ink.max())))
    scale = 20 / (60 + spread)
    return cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _paper(grey: np.ndarray) -> np.ndarray:
    """The paper's brightness everywhere: a plane through the picture's rim."""
    rim = np.ones(grey.shape, bool)
    rim[1:-1, 1:-1] = False
    rows, columns = np.nonzero(rim)
    values = grey[rim].astype(np.float32)
    median = np.median(values)
    # Ink may touch the rim of a tight crop.
    is_paper = np.abs(values - median) <= 3 * np.median(np.abs(values - median))
    basis = np.stack([np.ones(len(rows)), rows, columns], axis=1)[is_paper]
    offset, down, across = np.linalg.lstsq(basis, values[is_paper] - median, rcond=None)[0]
    y, x = np.ogrid[: grey.shape[0], : grey.shape[1]]
    return np.asarray(median + offset + down * y + across * x, np.float32)


def _without_specks(ink: np.ndarray) -> np.ndarray:
    """Blank out whatever lies far from the main strokes. The dots of a ÷ are near, and stay."""
    stats = cv2.connectedComponentsWithStats((ink > 48).view(np.uint8))[2][1:]
    starts, ends, areas = stats[:, :2], stats[:, :2] + stats[:, 2:4], stats[:, 4]
    main = areas >= 0.15 * areas.max()
    low, high = starts[main].min(axis=0), ends[main].max(axis=0)
    reach = 0.7 * (high - low).max()
    near = ((starts > low - reach) & (ends < high + reach)).all(axis=1)
    keep = main | (near & (areas >= 0.008 * areas.max()))
    (left, top), (right, bottom) = starts[keep].min(axis=0), ends[keep].max(axis=0)
    return ink[top:bottom, left:right]

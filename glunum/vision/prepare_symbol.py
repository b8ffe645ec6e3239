"""From the ink of one symbol or digit to a network's input. Training uses the same code."""

import cv2
import numpy as np

from glunum.vision.ink import FAINTEST, at_full_brightness, pen_width, round_nib
from glunum.vision.resizing import resized

SIDE = 32
DIGIT_SIDE = 28
INK_BOX = _INK_WIDTH, _INK_HEIGHT = 30, 26
DIGIT_INK = 20
_PEN = 7  # at three times MNIST's size


def fit_symbol(ink: np.ndarray) -> np.ndarray:
    """Crop light-on-black ink, scale it to a fixed box and centre it."""
    x, y, width, height = cv2.boundingRect((ink > FAINTEST).view(np.uint8))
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
    canvas[top : top + new_height, left : left + new_width] = at_full_brightness(fitted)
    return canvas


def fit_digit(ink: np.ndarray) -> np.ndarray:
    """As MNIST was made: within 20 × 20, with the centre of mass at the centre of 28 × 28."""
    ink = like_mnist(ink, widest=DIGIT_INK)
    # Cropping takes the faint fringe off a digit that has MNIST's size already.
    if max(ink.shape) < DIGIT_INK - 2:
        scale = DIGIT_INK / max(ink.shape)
        ink = resized(ink, ink.shape[1] * scale, ink.shape[0] * scale)
    mass = cv2.moments(ink)
    across, down = (round(DIGIT_SIDE / 2 - mass[axis] / mass["m00"]) for axis in ("m10", "m01"))
    shift = np.array([[1, 0, across], [0, 1, down]], np.float32)
    return cv2.warpAffine(at_full_brightness(ink), shift, (DIGIT_SIDE, DIGIT_SIDE))


def like_mnist(ink: np.ndarray, widest: int = _INK_WIDTH) -> np.ndarray:
    """With MNIST's broad pen and 20 rows. The symbol networks take anything sharper for a pair."""
    scale = min(DIGIT_INK / ink.shape[0], widest / ink.shape[1])
    if scale >= 1:
        return ink
    ink = np.pad(resized(ink, 3 * scale * ink.shape[1], 3 * scale * ink.shape[0]), _PEN)
    spread = max(0, round(_PEN - pen_width(ink))) + 1
    ink = at_full_brightness(cv2.dilate(ink, round_nib(spread)))
    scale = 20 / (60 + spread)
    return cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)

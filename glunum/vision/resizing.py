"""Resizing grey pictures without losing thin strokes."""

import cv2
import numpy as np

_AVERAGED_BELOW = 0.7


def resized(grey: np.ndarray, width: float, height: float) -> np.ndarray:
    grey, size, shrinking = _by_halves(grey, width, height)
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)


def resized_exactly(grey: np.ndarray, width: float, height: float) -> np.ndarray:
    """The same pixels on every processor, so that a Pi and a PC give the same marks."""
    grey, (width, height), shrinking = _by_halves(grey, width, height)
    size = (2 * width, 2 * height) if shrinking else (width, height)
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_LINEAR_EXACT)
    return _halved(grey) if shrinking else grey


def _by_halves(
    grey: np.ndarray, width: float, height: float
) -> tuple[np.ndarray, tuple[int, int], bool]:
    """Averaging is far faster by halves. Also the whole size, and if the rest needs averaging."""
    size = (max(1, round(width)), max(1, round(height)))
    while grey.shape[1] >= 2 * size[0] and grey.shape[0] >= 2 * size[1]:
        grey = _halved(grey)
    return grey, size, size[1] < _AVERAGED_BELOW * grey.shape[0] and size[0] < grey.shape[1]


def _halved(grey: np.ndarray) -> np.ndarray:
    even = grey[: grey.shape[0] // 2 * 2, : grey.shape[1] // 2 * 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

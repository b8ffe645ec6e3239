"""Telling the ink of one symbol or character from its paper."""

import cv2
import numpy as np

from glunum.vision.paper import against_paper
from glunum.vision.resizing import resized

FAINTEST = 48
_LEAST_CONTRAST = 16
_WORKING_SIDE = 1024


def find_ink(grey: np.ndarray) -> np.ndarray | None:
    """The ink of a grey picture of either polarity, cropped, light on black; None if empty."""
    shrink = _WORKING_SIDE / max(grey.shape)
    if shrink < 1:
        grey = resized(grey, grey.shape[1] * shrink, grey.shape[0] * shrink)
    ink = against_paper(grey)
    contrast = float(ink.max())
    if contrast < _LEAST_CONTRAST:
        return None
    # Paper grain lies in the lowest part of the range; photographed ink seldom reaches the top.
    ink = np.clip((ink / contrast - 0.1) / 0.8, 0, 1)
    return _without_specks((ink * 255).astype(np.uint8))


def at_full_brightness(ink: np.ndarray) -> np.ndarray:
    return cv2.convertScaleAbs(ink, alpha=255 / max(1, int(ink.max())))


def pen_width(ink: np.ndarray) -> float:
    """Twice the strokes' area over their outline. The ink must not touch the picture's edge."""
    solid = (ink > 0.4 * ink.max()).view(np.uint8)
    outlines = cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    return float(2 * solid.sum() / max(1, sum(cv2.arcLength(line, True) for line in outlines)))


def round_nib(width: int) -> np.ndarray:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))


def _without_specks(ink: np.ndarray) -> np.ndarray:
    """Blank out whatever lies far from the main strokes. The dots of a ÷ are near, and stay."""
    stats = cv2.connectedComponentsWithStats((ink > FAINTEST).view(np.uint8))[2][1:]
    starts, ends, areas = stats[:, :2], stats[:, :2] + stats[:, 2:4], stats[:, 4]
    main = areas >= 0.15 * areas.max()
    low, high = starts[main].min(axis=0), ends[main].max(axis=0)
    reach = 0.7 * (high - low).max()
    near = ((starts > low - reach) & (ends < high + reach)).all(axis=1)
    keep = main | (near & (areas >= 0.008 * areas.max()))
    (left, top), (right, bottom) = starts[keep].min(axis=0), ends[keep].max(axis=0)
    return ink[top:bottom, left:right]

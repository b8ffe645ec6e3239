"""Telling a photo that is out of focus."""

import cv2
import numpy as np

from glunum.thresholds import LEAST_SHARPNESS
from glunum.vision.resizing import resized_exactly

_SIDE = 800
_WIDEST_STROKE = 25
_FAINTEST = 10


def is_blurred(grey: np.ndarray) -> bool:
    """It has ink, but even the steepest edges rise by only a part of its contrast in two pixels."""
    scale = min(1.0, _SIDE / max(grey.shape))
    small = cv2.blur(resized_exactly(grey, grey.shape[1] * scale, len(grey) * scale), (2, 2))
    ink = cv2.morphologyEx(small, cv2.MORPH_BLACKHAT, np.ones((_WIDEST_STROKE,) * 2, np.uint8))
    edges = cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    contrast, steepest = (np.quantile(each, 0.998) for each in (ink, edges))
    return bool(contrast > _FAINTEST and steepest < LEAST_SHARPNESS * contrast)

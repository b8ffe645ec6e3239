"""From the ink of one Chinese character to a network's input. Training uses the same code."""

import math

import cv2
import numpy as np

from glunum.vision.ink import at_full_brightness, pen_width, round_nib
from glunum.vision.resizing import resized

_DEVIATIONS = 4.6  # of the ink's spread, across the picture
PEN_SHARE = 0.05  # of the picture's side


def fit_box(ink: np.ndarray, side: int) -> np.ndarray:
    """Scaled until the longer side fits, and centred."""
    scale = side / max(ink.shape)
    fitted = resized(ink, ink.shape[1] * scale, ink.shape[0] * scale)
    margins = [((side - size) // 2, (side - size + 1) // 2) for size in fitted.shape]
    return np.pad(at_full_brightness(fitted), margins)


def fit_moments(ink: np.ndarray, side: int) -> np.ndarray:
    """Centred on its mass, scaled by its spread and redrawn with one width of pen.

    Unlike a bounding box, none of these hangs on a single long stroke.
    """
    large = 3 * side
    ink = np.pad(fit_box(ink, large), 1)
    mass = cv2.moments(ink)
    centre = np.array([mass["m10"], mass["m01"]]) / mass["m00"]
    spread = np.sqrt(np.array([mass["mu20"], mass["mu02"]]) / mass["m00"] + 1)
    # Most characters come out nearly square, and 一 stays flat.
    aspect = math.sqrt(math.sin(math.pi / 2 * spread.min() / spread.max()))
    scale = large / _DEVIATIONS / spread * np.where(spread < spread.max(), aspect, 1)
    warp = np.column_stack([np.diag(scale), (large - 1) / 2 - scale * centre])
    ink = cv2.warpAffine(ink, warp, (large, large))
    change = round(PEN_SHARE * large - pen_width(ink))
    if change > 0:
        ink = cv2.dilate(ink, round_nib(change + 1))
    elif change < -1:
        # By half only: the thinner strokes of a broad pen must survive.
        ink = cv2.erode(ink, round_nib(1 - change // 2))
    return at_full_brightness(resized(ink, side, side))

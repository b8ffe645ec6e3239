"""The detector's input, and the meaning of its output. Training uses the same code."""

import cv2
import numpy as np

from glunum.vision.prepare_line import at_full_contrast, flattened

STRIDE = 4  # pixels to a cell of the output
SIDE_STEP = 32
BEST_DIGIT_HEIGHT = 14.0  # in pixels; sizes in the output are logarithms of ratios to it

# The first six are logits of lying on the centre line of: an inline problem, a bare number, a
# column's sign, its bar, a line of words, the upright of a long division. "writing" is any of them
# but the words, at any size or orientation.
CHANNELS = (
    "inline", "row", "sign", "bar", "prose", "bracket", "writing",
    "offset", "height", "slope", "digit_height",
    "turned_0", "turned_90", "turned_180", "turned_270",
)  # fmt: skip
INLINE, ROW, SIGN, BAR, PROSE, BRACKET, WRITING = range(7)
OFFSET, HEIGHT, SLOPE, DIGIT_HEIGHT, TURNS = range(7, 12)


def prepare_page(grey: np.ndarray) -> np.ndarray:
    """Light ink on black, padded on the right and below to a size that the detector takes."""
    ink = at_full_contrast(flattened(grey, 13), 0.001)
    below, right = (-side % SIDE_STEP for side in ink.shape)
    return cv2.copyMakeBorder(ink, 0, below, 0, right, cv2.BORDER_CONSTANT)


def spine_overlap(outputs: np.ndarray, targets: np.ndarray) -> float:
    """Intersection over union of the found and true spines, on the cells that count."""
    counted = targets[..., -1] > 0
    found, true = outputs[counted][:, :WRITING] > 0, targets[counted][:, :WRITING] > 0
    return float((found & true).sum() / max(1, (found | true).sum()))

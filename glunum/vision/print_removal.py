"""Comparing an aligned photo with its blank sheet: what was added, and what is not there."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from glunum import thresholds
from glunum.vision.boxes import Box, cut, grown
from glunum.vision.ink import round_nib
from glunum.vision.prepare_line import flattened, middle

WIDEST_STROKE = 19
_GLYPH_HEIGHTS = (9, 130)
_NUDGES = list(product(range(-2, 3), repeat=2))
_SMALL_PRINT = 24
_NEAR_PRINT = 12
_MARGIN = 0.015  # as a share of the page


class Comparison(NamedTuple):
    """`changed` and `absent` are the boxes of printed characters. `found` is a share of all."""

    found: float
    changed: np.ndarray
    absent: np.ndarray
    in_view: float


class Print:
    """The ink of a blank sheet."""

    def __init__(self, grey: np.ndarray) -> None:
        ink = flattened(grey, WIDEST_STROKE)
        self.blurred = cv2.GaussianBlur(ink, (5, 5), 1.2)  # as a camera would see it
        peaks = cv2.dilate(ink, np.ones((7, 7), np.uint8))
        self.solid = ((ink > peaks // 2) & (peaks > thresholds.PRINT_FROM)).view(np.uint8)
        # Nothing can be written on black, and a photo of it is mostly noise.
        black = (grey < thresholds.BLACK_BELOW * middle(grey[::8, ::8].astype(int).ravel())).view(
            np.uint8
        )
        # The edge of a tint or a picture can pass for a stroke.
        tints = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((WIDEST_STROKE,) * 2, np.uint8))
        edges = cv2.morphologyEx(tints, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
        spread = cv2.dilate(
            cv2.GaussianBlur(cv2.max(cv2.max(ink, edges), black * 255), (5, 5), 0),
            round_nib(5),
        )
        self._allowance = cv2.convertScaleAbs(spread, alpha=thresholds.PRINT_ALLOWANCE)
        # At the paper's edge, a photo shows the desk.
        margin = round(_MARGIN * min(grey.shape))
        inner = np.zeros(grey.shape, bool)
        inner[margin:-margin, margin:-margin] = True
        self._allowance[~inner] = 255
        on_black = cv2.morphologyEx(black, cv2.MORPH_OPEN, np.ones((25, 25), np.uint8))
        self._find_glyphs(cv2.dilate(on_black | ~inner, np.ones((25, 25), np.uint8)))

    def _find_glyphs(self, unreliable: np.ndarray) -> None:
        # A digit may touch its bar or its box.
        lines = [
            cv2.morphologyEx(self.solid, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
            for shape in ((1, 71), (_GLYPH_HEIGHTS[1] + 1, 1))
        ]
        _, labels, stats, _ = cv2.connectedComponentsWithStats(
            cv2.subtract(self.solid, cv2.max(*lines))
        )
        x, y, width, height, area = stats.T
        fits = (height >= _GLYPH_HEIGHTS[0]) & (height <= _GLYPH_HEIGHTS[1]) & (width < 4 * height)
        fits &= (area >= 20) & (height < 8 * width) & (area > 0.15 * width * height)
        fits[labels[unreliable > 0]] = fits[0] = False
        self._pixels = np.flatnonzero(fits[labels]).astype(np.int32)
        self._owners = (np.cumsum(fits) - 1)[labels.ravel()[self._pixels]].astype(np.int32)
        self.glyphs = np.stack([x, y, x + width, y + height], axis=1)[fits]
        self._expected = self.blurred.ravel()[self._pixels]
        self._strengths = self._means(self._expected)

    def _means(self, values: np.ndarray) -> np.ndarray:
        """For each glyph, over its pixels."""
        return np.asarray(np.bincount(self._owners, values) / np.bincount(self._owners))

    def compare(self, ink: np.ndarray, hidden: np.ndarray) -> Comparison:
        """Writing only adds ink, so a character with a stroke missing is another character."""
        if not len(self.glyphs):
            return Comparison(1, self.glyphs, self.glyphs, 1)
        seen = ink.ravel()[self._pixels]
        in_view = self._means(hidden.ravel()[self._pixels]) == 0
        if not in_view.any():
            return Comparison(0, self.glyphs[:0], self.glyphs, 0)
        gains = self._means(seen) / self._strengths
        usual = max(middle(gains[in_view]), thresholds.FAINTEST_PRINT)
        # Against its own level, since a photo's sharpness varies, but pen over it does not count.
        least = thresholds.STROKE_LOST_BELOW * np.minimum(gains, usual)[self._owners]
        least *= self._expected
        lost = self._means((seen < least) * self._expected) / self._strengths
        differs = in_view & (lost > thresholds.CHANGED_FROM)
        # The bend is smooth, and the paper may not be.
        doubted = differs[self._owners]
        pixels, owners = self._pixels[doubted], self._owners[doubted]
        least, expected = least[doubted], self._expected[doubted]
        totals = np.bincount(owners, expected, len(lost))
        # Sharp print that lies half a pixel off loses an edge at every whole nudge.
        halfway = cv2.blur(ink, (2, 2))
        for view, (down, across) in product((ink, halfway), _NUDGES):
            missing = view.ravel()[pixels + down * ink.shape[1] + across] < least
            differs &= (
                np.bincount(owners, missing * expected, len(lost))
                > thresholds.CHANGED_FROM * totals
            )
        absent = differs & (gains < thresholds.ABSENT_BELOW * usual)
        changed = (differs | self._unlike(ink, in_view)) & ~absent
        found = 1 - (absent | changed).sum() / in_view.sum()
        return Comparison(found, self.glyphs[changed], self.glyphs[absent], float(in_view.mean()))

    def _unlike(self, ink: np.ndarray, in_view: np.ndarray) -> np.ndarray:
        """In small print, blur fills a missing stroke, but the whole shape still differs."""
        small = np.flatnonzero(in_view & (self.glyphs[:, 3] - self.glyphs[:, 1] < _SMALL_PRINT))
        unlike = np.zeros(len(self.glyphs), bool)
        extents = self.glyphs[small].tolist()
        likeness = np.array([self._likeness(ink, box) for box in extents])
        for at in (
            np.flatnonzero(likeness < middle(likeness) - thresholds.UNLIKE_BY) if extents else ()
        ):
            near = grown(extents[at], 7)
            added = cv2.subtract(cut(ink, near), cut(self._allowance, near))
            added[5:-5, 5:-5] = 0
            # A pen that crosses it leaves ink outside it too.
            unlike[small[at]] = added.max() < thresholds.WRITING_FROM
        return unlike

    def _likeness(self, ink: np.ndarray, box: Box) -> float:
        shape, seen = cut(self.blurred, grown(box, 1)), cut(ink, grown(box, 3))
        return float(cv2.matchTemplate(seen, shape, cv2.TM_CCOEFF_NORMED).max())

    def taken_from(self, ink: np.ndarray) -> np.ndarray:
        """The ink that is not print. A stroke that crosses a printed line is mended."""
        left = cv2.subtract(ink, self._allowance)
        bridged = cv2.morphologyEx(left, cv2.MORPH_CLOSE, np.ones((13, 1), np.uint8))
        return cv2.max(left, cv2.min(bridged, ink) * (self._allowance > _NEAR_PRINT))

"""A photo redrawn in the frame of its blank sheet, with the print taken out."""

import math
from functools import cached_property

import cv2
import numpy as np

from glunum import thresholds
from glunum.vision.alignment import Aligner, Match, magnification, onto
from glunum.vision.boxes import Box, grown
from glunum.vision.prepare_line import flattened, middle
from glunum.vision.print_removal import WIDEST_STROKE, Print
from glunum.vision.resizing import resized_exactly

_SIDE = 1350  # of a square as large as the frame
_SHRINK = 8  # fingers and shadows are sought at this fraction of the size


class Blank:
    """One upright page of the sheet, at the size of the frame."""

    def __init__(self, rgb: np.ndarray) -> None:
        scale = _SIDE / math.sqrt(rgb.size / 3) / _SHRINK
        width, height = (max(1, round(side * scale)) * _SHRINK for side in rgb.shape[1::-1])
        rgb = resized_exactly(rgb, width, height)
        self.grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
        self.aligner, self.print = Aligner(self.grey), Print(self.grey)
        self.paper = _paper(resized_exactly(rgb, width / _SHRINK, height / _SHRINK))
        self._rgb = cv2.imencode(".jpg", rgb, (cv2.IMWRITE_JPEG_QUALITY, 97))[1]

    def within(self, share: float) -> Box:
        """The page without a margin of this share of its shorter side."""
        height, width = self.grey.shape
        return grown((0, 0, width, height), -share * min(height, width))

    def turned(self, turns: int) -> "Blank":
        rgb = np.asarray(cv2.imdecode(self._rgb, cv2.IMREAD_COLOR))
        return Blank(np.ascontiguousarray(np.rot90(rgb, turns)))


class Overlay:
    def __init__(self, blank: Blank, match: Match, grey: np.ndarray, rgb: np.ndarray) -> None:
        self.blank, self.photo = blank, rgb
        self.warp = blank.aligner.warp(match, grey)
        scale = min(1.0, 1.3 / magnification(self.warp))
        photo = resized_exactly(grey, grey.shape[1] * scale, len(grey) * scale)
        self.sampled = onto(self.warp, grey.shape, photo.shape).sampler(blank.grey.shape)
        self._photo_shape, self._size = photo.shape, grey.shape[::-1]
        self.grey = self.sampled(photo)
        self.ink = flattened(self.grey, WIDEST_STROKE)
        coarse = self.warp.sampler(blank.grey.shape, _SHRINK)
        self._off_photo = coarse(np.full(grey.shape, 255, np.uint8), cv2.BORDER_CONSTANT) < 255
        self._light = _paper(coarse(rgb)) / blank.paper
        self.comparison = blank.print.compare(self.ink, self._in_full(self._unseen))

    @cached_property
    def _unseen(self) -> np.ndarray:
        """Off the photo, or under something of another colour than the paper, or very dark."""
        if self._off_photo.all():
            return self._off_photo
        red, green, blue = np.moveaxis(self._light, 2, 0)
        warmth, shown = (red - (green + blue) / 2) / green, ~self._off_photo
        tinted = abs(warmth - middle(warmth[shown])) > thresholds.COVER_TINT
        dark = green < thresholds.COVER_DARKNESS * middle(green[shown])
        # The blank's own dark pictures have no colour to compare.
        covered = ((tinted | dark) & (self.blank.paper.min(axis=2) > 110)).view(np.uint8)
        covered = cv2.morphologyEx(covered, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
        unseen = cv2.dilate(
            cv2.max(covered, self._off_photo.view(np.uint8)), np.ones((3, 3), np.uint8)
        )
        return np.asarray(unseen > 0)

    def _in_full(self, coarse: np.ndarray) -> np.ndarray:
        size = self.grey.shape[::-1]
        return cv2.resize(coarse.view(np.uint8), size, interpolation=cv2.INTER_NEAREST)

    def ink_of(self, grey: np.ndarray) -> np.ndarray:
        """Of another grey form of the same photo."""
        return flattened(self.in_frame(grey), WIDEST_STROKE)

    def writing(self, ink: np.ndarray) -> np.ndarray:
        """The ink without the print, and as faint as it is."""
        added = self.blank.print.taken_from(ink)
        return np.asarray(added * (1 - self._in_full(self._unseen)))

    def in_frame(self, layer: np.ndarray) -> np.ndarray:
        """Another picture of the photo's shape."""
        return self.sampled(resized_exactly(layer, *self._photo_shape[::-1]))

    def on_photo(self, box: Box, size: tuple[int, int]) -> Box:
        """Where a box of the frame lies on the photo, when that has this size."""
        x0, y0, x1, y1 = box
        corners = self.warp.to_photo(np.array([(x0, y0), (x1, y0), (x0, y1), (x1, y1)]))
        x, y = (corners * size / self._size).clip(0, size).T
        return round(x.min()), round(y.min()), round(x.max()), round(y.max())

    def hides(self, box: Box) -> bool:
        return bool(self._unseen[_cells(box)].any())

    def is_dimmed(self, box: Box) -> bool:
        """It is darker than the paper near it. In grey, a finger looks like a shadow."""
        x0, y0, x1, y1 = box
        reach = 16 * _SHRINK
        light = self._light[..., 1]
        near = np.sort(light[_cells((x0 - reach, y0 - reach, x1 + reach, y1 + reach))], axis=None)
        here = light[_cells(box)]
        in_colour = np.ptp(self.photo[::64, ::64], axis=2).max() > 2
        least = thresholds.DIMMED_BELOW[int(in_colour)] * near[len(near) * 3 // 4]
        return bool(here.size and here.min() < least)


def _paper(rgb: np.ndarray) -> np.ndarray:
    """Its colours without the ink."""
    closed = cv2.morphologyEx(rgb, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    return np.asarray(closed, np.float32) + 4


def evenly_lit(rgb: np.ndarray) -> np.ndarray:
    """With white paper, so that red is as red in a shadow."""
    paper = cv2.morphologyEx(rgb[::8, ::8], cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    paper = cv2.resize(paper, rgb.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    return np.asarray(cv2.divide(rgb, paper, scale=220))


def _cells(box: Box) -> tuple[slice, slice]:
    x0, y0, x1, y1 = (max(0, side // _SHRINK) for side in box)
    return slice(y0, y1 + 1), slice(x0, x1 + 1)


def without_desk(rgb: np.ndarray) -> np.ndarray:
    """The paper alone and square, if the picture shows all of it on something darker."""
    scale = 300 / max(rgb.shape)
    small = resized_exactly(rgb.min(axis=2), rgb.shape[1] * scale, len(rgb) * scale)
    small = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    bright = cv2.threshold(small, 0, 1, cv2.THRESH_OTSU)[1]
    outlines = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    rim = np.concatenate([bright[0], bright[-1], bright[:, 0], bright[:, -1]])
    if not outlines or rim.mean() > 0.3:
        return rgb
    paper = cv2.convexHull(max(outlines, key=cv2.contourArea))
    corners = cv2.approxPolyDP(paper, 0.03 * cv2.arcLength(paper, True), True)[:, 0]
    area = cv2.contourArea(paper)
    if len(corners) != 4 or area < 0.2 * small.size or area < 0.9 * bright.sum():
        return rgb
    corners = (np.roll(corners, -corners.sum(axis=1).argmin(), axis=0) + 0.5) / scale
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    width, height = round(sides[::2].mean()), round(sides[1::2].mean())
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    view = cv2.getPerspectiveTransform(corners.astype(np.float32), square)
    inset = round(0.015 * max(width, height))  # a curled edge is not straight
    return cv2.warpPerspective(rgb, view, (width, height))[inset:-inset, inset:-inset]

"""Laying a photo over the blank sheet that it shows, through perspective and curl.

Landmarks give the perspective. The print's corners are then tracked, and one smooth bend is fitted
to those that agree, so that handwriting and other digits cannot drag it.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from glunum.vision.prepare_line import at_full_contrast, flattened
from glunum.vision.resizing import resized_exactly

_SHEET_SIDE = 800  # of a square of the same area
_LANDMARKS = 2000
_CORNERS = 500
_LEAST_MATCHES = 10
_NODE_SPACING = 170  # pixels of the sheet between the bend's nodes
_FARTHEST_BEND = 70
_MAP_STEP = 16
_BAND = 12


class Landmarks(NamedTuple):
    points: np.ndarray
    descriptors: np.ndarray


def _small_ink(grey: np.ndarray, scale: float) -> np.ndarray:
    small = resized_exactly(grey, grey.shape[1] * scale, len(grey) * scale)
    return at_full_contrast(flattened(small, 11), 0.004)


def landmarks_of(grey: np.ndarray, side: int) -> Landmarks:
    scale = side / math.sqrt(grey.size)
    finder = cv2.ORB.create(
        4 * _LANDMARKS, 1.25, 5, 16, scoreType=cv2.ORB_FAST_SCORE, fastThreshold=30
    )
    ink = _small_ink(grey, scale)
    found, descriptors = finder.compute(ink, _spread(finder.detect(ink), side // 10))
    if descriptors is None:
        return Landmarks(np.zeros((0, 2)), np.zeros((0, 32), np.uint8))
    return Landmarks(np.array([each.pt for each in found]) / scale, descriptors)


def _spread(found: Sequence[cv2.KeyPoint], cell: int) -> list[cv2.KeyPoint]:
    """The strongest of each part of the page, or a picture or a QR code would have them all."""
    taken: Counter[tuple[float, float]] = Counter()
    ranks = []
    for each in (strongest := sorted(found, key=lambda each: -each.response)):
        x, y = each.pt
        taken[x // cell, y // cell] += 1
        ranks.append(taken[x // cell, y // cell])
    return [strongest[at] for at in np.argsort(ranks, kind="stable")[:_LANDMARKS].tolist()]


class Match(NamedTuple):
    """`view` takes the sheet to the photo. `votes` is how many pairs of landmarks agree with it."""

    view: np.ndarray
    votes: int
    on_sheet: np.ndarray
    on_photo: np.ndarray


class Warp(NamedTuple):
    """From the sheet's pixels to the photo's."""

    view: np.ndarray
    nodes: np.ndarray
    bend: np.ndarray  # a shift for each node

    def to_photo(self, points: np.ndarray) -> np.ndarray:
        return _projected(points + _pull(points, self.nodes) @ self.bend, self.view)

    @property
    def turns(self) -> int:
        """The quarter turns anticlockwise that make the photo upright."""
        middle = self.nodes.mean(axis=0)
        start, end = self.to_photo(np.array([middle, middle + (10, 0)]))
        return round(math.atan2(end[1] - start[1], end[0] - start[0]) / (math.pi / 2)) % 4

    def sampler(self, shape: tuple[int, ...], shrink: int = 1) -> Callable[..., np.ndarray]:
        """A function that redraws a photo as the sheet, `shrink` times smaller than `shape`."""
        rows, columns = (side // _MAP_STEP + 3 for side in shape)
        x, y = np.meshgrid(np.arange(columns), np.arange(rows))
        centres = (np.stack([x.ravel(), y.ravel()], axis=1) - 0.5) * _MAP_STEP - 0.5
        coarse = self.to_photo(centres).clip(-3e4, 3e4).reshape(rows, columns, 2)
        step = _MAP_STEP // shrink
        coarse, height, width = coarse.astype(np.float32), shape[0] // shrink, shape[1] // shrink
        whole, parts = np.empty((height, width, 2), np.int16), np.empty((height, width), np.uint16)
        for row in range(0, -(-height // step), _BAND):  # in bands, to spare memory
            fine = cv2.resize(coarse[row : row + _BAND + 2], None, fx=step, fy=step)
            band = slice(row * step, (row + _BAND) * step)
            places = fine[step : step + len(whole[band]), step : step + width]
            whole[band], parts[band] = cv2.convertMaps(places, None, cv2.CV_16SC2)  # type: ignore[call-overload]

        def sample(photo: np.ndarray, border: int = cv2.BORDER_REPLICATE) -> np.ndarray:
            return cv2.remap(photo, whole, parts, cv2.INTER_LINEAR, borderMode=border)

        return sample


class Aligner:
    """What is prepared once of a blank sheet, to find it in many photos."""

    def __init__(self, grey: np.ndarray) -> None:
        self.shape = grey.shape
        self._landmarks = landmarks_of(grey, _SHEET_SIDE)
        self._half = _softened(
            _small_ink(grey[: len(grey) // 2 * 2, : grey.shape[1] // 2 * 2], 0.5)
        )
        corners = cv2.goodFeaturesToTrack(self._half, _CORNERS, 0.01, 12)
        self._corners = np.zeros((0, 1, 2), np.float32) if corners is None else corners
        down, across = (np.linspace(0, side, side // _NODE_SPACING + 2) for side in self.shape)
        self._nodes = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)

    @property
    def has_print(self) -> bool:
        return min(len(self._corners), len(self._landmarks.points)) >= _LEAST_MATCHES

    def match(self, photo: Landmarks) -> Match | None:
        if len(photo.points) < _LEAST_MATCHES:
            return None
        pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(
            self._landmarks.descriptors, photo.descriptors, k=2
        )
        ranked = sorted(pairs, key=lambda pair: (pair[0].distance + 1) / (pair[1].distance + 1))
        # A sheet repeats its digits, so many of a photo's landmarks have several partners.
        partners: dict[int, int] = {}
        for best, _ in ranked[: len(ranked) // 3]:
            partners.setdefault(best.trainIdx, best.queryIdx)
        if len(partners) < _LEAST_MATCHES:
            return None
        on_sheet = self._landmarks.points[list(partners.values())]
        on_photo = photo.points[list(partners)]
        back, agree = cv2.findHomography(
            on_photo, on_sheet, cv2.USAC_PROSAC, 10.0, maxIters=4000, confidence=0.9999
        )
        if back is None or agree.sum() < _LEAST_MATCHES or abs(np.linalg.det(back)) < 1e-9:
            return None
        view = np.linalg.inv(back)
        if not self._is_a_view(view):
            return None
        # With the view known, the doubtful pairs can be told apart as well.
        on_sheet = self._landmarks.points.repeat(2, axis=0)
        on_photo = photo.points[[each.trainIdx for pair in pairs for each in pair]]
        near = np.linalg.norm(_projected(on_photo, back) - on_sheet, axis=1) < _FARTHEST_BEND
        return Match(view, int(agree.sum()), on_sheet[near], on_photo[near])

    def _is_a_view(self, view: np.ndarray) -> bool:
        """A camera could see the sheet so: not folded, mirrored or shrunk to a speck."""
        height, width = self.shape
        corners = np.array([(0, 0), (width, 0), (width, height), (0, height)])
        outline = _projected(corners, view).astype(np.float32)
        return cv2.isContourConvex(outline) and cv2.contourArea(outline, oriented=True) > 200**2

    def warp(self, match: Match, photo: np.ndarray) -> Warp:
        shifts = _projected(match.on_photo, np.linalg.inv(match.view)) - match.on_sheet
        bend = self._fitted(
            match.on_sheet, shifts, np.zeros_like(self._nodes), (30, 20, 14, 10, 7, 5), 0.1
        )
        warp = Warp(match.view, self._nodes, bend)
        photo, warp_of = _no_finer_than(photo, warp)
        for levels, tolerances in ((2, (12, 6, 3, 2)), (1, (5, 2.5, 1.5)), (0, (2.5, 1.5, 1))):
            half = warp_of(warp).sampler(self.shape, 2)(photo)
            seen = _softened(at_full_contrast(flattened(half, 11), 0.004))
            there, tracked, _ = cv2.calcOpticalFlowPyrLK(  # type: ignore[call-overload]
                self._half, seen, self._corners, None, winSize=(15, 15), maxLevel=levels,
                criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03),
            )  # fmt: skip
            here, there = (2 * p[tracked == 1].astype(float) + 0.5 for p in (self._corners, there))
            shifts = there + _pull(there, self._nodes) @ warp.bend - here
            warp = warp._replace(bend=self._fitted(here, shifts, warp.bend, tolerances, 0.03))
        return warp

    def _fitted(
        self,
        points: np.ndarray,
        shifts: np.ndarray,
        bend: np.ndarray,
        tolerances: tuple[float, ...],
        stiffness: float,
    ) -> np.ndarray:
        """Least squares, in which a point counts for less the further it is from the last fit."""
        pull, start = _pull(points, self._nodes), bend
        for tolerance in tolerances:
            misses = ((pull @ bend - shifts) ** 2).sum(axis=1)
            weighted = pull.T / (1 + misses / tolerance**2) ** 2
            system = weighted @ pull + stiffness * np.eye(len(self._nodes))
            bend = start + np.linalg.solve(system, weighted @ (shifts - pull @ start))
        return bend


def _no_finer_than(photo: np.ndarray, warp: Warp) -> tuple[np.ndarray, Callable[[Warp], Warp]]:
    """The photo at about half the sheet's size, since sampling a finer one skips thin strokes."""
    scale = min(1.0, 0.6 / magnification(warp))
    small = resized_exactly(photo, photo.shape[1] * scale, len(photo) * scale)
    return small, lambda each: onto(each, photo.shape, small.shape)


def magnification(warp: Warp) -> float:
    """The photo's pixels to one of the sheet's."""
    middle = warp.nodes.mean(axis=0)
    corner, across, down = warp.to_photo(middle + np.array([(0, 0), (1, 0), (0, 1)]))
    return math.sqrt(abs(np.linalg.det(np.array([across - corner, down - corner])))) or 1.0


def onto(warp: Warp, shape: tuple[int, ...], new_shape: tuple[int, ...]) -> Warp:
    """The same warp, for the photo resized."""
    x, y = new_shape[1] / shape[1], new_shape[0] / shape[0]
    resize = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
    return warp._replace(view=resize @ warp.view)


def _softened(ink: np.ndarray) -> np.ndarray:
    return at_full_contrast(cv2.GaussianBlur(ink, (5, 5), 0), 0.004)


def _pull(points: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    """How much each node's shift moves each point."""
    squares = (points**2).sum(axis=1)[:, None] + (nodes**2).sum(axis=1) - 2 * points @ nodes.T
    return np.asarray(np.exp(squares / (-2 * _NODE_SPACING**2)))


def _projected(points: np.ndarray, view: np.ndarray) -> np.ndarray:
    return cv2.perspectiveTransform(points.astype(float)[None], view)[0]

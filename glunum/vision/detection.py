"""Finding the lines of arithmetic on a page, at any size and in any of four orientations."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from glunum.thresholds import (
    BARE_PAPER_BELOW,
    CLOSE_HEIGHTS,
    GOOD_HEIGHTS,
    LEAST_TURN_VOTE,
    PLENTY_OF_EVIDENCE,
    SURE_CELL,
    TORN_CELL,
)
from glunum.vision import page_maps as maps
from glunum.vision.ctc import softmax
from glunum.vision.layout import Layout
from glunum.vision.prepare_line import middle
from glunum.vision.resizing import resized_exactly
from glunum.vision.runtime import Model
from glunum.vision.strips import Strip, axes

_SURVEY_SIDES = (720, 250, 96)  # each as the side of a square of the same area
_LARGEST_SIDE = 1400
_MOST_AT_ONCE = 900_000  # pixels
_BAND_CONTEXT = 96


@dataclass(frozen=True)
class Scan:
    """The detector's maps of a picture, which it saw at `scale` times its size."""

    cells: np.ndarray
    scale: float
    channels: list[str]
    inked: np.ndarray  # whether each cell has ink in, over or under it
    origin: tuple[int, int] = (0, 0)  # of the part of the picture that it saw

    def _at(self, name: str) -> int:
        return self.channels.index(name)

    @cached_property
    def writing(self) -> np.ndarray:
        return np.asarray(self.cells[self.cells[..., self._at("writing")] > 0])

    @cached_property
    def digit_height(self) -> float:
        """In the pixels that the detector saw."""
        return maps.BEST_DIGIT_HEIGHT * math.exp(middle(self.writing[:, self._at("digit_height")]))

    @property
    def evidence(self) -> float:
        """How much writing it is sure of, whatever the size: about 0.3 for a line."""
        if not len(self.writing):
            return 0.0
        sureness = np.tanh(self.writing[:, self._at("writing")] / 3).sum()
        misfit = math.log(self.digit_height / maps.BEST_DIGIT_HEIGHT)
        return float(sureness / self.digit_height**2 / (1 + misfit**2))

    def likely_turns(self) -> list[int]:
        """How many quarter turns anticlockwise would make it upright, likeliest first."""
        votes = softmax(self.writing[:, self._at("turned_0") :]).mean(axis=0)
        return [int(turns) for turns in np.argsort(-votes) if votes[turns] > LEAST_TURN_VOTE]

    def layout(self) -> Layout:
        return Layout(*map(self.strips, ("inline", "row", "sign", "bar", "bracket", "prose")))

    def strips(self, name: str) -> list[Strip]:
        if name not in self.channels:
            return []
        channel = self._at(name)
        shape = [self._at(each) for each in ("offset", "height", "slope")]
        logits = np.ascontiguousarray(self.cells[..., channel])
        if logits.max() <= SURE_CELL:
            return []
        on_line = logits > -SURE_CELL
        if name in ("inline", "row"):
            # Where it is sure of writing but torn between the two, neither may break off.
            on_line |= (logits > TORN_CELL) & (self.cells[..., self._at("writing")] > SURE_CELL)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(
            on_line.view(np.uint8), connectivity=4
        )
        found = []
        for label, (x, y, width, height, _) in enumerate(stats.tolist()[1:count], start=1):
            rows, columns = np.nonzero(labels[y : y + height, x : x + width] == label)
            # It can take the room before an equals sign, or after an answer, for part of a line.
            written = columns[self.inked[rows + y, columns + x]] if name == "inline" else columns
            if not len(written):
                continue
            within = (columns >= written.min()) & (columns <= written.max())
            rows, columns = rows[within], columns[within]
            # In float32, NumPy's functions differ enough between processors to move a pixel.
            cells = self.cells[rows + y, columns + x].astype(np.float64)
            if cells[:, channel].max() > SURE_CELL:
                centres = (np.stack([columns + x, rows + y], axis=1) + 0.5) * maps.STRIDE
                sureness = float(np.mean(1 + np.tanh(cells[:, channel] / 2)) / 2)
                strip = _strip(centres / self.scale + self.origin, cells[:, shape], self.scale)
                found.append(strip._replace(sureness=sureness))
        return found


def _strip(points: np.ndarray, shapes: np.ndarray, scale: float) -> Strip:
    offsets, sizes, slopes = shapes.T
    heights = np.exp(sizes.clip(-2, 2.5)) * maps.BEST_DIGIT_HEIGHT / scale
    points[:, 1] += offsets * heights
    slope = float(slopes.mean())
    x, y = (points - points.mean(axis=0)).T
    # The longer the line, the more its own course counts against the detector's estimate.
    doubt = len(x) * (2.5 * float(heights.mean())) ** 2
    angle = math.atan((x @ y + doubt * slope) / (x @ x + doubt))
    along, down = axes(angle) @ points.T
    spare = len(x) // 25
    top, bottom = np.sort(down - heights / 2)[spare], np.sort(down + heights / 2)[-1 - spare]
    half_cell = maps.STRIDE / 2 / scale
    return Strip(
        angle,
        float(along.min()) - half_cell,
        float(top),
        float(along.max()) + half_cell,
        float(bottom),
    )


def with_opposites(turns: list[int]) -> list[int]:
    """The detector is surer which way lines run than which way up they are."""
    return list(dict.fromkeys(turns + [(each + 2) % 4 for each in turns]))


def scan(grey: np.ndarray, scale: float, detector: Model) -> Scan:
    small = resized_exactly(grey, grey.shape[1] * scale, grey.shape[0] * scale)
    page = maps.prepare_page(small)
    near = np.ones((int(1.5 * maps.BEST_DIGIT_HEIGHT), 2 * maps.STRIDE), np.uint8)
    centres = np.s_[maps.STRIDE // 2 :: maps.STRIDE]
    inked = cv2.dilate(page, near)[centres, centres] >= BARE_PAPER_BELOW
    return Scan(_in_bands(page, detector), scale, detector.card.labels, inked)


def scan_part(grey: np.ndarray, area: Strip, scale: float, detector: Model) -> Scan:
    corners = area.corners().clip(0, np.subtract(grey.shape[::-1], 1)).astype(int)
    (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    part = grey[top : bottom + 1, left : right + 1]
    scale = min(scale, _LARGEST_SIDE / math.sqrt(part.size))
    return replace(scan(part, scale, detector), origin=(left, top))


def _in_bands(page: np.ndarray, detector: Model) -> np.ndarray:
    """The detector's maps. It needs 80 bytes a pixel, so a large page is shown to it in parts."""
    rows = _MOST_AT_ONCE // page.shape[1] // maps.SIDE_STEP * maps.SIDE_STEP
    rows = max(rows, 4 * _BAND_CONTEXT)
    if len(page) <= rows:
        return detector.run(page)
    bands = []
    for start in range(0, len(page), rows - 2 * _BAND_CONTEXT):
        top = min(max(0, start - _BAND_CONTEXT), len(page) - rows)
        cells = detector.run(page[top : top + rows])[(start - top) // maps.STRIDE :]
        bands.append(cells[: (rows - 2 * _BAND_CONTEXT) // maps.STRIDE])
    return np.concatenate(bands)


def survey(grey: np.ndarray, detector: Model) -> Scan | None:
    """The most telling of a few scans at very different sizes; None if there is no arithmetic."""
    side = math.sqrt(grey.size)
    scales = sorted({min(1.0, wanted / side) for wanted in _SURVEY_SIDES}, reverse=True)
    best = scan(grey, scales[0], detector)
    if best.evidence < PLENTY_OF_EVIDENCE:
        coarser = (scan(grey, scale, detector) for scale in scales[1:])
        best = max([best, *coarser], key=lambda found: found.evidence)
    return best if best.evidence else None


def close_scan(upright: np.ndarray, surveyed: Scan, turned: bool, detector: Model) -> Scan:
    """A scan at the size where the detector is best. The survey's serves if it is near that."""
    if not turned and GOOD_HEIGHTS[0] <= surveyed.digit_height <= GOOD_HEIGHTS[1]:
        return surveyed
    wanted = min(max(surveyed.digit_height, CLOSE_HEIGHTS[0]), CLOSE_HEIGHTS[1])
    scale = surveyed.scale * wanted / surveyed.digit_height
    return scan(upright, min(scale, _LARGEST_SIDE / math.sqrt(upright.size)), detector)

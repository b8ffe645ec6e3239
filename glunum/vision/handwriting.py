"""Gathering what is left of a page without its print into pieces: a number, a word or a drawing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from glunum import thresholds
from glunum.vision import boxes
from glunum.vision.boxes import Box, height_of, width_of
from glunum.vision.prepare_line import middle
from glunum.vision.print_removal import Print

_LEAST_AREA = 7  # pixels, for a decimal point
_LEAST_STROKE = 28
_MOST_BLOTS = 2500
_USUAL_HEIGHT = 32


class Piece(NamedTuple):
    """`picture` is its own ink alone, dark on white. `area` is the index of the one it lies in."""

    box: Box
    picture: np.ndarray
    area: int | None
    is_drawing: bool


class Handwriting:
    """`unit` is the usual height of its characters."""

    def __init__(self, ink: np.ndarray, printed: Print) -> None:
        self._ink, self._print = ink, printed
        smooth = cv2.GaussianBlur(ink, (3, 3), 0)
        strong = smooth[::2, ::2][smooth[::2, ::2] > thresholds.WRITING_FROM]
        level = middle(strong.astype(int)) if len(strong) else 0
        inked = smooth > max(thresholds.TRACE_FROM, thresholds.STROKE_EDGE * level)
        count, self._labels, stats, _ = cv2.connectedComponentsWithStats(inked.view(np.uint8))
        firm = max(thresholds.WRITING_FROM, thresholds.RUBBED_OUT_BELOW * level)
        is_firm = np.bincount(self._labels[smooth > firm], minlength=count) >= 2
        extents = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]])
        areas = stats[:, 4] * (np.arange(count) > 0)
        kept = np.flatnonzero(is_firm & (areas >= _LEAST_AREA))
        kept = np.sort(kept[np.argsort(-areas[kept], kind="stable")[:_MOST_BLOTS]])
        self._blots: dict[int, Box] = {int(at): tuple(extents[at].tolist()) for at in kept}
        self._traces = extents[areas >= _LEAST_STROKE]
        heights = stats[kept[(areas[kept] >= _LEAST_STROKE) & (stats[kept, 3] > 10)], 3]
        self.unit = middle(heights) if len(heights) else _USUAL_HEIGHT

    def has_trace(self, box: Box) -> bool:
        """Any stroke at all reaches into it, however faint."""
        traces = self._traces
        return bool(((traces[:, :2] < box[2:]) & (traces[:, 2:] > box[:2])).all(axis=1).any())

    def pieces(self, areas: Sequence[Box] = ()) -> list[Piece]:
        """Writing in one of the `areas` is never joined to writing in another."""
        labels = list(self._blots)
        blots = [self._blots[label] for label in labels]
        homes = [
            at if distance < thresholds.IN_PLACE * self.unit else None
            for at, distance in boxes.nearest(blots, areas)
        ]
        groups = _Groups(
            blots,
            [home if self._is_tall(b) else None for b, home in zip(blots, homes, strict=True)],
        )
        pairs = sorted(self._neighbours(blots))
        for _, one, other in pairs:
            if self._is_one_character(blots[one], blots[other], groups.box(one), groups.box(other)):
                groups.join(one, other)
        for _, one, other in pairs:
            at_home = homes[one] is not None and homes[one] == homes[other]
            if self._is_one_row(groups.box(one), groups.box(other), at_home):
                groups.join(one, other)
        for parts in self._fractions(blots, pairs):
            for part in parts[1:]:
                groups.join(parts[0], part)
        return [
            self._piece([labels[at] for at in members], home)
            for members, home in groups.all()
            if max(width_of(box := groups.box(members[0])), 1.3 * height_of(box))
            > thresholds.SPECK_BELOW * self.unit
        ]

    def _is_tall(self, box: Box) -> bool:
        return height_of(box) > thresholds.FRAGMENT_BELOW * self.unit

    def _neighbours(self, blots: list[Box]) -> Iterator[tuple[float, int, int]]:
        edges = np.array(blots).reshape(-1, 4)
        reach = np.array((thresholds.GAP_IN_PLACE * 1.5, 0.8)) * self.unit
        for at, box in enumerate(blots):
            later = edges[at + 1 :]
            near = ((later[:, :2] < box[2:] + reach) & (later[:, 2:] > box[:2] - reach)).all(axis=1)
            for other in (np.flatnonzero(near) + at + 1).tolist():
                yield boxes.gap_between(box, blots[other]), at, other

    def _is_one_character(self, one: Box, other: Box, *groups: Box) -> bool:
        """As the strokes of a 5 or an equals sign are, and the dots of a colon."""
        across, down = boxes.shared(one, other)
        tall = sum(map(self._is_tall, (one, other)))
        gap = (0.6, 0.25, 0.1)[tall] * self.unit
        fits = height_of(boxes.around(groups)) < max(
            1.45 * self.unit, 1.15 * max(map(height_of, groups))
        )
        return across > -0.1 * self.unit and -down < gap and fits

    def _is_one_row(self, one: Box, other: Box, at_home: bool) -> bool:
        across, down = boxes.shared(one, other)
        low, high = sorted((one, other), key=height_of)
        size = max(min(height_of(high), 1.5 * self.unit), 0.8 * self.unit)
        if self._is_tall(low):
            level = down > thresholds.ROW_SHARE * height_of(low)
        else:  # a point or a comma may hang below, but what floats above is a carry
            level = low[1] < high[3] + 0.2 * size and boxes.centre_of(low)[1] > high[1]
        most = thresholds.GAP_IN_PLACE if at_home else thresholds.GAP_IN_PIECE
        return level and -across < most * size and (at_home or not self._is_parted(one, other))

    def _is_parted(self, one: Box, other: Box) -> bool:
        """Something printed stands between them, such as a cell's wall or a sign."""
        left, right = sorted((one, other))
        top, bottom = max(one[1], other[1]), min(one[3], other[3])
        inset = (bottom - top) // 5
        between = boxes.cut(
            self._print.solid, (left[2] - 2, top + inset, right[0] + 2, bottom - inset)
        )
        rows = np.flatnonzero(between.any(axis=1))
        return len(rows) > 0 and rows[-1] - rows[0] >= min(7, len(between) - 1)

    def _fractions(
        self, blots: list[Box], pairs: list[tuple[float, int, int]]
    ) -> Iterator[list[int]]:
        """Each bar with what stands over and under it."""
        sides: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for gap, *pair in pairs:
            for bar, part in (pair, pair[::-1]):
                x0, y0, x1, y1 = blots[bar]
                x, y = boxes.centre_of(blots[part])
                is_bar = x1 - x0 > max(3 * (y1 - y0), 0.85 * width_of(blots[part]))
                close = gap < thresholds.FRACTION_GAP * height_of(blots[part])
                if is_bar and close and x0 < x < x1 and self._is_tall(blots[part]):
                    sides[bar][y > y1].append(part)
        return ([bar, *over, *under] for bar, (over, under) in sides.items() if over and under)

    def _piece(self, labels: list[int], area: int | None) -> Piece:
        blots = [self._blots[label] for label in labels]
        box = boxes.around(blots)
        view = boxes.grown(box, 2)
        own = np.isin(boxes.cut(self._labels, view), labels).view(np.uint8)
        ink = boxes.cut(self._ink, view) * cv2.dilate(own, np.ones((3, 3), np.uint8))
        return Piece(box, np.invert(ink), area, any(map(self._is_drawn, blots)))

    def _is_drawn(self, blot: Box) -> bool:
        """Too large for a character, or a ring round something printed."""
        if height_of(blot) > thresholds.DRAWING_FROM:
            return True
        inside = boxes.centred_in(self._print.glyphs, blot)
        return bool(((inside[:, :2] > blot[:2]) & (inside[:, 2:] < blot[2:])).all(axis=1).any())


class _Groups:
    """Blots that belong together. No group has two homes."""

    def __init__(self, blots: list[Box], homes: list[int | None]) -> None:
        self._group_of = list(range(len(blots)))
        self._members = {at: [at] for at in self._group_of}
        self._boxes, self._homes = list(blots), list(homes)

    def box(self, blot: int) -> Box:
        return self._boxes[self._group_of[blot]]

    def join(self, one: int, other: int) -> None:
        kept, gone = self._group_of[one], self._group_of[other]
        homes = {self._homes[kept], self._homes[gone]} - {None}
        if kept == gone or len(homes) > 1:
            return
        self._homes[kept] = next(iter(homes), None)
        self._boxes[kept] = boxes.around((self._boxes[kept], self._boxes[gone]))
        for member in self._members[gone]:
            self._group_of[member] = kept
        self._members[kept] += self._members.pop(gone)

    def all(self) -> Iterator[tuple[list[int], int | None]]:
        return ((members, self._homes[group]) for group, members in self._members.items())

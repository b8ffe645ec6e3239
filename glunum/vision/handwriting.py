"""Gathering what is left of a page without its print into pieces: a number, a word or a drawing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from glunum import thresholds
from glunum.vision import boxes
from glunum.vision.boxes import Box, height_of, width_of
from glunum.vision.groups import Groups
from glunum.vision.ink import round_nib
from glunum.vision.prepare_line import middle
from glunum.vision.print_removal import Print

_LEAST_AREA = 5  # pixels, for a decimal point
_LEAST_STROKE = 28
_LONGEST_DASH = 160
_MOST_BLOTS = 2500
_USUAL_HEIGHT = 32


class Piece(NamedTuple):
    """Its pictures are dark on white: its own ink alone, and with the print that it touches.

    `area` is the index of the one that it lies in.
    """

    box: Box
    picture: np.ndarray
    with_print: np.ndarray
    area: int | None
    is_drawing: bool
    walls: tuple[bool, bool]  # its left and right touch an upright line, which may hide a stroke


class Handwriting:
    """`unit` is the usual height of its characters."""

    def __init__(self, all_ink: np.ndarray, ink: np.ndarray, printed: Print) -> None:
        """`ink` is what is left of `all_ink` without the print."""
        self._all_ink, self._ink, self._print = all_ink, ink, printed
        smooth = cv2.GaussianBlur(ink, (3, 3), 0)
        strong = smooth[::2, ::2][smooth[::2, ::2] > thresholds.WRITING_FROM]
        level = middle(strong.astype(int)) if len(strong) else 0
        inked = smooth > max(thresholds.TRACE_FROM, thresholds.STROKE_EDGE * level)
        count, self._labels, stats, _ = cv2.connectedComponentsWithStats(inked.view(np.uint8))
        firm = max(thresholds.WRITING_FROM, thresholds.RUBBED_OUT_BELOW * level)
        is_firm = np.bincount(self._labels[smooth > firm], minlength=count) >= 2
        extents = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]])
        areas = stats[:, 4] * (np.arange(count) > 0)
        length = stats[:, 2:4].max(axis=1)
        is_rule = (length > _LONGEST_DASH) & (length > 9 * stats[:, 2:4].min(axis=1))
        kept = np.flatnonzero(is_firm & ~is_rule & (areas >= _LEAST_AREA))
        kept = np.sort(kept[np.argsort(-areas[kept], kind="stable")[:_MOST_BLOTS]])
        self._blots: dict[int, Box] = {int(at): tuple(extents[at].tolist()) for at in kept}
        self._labels = self._labels.astype(np.min_scalar_type(count + _MOST_BLOTS))
        self._areas: list[int] = areas.tolist()
        heights = stats[kept[(areas[kept] >= _LEAST_STROKE) & (stats[kept, 3] > 10)], 3]
        self.unit = middle(heights) if len(heights) else _USUAL_HEIGHT

    def has_trace(self, box: Box) -> bool:
        """Any stroke at all reaches into it, however faint."""
        there = boxes.cut(self._ink, box)
        if not there.size:
            return False
        grain = cv2.GaussianBlur(there, (5, 5), 0).ravel().astype(int)
        darker = (grain > middle(grain) + thresholds.FAINTEST_TRACE).sum()
        return bool(darker >= _LEAST_STROKE)

    def pieces(self, areas: Sequence[Box] = ()) -> list[Piece]:
        """Writing in one of the `areas` is never joined to writing in another."""
        self._part_rows(areas)
        labels = list(self._blots)
        blots = [self._blots[label] for label in labels]
        pairs = sorted(self._neighbours(blots))
        groups = Groups(blots)
        # Close neighbours are one number, unless each lies right in a place of its own.
        groups.settle(areas, 0, self._is_tall)
        for _, one, other in pairs:
            if self._is_one_character(blots[one], blots[other], groups.box(one), groups.box(other)):
                groups.join(one, other)
        for _, one, other in pairs:
            if self._is_one_row(groups.box(one), groups.box(other), thresholds.GAP_IN_NUMBER):
                groups.join(one, other)
        for parts in self._fractions(blots, pairs):
            for part in parts[1:]:
                groups.join(parts[0], part)
        groups.settle(areas, thresholds.IN_PLACE * self.unit, self._is_tall)
        for gap, one, other in pairs:
            at_home = groups.home(one) is not None and groups.home(one) == groups.home(other)
            is_nearest = gap < boxes.gap_between(groups.box(one), groups.box(other)) + 2
            has_dot = is_nearest and not (self._is_tall(blots[one]) and self._is_tall(blots[other]))
            most = thresholds.GAP_IN_PLACE if at_home or has_dot else thresholds.GAP_IN_PIECE
            if self._is_one_row(groups.box(one), groups.box(other), most, at_home):
                groups.join(one, other)
        groups.settle(areas, thresholds.IN_PLACE * self.unit, self._is_more_than_a_speck)
        return [
            self._piece([labels[at] for at in members], groups.home(members[0]))
            for members in groups.all()
            if self._is_more_than_a_speck(groups.box(members[0]))
            and any(self._areas[labels[at]] >= _LEAST_STROKE for at in members)
        ]

    def _part_rows(self, areas: Sequence[Box]) -> None:
        """Cut a blot in two where the answers of two places, one over the other, have touched."""
        edges = np.array(areas).reshape(-1, 4)
        for label, box in list(self._blots.items()):
            if not thresholds.TWO_ROWS_FROM * self.unit < height_of(box) < thresholds.DRAWING_FROM:
                continue
            crossed = edges[(edges[:, 0] < box[2]) & (edges[:, 2] > box[0])]
            levels = (crossed[:, 1] + crossed[:, 3]) // 2
            levels = levels[(levels > box[1]) & (levels < box[3])]
            if len(levels) == 2 and np.ptp(levels) > 0.7 * self.unit:
                lower, new = (
                    boxes.cut(self._labels, (box[0], int(levels.mean()), *box[2:])),
                    len(self._areas),
                )
                lower[lower == label] = new
                self._areas.append(self._areas[label])
                for half in (label, new):
                    x, y, w, h = cv2.boundingRect(
                        (boxes.cut(self._labels, box) == half).view(np.uint8)
                    )
                    self._blots[half] = box[0] + x, box[1] + y, box[0] + x + w, box[1] + y + h

    def _is_more_than_a_speck(self, box: Box) -> bool:
        return max(width_of(box), 1.3 * height_of(box)) > thresholds.SPECK_BELOW * self.unit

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

    def _is_one_row(self, one: Box, other: Box, most: float, at_home: bool = False) -> bool:
        across, down = boxes.shared(one, other)
        low, high = sorted((one, other), key=height_of)
        size = max(min(height_of(high), 1.5 * self.unit), 0.8 * self.unit)
        if self._is_tall(low):
            level = down > thresholds.ROW_SHARE * height_of(low)
        else:  # a point or a comma may hang below, but what floats above is a carry
            level = low[1] < high[3] + 0.2 * size and boxes.centre_of(low)[1] > high[1]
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
                close = gap < thresholds.BAR_GAP * height_of(blots[part])
                if is_bar and close and x0 < x < x1 and self._is_tall(blots[part]):
                    sides[bar][y > y1].append(part)
        return ([bar, *over, *under] for bar, (over, under) in sides.items() if over and under)

    def _piece(self, labels: list[int], area: int | None) -> Piece:
        blots = [self._blots[label] for label in labels]
        box = boxes.around(blots)
        view = boxes.grown(box, 2)
        there = boxes.cut(self._labels, view)
        own = np.isin(there, labels).view(np.uint8)
        strokes = np.sort(boxes.cut(self._ink, view)[own > 0])
        level = int(strokes[len(strokes) * 9 // 10])
        # Near a stroke, only as much is taken out as the print explains, so that its ends stay.
        ink = boxes.cut(self._all_ink, view)
        added = cv2.subtract(ink, boxes.cut(self._print.blurred, view))
        alone = np.minimum(added, level) * cv2.dilate(own, round_nib(7))
        # Print is far darker than pencil, and would set the contrast.
        with_print = np.minimum(ink, min(255, level * 6 // 5)) * ((there == 0) | (own > 0))
        is_drawing = any(map(self._is_drawn, blots))
        return Piece(
            box,
            np.invert(alone),
            np.invert(with_print),
            area,
            is_drawing,
            self._walls(box),
        )

    def _walls(self, box: Box) -> tuple[bool, bool]:
        x0, y0, x1, y1 = box
        sides = (boxes.cut(self._print.solid, (x - 5, y0, x + 5, y1)) for x in (x0, x1))
        left, right = (bool(side.all(axis=0).any()) for side in sides)
        return left, right

    def _is_drawn(self, blot: Box) -> bool:
        """Too large for a character, or a ring round something printed."""
        if height_of(blot) > thresholds.DRAWING_FROM:
            return True
        inside = boxes.centred_in(self._print.glyphs, boxes.grown(blot, -0.3 * height_of(blot)))
        ringed = (inside[:, :2] > blot[:2]) & (inside[:, 2:] < blot[2:])
        return bool(
            (ringed.all(axis=1) & (inside[:, 3] - inside[:, 1] > 0.3 * height_of(blot))).any()
        )

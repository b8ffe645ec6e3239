"""Reading the pieces of handwriting on a copy of the sheet."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np

from glunum import thresholds
from glunum.alphabet import STACKED_FRACTION, STRUCK
from glunum.marking.sheets.answers import Vote, vote_on
from glunum.vision import boxes
from glunum.vision.boxes import Box, height_of
from glunum.vision.fractions_in_line import laid_flat, restacked
from glunum.vision.handwriting import Handwriting, Piece
from glunum.vision.line_reader import LineReader
from glunum.vision.prepare_line import prepare_line
from glunum.vision.readings import Readings, best_reading, pooled, share

_VIEWS = ((0.16, 1.0), (0.3, 1.2), (0.08, 0.85))  # a margin in heights, and a stretch


class Writing:
    """A piece, which is read when it is first asked about."""

    def __init__(self, piece: Piece, reader: LineReader, unit: float) -> None:
        self.box, self.area, self.is_drawing = piece.box, piece.area, piece.is_drawing
        self.size = max(height_of(piece.box), 0.8 * unit)
        self._picture, self._reader = piece.picture, reader

    @cached_property
    def readings(self) -> Readings:
        looks = self._looks(self._picture)
        first = next(looks)
        if max(first.values()) > thresholds.ANSWER_SETTLED_FROM:
            return first
        readings = pooled([first, *looks])
        tokens = best_reading(readings)
        if STACKED_FRACTION.fullmatch(tokens):
            flat = laid_flat(self._padded(self._picture, 0.2), tokens)
            if flat is not None:
                return pooled([readings, *map(restacked, self._looks(flat))])
        return readings

    def _looks(self, picture: np.ndarray) -> Iterator[Readings]:
        for margin, stretch in _VIEWS:
            yield self._reader.readings(prepare_line(self._padded(picture, margin), False, stretch))

    def _padded(self, picture: np.ndarray, margin: float) -> np.ndarray:
        """A flat sign keeps the room of a digit."""
        size = max(len(picture), self.size) if len(picture) < 0.6 * self.size else len(picture)
        above, beside = round((size - len(picture)) / 2 + margin * size), round(0.3 * size)
        return cv2.copyMakeBorder(
            picture, above, above, beside, beside, cv2.BORDER_CONSTANT, value=(255,)
        )

    @cached_property
    def vote(self) -> Vote:
        return Vote([]) if self.is_drawing else vote_on(self.readings)

    @property
    def is_struck(self) -> bool:
        return (
            share(self.readings, lambda tokens: set(tokens) == {STRUCK}) > thresholds.LEGIBLE_FROM
        )

    @property
    def is_answer(self) -> bool:
        """As opposed to a word or a drawing."""
        return self.vote.share(bool) > thresholds.LEGIBLE_FROM

    @property
    def is_working(self) -> bool:
        working = self.vote.share(lambda answer: answer.has_working or answer.is_unfinished)
        return working > thresholds.LEGIBLE_FROM

    def is_above(self, other: "Writing") -> bool:
        across, down = boxes.shared(self.box, other.box)
        lower = boxes.centre_of(other.box)[1] > self.box[3]
        return lower and across > 0 and -down < thresholds.NEXT_LINE_GAP * self.size


def by_area(
    hand: Handwriting, areas: Sequence[Box], reader: LineReader, reach: float
) -> tuple[list[list[Writing]], list[Writing]]:
    """The writing at each area in reading order, and what is over `reach` heights from any."""
    pieces = hand.pieces(areas)
    extents = [piece.box for piece in pieces]
    near = boxes.nearest(extents, areas)
    found: list[list[Writing]] = [[] for _ in areas]
    strays = []
    for at in boxes.in_reading_order(extents):
        writing, (area, _) = Writing(pieces[at], reader, hand.unit), near[at]
        if writing.area is not None:
            found[writing.area].append(writing)
        elif areas and boxes.gap_between(writing.box, areas[area]) < reach * hand.unit:
            found[area].append(writing)
        else:
            strays.append(writing)
    return found, strays


def standing(writings: Sequence[Writing]) -> list[Writing]:
    """Without carries, and without what is crossed out."""
    tallest = max((height_of(each.box) for each in writings if each.area is not None), default=0)
    return [
        each
        for each in writings
        if height_of(each.box) >= thresholds.CARRY_BELOW * tallest and not each.is_struck
    ]

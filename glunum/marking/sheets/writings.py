"""Reading the pieces of handwriting on a copy of the sheet."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

import cv2
import numpy as np

from glunum import thresholds
from glunum.alphabet import FILLED_SLOT, STACKED_FRACTION, STRUCK
from glunum.marking.sheets.answers import Vote, vote_on
from glunum.maths.trees import RELATIONS
from glunum.vision import boxes
from glunum.vision.boxes import Box, height_of
from glunum.vision.fractions_in_line import laid_flat, restacked
from glunum.vision.handwriting import Handwriting, Piece
from glunum.vision.line_reader import LineReader
from glunum.vision.prepare_line import LINE_HEIGHT, prepare_line
from glunum.vision.readings import Readings, best_reading, pooled, respelled, share

_SIGN = re.compile(f"{FILLED_SLOT}?[{RELATIONS}+×÷]")


@cache
def _sums_end() -> np.ndarray:
    """`0=`, as a prepared line."""
    line = np.zeros((LINE_HEIGHT, 52), np.uint8)
    cv2.ellipse(line, (12, 16), (7, 11), 0, 0, 360, (220,), 2, cv2.LINE_AA)
    for y in (12, 20):
        cv2.line(line, (29, y), (45, y), (220,), 2, cv2.LINE_AA)
    return line


class Writing:
    """A piece, which is read when it is first asked about."""

    def __init__(self, piece: Piece, reader: LineReader, unit: float) -> None:
        self.box, self.area = piece.box, piece.area
        self.walls = piece.walls
        self.size = max(height_of(piece.box), 0.8 * unit)
        self._piece, self._reader = piece, reader

    @cached_property
    def readings(self) -> Readings:
        alone = self._piece.picture
        first = self._after_equals(self._prepared(alone, 0.12))
        if max(first.values()) > thresholds.ANSWER_SETTLED_FROM:
            return first
        with_print = self._after_equals(self._prepared(self._piece.with_print, 0.1, 0.9))
        second = self._reader.second.readings(self._prepared(alone, 0.2, 1.05))
        readings = pooled([first, with_print, second])
        if share(self.as_sign, _SIGN.fullmatch) > thresholds.FAINT_BELOW:
            return pooled([readings, self.as_sign])
        tokens = best_reading(readings)
        if STACKED_FRACTION.fullmatch(tokens):
            flat = laid_flat(self._padded(alone, 0.2), tokens)
            if flat is not None:
                return pooled([readings, restacked(self._reader.readings(prepare_line(flat)))])
        return readings

    @cached_property
    def as_sign(self) -> Readings:
        """Between two digits, where a > is less like a 7. Empty if it is too wide for a sign."""
        if boxes.width_of(self.box) > 1.6 * self.size:
            return {}
        zero = _sums_end()[:, :26]
        line = np.hstack([zero, self._prepared(self._piece.picture, 0.3), zero])
        return respelled(self._reader.readings(line), lambda t: re.sub("^[0o]|[0o]$", "", t))

    def _after_equals(self, line: np.ndarray) -> Readings:
        """The reader knows best the answers that end a sum, so it is shown the end of one."""
        readings = self._reader.readings(np.hstack([_sums_end(), line]))
        return respelled(readings, lambda tokens: re.sub("^[0o□]?=", "", tokens))

    def _prepared(self, picture: np.ndarray, margin: float, stretch: float = 1.0) -> np.ndarray:
        return prepare_line(self._padded(picture, margin), False, stretch)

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

    @cached_property
    def is_drawing(self) -> bool:
        """An arc or a hook may read as a digit, but is far wider than one."""
        tokens = best_reading(self.readings)
        room = thresholds.WIDEST_DIGIT * len(tokens) * height_of(self.box)
        return self._piece.is_drawing or (tokens.isdigit() and boxes.width_of(self.box) > room)

    @property
    def has_a_gap(self) -> bool:
        """It may be two numbers."""
        inked = np.flatnonzero(self._piece.picture.min(axis=0) < 255 - thresholds.TRACE_FROM)
        return bool((np.diff(inked) > thresholds.TWO_NUMBERS_FROM * self.size).any())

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

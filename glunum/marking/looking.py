"""Looking at a line: again and again until it is settled, and no more."""

import re
from collections.abc import Iterable

import cv2
import numpy as np

from glunum.alphabet import STACKED_FRACTION
from glunum.kinds.page import LINE_VIEWS, View
from glunum.kinds.weighing import Weighed, weigh
from glunum.maths.parses import QUESTION_NUMBER
from glunum.thresholds import SETTLED_FROM, UPRIGHT_LOOKS, UPRIGHT_LOOKS_SHARE
from glunum.vision.fraction_parts import Parts
from glunum.vision.fractions_in_line import laid_flat, restacked
from glunum.vision.line_reader import LineReader, crop_views
from glunum.vision.prepare_line import prepare_line
from glunum.vision.readings import Readings, best_reading, pooled
from glunum.vision.strips import Strip


def until_settled(looks: Iterable[Readings], for_text: bool = False) -> Weighed:
    """`for_text`: no verdict hangs on it, so one clear look will do, true or not."""
    looks = iter(looks)
    first = weigh(next(looks))
    is_plain = first.plainly_blank or first.plainly_unjudged
    if first.settled or is_plain or (for_text and first.confidence > SETTLED_FROM):
        return first
    return weigh(pooled([first.readings, *looks]))


def read_crop(reader: LineReader, views: Iterable[np.ndarray], for_text: bool = False) -> Weighed:
    return until_settled((each.readings(view) for each, view in reader.in_turn(views)), for_text)


def with_fractions_flat(reader: LineReader, grey: np.ndarray, reading: Weighed) -> Weighed:
    """Look again at a line of stacked fractions, with each laid out flat and so larger."""
    fractions = len(STACKED_FRACTION.findall(reading.best.tokens))
    flat = laid_flat(grey, reading.best.tokens) if fractions and not reading.settled else None
    if flat is None:
        return reading
    again = weigh(restacked(pooled([reader.readings(view) for view in crop_views(flat)])))
    if not again.judged or len(STACKED_FRACTION.findall(again.best.tokens)) != fractions:
        return reading
    return weigh(pooled([again.readings, again.readings, reading.readings]))


class PageReader:
    """The kinds' view of an upright page. No look is taken twice."""

    def __init__(self, grey: np.ndarray, reader: LineReader) -> None:
        self._grey = grey
        self._reader = reader
        self._looks: dict[tuple[Strip, View], Readings] = {}
        self._glances: dict[tuple[Strip, View], str] = {}

    def _reader_of(self, view: View) -> LineReader:
        return self._reader.second if view.second else self._reader

    def prepared(self, strip: Strip, view: View) -> np.ndarray:
        cut = strip.grown(view.sideways, view.up_and_down).cut_from(self._grey)
        return prepare_line(cut, stretch=view.stretch)

    def look(self, strip: Strip, view: View) -> Readings:
        if (strip, view) not in self._looks:
            self._looks[strip, view] = self._reader_of(view).readings(self.prepared(strip, view))
        return self._looks[strip, view]

    def glance(self, strip: Strip, view: View) -> str:
        if (strip, view) not in self._glances:
            self._glances[strip, view] = self._reader.glance(self.prepared(strip, view))
        return self._glances[strip, view]

    def is_upright(self) -> bool:
        """Going by the looks so far. Upside down or mirrored, no digit passes for a 3, 4 or 7."""
        clear = sum(
            each[tokens := best_reading(each)] > SETTLED_FROM and bool(re.search("[347]", tokens))
            for each in self._looks.values()
        )
        return clear > max(UPRIGHT_LOOKS, UPRIGHT_LOOKS_SHARE * len(self._looks))

    def read(self, strip: Strip) -> Weighed:
        return until_settled(self.look(strip, view) for view in LINE_VIEWS)

    def cuts(self, strip: Strip, numbered: bool = True) -> list[float]:
        view = LINE_VIEWS[0]
        self._looks[strip, view], pieces = self._reader.with_boundaries(self.prepared(strip, view))
        seen = strip.grown(view.sideways, 0)
        ends = (
            end for tokens, end in pieces if not (numbered and QUESTION_NUMBER.fullmatch(tokens))
        )
        return [seen.left + end * seen.width for end in ends]

    def parts(self, strip: Strip, view: View) -> Parts:
        parts, seen = (
            self._reader_of(view).parts(self.prepared(strip, view)),
            strip.grown(view.sideways, 0),
        )
        return parts._replace(places=[seen.left + at * seen.width for at in parts.places])

    def with_fractions_flat(self, strip: Strip, reading: Weighed) -> Weighed:
        cut = strip.grown(0.2, 0.2).cut_from(self._grey, in_detail=True)
        return with_fractions_flat(self._reader, cut, reading)

    def contrast(self, strip: Strip) -> float:
        return float(np.ptp(strip.cut_from(self._grey)))

    def stroke_contrast(self, strip: Strip) -> float:
        cut = strip.cut_from(self._grey)
        # Thickened first, so that a fine slanting stroke is not taken for a level one.
        bold = cv2.erode(cut, np.ones((1, max(3, len(cut) // 10)), np.uint8))
        return float(np.ptp(cv2.dilate(bold, np.ones((max(3, len(cut) // 7), 1), np.uint8))))

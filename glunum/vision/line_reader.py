"""Running the line reader on a prepared line."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from glunum.alphabet import (
    BOUNDARY,
    DIGITS,
    FILLED_SLOT,
    LOWERED_DIGITS,
    OTHER_WRITING,
    RAISED_DIGITS,
)
from glunum.errors import PictureError
from glunum.thresholds import SURE_BOUNDARY_FROM
from glunum.vision import ctc
from glunum.vision.fraction_parts import Parts, parts_of
from glunum.vision.prepare_line import LEAST_WIDTH, LINE_HEIGHT, padded, padded_width, prepare_line
from glunum.vision.readings import Readings, pooled, respelled
from glunum.vision.runtime import Model

LONGEST_LINE = 500  # times its height
_FRAME_WIDTH = 4
_WIDTH_STEP = 16
# Mostly. Doubt between them would crowd the readings that matter out of the search.
_MEAN_THE_SAME = (("×", "x"), ("÷", ":"), (".", ","), ("", FILLED_SLOT))
_LABEL = re.compile(r"\(?[0-9]{0,3}[a-z]?[-.,:)]?")
_LONE_NUMERATOR = re.compile(f"[{RAISED_DIGITS}]+(?![{RAISED_DIGITS}{LOWERED_DIGITS}])")


class LineReader:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._tokens = model.card.labels
        known = (pair for pair in _MEAN_THE_SAME if set(pair) <= set(self._tokens))
        self._alike = [(self._tokens.index(a), self._tokens.index(b)) for a, b in known]

    @cached_property
    def second(self) -> "LineReader":
        """Two networks seldom make the same mistake, as two looks by one network do."""
        return LineReader(self._model.second)

    def in_turn(self, views: Iterable[np.ndarray]) -> Iterator[tuple["LineReader", np.ndarray]]:
        """Each view with the reader that is to look at it."""
        return ((self.second if at % 2 else self, view) for at, view in enumerate(views))

    def readings(self, line: np.ndarray) -> Readings:
        return self._spelled(_frames(self._model, line))

    def glance(self, line: np.ndarray) -> str:
        """The likeliest token of each frame, without the search for other readings."""
        return "".join(self._tokens[at] for at in ctc.best_path(_scores(self._model, line))[0])

    def with_boundaries(self, line: np.ndarray) -> tuple[Readings, list[tuple[str, float]]]:
        """Also each piece that a boundary ends, and where that is, from 0 to 1."""
        frames = _frames(self._model, line)
        pieces, text = [], ""
        for index, frame in zip(*ctc.best_path(frames), strict=True):
            text += self._tokens[index]
            if text.endswith(BOUNDARY):
                pieces.append((text, float(frame - 0.5) * _FRAME_WIDTH / line.shape[1]))
                text = ""
        return self._spelled(frames), pieces

    def parts(self, line: np.ndarray) -> Parts:
        frames = _frames(self._model, line)
        parts = parts_of(frames, self._tokens, self._spelled)
        padding = len(frames) * _FRAME_WIDTH / line.shape[1]
        return parts._replace(places=[place * padding for place in parts.places])

    def _with_its_number_settled(self, frames: np.ndarray) -> np.ndarray:
        """Doubt about a faint question number is no doubt about its problem."""
        (sure,) = np.nonzero(frames[:, self._tokens.index(BOUNDARY)] > SURE_BOUNDARY_FROM)
        if not len(sure):
            return frames
        before = frames[: sure[0]]
        if not _LABEL.fullmatch("".join(self._tokens[at] for at in ctc.best_path(before)[0])):
            return frames
        likeliest = np.eye(frames.shape[1], dtype=frames.dtype)[before.argmax(axis=1)]
        return np.vstack([likeliest, frames[sure[0] :]])

    def _spelled(self, frames: np.ndarray) -> Readings:
        frames = ctc.with_one_of(self._with_its_number_settled(frames), self._alike)
        readings = ctc.readings(frames, self._tokens) or {"": 0.0}
        return readings if ":" in self._tokens else respelled(readings, _widened)

    def digits(self, views: Iterable[np.ndarray]) -> tuple[str, float]:
        """The digits alone. Separators and closing strokes are read, and then left out."""
        odds = [
            1 if token in ("", *DIGITS, *".,-=·") else 0.03 if token in "+()/" else 0.001
            for token in self._tokens
        ]
        looks = []
        for reader, view in self.in_turn(views):
            frames = _frames(reader._model, view) * odds
            found = ctc.readings(frames / frames.sum(axis=1, keepdims=True), self._tokens)
            looks.append(respelled(found, lambda tokens: re.sub("[^0-9]", "", tokens)))
            if len(looks) == 1 and max(looks[0].values(), default=0) > 0.99:
                break
        return max(pooled(looks).items(), key=lambda reading: reading[1], default=("", 0.0))


def _widened(tokens: str) -> str:
    """A reader from 0.3.0 or before says ÷ for a colon too, and knows no powers."""
    return _LONE_NUMERATOR.sub(OTHER_WRITING, re.sub(r"(?<!\?)÷", ":", tokens))


def _frames(model: Model, line: np.ndarray) -> np.ndarray:
    """Each token's probability in each frame of a prepared line."""
    return ctc.softmax(_scores(model, line))


def _scores(model: Model, line: np.ndarray) -> np.ndarray:
    if line.shape[1] > LONGEST_LINE * LINE_HEIGHT * 4:
        raise PictureError(f"a line may be at most {LONGEST_LINE} times as wide as it is high")
    return model.run(padded(line, max(padded_width(line, _WIDTH_STEP), LEAST_WIDTH)))


def crop_views(grey: np.ndarray) -> Iterator[np.ndarray]:
    """Ways to look at a picture that is one line. The narrowest, and so the quickest, is first."""
    yield prepare_line(grey, stretch=0.85)
    yield prepare_line(grey)
    yield prepare_line(grey, trim=False, stretch=1.25)

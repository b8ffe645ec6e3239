"""Looking at one line: with the skimmer, then the reader, and then again, until it is settled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from glunum.alphabet import BOUNDARY, DIGITS
from glunum.errors import PictureError
from glunum.marking.decision import (
    SETTLED_FROM,
    Decision,
    Readings,
    best_reading,
    decide,
    plainly_right,
    pooled,
)
from glunum.maths.notation import QUESTION_NUMBER
from glunum.vision import ctc
from glunum.vision.fractions_in_line import STACKED_FRACTION, laid_flat, restacked
from glunum.vision.prepare_line import LINE_HEIGHT, padded, padded_width, prepare_line
from glunum.vision.runtime import Model
from glunum.vision.strips import Strip

LONGEST_LINE = 500  # times its height
FIRST_MARGIN = 0.4
_LEAST_SKIMMED = 0.03  # only its best reading counts, so the search can be narrow
_CLEAR_FRAME = 0.35
_FRAME_WIDTH = 4
_WIDTH_STEP = 16


class LineReader:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._tokens = model.card.labels

    def skim(self, line: np.ndarray, for_text: bool = False) -> Decision | None:
        """The skimmer's decision, if it plainly sees a right sum."""
        if not (skimmer := self._model.skimmer):
            return None
        frames = _frames(skimmer, line)
        if frames.max(axis=1).min() < _CLEAR_FRAME:  # spares a long search that would fail
            return None
        return plainly_right(ctc.readings(frames, skimmer.card.labels, _LEAST_SKIMMED), for_text)

    def readings(self, line: np.ndarray) -> Readings:
        return ctc.readings(_frames(self._model, line), self._tokens) or {"": 0.0}

    def decide(
        self, views: Iterable[np.ndarray], first: Readings | None = None, for_text: bool = False
    ) -> Decision:
        """`for_text`: no verdict hangs on it, so one clear look will do, true or not."""
        views = iter(views)
        if not first:
            line = next(views)
            if skimmed := self.skim(line, for_text):
                return skimmed
            first = self.readings(line)
        looks = [first]
        decision = decide(looks[0])
        if decision.settled or (for_text and decision.confidence > SETTLED_FROM):
            return decision
        return decide(pooled(looks + [self.readings(view) for view in views]))

    def with_fractions_flat(self, decision: Decision, grey: np.ndarray) -> Decision:
        """Look again at a line of stacked fractions, with each laid out flat and so larger."""
        tokens = best_reading(decision.readings)
        fractions = len(STACKED_FRACTION.findall(tokens))
        flat = laid_flat(grey, tokens) if fractions and not decision.settled else None
        if flat is None:
            return decision
        readings = restacked(pooled([self.readings(view) for view in crop_views(flat)]))
        flat_decision = decide(readings)
        if not flat_decision.well_formed or flat_decision.text.count("/") != fractions:
            return decision
        return decision.again(pooled([readings, readings, decision.readings]))

    def first_look(self, line: np.ndarray) -> tuple[Readings, list[float]]:
        """The readings, and where (from 0 to 1) one problem ends and another begins."""
        frames = _frames(self._model, line)
        cuts, text = [], ""
        for index, frame in zip(*ctc.best_path(frames), strict=True):
            text += self._tokens[index]
            if text.endswith(BOUNDARY) and not QUESTION_NUMBER.fullmatch(text):
                cuts.append(float(frame - 0.5) * _FRAME_WIDTH / line.shape[1])
                text = ""
        return ctc.readings(frames, self._tokens) or {"": 0.0}, cuts

    def digits(self, views: Iterable[np.ndarray]) -> tuple[str, float]:
        """The digits alone. Separators and closing strokes are read, and then left out."""
        odds = [
            1 if token in ("", *DIGITS, *".,-=·") else 0.03 if token in "+()/" else 0.001
            for token in self._tokens
        ]
        looks = []
        for view in views:
            frames = _frames(self._model, view) * odds
            look: Readings = defaultdict(float)
            found = ctc.readings(frames / frames.sum(axis=1, keepdims=True), self._tokens)
            for tokens, chance in found.items():
                look["".join(token for token in tokens if token in DIGITS)] += chance
            looks.append(look)
            if len(looks) == 1 and max(look.values(), default=0) > 0.99:
                break
        return max(pooled(looks).items(), key=lambda reading: reading[1], default=("", 0.0))


def _frames(model: Model, line: np.ndarray) -> np.ndarray:
    """Each token's probability in each frame of a prepared line."""
    if line.shape[1] > LONGEST_LINE * LINE_HEIGHT * 4:
        raise PictureError(f"a line may be at most {LONGEST_LINE} times as wide as it is high")
    return ctc.softmax(model.run(padded(line, padded_width(line, _WIDTH_STEP))))


def crop_views(grey: np.ndarray) -> Iterator[np.ndarray]:
    """Ways to look at a picture that is one line. The narrowest, and so the quickest, is first."""
    yield prepare_line(grey, stretch=0.85)
    yield prepare_line(grey, trim=False, stretch=1.15)
    yield prepare_line(grey)


def strip_views(grey: np.ndarray, strip: Strip) -> Iterator[np.ndarray]:
    """Ways to look at a line on a page. The wider ones catch what the detector cut short."""
    yield prepare_line(strip.grown(FIRST_MARGIN, 0.14).cut_from(grey))
    yield prepare_line(strip.grown(0.55, 0.28).cut_from(grey), stretch=1.12)
    yield prepare_line(strip.grown(0.3, 0.06).cut_from(grey), stretch=0.88)

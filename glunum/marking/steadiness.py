"""Marking a page under a camera once, when it has come to rest."""

from collections.abc import Callable, Iterable, Iterator

import cv2
import numpy as np

from glunum.io.camera import Frame
from glunum.marking.results import MarkedPage
from glunum.vision.resizing import resized

_STEADY_SECONDS = 0.6
_CHANGED_LEVELS = 14
_MOVED_SHARE = 0.004
_GLIMPSE_WIDTH = 160


def steady_pages(
    frames: Iterable[Frame],
    mark: Callable[[np.ndarray], MarkedPage],
    moved: Callable[[], None] = lambda: None,
) -> Iterator[MarkedPage]:
    """An empty desk gives nothing, nor does a page that a hand or a shadow only passed over."""
    last: tuple[np.ndarray, list[str]] | None = None
    for frame, glimpse in _at_rest(frames, moved):
        page = mark(cv2.cvtColor(frame.bgr, cv2.COLOR_BGR2RGB))
        sure = [problem.text for problem in page.problems if problem.verdict != "unsure"]
        if not page.problems:
            last = None
        elif last is None or _differ(glimpse, last[0]) or not set(sure) <= set(last[1]):
            last = glimpse, [problem.text for problem in page.problems]
            yield page


def _at_rest(
    frames: Iterable[Frame], moved: Callable[[], None]
) -> Iterator[tuple[Frame, np.ndarray]]:
    # Compared with where it came to rest, not with the last frame, a slow drift counts too.
    anchor, since, given = None, 0.0, False
    for frame in frames:
        glimpse = _glimpse(frame.bgr)
        if anchor is None or _differ(glimpse, anchor):
            anchor, since, given = glimpse, frame.seconds, False
            moved()
        elif not given and frame.seconds - since >= _STEADY_SECONDS:
            given = True
            yield frame, glimpse


def _glimpse(bgr: np.ndarray) -> np.ndarray:
    """Small enough to average out noise and trembling, and without the exposure's changes."""
    grey = cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY)
    small = resized(grey, _GLIMPSE_WIDTH, _GLIMPSE_WIDTH * grey.shape[0] / grey.shape[1])
    return cv2.convertScaleAbs(cv2.blur(small, (3, 3)), alpha=160 / max(16.0, float(small.mean())))


def _differ(one: np.ndarray, other: np.ndarray) -> bool:
    return bool(np.mean(cv2.absdiff(one, other) > _CHANGED_LEVELS) > _MOVED_SHARE)

"""A teacher's ticks, crosses and corrections are red, and are not the pupil's answer."""

import cv2
import numpy as np

from glunum import thresholds
from glunum.kinds.neighbours import lies_in
from glunum.kinds.proposals import Proposal, index_of
from glunum.marking.arbiter import Findings

_MAY_BE_THE_TEACHERS = "it is right only with its red ink, which may be the teacher's"


def red_ink(rgb: np.ndarray) -> np.ndarray:
    """255 where it is red, and not orange or violet."""
    red, green, blue = cv2.split(rgb)
    redder = cv2.compare(cv2.subtract(red, cv2.max(green, blue)), thresholds.REDNESS, cv2.CMP_GT)  # type: ignore[call-overload]
    return np.asarray(redder & (cv2.absdiff(green, blue) < thresholds.REDNESS) * np.uint8(255))


def touches(red: np.ndarray, problems: list[Proposal]) -> bool:
    return any(problem.strip.grown(0.5, 0).cut_from(red).max() > 128 for problem in problems)


def without_red(rgb: np.ndarray, red: np.ndarray) -> np.ndarray:
    """Red ink is nearly as bright as paper in the red channel. This takes out the rest."""
    grey, near = np.ascontiguousarray(rgb[..., 0]), np.ones((3, 3), np.uint8)
    paper = cv2.dilate(grey, near, iterations=4)
    is_faint = grey > thresholds.UNDER_RED_INK * paper
    return np.where((cv2.dilate(red, near) > 0) & is_faint, paper, grey)


def pupils_own(with_red: Findings, plain: Findings) -> Findings:
    """Where most answers are red, that is the pupil's pen or the key's."""
    others = index_of(plain.problems)
    pairs = [
        (each, next((o for o in others.near(each.strip) if lies_in(o.strip, each.strip)), None))
        for each in with_red.problems
    ]
    right = [(each, other) for each, other in pairs if each.reading.verdict == "right"]
    by_red = [each for each, other in right if not other or other.reading.verdict != "right"]
    answered = sum(each.reading.verdict in ("right", "wrong") for each in plain.problems)
    if len(by_red) > answered:
        return with_red

    def chosen(each: Proposal, other: Proposal | None) -> Proposal:
        if other and other.reading.verdict in ("right", each.reading.verdict):
            return other
        return each._replace(veto=_MAY_BE_THE_TEACHERS) if each in by_red else each

    return Findings([chosen(*pair) for pair in pairs], plain.skipped)

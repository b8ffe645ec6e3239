"""Which page of the sheet a photo shows, if any."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from glunum import thresholds
from glunum.io.pictures import Picture
from glunum.vision.alignment import landmarks_of
from glunum.vision.overlay import Blank, Overlay


class Matched(NamedTuple):
    page: int  # counted from 0
    overlay: Overlay


def page_shown(blanks: Sequence[Blank], picture: Picture) -> Matched | None:
    """Pages of one layout have the same landmarks, so the print itself decides."""
    grey = picture.grey
    if not is_a_page(grey):
        return None
    landmarks = landmarks_of(grey)
    matches = {
        at: match for at, blank in enumerate(blanks) if (match := blank.aligner.match(landmarks))
    }
    most = max((match.votes for match in matches.values()), default=0)
    best, rgb = None, np.asarray(picture.colour())
    for at, match in sorted(matches.items(), key=lambda pair: -pair[1].votes):
        if match.votes < thresholds.RIVAL_PAGE_FROM * most:
            break
        overlay = Overlay(blanks[at], match, grey, rgb)
        seen = overlay.comparison
        if _is_the_same(overlay) and (not best or seen.found > best.overlay.comparison.found):
            best = Matched(at, overlay)
            if not len(seen.changed):
                break
    return best


def is_a_page(picture: np.ndarray) -> bool:
    short, long = sorted(picture.shape[:2])
    return short >= 64 and long <= 12 * short


def _is_the_same(overlay: Overlay) -> bool:
    seen = overlay.comparison
    return (
        seen.in_view >= thresholds.IN_VIEW_FROM
        and seen.found >= thresholds.SAME_PRINT_FROM
        and len(seen.changed) <= thresholds.MOST_CHANGED
    )

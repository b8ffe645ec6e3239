"""Which page of the sheet a photo shows, if any."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from glunum import thresholds
from glunum.io.pictures import Picture
from glunum.vision.alignment import landmarks_of
from glunum.vision.boxes import centred_in
from glunum.vision.overlay import Blank, Overlay

_PHOTO_SIDES = (1000, 1300)  # at which landmarks are sought, as squares of the same area


class Matched(NamedTuple):
    page: int  # counted from 0
    overlay: Overlay


def page_shown(blanks: Sequence[Blank], picture: Picture) -> Matched | None:
    """Pages of one layout have the same landmarks, so the print itself decides."""
    if not is_a_page(picture.grey):
        return None
    for side in _PHOTO_SIDES:
        best, nearest = None, 0.0
        for each in _candidates(blanks, picture, side):
            seen = each.overlay.comparison
            nearest = max(nearest, seen.found)
            if _is_the_same(each.overlay) and not len(seen.changed):
                return each
            if _is_the_same(each.overlay) and seen.found == nearest:
                best = each
        if best or not thresholds.SECOND_TRY_FROM < nearest < thresholds.SAME_PRINT_FROM:
            break
    return best


def _candidates(blanks: Sequence[Blank], picture: Picture, side: int) -> Iterator[Matched]:
    landmarks = landmarks_of(picture.grey, side)
    matches = {
        at: match for at, blank in enumerate(blanks) if (match := blank.aligner.match(landmarks))
    }
    ranked = sorted(matches, key=lambda at: -matches[at].votes)
    for at in ranked:
        if matches[at].votes >= thresholds.RIVAL_PAGE_FROM * matches[ranked[0]].votes:
            rgb = np.asarray(picture.colour())
            yield Matched(at, Overlay(blanks[at], matches[at], picture.grey, rgb))


def is_a_page(picture: np.ndarray) -> bool:
    short, long = sorted(picture.shape[:2])
    return short >= 64 and long <= 12 * short


def _is_the_same(overlay: Overlay) -> bool:
    """At the rim, paper curls most and holds borders and titles, so only the share counts."""
    seen, inner = overlay.comparison, overlay.blank.within(thresholds.RIM_SHARE)
    return (
        seen.in_view >= thresholds.IN_VIEW_FROM
        and seen.found >= thresholds.SAME_PRINT_FROM
        and len(centred_in(seen.changed, inner)) <= thresholds.MOST_CHANGED
    )

"""Which page of the sheet a photo shows, if any."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from glunum import thresholds
from glunum.io.pictures import Picture
from glunum.vision.alignment import landmarks_of
from glunum.vision.boxes import Box, nearest
from glunum.vision.overlay import Blank, Overlay

_PHOTO_SIDES = (1000, 1300)  # at which landmarks are sought, as squares of the same area


class Original(NamedTuple):
    """`numbers` are the boxes of its print that holds digits."""

    blank: Blank
    numbers: Sequence[Box] = ()


class Matched(NamedTuple):
    page: int  # counted from 0
    overlay: Overlay


def page_shown(originals: Sequence[Original], picture: Picture) -> Matched | None:
    """Pages of one layout have the same landmarks, so the print itself decides."""
    if not is_a_page(picture.grey):
        return None
    for side in _PHOTO_SIDES:
        best, most_found, is_astray = None, 0.0, False
        for each in _candidates([original.blank for original in originals], picture, side):
            seen = each.overlay.comparison
            most_found = max(most_found, seen.found)
            # Other digits lie where the blank's do, but print that is ill aligned goes missing.
            is_astray |= (
                seen.found > thresholds.SECOND_TRY_FROM
                and len(seen.absent) > thresholds.MOST_CHANGED
            )
            if _is_the_same(each.overlay, originals[each.page].numbers):
                best = each if seen.found == most_found else best
                if not len(seen.changed):
                    return each
        if best or not is_astray:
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


def _is_the_same(overlay: Overlay, numbers: Sequence[Box]) -> bool:
    """At the rim, paper curls most and holds borders and titles, so only its numbers count."""
    seen, inner = overlay.comparison, overlay.blank.within(thresholds.RIM_SHARE)

    def count(glyphs: np.ndarray, areas: Sequence[Box]) -> int:
        return sum(not distance for _, distance in nearest(glyphs.tolist(), areas))

    digits = count(seen.changed, numbers)
    if digits:  # a thin digit in a wide one's place leaves next to nothing of it
        digits += count(seen.absent, numbers)
    return (
        seen.in_view >= thresholds.IN_VIEW_FROM
        and seen.found >= thresholds.SAME_PRINT_FROM
        and digits <= thresholds.MOST_CHANGED_DIGITS
        and count(seen.changed, [inner, *numbers]) <= thresholds.MOST_CHANGED
    )

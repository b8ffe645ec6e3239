"""Which strips lie beside, under or within which."""

from collections.abc import Iterable

from glunum import thresholds
from glunum.vision.strips import Strip


def gap_on_right(strip: Strip, other: Strip) -> float | None:
    """In heights of `strip`, if the other is on its level and ends further right."""
    there = other.seen_from(strip)
    shared = min(strip.bottom, there.bottom) - max(strip.top, there.top)
    if (
        shared > thresholds.SAME_LEVEL * min(strip.height, there.height)
        and there.right > strip.right
    ):
        return (there.left - strip.right) / strip.height
    return None


def is_under(strip: Strip, above: Strip, most_gap: float = thresholds.STEP_GAP) -> bool:
    below = strip.seen_from(above)
    unit = max(above.height, below.height)
    near = -thresholds.STEP_OVERLAP * unit < below.top - above.bottom < most_gap * unit
    return near and above.left - thresholds.STEP_INDENT * unit < below.left < above.right


def lies_in(strip: Strip, area: Strip) -> bool:
    there = strip.seen_from(area)
    shared = min(there.right, area.right) - max(there.left, area.left)
    return area.top < there.middle < area.bottom and shared > 0.5 * min(there.width, area.width)


def from_the_top(strip: Strip) -> float:
    return strip.centre.imag


def mended(strips: Iterable[Strip], apart: Iterable[Strip] = ()) -> list[Strip]:
    """Widely spaced digits can come as separate strips. Nothing joins across one of `apart`."""
    whole: list[Strip] = []
    for strip in sorted(strips, key=lambda strip: strip.centre.real):
        for at, other in enumerate(whole):
            here = strip.seen_from(other)
            level = abs(here.middle - other.middle) < thresholds.SAME_LEVEL * other.height
            if level and here.left - other.right < thresholds.DIGIT_GAP * other.height:
                both = other.joined(strip)
                if not any(lies_in(wall, both) for wall in apart):
                    whole[at] = both
                    break
        else:
            whole.append(strip)
    return whole


def stack(bar: Strip, rows: Iterable[Strip], direction: int, most: int) -> list[Strip]:
    """The rows that follow closely on each other above (-1) or below (1) a bar, nearest first."""
    aligned = [
        (direction * (there.middle - bar.middle), row)
        for there, row in ((row.seen_from(bar), row) for row in rows)
        if min(there.right, bar.right) - max(there.left, bar.left)
        > thresholds.ROW_OVERLAP * min(there.width, bar.width)
    ]
    found: list[Strip] = []
    reached = 0.0
    for distance, row in sorted(aligned, key=lambda pair: pair[0]):
        if distance <= 0:
            continue
        pitch = thresholds.ROW_PITCH if found else thresholds.FIRST_ROW_PITCH
        if len(found) == most or distance - reached > pitch * max(row.height, bar.height):
            break
        found.append(row)
        reached = distance
    return found


def pitch(above: Strip, below: Strip) -> float:
    return below.seen_from(above).middle - above.middle

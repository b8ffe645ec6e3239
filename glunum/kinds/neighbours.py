"""Which strips lie beside, under or within which."""

import cmath
from bisect import bisect
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from glunum import thresholds
from glunum.vision.strips import Strip

Item = TypeVar("Item")


class Index(Generic[Item]):
    """Finds the few things near a place, so that a dense page is not searched pair by pair."""

    def __init__(self, items: Iterable[Item], strip_of: Callable[[Item], Strip]) -> None:
        self._items = list(items)
        places = [
            (strip.centre, strip.width / 2, strip.height / 2, at)
            for at, strip in enumerate(map(strip_of, self._items))
        ]
        self._places = sorted(places, key=lambda place: place[0].imag)
        self._levels = [place[0].imag for place in self._places]
        self._widest = max((place[1] for place in places), default=0)
        self._highest = max((place[2] for place in places), default=0)
        self._taken: set[int] = set()

    def near(self, strip: Strip, sideways: float = 0, up_and_down: float = 0) -> list[Item]:
        """Those that touch it once it has grown by so many of its heights, in their own order."""
        if not self._places:
            return []
        centre, turn, unit = strip.centre, cmath.rect(1, -strip.angle), strip.height
        across, down = strip.width / 2 + sideways * unit, (0.5 + up_and_down) * unit
        reach = down + self._highest + abs(turn.imag) * (across + self._widest)
        first, last = (bisect(self._levels, centre.imag + side) for side in (-reach, reach))
        touching = [
            at
            for other, half_width, half_height, at in self._places[first:last]
            if abs((offset := (other - centre) * turn).real) - half_width < across
            and abs(offset.imag) - half_height < down
        ]
        found = (self._items[at] for at in sorted(touching))
        return [item for item in found if id(item) not in self._taken]

    def take(self, *items: Item) -> None:
        self._taken.update(map(id, items))

    def __contains__(self, item: Item) -> bool:
        return id(item) not in self._taken

    def left_over(self) -> list[Item]:
        return [item for item in self._items if item in self]


def strips_of(strips: Iterable[Strip]) -> Index[Strip]:
    return Index(strips, lambda strip: strip)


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


def mended(
    strips: Iterable[Strip], apart: Iterable[Strip] = (), gap: float = thresholds.DIGIT_GAP
) -> list[Strip]:
    """Widely spaced digits can come as separate strips. Nothing joins across one of `apart`."""
    pieces, walls = strips_of(sorted(strips, key=lambda strip: strip.centre.real)), strips_of(apart)

    def goes_on(strip: Strip, piece: Strip) -> bool:
        level = abs(pitch(strip, piece)) < thresholds.SAME_LEVEL * strip.height
        both = strip.joined(piece)
        return level and not any(lies_in(wall, both) for wall in walls.near(both))

    whole = []
    for strip in pieces.left_over():
        if strip not in pieces:
            continue
        pieces.take(strip)
        while more := [p for p in pieces.near(strip, gap) if goes_on(strip, p)]:
            pieces.take(more[0])
            strip = strip.joined(more[0])
        whole.append(strip)
    return whole


def with_overlapping(line: Strip, others: Iterable[Strip]) -> Strip:
    """Strips of its size that overlap it on its level are the same writing, found twice."""
    for other in others:
        there, sizes = other.seen_from(line), sorted((other.height, line.height))
        level = abs(there.middle - line.middle) < thresholds.SAME_LEVEL * sizes[0]
        if level and sizes[0] > thresholds.SAME_SIZE * sizes[1]:
            line = line.between(min(line.left, there.left), max(line.right, there.right))
    return line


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
        if distance <= (reached + thresholds.SAME_LEVEL * row.height if found else 0):
            continue
        pitch = thresholds.ROW_PITCH if found else thresholds.FIRST_ROW_PITCH
        if len(found) == most or distance - reached > pitch * max(row.height, bar.height):
            break
        found.append(row)
        reached = distance
    return found


def pitch(above: Strip, below: Strip) -> float:
    return below.seen_from(above).middle - above.middle

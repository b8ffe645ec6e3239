"""Grouping the detector's rows, signs and bars into column sums."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from statistics import median

from glunum.vision.strips import Strip

_MOST_OPERANDS = 6


@dataclass(frozen=True)
class Column:
    """`below` ends with the answer; a long multiplication has its partial products before it."""

    operands: list[Strip]
    sign: Strip | None
    bar: Strip
    below: list[Strip]

    @property
    def outline(self) -> Strip:
        return reduce(Strip.joined, [*self.operands, *self.below, self.sign or self.bar], self.bar)

    def levelled(self) -> "Column":
        """With one angle for all: that of a short strip alone is not to be trusted."""
        angle = median(part.angle for part in (*self.operands, *self.below, self.bar))
        frame = replace(self.bar, angle=angle)
        return Column(
            [row.seen_from(frame) for row in self.operands],
            self.sign and self.sign.seen_from(frame),
            self.bar.seen_from(frame),
            [row.seen_from(frame) for row in self.below],
        )


def columns(rows: list[Strip], signs: list[Strip], bars: list[Strip]) -> Iterator[Column]:
    """From the top of the page down, each bar takes the rows and the sign that are left."""
    rows = _mended(rows)
    bars = _mended(bars)
    for each in signs:
        bars += _missed_bar(each, rows, bars)
    bars = sorted(bars, key=lambda bar: bar.corners()[:, 1].mean())
    while bars:
        bar = bars.pop(0)
        operands = _stack(bar, rows, -1, _MOST_OPERANDS)[::-1]
        if not operands:
            continue
        sign = _sign_of(bar, operands, signs)
        below = _past_partial_products(bar, rows, signs, bars) or _stack(bar, rows, 1, 1)
        if len(operands) < 2 and not (sign and below):
            continue
        rows = [row for row in rows if row not in operands + below]
        signs = [other for other in signs if other is not sign]
        if len(operands) > 2 and operands[0].height < 0.8 * operands[1].height:
            operands = operands[1:]  # a row of carry marks
        yield Column(operands, sign, bar, below).levelled()


def _mended(strips: list[Strip]) -> list[Strip]:
    """Widely spaced digits can come as separate strips."""
    whole: list[Strip] = []
    for strip in sorted(strips, key=lambda strip: strip.corners()[0, 0]):
        for at, other in enumerate(whole):
            here = strip.seen_from(other)
            level = abs(here.middle - other.middle) < 0.35 * other.height
            if level and here.left - other.right < 0.8 * other.height:
                whole[at] = other.joined(strip)
                break
        else:
            whole.append(strip)
    return whole


def _missed_bar(sign: Strip, rows: list[Strip], bars: list[Strip]) -> list[Strip]:
    """A faint bar, or one drawn along a ruling, must not lose the whole sum."""
    unit = sign.height
    for bar in (bar.seen_from(sign) for bar in bars):
        near = bar.left - 2.5 * unit < sign.right and sign.left < bar.right + 2 * unit
        if near and 0 < bar.middle - sign.middle < 5 * unit:
            return []
    beside = [
        row
        for row in (row.seen_from(sign) for row in rows)
        if -0.5 < (row.middle - sign.middle) / unit < 1.2
        and -0.5 < (row.left - sign.right) / unit < 3
    ]
    if not beside:
        return []
    last = min(beside, key=lambda row: abs(row.middle - sign.middle - 0.3 * unit))
    return [
        Strip(sign.angle, sign.left, last.bottom - 0.2 * unit, last.right, last.bottom + 0.8 * unit)
    ]


def _stack(bar: Strip, rows: list[Strip], direction: int, most: int) -> list[Strip]:
    """The rows that follow closely on each other above (-1) or below (1) a bar, nearest first."""
    seen = [(row.seen_from(bar), row) for row in rows]
    aligned = [
        (direction * (there.middle - bar.middle), row)
        for there, row in seen
        if min(there.right, bar.right) - max(there.left, bar.left) > 0.4 * there.width
    ]
    stack: list[Strip] = []
    reached = 0.0
    for distance, row in sorted(aligned, key=lambda pair: pair[0]):
        if distance <= 0:
            continue
        height = max(row.height, bar.height)
        if len(stack) == most or distance - reached > (2.7 if stack else 1.9) * height:
            break
        stack.append(row)
        reached = distance
    return stack


def _sign_of(bar: Strip, operands: list[Strip], signs: list[Strip]) -> Strip | None:
    top, unit = operands[0].seen_from(bar).top, operands[-1].height
    nearby = [
        (abs(there.left - bar.left) + abs(bar.middle - unit - there.middle), sign)
        for sign in signs
        if top < (there := sign.seen_from(bar)).middle < bar.middle
        and bar.left - 2 * unit < there.right
        and there.left < bar.right + unit
    ]
    return min(nearby, key=lambda pair: pair[0])[1] if nearby else None


def _past_partial_products(
    bar: Strip, rows: list[Strip], signs: list[Strip], bars: list[Strip]
) -> list[Strip]:
    """A long multiplication's rows, down to the result under its second bar, which it takes."""
    first = _stack(bar, rows, 1, 1)
    for later in bars if first else ():
        partial = _stack(later, rows, -1, _MOST_OPERANDS)
        # A sum that merely follows closely has its own sign, and two rows besides this answer.
        if (
            first[0]
            in partial[1 : 2 if partial and _sign_of(later, partial[:2][::-1], signs) else 3]
        ):
            bars.remove(later)
            return partial[: partial.index(first[0]) + 1][::-1] + _stack(later, rows, 1, 1)
    return []

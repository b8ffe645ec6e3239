"""Grouping the detector's rows, signs and bars into columns."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from statistics import median

from glunum import thresholds
from glunum.kinds.neighbours import Index, from_the_top, mended, pitch, stack, strips_of
from glunum.vision.strips import Strip

_TALLEST = 2 * thresholds.MOST_OPERANDS + 2  # in heights of a bar


@dataclass(frozen=True)
class Column:
    """`below` is what stands under the bar, and `total` what stands under a second `rule`."""

    operands: list[Strip]
    signs: list[Strip]
    bar: Strip
    below: list[Strip]
    rule: Strip | None
    total: list[Strip]
    floor: float  # how far down it is free to look for an answer
    marks: list[Strip]  # carries and the like, which it explains but does not read

    @property
    def rows(self) -> list[Strip]:
        return [*self.operands, *self.below, *self.total]

    @property
    def outline(self) -> Strip:
        return reduce(Strip.joined, [*self.rows, *self.signs, *self.marks], self.bar)

    def levelled(self) -> "Column":
        """With one angle for all: that of a short strip alone is not to be trusted."""
        frame = self.bar._replace(angle=median(part.angle for part in (*self.rows, self.bar)))

        def level(strips: list[Strip]) -> list[Strip]:
            return [strip.seen_from(frame) for strip in strips]

        return Column(
            level(self.operands), level(self.signs), self.bar.seen_from(frame), level(self.below),
            self.rule and self.rule.seen_from(frame), level(self.total), self.floor, self.marks,
        )  # fmt: skip


def columns(all_rows: list[Strip], all_signs: list[Strip], found: list[Strip]) -> Iterator[Column]:
    """From the top of the page down, each bar takes the rows and the signs that are left."""
    rows, signs = strips_of(all_rows), strips_of(all_signs)
    drawn = strips_of(found)
    missed = (bar for sign in all_signs if (bar := _missed_bar(sign, rows, drawn)))
    bars = strips_of(sorted([*found, *mended(missed)], key=from_the_top))
    for bar in bars.left_over():
        if bar not in bars:
            continue
        bars.take(bar)
        aligned = rows.near(bar, thresholds.SIGN_REACH, _TALLEST)
        operands = _evenly_spaced(stack(bar, aligned, -1, thresholds.MOST_OPERANDS + 1))[::-1]
        if not operands:
            continue
        near_signs = signs.near(bar, 2 * thresholds.SIGN_REACH, _TALLEST)
        own_signs = _signs_of(bar, operands, near_signs)
        below, rule, total = _under(bar, operands, aligned, near_signs, bars.near(bar, 0, _TALLEST))
        if len(operands) < 2 and not (own_signs and below):
            continue
        rows.take(*operands, *below, *total)
        signs.take(*own_signs, *(_signs_of(rule, below, near_signs) if rule and below else ()))
        bars.take(rule or bar)
        carries = _has_carries(operands)
        marks, operands = operands[:carries], operands[carries:]
        operands = [_with_its_minus(row, own_signs, near_signs) for row in operands]
        column = Column(operands, own_signs, bar, below, rule, total, math.inf, marks).levelled()
        last = column.rule or column.bar
        ahead = (row.seen_from(last).top for row in stack(last, rows.near(last, 0, 3), 1, 1))
        yield replace(column, floor=min(ahead, default=math.inf))


def _has_carries(rows: list[Strip]) -> bool:
    """They are smaller than the operands, or sit closer over them than they do over each other."""
    if len(rows) < 3:
        return False
    small = rows[0].height < thresholds.CARRY_SIZE * median(row.height for row in rows[1:])
    return small or pitch(rows[0], rows[1]) < thresholds.CARRY_PITCH * pitch(rows[1], rows[2])


def _evenly_spaced(rows: list[Strip]) -> list[Strip]:
    """Up to the first gap that is much wider than the one before."""
    pitches = [abs(pitch(a, b)) for a, b in pairwise(rows)]
    uneven = (at for at, (a, b) in enumerate(pairwise(pitches)) if b > thresholds.UNEVEN_PITCH * a)
    return rows[: next(uneven, len(rows)) + 2]


def _missed_bar(sign: Strip, rows: Index[Strip], bars: Index[Strip]) -> Strip | None:
    """A faint bar, one drawn along a ruling, or none at all, must not lose the whole sum."""
    unit = sign.height
    beside = [
        (there, row)
        for row in rows.near(sign, 2 * thresholds.SIGN_REACH, 1)
        if -0.5 < pitch(sign, row) / unit < 1.2 and (there := row.seen_from(sign)).left > sign.left
    ]
    if not beside:
        return None
    reach = min(there.left for there, _ in beside) + thresholds.SIGN_REACH * unit
    last, row = min(
        (pair for pair in beside if pair[0].left < reach),
        key=lambda pair: abs(pair[0].middle - sign.middle - 0.3 * unit),
    )
    aligned = rows.near(row, 0, _TALLEST)
    for bar in bars.near(sign.joined(row), 0, _TALLEST):
        if row in _evenly_spaced(stack(bar, aligned, -1, thresholds.MOST_OPERANDS)):
            return None
    top = last.bottom - 0.2 * unit
    return Strip(sign.angle, sign.left, top, last.right, top + unit)


def _signs_of(bar: Strip, operands: list[Strip], signs: list[Strip]) -> list[Strip]:
    """From the top down. A sign on the right counts only if none is on the left."""
    top, unit = operands[0].seen_from(bar).top, operands[-1].height
    level = [
        (there, sign) for sign in signs if top < (there := sign.seen_from(bar)).middle < bar.middle
    ]
    near = [
        (there, sign)
        for there, sign in level
        if bar.left - thresholds.SIGN_REACH * unit < there.right and there.left < bar.right + unit
    ]
    if not near:
        return []
    best = min(
        near,
        key=lambda pair: abs(pair[0].left - bar.left) + abs(bar.middle - unit - pair[0].middle),
    )[0]
    aligned = (pair for pair in near if best.left - unit < pair[0].left < best.right)
    return [sign for _, sign in sorted(aligned, key=lambda pair: pair[0].middle)]


def _with_its_minus(row: Strip, own: list[Strip], signs: list[Strip]) -> Strip:
    """A sign between the column's sign and a row is that row's own, as in − −160."""
    if not own:
        return row
    after = min(sign.seen_from(row).right for sign in own)
    level = (sign.seen_from(row) for sign in signs if abs(pitch(row, sign)) < row.height / 2)
    return reduce(Strip.joined, (sign for sign in level if after < sign.left < row.left), row)


def _under(
    bar: Strip, operands: list[Strip], rows: list[Strip], signs: list[Strip], bars: list[Strip]
) -> tuple[list[Strip], Strip | None, list[Strip]]:
    """The rows under the bar, a second rule if they are working, and the total under that."""
    if not (first := stack(bar, rows, 1, 1)):
        return [], None, []
    # Partial products step to the left, beyond a short bar.
    wide = bar.between(min(bar.left, first[0].seen_from(bar).left), bar.right)
    run = stack(wide, rows, 1, 2 * thresholds.MOST_OPERANDS)
    usual = thresholds.UNEVEN_PITCH * max(
        pitch(*operands[-2:]) if len(operands) > 1 else 0, run[0].height
    )
    rule = next((b for b in bars if pitch(run[0], b) > 0 and stack(b, run, -1, 1)), None)
    between = [row for row in run if not rule or pitch(row, rule) > 0]
    gaps = [pitch(a, b) for a, b in pairwise(between)]
    close = between[: next((at for at, gap in enumerate(gaps) if gap > usual), len(gaps)) + 1]
    if not rule:
        return close, None, []
    has_sign = bool(_signs_of(rule, between, signs))
    follows = pitch(operands[-1], between[0]) < thresholds.UNEVEN_PITCH * usual
    if len(between) == 1 and not stack(rule, rows, 1, 1):
        return between, rule, []  # an underlined answer
    if close == between and len(between) > 1 and (follows or not has_sign):
        total = stack(rule, rows, 1, 1)
        # A sum that merely follows closely has a sign of its own, and starts further down.
        if not has_sign or pitch(bar, between[0]) < between[0].height * thresholds.CLOSE_UNDER_BAR:
            return between, rule, total
    # The next problem needs two rows of its own.
    return close[: max(0, len(between) - 2)] if has_sign else close[:1], None, []

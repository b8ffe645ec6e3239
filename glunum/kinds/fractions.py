"""Stacked fractions. In a whole line their digits are a third of the reader's height."""

import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import permutations

from glunum import thresholds
from glunum.alphabet import (
    EMPTY_SLOT,
    FRACTION,
    LEVEL,
    LOWERED_DIGITS,
    OTHER_WRITING,
    RAISED_DIGITS,
    REMAINDER,
    STACKED_FRACTION,
    stacked,
)
from glunum.kinds.neighbours import from_the_top, lies_in, pitch, strips_of
from glunum.kinds.page import FRACTION_VIEWS, ROW_VIEWS, Page
from glunum.kinds.proposals import Proposal
from glunum.kinds.rows import as_a_number
from glunum.kinds.weighing import weigh
from glunum.maths.grammar import fraction_of
from glunum.maths.trees import has_work
from glunum.vision.fraction_parts import FRACTION_TOKENS
from glunum.vision.readings import (
    Readings,
    agreed,
    best_reading,
    joined,
    likeliest,
    pooled,
    respelled,
    share,
    summed,
)
from glunum.vision.strips import Strip

_UNREAD = "it may hold a fraction that was not read"
# Where the detector saw a fraction, the reader may have said only half of it.
_HALF_READ = re.compile(f"[{RAISED_DIGITS}{LOWERED_DIGITS}]+|{FRACTION}|{re.escape(OTHER_WRITING)}")
_MOST_OUTLINES = 6
Pair = tuple[Strip, Strip]


def with_fractions_read(page: Page, line: Proposal, rows: list[Strip]) -> Proposal:
    """With each numerator and denominator read as a row of its own."""
    readings, pairs = line.reading.readings, _pairs(line.strip, rows)
    seen = len(FRACTION_TOKENS.findall(line.reading.best.tokens))
    tree = line.reading.best.meaning.tree
    if (not seen and not pairs) or (
        line.reading.settled and tree and (seen or has_work(tree.lines[0]))
    ):
        return line
    # A whole number that is far off may be half of a fraction.
    in_fractions = tree and tree.lines[0].parts[-1].all("fraction")
    line = line._replace(pieced=not in_fractions)
    powers = len(tree.all("power")) if tree else 0  # the detector may take one for a numerator
    if (
        seen + powers >= len(pairs)
        and line.reading.judged
        and line.reading.confidence > thresholds.SETTLED_FROM
    ):
        return line
    if seen >= len(pairs) and line.in_one_line and (apart := _read_apart(page, line.strip, pairs)):
        return line._replace(reading=weigh(apart))
    outlines = respelled(readings, partial(_outline, len(pairs)))
    fitting = {each: p for each, p in outlines.items() if each.count(FRACTION) == len(pairs)}
    if not pairs or 2 * sum(fitting.values()) < sum(outlines.values()):
        if seen:
            line = line._replace(reading=page.with_fractions_flat(line.strip, line.reading))
        elif line.reading.verdict == "right" and tree and not has_work(tree.lines[0]):
            return line._replace(veto=_UNREAD)
        return (
            line.doubted(_UNREAD) if len(pairs) > seen and line.reading.verdict == "wrong" else line
        )
    fractions = [_fraction(page, *pair) for pair in pairs]
    filled = _all_filled(fitting, fractions)
    spelled = len(STACKED_FRACTION.findall(line.reading.best.tokens)) == len(pairs)
    if spelled and EMPTY_SLOT not in "".join(map(best_reading, fractions)):
        # Each look counts as much as it is sure of itself.
        own, close = line.reading.confidence**2, 2 * weigh(filled).confidence ** 2
        filled = pooled([readings, filled], (own, close))
    return line._replace(reading=weigh(filled))


def _read_apart(page: Page, line: Strip, pairs: list[Pair]) -> Readings | None:
    """Each fraction as the line shows it, and from close up if the detector found its rows."""
    looks = [page.parts(line, view) for view in FRACTION_VIEWS]
    places = max((look.places for look in looks), key=len)
    looks = [look for look in looks if len(look.places) == len(places)]
    fractions = [pooled(each) for each in zip(*(look.fractions for look in looks), strict=True)]
    homes = [_nearest(places, pair[0]) for pair in pairs] if places else []
    if not places or len(set(homes)) < len(pairs):
        return None
    for at, pair in zip(homes, pairs, strict=True):
        close, far = _fraction(page, *pair), fractions[at]
        is_plain = FRACTION not in best_reading(far) and EMPTY_SLOT not in best_reading(close)
        fractions[at] = agreed(far, close) if is_plain else close
    return _all_filled(pooled([look.outline for look in looks]), fractions) or None


def _nearest(places: list[float], row: Strip) -> int:
    return min(range(len(places)), key=lambda at: abs(2 * places[at] - row.left - row.right))


def _all_filled(outlines: Readings, fractions: list[Readings]) -> Readings:
    fitting = {each: p for each, p in outlines.items() if each.count(FRACTION) == len(fractions)}
    return summed(
        (tokens, chance * more)
        for outline, chance in likeliest(fitting, _MOST_OUTLINES)
        for tokens, more in _filled(outline, fractions).items()
    )


def at_full_height(line: Strip, rows: list[Strip]) -> Strip:
    """With any fraction that straddles it."""
    seen = (row.seen_from(line) for row in rows)
    inside = [row for row in seen if line.left < (row.left + row.right) / 2 < line.right]
    for above, below in permutations(inside, 2):
        straddles = above.middle < line.middle < below.middle and above.bottom < below.middle
        close = below.top - above.bottom < thresholds.FRACTION_GAP * above.height
        if straddles and close and above.left < below.right and below.left < above.right:
            line = line.joined(above).joined(below)
    return line


def bare_numbers(page: Page, rows: list[Strip]) -> Iterator[Proposal]:
    """Each row, or two that make a fraction."""
    waiting = strips_of(sorted(rows, key=from_the_top))
    for row in waiting.left_over():
        if row not in waiting:
            continue
        waiting.take(row)
        near = waiting.near(row, 0, thresholds.FRACTION_GAP)
        for below in (other for other in near if pitch(row, other) > row.height / 2):
            both = row.joined(below)
            if (
                share(page.look(both, ROW_VIEWS[0]), FRACTION_TOKENS.search)
                > thresholds.LEGIBLE_FROM
            ):
                waiting.take(below)
                yield with_fractions_read(
                    page, Proposal.line(both, weigh(page.look(both, ROW_VIEWS[0]))), [row, below]
                )
                break
        else:
            yield Proposal.line(row, weigh(page.look(row, ROW_VIEWS[0])))


def _outline(count: int, tokens: str) -> str:
    outline = FRACTION_TOKENS.sub(FRACTION, tokens)
    return outline if outline.count(FRACTION) >= count else _HALF_READ.sub(FRACTION, tokens)


def _pairs(line: Strip, rows: list[Strip]) -> list[Pair]:
    """Each numerator with its denominator, from left to right. One of them may be empty."""
    inside = (row.seen_from(line) for row in rows if lies_in(row, line))
    waiting = sorted(inside, key=lambda row: row.middle)
    pairs = []
    while waiting:
        row = waiting.pop(0)
        under = (other for other in waiting if other.left < row.right and row.left < other.right)
        if (below := next(under, None)) and below.middle > row.bottom:
            waiting.remove(below)
            left, right = min(row.left, below.left), max(row.right, below.right)
            pairs.append((row.between(left, right), below.between(left, right)))
        elif (
            row.top > line.middle - thresholds.OFF_CENTRE * row.height
            or row.bottom < line.middle + thresholds.OFF_CENTRE * row.height
        ):
            to_the_middle = line.middle - row.middle
            # The other part is a row away, or else as far from the line's middle as this one.
            nearest = math.copysign(thresholds.FRACTION_PITCH * row.height, to_the_middle)
            shifts = nearest, max(nearest, 2 * to_the_middle, key=abs)
            other = row._replace(top=row.top + min(shifts), bottom=row.bottom + max(shifts))
            pairs.append((row, other) if nearest > 0 else (other, row))
    return sorted(pairs, key=lambda pair: pair[0].left)


def _fraction(page: Page, above: Strip, below: Strip) -> Readings:
    darkest = max(map(page.contrast, (above, below)))

    def part(row: Strip) -> Readings:
        if page.contrast(row.grown(0, -0.2)) < thresholds.ANSWER_CONTRAST * darkest:
            return {EMPTY_SLOT: 1.0}
        looks = pooled([page.look(row, view) for view in ROW_VIEWS[::2]])
        filled = respelled(
            looks, lambda t: t.translate(LEVEL) if t.strip(f"-.{REMAINDER}") else EMPTY_SLOT
        )
        return as_a_number(filled, may_have_a_point=False)

    def tokens(both: str) -> str:
        parts = both.split("\n")
        return stacked(*parts) if all(map(str.isdecimal, parts)) else fraction_of(*parts)

    return respelled(joined(part(above), "\n", part(below)), tokens)


def _filled(outline: str, fractions: list[Readings]) -> Readings:
    first, *rest = outline.split(FRACTION)
    return joined(first, *(part for pair in zip(fractions, rest, strict=True) for part in pair))

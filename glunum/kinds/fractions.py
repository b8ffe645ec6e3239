"""Stacked fractions. In a whole line their digits are a third of the reader's height."""

import re

from glunum.alphabet import FRACTION, OTHER_WRITING, STACKED_FRACTION, stacked
from glunum.kinds.neighbours import lies_in
from glunum.kinds.page import ROW_VIEWS, Page
from glunum.kinds.proposals import Proposal
from glunum.kinds.weighing import weigh
from glunum.maths.grammar import fraction_of
from glunum.vision.readings import Readings, joined, likeliest, pooled, respelled, summed
from glunum.vision.strips import Strip

_ANY_FRACTION = re.compile(f"{STACKED_FRACTION.pattern}|{FRACTION}")
_MOST_OUTLINES = 6


def with_fractions_read(page: Page, line: Proposal, rows: list[Strip]) -> Proposal:
    """With each numerator and denominator read as a row of its own."""
    readings = line.reading.readings
    if not _ANY_FRACTION.search(line.reading.best.tokens):
        return line
    pairs, line = _pairs(line.strip, rows), line._replace(pieced=True)
    outlines = respelled(readings, lambda tokens: _ANY_FRACTION.sub(FRACTION, tokens))
    fitting = {each: p for each, p in outlines.items() if each.count(FRACTION) == len(pairs)}
    if not pairs or 2 * sum(fitting.values()) < sum(outlines.values()):
        return line._replace(reading=page.with_fractions_flat(line.strip, line.reading))
    fractions = [_fraction(page, *pair) for pair in pairs]
    filled = summed(
        (tokens, chance * more)
        for outline, chance in likeliest(fitting, _MOST_OUTLINES)
        for tokens, more in _filled(outline, fractions).items()
    )
    looks = [filled] if FRACTION in line.reading.best.tokens else [filled, filled, readings]
    return line._replace(reading=weigh(pooled(looks)))


def _pairs(line: Strip, rows: list[Strip]) -> list[tuple[Strip, Strip]]:
    """Each numerator with its denominator, from left to right."""
    inside = (row.seen_from(line) for row in rows if lies_in(row, line))
    waiting = sorted(inside, key=lambda row: row.middle)
    pairs = []
    while waiting:
        above = waiting.pop(0)
        under = (row for row in waiting if row.left < above.right and above.left < row.right)
        if (below := next(under, None)) and below.middle > above.bottom:
            waiting.remove(below)
            pairs.append((above, below))
    return sorted(pairs, key=lambda pair: pair[0].left)


def _fraction(page: Page, above: Strip, below: Strip) -> Readings:
    def tokens(both: str) -> str:
        parts = [part or OTHER_WRITING for part in both.split("\n")]
        return stacked(*parts) if re.fullmatch("[0-9]+\n[0-9]+", both) else fraction_of(*parts)

    looks = (pooled([page.look(row, view) for view in ROW_VIEWS[::2]]) for row in (above, below))
    return respelled(joined(next(looks), "\n", next(looks)), tokens)


def _filled(outline: str, fractions: list[Readings]) -> Readings:
    first, *rest = outline.split(FRACTION)
    return joined(first, *(part for pair in zip(fractions, rest, strict=True) for part in pair))

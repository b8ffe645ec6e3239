"""Reading the rows of a column or a long division, and checking rows of working."""

import re
from collections.abc import Callable, Sequence

from glunum import thresholds
from glunum.alphabet import CURRENCIES, EMPTY_SLOT, FILLED_SLOT, OTHER_WRITING, REMAINDER, STRUCK
from glunum.kinds.page import ROW_VIEWS, Page
from glunum.kinds.proposals import UNCHECKED, Proposal
from glunum.maths.look_alikes import misreadings_of
from glunum.vision.readings import Readings, best_reading, pooled, share, summed
from glunum.vision.strips import Strip

_DIGITS = f"[0-9{EMPTY_SLOT}]+"
_ROW = re.compile(
    rf"[+×x÷:=]?(?P<minus>-*)(?P<number>[{CURRENCIES}]?(?:\(-)?(?:{_DIGITS})?(?:[.,]?{_DIGITS})"
    rf"(?:[.,]{_DIGITS})*\)?(?:[{REMAINDER}r](?:{_DIGITS})?|[{CURRENCIES}a-wL]+)?)[-+×x=.,]?"
)


def numbers(readings: Readings, minus_share: float = 0.0) -> Readings:
    """As a bare number, or as other writing. `minus_share` of a leading minus makes it negative."""
    found = []
    for tokens, chance in readings.items():
        row = _ROW.fullmatch(tokens.replace(FILLED_SLOT, "").lstrip(STRUCK))
        if not row:
            found.append((STRUCK if tokens == STRUCK else OTHER_WRITING, chance))
            continue
        negative = 1.0 if len(row["minus"]) > 1 else minus_share * len(row["minus"])
        found += [
            ("-" + row["number"], negative * chance),
            (row["number"], (1 - negative) * chance),
        ]
    return {tokens: chance for tokens, chance in summed(found).items() if chance} or {
        OTHER_WRITING: 0
    }


def as_a_number(readings: Readings, may_have_a_point: bool = True) -> Readings:
    """Given that it is one. Over many rows, each one's odd readings would add up to most of all."""
    usual = re.compile("-?[0-9.,]+" if may_have_a_point else "-?[0-9]+")
    if share(readings, lambda tokens: EMPTY_SLOT in tokens) > thresholds.LEGIBLE_FROM:
        return readings
    odds = {
        t: p * (1 if usual.fullmatch(t) else thresholds.ODD_ROW_ODDS) for t, p in readings.items()
    }
    unseen = thresholds.ODD_ROW_ODDS * max(0, 1 - sum(readings.values()))
    return {tokens: chance / (sum(odds.values()) + unseen) for tokens, chance in odds.items()}


def looked_at(page: Page, row: Strip) -> Readings:
    return pooled([page.look(row, view) for view in ROW_VIEWS])


def with_working_checked(
    page: Page, problem: Proposal, rows: Sequence[Strip], fits: Callable[[int], bool], name: str
) -> Proposal:
    """`fits` says if a row's digits, without any point, have a place in true working."""

    def might_fit(tokens: str) -> bool:
        digits = re.sub("[.,]", "", tokens)
        return digits.isdigit() and fits(int(digits))

    for row in rows:
        if share(numbers(page.look(row, ROW_VIEWS[0])), might_fit) > thresholds.LEGIBLE_FROM:
            continue
        readings = numbers(looked_at(page, row))
        best, true = best_reading(readings), share(readings, might_fit)
        if best == EMPTY_SLOT * len(best) or true > thresholds.FAINT_BELOW:
            continue
        clear = readings[best] >= thresholds.FALSE_WORKING_FROM and re.fullmatch("[0-9.,]+", best)
        # A right answer seldom follows from false working, so then the row is likelier misread.
        excused = problem.reading.verdict != "wrong" and any(map(might_fit, misreadings_of(best)))
        if clear and true < thresholds.SHIPPED_THRESHOLDS.wrong_below and not excused:
            return problem._replace(false_step=f"the first false step is {name} {best}")
        problem = problem._replace(note=UNCHECKED)
    return problem


def operands_of(problem: Proposal) -> list[int] | None:
    """The digits of its question's numbers, without their points, if they are all there."""
    tree = problem.reading.best.meaning.tree
    digits = [n.text.replace(".", "") for n in tree.lines[0].parts[0].all("number")] if tree else []
    return list(map(int, digits)) if len(digits) > 1 and all(map(str.isdigit, digits)) else None

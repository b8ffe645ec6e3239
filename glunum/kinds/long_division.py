"""Long division: under a bracket (US, China), beside one (France, Spain) or in a line (Germany)."""

import re
from functools import partial, reduce

from glunum import thresholds
from glunum.alphabet import EMPTY_SLOT, REMAINDER
from glunum.kinds.neighbours import (
    Index,
    from_the_top,
    gap_on_right,
    is_under,
    lies_in,
    pitch,
    strips_of,
)
from glunum.kinds.page import ROW_VIEWS, Page
from glunum.kinds.proposals import UNCHECKED, Proposal
from glunum.kinds.rows import as_a_number, looked_at, numbers, operands_of, with_working_checked
from glunum.kinds.weighing import weigh
from glunum.maths.working import is_division_step
from glunum.vision.layout import Layout
from glunum.vision.readings import best_reading, joined, respelled, share
from glunum.vision.strips import Strip

_WIDEST, _DEEPEST = 10, 30  # in heights of a row


def bracketed_divisions(page: Page, layout: Layout, rows: list[Strip]) -> list[Proposal]:
    free, bars = strips_of(rows), strips_of(layout.bars)
    near = ((free.near(bracket, _WIDEST, 1), bracket) for bracket in layout.brackets)
    sides = ((_beside(b, rows, -1), _beside(b, rows, 1), b) for rows, b in near)
    heads = [(left, right, bracket) for left, right, bracket in sides if left and right]
    # A long upright can be found twice, the second time beside the quotient.
    divisors = strips_of(
        right
        for _, right, _ in heads
        if min(_strokes(right, bars.near(right, 0, 1)), default=0) > 0
    )
    heads = [head for head in heads if not _next_row(head[1], divisors.near(head[1], 0, 2), -1)]
    limits = strips_of(row for head in heads for row in head[:2])
    free.take(*limits.left_over())
    return [
        _division(
            page, *head, *(each.near(head[0], _WIDEST, _DEEPEST) for each in (free, bars, limits))
        )
        for head in heads
    ]


def _beside(bracket: Strip, rows: list[Strip], direction: int) -> Strip | None:
    middle = (bracket.left + bracket.right) / 2
    near = []
    for row in rows:
        there = row.seen_from(bracket)
        gap = there.left - middle if direction > 0 else middle - there.right
        level = abs(there.middle - bracket.middle) < 0.7 * max(there.height, bracket.height)
        if level and -0.5 < gap / there.height < thresholds.BRACKET_REACH:
            near.append((gap + 2 * abs(there.middle - bracket.middle), row))
    return min(near, key=lambda pair: pair[0])[1] if near else None


def _strokes(row: Strip, bars: list[Strip]) -> list[float]:
    """How far under the row each bar that touches it lies."""
    return [pitch(row, bar) for bar in bars if lies_in(bar, row.grown(0.2, 0.8))]


def _division(
    page: Page,
    left: Strip,
    right: Strip,
    bracket: Strip,
    rows: list[Strip],
    bars: list[Strip],
    limits: list[Strip],
) -> Proposal:
    """The stroke is over the dividend in the one form, and under the divisor in the other."""
    strokes = _strokes(right, bars)
    over = _next_row(right, rows, -1)
    is_roofed = min(strokes) < 0 if strokes else bool(over) or right.width > left.width
    dividend, divisor = (right, left) if is_roofed else (left, right)
    quotient = over if is_roofed else _next_row(right, rows, 1)
    if (
        quotient
        and not is_roofed
        and quotient.seen_from(bracket).left < bracket.left - quotient.height
    ):
        quotient = None
    working = _working(
        dividend, [row for row in rows if row != quotient], limits, None if is_roofed else bracket
    )
    question = joined(
        as_a_number(numbers(looked_at(page, dividend))),
        "÷",
        as_a_number(numbers(looked_at(page, divisor))),
        "=",
    )
    # A remainder may stand apart from its quotient.
    whole = quotient and reduce(
        Strip.joined, _level_with(quotient, rows) if is_roofed else (), quotient
    )
    answer = numbers(looked_at(page, whole)) if whole else {"": 1.0}
    parts = (dividend, divisor, *filter(None, [whole]), *working)
    outline = reduce(Strip.joined, parts)
    problem = Proposal(
        "long_div",
        outline,
        weigh(joined(question, answer), zeros_may_lead=True),
        parts,
        pieced=True,
    )
    if not strokes:
        problem = problem.doubted("it is not clear which number is divided by which")
    written = (best_reading(page.look(row, ROW_VIEWS[0])).strip(EMPTY_SLOT) for row in working)
    if not whole and any(written):
        problem = problem.doubted("it has working, but no quotient was found")
    return _with_working(page, problem, working) if whole else problem


def with_division_below(page: Page, line: Proposal, rows: Index[Strip]) -> Proposal:
    """The German form, in which the working hangs under the dividend of a line."""
    tree = line.reading.best.meaning.tree
    if (
        not tree
        or tree.lines[0].parts[0].signs != ("÷",)
        or line.reading.verdict in ("none", "blank")
    ):
        return line
    if any(part.form != "number" for part in tree.lines[0].parts[0].parts):
        return line
    dividend = line.strip.between(line.strip.left, line.strip.left + line.strip.width / 3)
    working = _working(dividend, rows.near(dividend, _WIDEST, _DEEPEST), [], None)
    if len(working) < 2 or not is_under(working[0], line.strip, thresholds.TOUCHING):
        return line
    outline = reduce(Strip.joined, working, line.strip)
    problem = line._replace(kind="long_div", strip=outline, parts=(*line.parts, *working))
    return _with_working(page, problem, working)


def _next_row(row: Strip, rows: list[Strip], direction: int) -> Strip | None:
    seen = ((other.seen_from(row), other) for other in rows)
    near = [
        (distance, other)
        for there, other in seen
        if there.left < row.right + row.height / 2 and row.left < there.right
        and 0.5 < (distance := direction * pitch(row, other) / row.height) < thresholds.ROW_PITCH
    ]  # fmt: skip
    return min(near, key=lambda pair: pair[0])[1] if near else None


def _level_with(quotient: Strip, rows: list[Strip]) -> list[Strip]:
    gaps = ((gap_on_right(quotient, row), row) for row in rows)
    return [row for gap, row in gaps if gap is not None and gap < thresholds.BRACKET_REACH]


def _working(
    dividend: Strip, rows: list[Strip], limits: list[Strip], wall: Strip | None
) -> list[Strip]:
    """The rows that step down from the dividend, as far as the next problem."""
    found: list[Strip] = []
    last = dividend
    for row in sorted(rows + limits, key=from_the_top):
        there, unit = row.seen_from(dividend), dividend.height
        beyond = wall and there.left > wall.seen_from(dividend).right
        aligned = (
            dividend.left - unit < there.right
            and there.left < max(dividend.right, last.seen_from(dividend).right) + unit / 2
        )
        if beyond or not aligned or pitch(last, row) < unit / 2:
            continue
        if row in limits:
            # What stands just over the next dividend is its quotient.
            return (
                found[:-1]
                if found and not wall and pitch(last, row) < thresholds.FIRST_ROW_PITCH * unit
                else found
            )
        if pitch(last, row) > thresholds.ROW_PITCH * unit:
            break
        found.append(last := row)
    return found


def _with_working(page: Page, problem: Proposal, working: list[Strip]) -> Proposal:
    if not working:
        return problem
    operands, readings = operands_of(problem), problem.reading.readings
    if not operands or len(operands) != 2:
        return problem._replace(note=UNCHECKED)
    # Unless the quotient says what is left, or goes on past the point, the last row does.
    bare = share(readings, lambda tokens: re.search("=[0-9]+$", tokens)) > thresholds.LEGIBLE_FROM
    if bare and problem.reading.verdict != "right":
        rest = numbers(looked_at(page, working[-1]))
        longer = weigh(joined(readings, respelled(rest, _as_remainder)), zeros_may_lead=True)
        last = best_reading(rest)
        if longer.verdict == "right" or (last.isdigit() and int(last) < operands[1]):
            problem = problem._replace(reading=longer)
    return with_working_checked(
        page, problem, working, partial(is_division_step, *operands), "the row"
    )


def _as_remainder(tokens: str) -> str:
    return REMAINDER + rest if (rest := tokens.lstrip("0")) else ""

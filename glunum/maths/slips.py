"""The common slips that explain a wrong answer."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import product

from glunum.maths.trees import OPERATORS, Node, bare
from glunum.maths.units import Amount, Number
from glunum.maths.values import FAILURES, Value, applied, comparable, last_place, magnitude, value
from glunum.maths.writing import as_decimal
from glunum.thresholds import NEAR_MISS

_MOST_COLUMNS = 8
_VERBS = {"+": "added", "-": "subtracted", "×": "multiplied", "÷": "divided"}
Slips = Iterator[tuple[str, Value]]  # each with the answer that it leads to


def slip_of(question: Node, answer: Node) -> str | None:
    """Its name, if exactly one explains the answer."""
    if question.form == "measure" and question.parts[0].form == "operations":
        question = question.parts[0]
    names = set()
    for slips in _SLIPS:
        with suppress(*FAILURES):
            for name, result in slips(question, answer):
                if len(set(comparable(result, value(answer)))) == 1:
                    names.add(name)
    return names.pop() if len(names) == 1 else None


def is_far_off(question: Node, answer: Node) -> bool:
    """Neither its size, its digits nor any slip ties it to the question."""
    with suppress(*FAILURES):
        exact, given = comparable(value(question), value(answer))
        near = exact and 1 / NEAR_MISS <= magnitude(Fraction(given) / exact) <= NEAR_MISS
        ours, theirs = (re.sub("[^0-9]", "", as_decimal(n) or str(n)) for n in (exact, given))
        alike = len(ours) == len(theirs) and sum(map(str.__ne__, ours, theirs)) <= 1
        return not (near or alike or slip_of(question, answer))
    return False


def _columns(question: Node, signs: str) -> tuple[list[list[int]], Fraction]:
    """Each operand's digits from the right, and the worth of the first of them."""
    terms = [part.parts[0] if part.form == "measure" else part for part in question.parts]
    is_plain = all(term.form == "number" for term in terms)
    if question.form != "operations" or set(question.signs) != {signs} or not is_plain:
        return [], Fraction(1)
    step = min(map(last_place, terms)) if signs != "×" else Fraction(1)
    rows = [str(Fraction(term.text) / step) for term in terms]
    width = max(map(len, rows))
    if width > _MOST_COLUMNS or not all(map(str.isdigit, rows)):
        return [], step
    return [[int(digit) for digit in reversed(row.zfill(width))] for row in rows], step


def _without_carries(totals: list[int]) -> Iterator[Number]:
    """Every result in which some of the carries are lost."""
    for kept in product((False, True), repeat=len(totals)):
        result = carry = 0
        for place, total in enumerate(totals):
            carry, digit = divmod(total + carry, 10)
            result += digit * 10**place
            carry *= kept[place]
        yield result + carry * 10 ** len(totals)


def _carry(question: Node, _: Node) -> Slips:
    rows, step = _columns(question, "+")
    totals = [sum(column) for column in zip(*rows, strict=True)]
    factors, _one = _columns(question, "×")
    if len(factors) == 2 and not any(factors[1][1:]):
        totals = [digit * factors[1][0] for digit in factors[0]]
    if len(totals) > 1:
        yield from (("the carry was left out", each * step) for each in _without_carries(totals))


def _smaller_from_larger(question: Node, _: Node) -> Slips:
    rows, step = _columns(question, "-")
    if len(rows) == 2 and len(rows[0]) > 1 and rows[0][::-1] > rows[1][::-1]:
        digits = (abs(above - below) for above, below in zip(*rows, strict=True))
        result = sum(digit * 10**place for place, digit in enumerate(digits))
        yield "the smaller digit was taken from the larger", result * step


def _wrong_operation(question: Node, _: Node) -> Slips:
    if question.form == "operations" and len(question.parts) == 2:
        left, right = map(value, question.parts)
        for sign in OPERATORS.replace(asked := bare(question.signs[0]), ""):
            with suppress(*FAILURES):
                name = f"the numbers were {_VERBS[sign]}, not {_VERBS[asked]}"
                yield name, applied(left, sign, right)


def _left_to_right(question: Node, _: Node) -> Slips:
    if question.form == "operations" and len(question.parts) > 2:
        first, *others = map(value, question.parts)
        steps = zip(map(bare, question.signs), others, strict=True)
        result = reduce(lambda so_far, step: applied(so_far, *step), steps, first)
        yield "it was worked from left to right", result


def _misplaced_point(question: Node, answer: Node) -> Slips:
    numbers = question.all("number") + answer.all("number")
    if any("." in number.text for number in numbers):
        for shift in (-4, -3, -2, -1, 1, 2, 3, 4):
            yield "the point is misplaced", value(question) * Fraction(10) ** shift


def _denominators(question: Node, _: Node) -> Slips:
    signs = set(question.signs)
    if signs in ({"+"}, {"-"}) and all(part.form == "fraction" for part in question.parts):
        rows = zip(*(part.parts for part in question.parts), strict=True)
        above, below = (value(question._replace(parts=row)) for row in rows)
        if not isinstance(below, Amount):
            yield f"the denominators were {_VERBS[signs.pop()]}", applied(above, "÷", below)


_SLIPS: tuple[Callable[[Node, Node], Slips], ...] = (
    _carry, _smaller_from_larger, _wrong_operation, _left_to_right, _misplaced_point, _denominators,
)  # fmt: skip

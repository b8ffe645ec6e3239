"""Judging what follows ≈."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

from glunum.maths.trees import Node, has_work
from glunum.maths.units import Number
from glunum.maths.values import FAILURES, comparable, cut_short, magnitude, plain, rounded, value
from glunum.maths.writing import as_decimal
from glunum.thresholds import ESTIMATE_NEAR

_MOST_OPERANDS = 4
_MOST_FIGURES = 3
_EVERY_FIGURE = 15


def estimate_holds(question: Node, answer: Node) -> bool | None:
    """True if a usual rounding gives it, False if none comes near, and None in between."""
    worth = value(answer)
    exact, given = comparable(value(question), worth)
    if answer.form == "percent":
        exact, given = 100 * exact, 100 * given
    if given in _roundings(exact, _EVERY_FIGURE):
        return True
    if given % 1 and given in _roundings(exact, _EVERY_FIGURE, cut=True):
        # A quotient that never ends is often just cut off.
        return True if as_decimal(exact) is None else None
    if not has_work(question):
        return None if question.all("fraction") else False

    def results(cut: bool) -> list[Number]:
        found = []
        for version in _versions(question, cut):
            with suppress(*FAILURES):
                found.append(comparable(value(version), worth)[0])
        return found

    usual = results(cut=False)
    if given in usual:
        return True
    others = (*_roundings(exact, _MOST_FIGURES, cut=True), *usual, *results(cut=True))
    return (
        None
        if any(magnitude(given - each) <= ESTIMATE_NEAR * magnitude(each) for each in others)
        else False
    )


def usual_estimate(question: Node) -> Node | None:
    """The question in round numbers. None where only its instruction says how to round."""
    if not question.all("operations") or any("÷" in node.signs for node in question.nodes()):
        return None
    sizes = [_first_place(plain(value(number))) for number in question.all("number")]
    multiplies = any("×" in node.signs for node in question.nodes())

    def in_round_numbers(node: Node) -> Node | None:
        if node.form != "number":
            return None
        number = plain(value(node))
        return _leaf(
            rounded(number, _first_place(number) if multiplies else max(min(sizes), Fraction(1)))
        )

    return question.changed(in_round_numbers)


def _leaf(number: Number) -> Node:
    return Node("number", text=str(number))


def _first_place(number: Number) -> Fraction:
    place = Fraction(1)
    while number and magnitude(number) < place:
        place /= 10
    while magnitude(number) >= 10 * place:
        place *= 10
    return place


def _roundings(number: Number, figures: int, cut: bool = False) -> set[Number]:
    """To the place before its first digit, and to each of its first few."""
    places = (_first_place(number) * Fraction(10) ** -at for at in range(-1, figures))
    return {number, *filter(None, ((cut_short if cut else rounded)(number, p) for p in places))}


def _versions(question: Node, cut: bool) -> list[Node]:
    """The question with its operands rounded in every usual way."""
    operands: list[Node] = []

    def noted(node: Node) -> Node | None:
        if node.form not in ("number", "fraction", "mixed"):
            return None
        operands.append(node)
        return node

    question.changed(noted)
    choices = []
    for operand in operands:
        number = plain(value(operand))
        if operand.form == "number":
            choices.append(sorted(_roundings(number, _MOST_FIGURES, cut)))
        else:
            choices.append([number, rounded(number, Fraction(1, 2)), rounded(number, 1)])
    if len(operands) > _MOST_OPERANDS:  # a long sum has all its terms rounded to one place
        numbers = [plain(value(operand)) for operand in operands]
        picks = [tuple(rounded(number, 10**at) for number in numbers) for at in range(5)]
    else:
        picks = list(product(*choices))
    tables = (dict(zip(operands, map(_leaf, pick), strict=True)) for pick in picks)
    return [question.changed(table.get) for table in tables]

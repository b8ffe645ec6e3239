"""The verdict on one line of arithmetic."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from glunum.alphabet import STRUCK
from glunum.maths.estimates import estimate_holds
from glunum.maths.trees import CannotJudgeError, Node, Verdict, bare, has_work, is_open
from glunum.maths.units import Amount
from glunum.maths.values import (
    FAILURES,
    comparable,
    cut_short,
    holds,
    is_inexact,
    last_place,
    rounded,
    value,
)


class Ruling(NamedTuple):
    """`false_steps` are statements of one link each, in the order in which they were written."""

    verdict: Verdict
    note: str | None = None
    false_steps: tuple[Node, ...] = ()


def links(statement: Node) -> list[Node]:
    sides = statement.parts
    return [
        Node("statement", sides[at : at + 2], signs=(sign,))
        for at, sign in enumerate(statement.signs)
    ]


def rule_on(statement: Node) -> Ruling:
    """Raises one of FAILURES."""
    sides = statement.parts
    if is_open(statement):
        if not statement.signs:
            raise CannotJudgeError("it has a gap but no equals sign")
        if any(slot.text == STRUCK for slot in statement.all("slot")):
            return Ruling("unsure", "the answer is crossed out, and no other was found")
        if not all(is_open(link) or _holds(link, statement) for link in links(statement)):
            return Ruling("unsure", "it is not finished, and a step looks false")
        return Ruling("blank")
    if not statement.signs:
        value(sides[0])
        return Ruling("none")
    outcomes = [(link, _holds(link, statement)) for link in links(statement)]
    false_steps = tuple(link for link, outcome in outcomes if outcome is False)
    if false_steps:
        excuse = _excuse(false_steps[0]) if len(false_steps) == 1 else None
        return Ruling("unsure" if excuse else "wrong", excuse, false_steps)
    if any(outcome is None for _, outcome in outcomes):
        return Ruling("unsure", "the estimate is near, but no usual rounding gives it")
    if sides[0] == sides[-1] and sides[0].form != "number" and set(statement.signs) == {"="}:
        return Ruling("unsure", "it only repeats the question")
    return Ruling("right")


def is_true(statement: Node) -> bool:
    return all(_holds(link, statement) for link in links(statement))


def _holds(link: Node, statement: Node) -> bool | None:
    (left, right), relation = link.parts, bare(link.signs[0])
    if right.form == "remainder" and relation == "=":
        return _divides(left, right)
    if right.form == "recurring":
        exact, given = comparable(value(left), value(right.parts[0]))
        step = last_place(right)
        return exact != given and given in (cut_short(exact, step), rounded(exact, step))
    if left.form == "recurring":  # only its first digits are written
        return _holds(link._replace(parts=(right, left), signs=("=",)), statement) or None
    if relation == "≈":
        return estimate_holds(left, right)
    return holds(left, relation, right, statement)


def _divides(division: Node, answer: Node) -> bool:
    signs = [bare(sign) for sign in division.signs]
    if division.form != "operations" or signs[-1] != "÷" or {"+", "-"} & set(signs):
        raise CannotJudgeError("a remainder follows something that is not one division")
    before = division._replace(parts=division.parts[:-1], signs=division.signs[:-1])
    amounts = [value(node) for node in (before, division.parts[-1], *answer.parts)]
    if len({amount.unit for amount in amounts if isinstance(amount, Amount)}) > 1:
        raise CannotJudgeError("a remainder is in other units")
    dividend, divisor, quotient, rest = (comparable(amount, 0)[0] for amount in amounts)
    return (quotient, rest) == divmod(dividend, divisor)


def _excuse(link: Node) -> str | None:
    """Why a teacher might accept a link that is strictly false."""
    question, answer = link.parts
    if link.signs != ("=",):
        return None
    with suppress(*FAILURES):
        if _is_rounded(question, answer):
            return "the answer is rounded"
    with suppress(*FAILURES):
        if (
            answer.form == "percent"
            and has_work(question)
            and value(question) == value(answer) * 100
        ):
            return "the number is right, but it has a percent sign"
    with suppress(*FAILURES):
        if question.signs in (("+",), ("-",)) and question.parts[1].form == "percent":
            whole, share = question.parts
            portion = Node("product", (whole, share))
            if holds(question._replace(parts=(whole, portion)), "=", answer, link):
                return "the percentage may be one of the first number"
    return None


def _is_rounded(question: Node, answer: Node) -> bool:
    number = (
        answer.core.parts[0].core if answer.core.form in ("measure", "percent") else answer.core
    )
    if number.form != "number":
        return False
    divides = question.all("fraction") or any("÷" in node.signs for node in question.nodes())
    in_cents = answer.core.form == "measure" and last_place(answer) == Fraction(1, 100)
    if not (divides or is_inexact(question) or (in_cents and "×" in question.signs)):
        return False
    exact, given = comparable(value(question), value(answer))
    step = last_place(answer) / (100 if answer.core.form == "percent" else 1)
    # A whole answer to a question in decimals is a slipped point more often than a rounding.
    slipped = step == 1 and any("." in each.text for each in question.all("number"))
    return (
        given * exact > 0
        and not slipped
        and given in (cut_short(exact, step), rounded(exact, step))
    )

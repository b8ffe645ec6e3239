"""The verdict on a problem's text, and the answer that was expected."""

import math
import operator
import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from glunum.alphabet import EMPTY_SLOT, FILLED_SLOT
from glunum.maths.expressions import NUMBER, MalformedError, Value, as_decimal, evaluate

Verdict = Literal["right", "wrong", "blank", "unsure", "none"]
DOTS = "……"
LONGEST = 300

_RELATIONS = {"=": operator.eq, "<": operator.lt, ">": operator.gt}
_RELATION = re.compile("([=<>])")
_BARE_NUMBER = re.compile(rf"\(?-?(?:{NUMBER})\)?")
_FILLED_OPERAND = re.compile(rf"{FILLED_SLOT}-?(?:{NUMBER})|\((?:{NUMBER})\)")
_DIVISION = re.compile(r"(.+)÷([0-9.]+|\([0-9.]+\))")


class Judgement(NamedTuple):
    verdict: Verdict
    expected: str | None = None
    well_formed: bool = True


@lru_cache(maxsize=4096)
def judge(text: str) -> Judgement:
    """Judge a problem in plain form. Any string gets a verdict."""
    try:
        if len(text) > LONGEST:
            raise MalformedError("too long")
        text = re.sub(r"\(([-+×÷=<>])\)", rf"{FILLED_SLOT}\1", text)
        return _judge(text.replace("()", EMPTY_SLOT))
    except (MalformedError, ZeroDivisionError):
        return Judgement("unsure" if _RELATION.search(text) else "none", well_formed=False)


def _judge(marked: str) -> Judgement:
    text = marked.replace(FILLED_SLOT, "")
    if text.endswith("="):
        text += EMPTY_SLOT
    parts = _RELATION.split(text)
    sides, relations = parts[::2], parts[1::2]
    if DOTS in text:
        return _judge_remainder(sides, relations)
    if EMPTY_SLOT in text:
        return Judgement("blank", _missing(text))
    values = [evaluate(side) for side in sides]
    if not relations:
        return Judgement("none")
    links = zip(relations, values, values[1:], strict=False)
    if all(_RELATIONS[relation](left, right) for relation, left, right in links):
        repeats = sides[0] == sides[-1] and not sides[0].replace(".", "").isdigit()
        return Judgement("unsure" if repeats else "right")
    if relations != ["="] * len(relations) or f"{FILLED_SLOT}=" in marked:
        return Judgement("wrong", _sign_between(*values) if len(values) == 2 else None)
    if len(set(values[:-1])) == 1 and _is_rounded_quotient(sides[0], values[0], sides[-1]):
        return Judgement("unsure", _shown(values[0], text))
    if len(sides) == 2 and "/" not in text and all(map(_BARE_NUMBER.fullmatch, sides)):
        raise MalformedError("two numbers and no operator: one has been missed")
    # What was filled in is an operand, unless it is the whole right-hand side.
    holed, holes = _FILLED_OPERAND.subn(EMPTY_SLOT, marked)
    if holes == 1 and not holed.endswith(f"={EMPTY_SLOT}"):
        return Judgement("wrong", _missing(holed.replace(FILLED_SLOT, "")))
    return Judgement("wrong", _shown(values[0], text))


def _sign_between(left: Value, right: Value) -> str:
    return next(sign for sign, holds in _RELATIONS.items() if holds(left, right))


def _shown(value: Value, problem: str) -> str:
    """In the problem's own notation, as far as that can be exact."""
    if "/" in problem:
        return str(value)
    return as_decimal(value) or _with_remainder(problem.partition("=")[0]) or str(value)


def _with_remainder(division: str) -> str | None:
    if not re.fullmatch("[0-9]+÷0*[1-9][0-9]*", division):
        return None
    dividend, divisor = map(int, division.split("÷"))
    quotient, rest = divmod(dividend, divisor)
    return f"{quotient}{DOTS}{rest}" if rest else str(quotient)


def _is_rounded_quotient(question: str, value: Value, answer: str) -> bool:
    if not re.search("[÷/]", question) or not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", answer):
        return False
    places = len(answer.partition(".")[2])
    given, exact = Fraction(answer) * 10**places, value * 10**places
    # A whole answer to a question in decimals is a slipped point more often than a rounding.
    if given * exact <= 0 or (places == 0 and "." in question):
        return False
    return abs(given) in (math.floor(abs(exact)), math.floor(abs(exact) + Fraction(1, 2)))


def _judge_remainder(sides: list[str], relations: list[str]) -> Judgement:
    division = _DIVISION.fullmatch(sides[0])
    if relations != ["="] or not division or sides[1].count(DOTS) != 1:
        raise MalformedError("a remainder follows a single division")
    numbers = [*division.groups(), *sides[1].split(DOTS)]
    if re.search("[+-]", re.sub(r"\([^()]*\)", "", numbers[0])):
        raise MalformedError("the division is not the last operation")
    expected = _with_remainder(sides[0])
    if any(number in ("", EMPTY_SLOT) for number in numbers):
        return Judgement("blank", expected)
    dividend, divisor, quotient, rest = map(evaluate, numbers)
    if (quotient, rest) == divmod(dividend, divisor):
        return Judgement("right")
    return Judgement("wrong", expected)


def _missing(text: str) -> str | None:
    """What belongs in the empty slot, if there is just one and just one thing fits."""
    if text.count(EMPTY_SLOT) > 1:
        for side in _RELATION.split(text.replace(EMPTY_SLOT, "(1)"))[::2]:
            if not re.search(r"[0-9)]\(", side):
                evaluate(side)
        return None
    before, after = text.split(EMPTY_SLOT)
    if re.search("[0-9)]$", before) and re.match("[0-9(]", after.removeprefix("-")):
        if not _RELATION.search(text):
            return _sign_between(evaluate(before), evaluate(after))
        fitting = [sign for sign in "+-×÷" if judge(before + sign + after).verdict == "right"]
        return fitting[0] if fitting else None
    if not _RELATION.search(text):
        raise MalformedError("a slot with nothing to solve")
    if before.endswith("=") and not after:
        values = [evaluate(side) for side in _RELATION.split(before[:-1])[::2]]
        return _shown(values[0], text)
    if _RELATION.findall(text) != ["="]:
        return None
    solution = _solve(before, after)
    return None if solution is None else _shown(solution, text)


def _solve(before: str, after: str) -> Fraction | None:
    """An unknown that occurs once makes left - right a ratio of two linear functions of it."""

    def imbalance(x: Fraction) -> Value:
        left, right = f"{before}({x}){after}".split("=")
        return evaluate(left) - evaluate(right)

    # Three points fix such a ratio. These are unlikely to make any divisor zero.
    (x1, y1), (x2, y2), (x3, y3) = (
        (x, imbalance(x)) for x in (Fraction(n, 10007) for n in (1, 2, 3))
    )
    try:
        # The cross-ratio of 0, y1, y2, y3 equals that of the solution, x1, x2, x3.
        ratio = y1 * (y2 - y3) * (x2 - x1) / (y3 * (y2 - y1) * (x2 - x3))
        solution = (x1 - ratio * x3) / (1 - ratio)
        return solution if imbalance(solution) == 0 else None
    except ZeroDivisionError:
        return None

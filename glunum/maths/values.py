"""The exact value of a tree, and whether a relation holds between two."""

import math
import operator
from fractions import Fraction
from functools import reduce

from glunum.maths.trees import MISSING_DIGIT, CannotJudgeError, Node, bare, is_empty
from glunum.maths.units import HOUR, Amount, MixedUnitsError, Number

Value = Number | Amount
_RELATIONS = {
    "=": operator.eq, "≠": operator.ne, "<": operator.lt, ">": operator.gt, "≤": operator.le,
    "≥": operator.ge,
}  # fmt: skip
_MOST_BITS = 2000
_ROOT_PLACES = 10**12
# What goes wrong in working out a tree that is well formed.
FAILURES = (CannotJudgeError, MixedUnitsError, ZeroDivisionError)


def number_of(digits: str) -> Number:
    if digits.isdigit():
        return int(digits)
    if MISSING_DIGIT in digits:
        raise CannotJudgeError("a digit is missing")
    return Fraction(digits)


def magnitude(number: Number) -> Number:
    return -number if number < 0 else number


def value(node: Node, unknown: Number | None = None) -> Value:
    """`unknown` stands in for each letter and slot. Raises one of FAILURES."""
    if node.form == "number":
        return number_of(node.text)
    parts = [value(part, unknown) for part in node.parts]
    match node.form:
        case "operations" if not any(map(is_empty, node.signs)):
            return worked_out(parts, [bare(sign) for sign in node.signs])
        case "brackets" | "filled" | "positive":
            return parts[0]
        case "negative":
            return -parts[0]
        case "fraction":
            return applied(parts[0], "÷", parts[1])
        case "mixed" | "compound":
            return reduce(operator.add, parts)
        case "product":
            return reduce(operator.mul, parts)
        case "percent":
            return parts[0] * Fraction(1, 100)
        case "power":
            return _power(plain(parts[0]), plain(parts[1]))
        case "root":
            return _root(plain(parts[0]))
        case "measure" if node.unit:
            return Amount(plain(parts[0]), node.unit)
        case "clock" if node.unit:
            return Amount(_on_the_clock(node.text), node.unit)
        case "letter" | "slot" if unknown is not None:
            return unknown
    raise CannotJudgeError("it is of a kind that glunum cannot judge")


def applied(left: Value, sign: str, right: Value) -> Value:
    if sign == "+":
        return left + right
    if sign == "-":
        return left + -right
    if sign == "×":
        return left * right
    if isinstance(right, Amount):
        return left * Amount(Fraction(1) / right.count, right.unit.power(-1))
    return left * Fraction(1, right)


def worked_out(operands: list[Value], signs: list[str]) -> Value:
    """× and ÷ before + and -."""
    terms = operands[:1]
    for sign, operand in zip(signs, operands[1:], strict=True):
        if sign in "+-":
            terms.append(operand if sign == "+" else -operand)
        else:
            terms[-1] = applied(terms[-1], sign, operand)
    return reduce(operator.add, terms)


def plain(amount: Value) -> Number:
    if isinstance(amount, Amount):
        raise MixedUnitsError
    return amount


def _power(base: Number, exponent: Number) -> Number:
    bits = max(abs(base.numerator), base.denominator).bit_length()
    if (
        exponent.denominator != 1
        or bits * magnitude(exponent) > _MOST_BITS
        or base == exponent == 0
    ):
        raise CannotJudgeError("its power is beyond school arithmetic")
    return Fraction(base) ** int(exponent)


def _root(square: Number) -> Number:
    """Exact if it can be. Otherwise no written answer equals it, though one may be near."""
    if square < 0:
        raise CannotJudgeError("it takes the root of a negative number")
    scale = square.denominator * _ROOT_PLACES
    scaled = int(square * scale**2)
    root = math.isqrt(scaled)
    return Fraction(root, scale) + (0 if root**2 == scaled else Fraction(1, 3 * scale))


def is_inexact(node: Node) -> bool:
    roots = ((plain(value(root)), plain(value(root.parts[0]))) for root in node.all("root"))
    return any(root**2 != square for root, square in roots)


def _on_the_clock(text: str) -> Number:
    hours, *smaller = map(int, text.rstrip("apm").split(":"))
    if max(smaller) >= 60:
        raise CannotJudgeError(f"{text} is not a time on a clock")
    if text.endswith("m"):
        hours = hours % 12 + 12 * text.endswith("pm")
    return 60 * hours + sum(Fraction(count, 60**at) for at, count in enumerate(smaller))


def comparable(left: Value, right: Value) -> tuple[Number, Number]:
    """As plain numbers, in the right one's unit. One without a unit takes the other's."""
    if isinstance(right, Amount):
        return left.counted_in(right.unit) if isinstance(left, Amount) else left, right.count
    return left.count if isinstance(left, Amount) else left, right


def proportions(ratio: Node, unknown: Number | None = None) -> list[Number]:
    first, *others = (value(term, unknown) for term in ratio.parts)
    return [plain(applied(term, "÷", first)) for term in others]


def excess(left: Node, right: Node, unknown: Number | None = None) -> Number:
    """How far the left side is above the right."""
    if left.form == right.form == "ratio":
        pairs = zip(proportions(left, unknown), proportions(right, unknown), strict=True)
        return sum(ours - theirs for ours, theirs in pairs)
    return operator.sub(*comparable(value(left, unknown), value(right, unknown)))


def compares(relation: str, left: Number, right: Number) -> bool:
    return bool(_RELATIONS[relation](left, right))


def holds(left: Node, relation: str, right: Node, statement: Node) -> bool:
    """One link of `statement`, whose other links may say what unit a plain number is in."""
    if left.form == right.form == "ratio" and relation == "=":
        return proportions(left) == proportions(right)
    ours, theirs = value(left), value(right)
    if not (isinstance(ours, Amount) or isinstance(theirs, Amount)) or relation != "=":
        return compares(relation, *comparable(ours, theirs))
    if isinstance(ours, Amount) and isinstance(theirs, Amount):
        hours = ours.counted_in(HOUR) - theirs.counted_in(HOUR) if left.all("clock") else None
        if hours is not None and ours.unit.size > 1:
            # Past noon or midnight a clock starts again. Only am and pm tell which.
            told = right.text.endswith("m") and any(c.text.endswith("m") for c in left.all("clock"))
            return hours % (24 if told else 12) == 0 if _may_wrap(theirs) else hours == 0
        return ours.counted_in(theirs.unit) == theirs.count
    amount, count = (ours, theirs) if isinstance(ours, Amount) else (theirs, ours)
    assert isinstance(amount, Amount)
    units = [amount.unit, *(node.unit for node in statement.all("measure") if node.unit)]
    return any(
        amount.counted_in(u) == count for u in units if u.dimensions == amount.unit.dimensions
    )


def _may_wrap(answer: Amount) -> bool:
    return 0 <= answer.counted_in(HOUR) < 24


def rounded(number: Number, step: Number) -> Number:
    """To the nearest multiple of `step`, with halves away from zero, as schools teach it."""
    size = math.floor(Fraction(magnitude(number)) / step + Fraction(1, 2)) * step
    return size if number >= 0 else -size


def cut_short(number: Number, step: Number) -> Number:
    return math.trunc(Fraction(number) / step) * step


def last_place(written: Node) -> Fraction:
    """The worth of the last digit of a number, which may carry a sign, a unit or a percent."""
    return Fraction(1, 10 ** len(written.all("number")[-1].text.partition(".")[2]))

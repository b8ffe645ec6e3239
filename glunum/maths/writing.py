"""Trees and values in plain form, as results show them."""

import math
import re
from fractions import Fraction

from glunum.alphabet import (
    BOUNDARY,
    EMPTY_SLOT,
    FILLED_SLOT,
    FRACTION,
    LOWERED_DIGITS,
    OTHER_WRITING,
    REMAINDER,
    STRUCK,
)
from glunum.maths.grammar import NEXT_LINE
from glunum.maths.trees import MISSING_DIGIT, Node, Tree
from glunum.maths.units import HOUR, MONEY, Amount, Number
from glunum.maths.values import Value, magnitude, plain, proportions, value

DOTS = "……"
_PATTERNS = {
    "negative": "-{}", "positive": "+{}", "brackets": "({})", "filled": "{}", "root": "√{}",
    "percent": "{}%", "recurring": "{}…", "power": "{}^{}", "mixed": "{} {}",
    "remainder": "{}" + DOTS + "{}",
}  # fmt: skip
_LOOSE = str.maketrans(
    {":": "÷", ",": ".", "·": "×", "|": "/", REMAINDER: DOTS, FRACTION: OTHER_WRITING}
    | dict.fromkeys((FILLED_SLOT, STRUCK, "{", "}"), "")
)


def written(node: Node) -> str:
    if not node.parts:
        return node.text.replace(MISSING_DIGIT, EMPTY_SLOT).replace(STRUCK, "")
    parts = [written(part) for part in node.parts]
    match node.form:
        case "statement" | "operations":
            signs = (sign.removeprefix(FILLED_SLOT) for sign in node.signs)
            text = parts[0] + "".join(map(str.__add__, signs, parts[1:]))
            return text.removesuffix(EMPTY_SLOT) if text.endswith(f"={EMPTY_SLOT}") else text
        case "fraction":
            long = (part.form in ("operations", "product", "fraction") for part in node.parts)
            return "/".join(
                f"({p})" if is_long else p for p, is_long in zip(parts, long, strict=True)
            )
        case "measure":
            return node.text + parts[0] if node.signs else parts[0] + node.text
        case "product" if node.parts[0].form == "fraction":
            return "×".join(parts)
        case "product" | "compound":
            return "".join(parts)
        case "ratio":
            return ":".join(parts)
    return _PATTERNS[node.form].format(*parts)


def text_of(tree: Tree) -> str:
    return tree.before + NEXT_LINE.join(map(written, tree.lines)) + tree.after


def loosely_written(tidy_tokens: str) -> str:
    """For tokens that have no tree."""
    text = re.sub(r"(?<=[0-9])\{", " ", tidy_tokens).translate(_LOOSE)
    text = re.sub(f"[{BOUNDARY}{LOWERED_DIGITS}]+", OTHER_WRITING, text)
    return re.sub(f"={EMPTY_SLOT}$", "=", text)


def as_decimal(number: Number, least_places: int = 0) -> str | None:
    """The exact decimal form, if there is one."""
    for places in range(least_places, least_places + number.denominator.bit_length()):
        scaled = number * 10**places
        if scaled.denominator == 1:
            digits = str(abs(scaled.numerator)).zfill(places + 1)
            point = len(digits) - places
            return "-" * (number < 0) + digits[:point] + f".{digits[point:]}" * (places > 0)
    return None


def as_mixed(number: Number) -> str:
    whole, rest = divmod(magnitude(number), 1)
    return "-" * (number < 0) + f"{whole} {rest}" if whole and rest else str(number)


def number_like(number: Number, problem: Node) -> str:
    """In the problem's own notation, as far as that can be exact."""
    answer = problem.parts[-1] if problem.form == "statement" else problem
    if problem.all("mixed"):
        return as_mixed(number)
    if problem.all("fraction") and not any("." in each.text for each in answer.all("number")):
        return str(number)
    return as_decimal(number) or str(number)


def answer_like(worth: Value, answer: Node, problem: Node) -> str | None:
    """In the form of `answer`, or, where that has no unit, in one of the problem's."""
    answer = answer.core
    if answer.form == "percent":
        return number_like(plain(worth) * 100, answer) + "%"
    if not isinstance(worth, Amount):
        if answer.form == "measure" and answer.unit:
            return _measured(Amount(worth, answer.unit), answer, problem)
        return number_like(worth, problem)
    if answer.form == "compound":
        return _in_several_units(worth, answer)
    clocks = problem.all("clock")
    if answer.form == "clock" or (clocks and answer.form != "measure"):
        return _as_clock(worth, clocks)
    measures = [node for node in problem.all("measure") if node.unit and node.text]
    own_first = sorted(measures, key=lambda node: (node != answer, node.unit))
    for exponent in (1, 2, 3):
        for node in own_first:
            assert node.unit
            if (unit := node.unit.power(exponent)).dimensions == worth.unit.dimensions:
                named = node._replace(text=node.text + f"^{exponent}" * (exponent > 1))
                return _measured(Amount(worth.counted_in(unit), unit), named, problem)
    return None


def _measured(amount: Amount, like: Node, problem: Node) -> str:
    cents = amount.unit == MONEY and like.text != "元" and amount.count.denominator > 1
    count = (cents and as_decimal(amount.count, 2)) or number_like(amount.count, problem)
    return written(like._replace(parts=(Node("number", text=count),)))


def _in_several_units(amount: Amount, like: Node) -> str:
    text = ""
    for part in like.parts:
        assert part.unit
        count = amount.counted_in(part.unit)
        count = count if part is like.parts[-1] else math.floor(count)
        text += _measured(Amount(count, part.unit), part, part)
        amount += Amount(-count, part.unit)
    return text


def _as_clock(time: Amount, like: list[Node]) -> str:
    unit = like[0].unit
    assert unit
    large, small = divmod(time.counted_in(unit), 60)
    ending = ""
    if any(clock.text.endswith("m") for clock in like):
        ending, large = "pm" if large % 24 >= 12 else "am", (large - 1) % 12 + 1
    elif large < 0 and unit.size * 60 == HOUR.size:
        large %= 12
    seconds = f":{round(small % 1 * 60):02}" if small % 1 else ""
    return f"{large}:{math.floor(small):02}{seconds}{ending}"


def simplest_ratio(ratio: Node) -> str:
    terms = [Fraction(1), *map(Fraction, proportions(ratio))]
    scale = math.lcm(*(term.denominator for term in terms))
    return ":".join(str(term * scale) for term in terms)


def with_remainder(division: Node) -> str | None:
    """The answer to one whole number divided by another."""
    if division.signs != ("÷",) or any(part.core.form != "number" for part in division.parts):
        return None
    dividend, divisor = (value(part) for part in division.parts)
    if not (isinstance(dividend, int) and isinstance(divisor, int) and dividend >= 0 < divisor):
        return None
    quotient, rest = divmod(dividend, divisor)
    return f"{quotient}{DOTS}{rest}" if rest else str(quotient)

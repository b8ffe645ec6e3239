"""Exact evaluation of one side of a statement."""

import re
from fractions import Fraction
from functools import lru_cache

Value = int | Fraction  # whole numbers stay plain, which is many times faster

NUMBER = r"[0-9]+/[0-9]+|[0-9]+(?:\.[0-9]+)?"
_TOKEN = re.compile(f"{NUMBER}|.", re.DOTALL)
_DEEPEST = 30


class MalformedError(ValueError):
    """The text is not an expression."""


@lru_cache(maxsize=1024)
def evaluate(text: str) -> Value:
    """The value of digits, + - × ÷, brackets, decimals and fractions like 3/4.

    Raises MalformedError, or ZeroDivisionError.
    """
    parser = _Parser(text)
    value = parser.sum(0)
    if parser.tokens:
        raise MalformedError(f"unexpected {parser.tokens[-1]!r}")
    return value


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens: list[str] = _TOKEN.findall(text)[::-1]

    def _take(self, *wanted: str) -> str | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else None

    def sum(self, depth: int) -> Value:
        value = self._product(depth)
        while operator := self._take("+", "-"):
            term = self._product(depth)
            value = value + term if operator == "+" else value - term
        return value

    def _product(self, depth: int) -> Value:
        value = self._factor(depth)
        while operator := self._take("×", "÷"):
            factor = self._factor(depth)
            value = value * factor if operator == "×" else Fraction(value, factor)
        return value

    def _factor(self, depth: int) -> Value:
        negative = self._take("-")
        if self._take("("):
            if depth >= _DEEPEST:
                raise MalformedError("too many brackets")
            self._take("+")
            value = self.sum(depth + 1)
            if not self._take(")"):
                raise MalformedError("a bracket is not closed")
        elif self.tokens and self.tokens[-1][0] in "0123456789":
            number = self.tokens.pop()
            value = int(number) if number.isdigit() else Fraction(number)
        else:
            raise MalformedError("a number is missing")
        return -value if negative else value


def as_decimal(value: Value) -> str | None:
    """The exact decimal form, if there is one."""
    for places in range(value.denominator.bit_length()):
        scaled = value * 10**places
        if scaled.denominator == 1:
            digits = str(abs(scaled.numerator)).zfill(places + 1)
            return "-" * (value < 0) + (
                f"{digits[:-places]}.{digits[-places:]}" if places else digits
            )
    return None

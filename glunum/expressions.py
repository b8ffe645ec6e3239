"""Exact evaluation of one side of a statement."""

import re
from fractions import Fraction

NUMBER = r"[0-9]+/[0-9]+|[0-9]+(?:\.[0-9]+)?"
_TOKEN = re.compile(f"{NUMBER}|.", re.DOTALL)
_DEEPEST = 30


class MalformedError(ValueError):
    """The text is not an expression."""


def evaluate(text: str) -> Fraction:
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

    def sum(self, depth: int) -> Fraction:
        value = self._product(depth)
        while operator := self._take("+", "-"):
            term = self._product(depth)
            value = value + term if operator == "+" else value - term
        return value

    def _product(self, depth: int) -> Fraction:
        value = self._factor(depth)
        while operator := self._take("×", "÷"):
            factor = self._factor(depth)
            value = value * factor if operator == "×" else value / factor
        return value

    def _factor(self, depth: int) -> Fraction:
        sign = -1 if self._take("-") else 1
        if self._take("("):
            if depth >= _DEEPEST:
                raise MalformedError("too many brackets")
            self._take("+")
            value = self.sum(depth + 1)
            if not self._take(")"):
                raise MalformedError("a bracket is not closed")
            return sign * value
        if not self.tokens or self.tokens[-1][0] not in "0123456789":
            raise MalformedError("a number is missing")
        return sign * Fraction(self.tokens.pop())


def as_decimal(value: Fraction) -> str | None:
    """The exact decimal form, if there is one."""
    for places in range(value.denominator.bit_length()):
        scaled = value * 10**places
        if scaled.denominator == 1:
            digits = str(abs(scaled.numerator)).zfill(places + 1)
            return "-" * (value < 0) + (
                f"{digits[:-places]}.{digits[-places:]}" if places else digits
            )
    return None

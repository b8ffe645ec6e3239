"""The numbers that true working can hold, by any of the methods that schools teach.

They are compared without points or final zeros, which place and not digits express.
"""

from itertools import product


def _figures(number: int) -> str:
    return str(number).rstrip("0")


def _digits(number: int) -> list[int]:
    return [int(digit) for digit in str(number)]


def is_partial_product(first: int, second: int, row: int) -> bool:
    """One factor times a digit of the other, or a digit times a digit."""
    pairs = (
        *product([first], _digits(second)),
        *product(_digits(first), [second]),
        *product(_digits(first), _digits(second)),
    )
    return _figures(row) in {"", *(_figures(a * b) for a, b in pairs)}


def is_partial_sum(terms: list[int], row: int) -> bool:
    """The sum of one column of digits."""
    places = (10**at for at in range(len(str(max(terms)))))
    return _figures(row) in {_figures(sum(t // place % 10 for t in terms)) for place in places}


def carries_of(terms: list[int]) -> str:
    """As they are noted over a column sum, from left to right."""
    places = (10**at for at in range(len(str(max(terms))), 0, -1))
    return "".join(str(sum(term % place for term in terms) // place or "") for place in places)


def is_division_step(dividend: int, divisor: int, row: int) -> bool:
    """A multiple that is taken away, or what is left, with the digits brought down to it."""
    if divisor == 0 or row % divisor in (0, dividend % divisor):
        return True
    digits = str(dividend) + "0" * 8
    starts = (int(digits[:length]) for length in range(1, len(digits) + 1))
    return any(row <= start and (start - row) % divisor == 0 for start in starts)

"""What people write alike, however clearly they write it."""

import re
from itertools import product

_TWINS = {"1": "7", "7": "1", "4": "9", "9": "4"}


def with_twin_digits(tokens: str, clear: str = "") -> list[str]:
    """One writer's 1 is another's 7, and so with 4 and 9. Each result has one swapped.

    A digit that this writer is known to write `clear`ly does not hide behind its twin.
    """
    twins = ((at, _TWINS[token]) for at, token in enumerate(tokens) if token in _TWINS)
    return [tokens[:at] + twin + tokens[at + 1 :] for at, twin in twins if twin not in clear]


def with_an_end_restored(tokens: str) -> list[str]:
    """Each result has a digit more at one end of a number."""
    numbers = list(re.finditer("[0-9]+", tokens))
    ends = [at for number in numbers for at in number.span()]
    return [tokens[:at] + digit + tokens[at:] for at, digit in product(ends, "0123456789")]


def misreadings_of(row: str) -> list[str]:
    """What a clearly read row may be after all: a carry reads as a digit, and an end gets cut."""
    shorter = (row[:at] + row[at + 1 :] for at in range(len(row)) if row[at] == "1" or at == 0)
    longer = (whole for digit in "123456789" for whole in (digit + row, row + digit))
    return [*with_twin_digits(row), *shorter, *longer]

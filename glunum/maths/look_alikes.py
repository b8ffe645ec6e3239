"""What people write alike, however clearly they write it."""

_TWINS = {"1": "7", "7": "1", "4": "9", "9": "4"}


def with_twin_digits(tokens: str, clear: str = "") -> list[str]:
    """One writer's 1 is another's 7, and so with 4 and 9. Each result has one swapped.

    A digit that this writer is known to write `clear`ly does not hide behind its twin.
    """
    twins = ((at, _TWINS[token]) for at, token in enumerate(tokens) if token in _TWINS)
    return [tokens[:at] + twin + tokens[at + 1 :] for at, twin in twins if twin not in clear]

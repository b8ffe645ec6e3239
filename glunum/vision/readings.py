"""A row's readings: strings of tokens, with chances that add up to at most 1."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import TypeVar

Readings = dict[str, float]
Key = TypeVar("Key")
_MOST_JOINED = 32


def likeliest(chances: dict[Key, float], count: int) -> list[tuple[Key, float]]:
    return sorted(chances.items(), key=itemgetter(1), reverse=True)[:count]


def best_reading(readings: Readings) -> str:
    return max(readings, key=readings.__getitem__)


def summed(chances: Iterable[tuple[str, float]]) -> Readings:
    total: Readings = defaultdict(float)
    for tokens, chance in chances:
        total[tokens] += chance
    return dict(total)


def pooled(looks: Sequence[Readings], weights: Sequence[float] = ()) -> Readings:
    weights = weights if any(weights) else [1] * len(looks)
    parts = zip(looks, (weight / sum(weights) for weight in weights), strict=True)
    return summed(
        (tokens, chance * part) for look, part in parts for tokens, chance in look.items()
    )


def respelled(readings: Readings, spelling: Callable[[str], str]) -> Readings:
    return summed((spelling(tokens), chance) for tokens, chance in readings.items())


def share(readings: Readings, fits: Callable[[str], object]) -> float:
    return sum(chance for tokens, chance in readings.items() if fits(tokens))


def joined(*parts: Readings | str) -> Readings:
    """The likeliest ways to read them one after another."""
    whole = {"": 1.0}
    for part in parts:
        options = {part: 1.0} if isinstance(part, str) else part
        pairs = ((a + b, p * q) for a, p in whole.items() for b, q in options.items())
        whole = dict(likeliest(summed(pairs), _MOST_JOINED))
    return whole

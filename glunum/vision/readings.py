"""A row's readings: strings of tokens, with chances that add up to at most 1."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import TypeVar

Readings = dict[str, float]
Key = TypeVar("Key")
_MOST_JOINED = 32
_LEAST_CHANCE, _UNSEEN_READINGS = 0.002, 10
_INDEPENDENCE = 0.75  # 1 would multiply the chances, and 0.5 would take their geometric mean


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


def agreed(one: Readings, other: Readings) -> Readings:
    """For two looks that err in different ways. Neither can rule a reading out by itself."""
    unseen = [1.001 - sum(look.values()) for look in (one, other)]
    floors = [_LEAST_CHANCE + rest / _UNSEEN_READINGS for rest in unseen]
    odds = {
        tokens: (one.get(tokens, floors[0]) * other.get(tokens, floors[1])) ** _INDEPENDENCE
        for tokens in one | other
    }
    total = sum(odds.values()) + (unseen[0] * unseen[1]) ** _INDEPENDENCE
    return {tokens: each / total for tokens, each in odds.items()}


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

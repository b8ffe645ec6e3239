"""The units of school arithmetic, and amounts that carry them.

Units that convert only roughly, such as inches and centimetres or months and days, measure
different things here, so that no such conversion is judged.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

Number = int | Fraction  # whole numbers stay plain, which is many times faster
Dimensions = tuple[tuple[str, int], ...]


class Unit(NamedTuple):
    size: Number
    dimensions: Dimensions

    def power(self, exponent: int) -> "Unit":
        raised = tuple((name, power * exponent) for name, power in self.dimensions)
        return Unit(Fraction(self.size) ** exponent, raised)

    def times(self, other: "Unit") -> "Unit":
        powers = dict(self.dimensions)
        for name, power in other.dimensions:
            powers[name] = powers.get(name, 0) + power
        return Unit(self.size * other.size, tuple(sorted(p for p in powers.items() if p[1])))


_SIZES: dict[tuple[str, int], dict[int, str]] = {
    ("length", 1): {
        1: "mm 毫米", 10: "cm 厘米 公分", 100: "dm 分米", 1000: "m 米 公尺", 10**4: "dam",
        10**5: "hm", 10**6: "km 千米 公里",
    },
    ("length", 2): {10**10: "ha 公顷"},
    ("length", 3): {
        1000: "ml 毫升", 10**4: "cl", 10**5: "dl", 10**6: "l litre liter 升", 10**7: "dal",
        10**8: "hl", 10**9: "kl",
    },
    ("mass", 1): {
        1: "mg 毫克", 10: "cg", 100: "dg", 1000: "g gram 克", 10**4: "dag", 10**5: "hg",
        500_000: "斤", 10**6: "kg 千克 公斤", 10**9: "t tonne 吨",
    },
    ("time", 1): {
        1: "s sec second 秒 秒钟", 60: "min minute 分钟", 3600: "h hr hour std 时 小时",
        86_400: "d day 天 日", 604_800: "wk week 周",
    },
    ("calendar", 1): {1: "month 月 个月", 12: "yr year 年"},
    ("US length", 1): {1: "in inch inches", 12: "ft foot feet", 36: "yd yard", 63_360: "mi mile"},
    ("US weight", 1): {1: "oz ounce", 16: "lb"},
    ("US volume", 1): {1: "cup", 2: "pt pint", 4: "qt quart", 16: "gal gallon"},
    ("money", 1): {1: "¢ c ct cent p 分", 10: "角", 100: "$ € £ ¥ 元 dollar euro"},
}  # fmt: skip
_UNITS = {
    name: Unit(size, (dimension,))
    for dimension, sizes in _SIZES.items()
    for size, names in sizes.items()
    for name in names.split()
}
SECOND, MINUTE, HOUR = (_UNITS[name] for name in ("s", "min", "h"))
MONEY = _UNITS["$"]
# What these mean beside a unit of the same kind.
_BY_COMPANY = {"分": MINUTE, "m": MINUTE, "c": _UNITS["cup"]}
_RAISED = {"平方": 2, "立方": 3}


@lru_cache(maxsize=512)
def unit_named(word: str, company: frozenset[Dimensions] = frozenset()) -> Unit | None:
    """`company` is what the problem's other units measure: it tells 分 the coin from the minute."""
    if word[:2] in _RAISED and (side := unit_named(word[2:])):
        return side.power(_RAISED[word[:2]])
    word = word.lower()
    usual = _UNITS.get(word) or (_UNITS.get(word.removesuffix("s")) if len(word) > 2 else None)
    other = _BY_COMPANY.get(word)
    if usual and other and other.dimensions in company and usual.dimensions not in company:
        return other
    return usual


def company_of(words: list[str]) -> frozenset[Dimensions]:
    units = (unit_named(word) for word in words if word not in _BY_COMPANY)
    return frozenset(unit.dimensions for unit in units if unit)


class MixedUnitsError(ValueError):
    """Amounts of different things were added or compared."""


@dataclass(frozen=True)
class Amount:
    """So many of a unit. A plain number that is added to it is taken to be in that unit."""

    count: Number
    unit: Unit

    def counted_in(self, unit: Unit) -> Number:
        if unit.dimensions != self.unit.dimensions:
            raise MixedUnitsError
        return Fraction(self.count * self.unit.size, unit.size)

    def __neg__(self) -> "Amount":
        return Amount(-self.count, self.unit)

    def __add__(self, other: "Number | Amount") -> "Amount":
        more = other.counted_in(self.unit) if isinstance(other, Amount) else other
        return Amount(self.count + more, self.unit)

    def __mul__(self, other: "Number | Amount") -> "Number | Amount":
        if not isinstance(other, Amount):
            return Amount(self.count * other, self.unit)
        count, unit = self.count * other.count, self.unit.times(other.unit)
        return Amount(count, unit) if unit.dimensions else count * unit.size

    __radd__, __rmul__ = __add__, __mul__

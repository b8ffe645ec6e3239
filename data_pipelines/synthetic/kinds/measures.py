"""Texts with units, money, percentages and times."""

from data_pipelines.synthetic.kinds.numbers import Numbers, short, whole
from data_pipelines.synthetic.pen.spelling import CLOCK_COLON
from glunum.alphabet import DIGITS

_FAMILIES = {
    "mm cm cm dm m m km": 20, "mm cm dm m dam hm km": 4, "g g kg kg t mg": 14,
    "mg cg dg g dag hg kg": 2, "mL L L ml l cL": 12, "mL cL dL L daL hL": 3,
    "s min min h h sec hr hrs": 9, "in ft yd mi": 7, "oz lb lbs": 4, "pt qt gal": 2,
    "mm² cm² cm² dm² m² m² km²": 5, "cm³ dm³ m³ L": 3, "p c ct": 2,
    "元 角 分": 8, "米 分米 厘米 毫米 千米 公里": 14, "克 千克 吨 斤 公斤": 8, "升 毫升": 3,
    "时 分 秒 小时 分钟": 8, "天 年 月 日": 4, "平方米 平方厘米 平方分米 平方千米 公顷 立方米": 8,
}  # fmt: skip


class Measures:
    def __init__(self, numbers: Numbers, by_hand: bool) -> None:
        rng = self._rng = numbers.rng
        self._numbers, self._by_hand = numbers, by_hand
        self._units = rng.choices(list(_FAMILIES), list(_FAMILIES.values()))[0].split()
        self._space = " " * rng.chance(0.7)
        self._currency = rng.choice("$$$$€€€££¥¢")

    def _unit(self) -> str:
        return self._rng.choice(self._units)

    def quantity(self, unit: str = "") -> str:
        unit = unit or self._unit()
        # These letters pass for digits unless they stand apart.
        space = " " if unit in "gls" and self._by_hand else self._space
        return self._numbers.number() + space + unit

    def with_units(self) -> str:
        rng, numbers, unit = self._rng, self._numbers, self._unit()
        first, second = (short(rng) + self._space + self._unit() for _ in range(2))
        operator, answer = numbers.operator(), "{" + numbers.number() + "}"
        if rng.chance(0.45):
            question = self.quantity() if rng.chance(0.65) else first + self._space + second
            return f"{question}={answer}{unit}"
        return rng.choice((
            f"{self.quantity()}={{{self.quantity()}}}",
            f"{self.quantity()}={numbers.expression(2)}{self._space}{unit}={self.quantity(unit)}",
            f"{self.quantity()}={{{short(rng)}}}{unit}{{{short(rng)}}}{self._unit()}",
            f"{self.quantity(unit)}{operator}{self.quantity(unit)}={{{self.quantity(unit)}}}",
            f"{numbers.expression(2)}={{{self.quantity()}}}",
            f"{numbers.expression(2)}={{{self.quantity()}}}",
            f"{numbers.expression(2)}={{{numbers.number()}({unit})}}",
            f"{first}{{{rng.choice('<>=')}}}{self.quantity()}",
            f"{answer}{unit}={self.quantity()}",
        ))  # fmt: skip

    def price(self) -> str:
        rng, sign = self._rng, self._currency
        text = short(rng) if rng.chance(0.8) else whole(rng)
        if sign != "¢" and rng.chance(0.6):
            text += self._numbers.point + "".join(rng.choices(DIGITS, k=2))
        after = sign == "¢" or (sign == "€" and rng.chance(0.75))
        return text + self._space + sign if after else sign + text

    def with_money(self) -> str:
        operator = self._numbers.operator()
        second = self.price() if operator in "+-" else short(self._rng)
        if self._rng.chance(0.15):
            return f"{self.price()}{operator}{second}={{{self._numbers.number()}}}{self._currency}"
        return f"{self.price()}{operator}{second}={{{self.price()}}}"

    def with_percent(self) -> str:
        rng, numbers = self._rng, self._numbers
        share = (short(rng) if rng.chance(0.7) else numbers.number()) + " " * rng.chance(0.3) + "%"
        answer, word = "{" + numbers.number() + "}", rng.choice(("of", "of", "de", "von"))
        return rng.choice((
            f"{share} {word} {whole(rng)}={answer}", f"{share}×{whole(rng)}={answer}",
            f"{whole(rng)}{numbers.operator()}{share}={answer}", f"{share}={answer}",
            f"{numbers.decimal()}={answer}%",
            f"{numbers.expression(rng.randint(1, 2))}={{{share}}}",
        ))  # fmt: skip

    def with_colons(self) -> str:
        """Times of day, and ratios."""
        rng = self._rng
        if rng.chance(0.5):
            a, b, c, d = (short(rng) for _ in range(4))
            return rng.choice(
                (f"{a}:{b}={{{c}:{d}}}", f"{a}:{b}={{{c}}}:{d}", f"{a}:{b}:{c}={{{d}}}")
            )
        half = rng.choice(("", "", "", " am", " pm"))
        start, span, end = (
            f"{rng.randint(0, 23)}{CLOCK_COLON}{rng.randrange(60):02}" for _ in range(3)
        )
        span = rng.choice((span, f"{short(rng)} min"))
        return f"{start}{half}{rng.choice('+-')}{span}={{{end}{half}}}"

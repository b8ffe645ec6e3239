"""Texts for generated lines.

Answers are drawn at random and never worked out, so the reader cannot learn to correct a child.

A problem is a string of the reader's tokens, in which {braces} hold what the pupil fills in,
«guillemets» hold other writing, and raised and lowered digits make a stacked fraction.
"""

import string

from data_pipelines.synthetic.pen.drawing import Rng
from data_pipelines.synthetic.pen.glyphs import HANZI
from glunum.alphabet import DIGITS, REMAINDER, stacked

_WORDS = """
Name Date Class Score Time Page Add Subtract Multiply Divide Solve Find the sum of each and
Calculate answer Grade Week Worksheet Practice Maths Math Level to is are has apples How many more
Rechne Aufgabe Seite Nr Datum Klasse Ubung und Plus Minus Calcule Nom Exercice Total points from
""".split()
_UNITS = ("cm", "kg", "m", "km", "min", "%", "€", "$", "元", "米", "个", "h")


def whole(rng: Rng, length: int = 0) -> str:
    length = length or rng.choices((1, 2, 3, 4, 5, 6), (29, 38, 23, 8, 1.5, 0.5))[0]
    digits = [rng.choice(DIGITS[length > 1 :]), *rng.choices(DIGITS, k=length - 1)]
    if length > 1 and rng.chance(0.25):
        zeros = rng.randint(1, length - 1)
        digits[-zeros:] = "0" * zeros
    elif length > 1 and rng.chance(0.08):
        at = rng.randrange(1, length)
        digits[at] = digits[at - 1]
    return "".join(digits)


def words(rng: Rng, count: int) -> str:
    if rng.chance(0.3):
        return "".join(rng.choices(HANZI, k=2 * count))
    made_up = (
        "".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 7))) for _ in range(count)
    )
    return " ".join(rng.choice(_WORDS) if rng.chance(0.6) else word for word in made_up)


class Topic:
    """What the problems of one page have in common."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._decimals = rng.choices((0.02, 0.65), (62, 38))[0]
        self._point = "," if rng.chance(0.17) else "."
        self._fractions = 0.8 if rng.chance(0.14) else 0.0
        self._slashed = rng.chance(0.2)
        self._negatives = 0.4 if rng.chance(0.06) else 0.0
        times = rng.choices("×·", (85, 15))[0]
        self._operators = "+-" + times + rng.choices("÷/", (90, 10))[0]
        self._usual = rng.choices(*zip(*self._kinds().items(), strict=True))[0]

    def _kinds(self) -> dict[str, float]:
        return {
            "plain": 66, "missing": 10, "compare": 8, "remainder": 4, "chain": 5, "reversed": 2,
            "bare": 3, "step": 2, "other": 3,
        }  # fmt: skip

    def number(self) -> str:
        rng = self._rng
        if rng.chance(self._fractions):
            above, below = whole(rng, 1 + rng.chance(0.15)), whole(rng, 1 + rng.chance(0.3))
            mixed = whole(rng, 1) if rng.chance(0.08) else ""
            return f"{above}/{below}" if self._slashed else mixed + stacked(above, below)
        if rng.chance(self._decimals):
            front = "0" if rng.chance(0.35) else whole(rng, rng.choice((1, 1, 1, 2, 2, 3)))
            back = rng.choices(DIGITS, k=rng.choice((1, 1, 1, 2, 2, 3)))
            if len(back) > 1 and rng.chance(0.25):
                back[0] = "0"
            return front + self._point + "".join(back)
        return whole(rng)

    def _signed(self, bracketed: bool = False) -> str:
        if not self._rng.chance(self._negatives):
            return self.number()
        return f"(-{self.number()})" if bracketed else f"-{self.number()}"

    def expression(self, terms: int = 0) -> str:
        rng = self._rng
        terms = terms or rng.choices((2, 3, 4), (80, 15, 5))[0]
        operands = [self._signed(at > 0) for at in range(terms)]
        for chance in (0.5, 0.3) if terms > 2 else ():
            if rng.chance(chance):
                at = rng.randrange(terms - 1)
                operands[at], operands[at + 1] = f"({operands[at]}", f"{operands[at + 1]})"
        return operands[0] + "".join(rng.choice(self._operators) + term for term in operands[1:])

    def problem(self, unanswered: float = 0.05) -> str:
        rng = self._rng

        def slot(content: str) -> str:
            return "{}" if rng.chance(unanswered) else "{" + content + "}"

        operator, answer = rng.choice(self._operators), slot(self._signed())
        match self._usual if rng.chance(0.85) else "plain":
            case "missing":
                known = self.number()
                pair = (answer, known) if rng.chance(0.45) else (known, answer)
                operator = slot(operator) if rng.chance(0.08) else operator
                return f"{operator.join(pair)}={self.number()}".replace("}{", "}+{")
            case "compare":
                left, right = (self.expression(rng.choice((1, 1, 2, 2, 3))) for _ in range(2))
                sign = rng.choice("<><>=")
                return left + (slot(sign) if rng.chance(0.6) else sign) + right
            case "remainder":
                division = f"{whole(rng)}÷{whole(rng, 1)}="
                quotient, rest = whole(rng, rng.randint(1, 2)), whole(rng, 1)
                if rng.chance(0.3):
                    return division + slot(quotient) + REMAINDER + slot(rest)
                return division + slot(quotient + REMAINDER + rest)
            case "chain":
                steps = [self.expression(rng.randint(2, 3)) for _ in range(rng.randint(1, 2))]
                return f"{self.expression(2)}={slot('='.join([*steps, self.number()]))}"
            case "reversed":
                return f"{self.number()}={slot(self.expression(2))}"
            case "bare":
                return self.expression()
            case "step":
                return "=" + self.expression(rng.randint(1, 3))
            case "other":
                return self._with_other_writing(operator, answer)
        return f"{self.expression()}={answer}"

    def _with_other_writing(self, operator: str, answer: str) -> str:
        rng, first, second = self._rng, self.number(), self.number()
        unit, letter = f"«{rng.choice(_UNITS)}»", f"«{rng.choice('aynm')}»"
        return rng.choice((
            f"{first}{unit}{operator}{second}{unit}={answer}{unit}",
            f"{first}{unit}={answer}«{rng.choice(_UNITS)}»",
            f"{whole(rng, 1)}{letter}{operator}{second}={first}",
            f"{whole(rng, 1)}«{rng.choice('²³')}»{operator}{second}={answer}",
            f"{first}«% of »{second}={answer}",
        ))  # fmt: skip


def date(rng: Rng) -> str:
    parts = rng.randint(1, 31), rng.randint(1, 12), rng.randint(10, 2030)
    return rng.choice("./-").join(map(str, parts))


def amount(rng: Rng) -> str:
    """A sum of money as on a cheque, a phone number or a postcode."""
    if rng.chance(0.15):
        groups = (
            "".join(rng.choices(DIGITS, k=rng.randint(2, 5))) for _ in range(rng.randint(1, 3))
        )
        return rng.choice(" - ").join(groups)
    text = whole(rng, rng.choice((2, 3, 4, 4, 5, 5, 5, 6, 6, 7)))
    if rng.chance(0.55):
        text = f"{int(text):,}".replace(",", rng.choice("...., "))
    if rng.chance(0.08):
        text += "," + "".join(rng.choices(DIGITS, k=2))
    return text + rng.choice(
        ("", "", "", "", "", ".", ".-", ".-", "-", "=", ",", ". -", ".=", "·-", " -")
    )


def prose(rng: Rng) -> str:
    """A heading or an instruction, perhaps with a number in it."""
    text = f"«{words(rng, rng.randint(1, 4))}{rng.choice(('', '', '.', ':', '!'))}»"
    if rng.chance(0.4):
        text += f" {whole(rng)}"
        if rng.chance(0.5):
            text += f" «{words(rng, rng.randint(1, 2))}»"
    return text

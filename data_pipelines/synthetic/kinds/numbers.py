"""Numbers as a page writes them."""

from data_pipelines.synthetic.pen.drawing import Rng
from data_pipelines.synthetic.pen.spelling import NEGATIVE, POSITIVE
from glunum.alphabet import DIGITS, RAISED_DIGITS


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


def short(rng: Rng) -> str:
    return whole(rng, 1 + rng.chance(0.4))


def grouped(digits: str, separator: str) -> str:
    return f"{int(digits):,}".replace(",", separator)


def exponent(rng: Rng) -> str:
    if rng.chance(0.45):
        return rng.choice("²²³")
    return "".join(rng.choices(RAISED_DIGITS, k=rng.choices((1, 2, 3), (66, 28, 6))[0]))


class Numbers:
    """One page's range of numbers, and its conventions for them."""

    def __init__(self, rng: Rng, simple: bool = False) -> None:
        """`simple`: as in the first school years, with two small whole numbers to a sum."""
        self.rng = rng
        self._decimals = rng.choices((0.02, 0.65), (68, 32))[0]
        self.point = "," if rng.chance(0.2) else "."
        self._thousands = rng.choice("  ." if self.point == "," else ",, ") * rng.chance(0.16)
        self._negatives = 0.5 if rng.chance(0.08) else 0.0
        self._bracketed, self._positives = rng.chance(0.7), rng.chance(0.25)
        self._small = rng.chance(0.15)
        times = rng.choices("×·", (85, 15))[0]
        self._operators = "+-" + times + rng.choices("÷/", (93, 7))[0]
        self._lengths = (1, 0, 0) if simple else (80, 15, 5) if rng.chance(0.85) else (5, 60, 35)
        # A drill keeps to one sign, and to numbers of one length.
        if rng.chance(0.3):
            self._operators = rng.choice(self._operators)
        self._length = rng.choice((1, 1, 2, 2, 3, 4)) * rng.chance(0.2)
        if simple:
            self._length = min(self._length, 2)
            self._small, self._decimals, self._thousands, self._negatives = True, 0.0, "", 0.0

    def operator(self) -> str:
        return self.rng.choice(self._operators)

    def decimal(self) -> str:
        rng = self.rng
        front = "0" if rng.chance(0.35) else whole(rng, rng.choice((1, 1, 1, 2, 2, 3)))
        back = rng.choices(DIGITS, k=rng.choice((1, 1, 1, 2, 2, 3)))
        if len(back) > 1 and rng.chance(0.25):
            back[0] = "0"
        if front == "0" and self.point == "." and rng.chance(0.08):
            front = ""
        return front + self.point + "".join(back)

    def number(self) -> str:
        rng = self.rng
        if rng.chance(self._decimals):
            return self.decimal()
        if self._thousands and rng.chance(0.6):
            return grouped(whole(rng, rng.choice((4, 4, 4, 5, 5, 6, 7))), self._thousands)
        return short(rng) if self._small and not self._length else whole(rng, self._length)

    def signed(self, inside: bool = False) -> str:
        if self.rng.chance(self._negatives):
            text = NEGATIVE + self.number()
        elif self._negatives and self._positives:
            return f"({POSITIVE}{self.number()})"
        else:
            return self.number()
        return f"({text})" if self._bracketed and (inside or self._positives) else text

    def expression(self, terms: int = 0) -> str:
        rng = self.rng
        terms = terms or rng.choices((2, 3, 4), self._lengths)[0]
        operands = [self.signed(at > 0) for at in range(terms)]
        for chance in (0.5, 0.3) if terms > 2 else ():
            if rng.chance(chance):
                at = rng.randrange(terms - 1)
                operands[at], operands[at + 1] = f"({operands[at]}", f"{operands[at + 1]})"
        return operands[0] + "".join(self.operator() + term for term in operands[1:])

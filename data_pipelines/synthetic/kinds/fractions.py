"""Texts with fractions and mixed numbers."""

from data_pipelines.synthetic.kinds.numbers import Numbers, grouped, short, whole
from data_pipelines.synthetic.pen.spelling import MIXED_GAP, NEGATIVE


class Fractions:
    """One page's fractions."""

    def __init__(self, numbers: Numbers) -> None:
        self._numbers, self._rng = numbers, numbers.rng
        self._slashed = self._rng.chance(0.16)
        self._mixed = self._rng.choice((0.05, 0.05, 0.6))
        self._large = self._rng.choice((0.02, 0.02, 0.02, 0.02, 0.6))
        self._third_term = self._rng.choice((0.1, 0.1, 0.1, 0.8))

    def _parts(self) -> tuple[str, str]:
        rng = self._rng
        if rng.chance(self._large):
            return whole(rng, rng.randint(2, 4)), whole(rng, rng.randint(2, 4))
        if rng.chance(0.12):
            return whole(rng), grouped("1" + "0" * rng.randint(1, 3), rng.choice(("", " ")))
        return whole(rng, 1 + rng.chance(0.25)), whole(rng, rng.choices((1, 2, 3), (58, 39, 3))[0])

    def _set(self, above: str, below: str) -> str:
        return f"{above}/{below}" if self._slashed else f"‹{above}⁄{below}›"

    def fraction(self) -> str:
        text = self._set(*self._parts())
        if self._rng.chance(self._mixed):
            return short(self._rng) + MIXED_GAP * self._slashed + text
        return NEGATIVE * self._rng.chance(0.03) + text

    def _term(self) -> str:
        return self.fraction() if self._rng.chance(0.8) else short(self._rng)

    def _operator(self) -> str:
        return self._numbers.operator().replace("/", "÷")

    def compound_row(self) -> str:
        """A numerator or denominator that is more than digits."""
        rng = self._rng
        return rng.choice((
            f"{short(rng)}×{short(rng)}", f"{short(rng)}{self._operator()}{short(rng)}",
            f"{short(rng)}{self._operator()}{short(rng)}", self._numbers.decimal(),
            rng.choice("xxxyabn"), f"{whole(rng, 1)}x", f"x{rng.choice('+-')}{short(rng)}",
            NEGATIVE + short(rng), self._operator().join(short(rng) for _ in range(3)),
            f"{whole(rng)}{self._operator()}{whole(rng)}",
        ))  # fmt: skip

    def _compound(self) -> str:
        rows = [
            self.compound_row(),
            self.compound_row() if self._rng.chance(0.4) else short(self._rng),
        ]
        if self._rng.chance(0.2):
            rows.reverse()
        return "‹{}⁄{}›".format(*rows)

    def _to_fill_in(self) -> str:
        """A printed bar, with a place over it and one under it."""
        above, below = self._parts()
        text = self._set(f"{{{above}}}", f"{{{below}}}" if self._rng.chance(0.7) else below)
        if not self._slashed and self._rng.chance(self._mixed):
            return f"{{{short(self._rng)}}}{text}"
        return text

    def expression(self) -> str:
        rng = self._rng
        text = self.fraction() + self._operator() + self._term()
        if rng.chance(self._third_term):
            text = self._term() + self._operator() + (f"({text})" if rng.chance(0.35) else text)
        return text

    def problem(self) -> str:
        rng, numbers = self._rng, self._numbers
        answer = "{" + (self.fraction() if rng.chance(0.65) else numbers.number()) + "}"
        match rng.choices(range(11), (34, 11, 7, 6, 12, 7, 4, 4, 8, 3, 4))[0]:
            case 0:
                return f"{self.expression()}={answer}"
            case 1:
                return f"{self.fraction()}={answer}"
            case 2:
                return f"{self.fraction()}{{{rng.choice('<><>=')}}}{self._term()}"
            case 3:
                word = rng.choice(("of", "of", "of", "de", "de", "von"))
                return f"{self.fraction()} {word} {whole(rng)}={{{short(rng)}}}"
            case 4:
                above, below = self._parts()
                slot = "{" + short(rng) * rng.chance(0.45) + "}"
                rows = (slot, below) if rng.chance(0.65) else (above, slot)
                return f"{self.fraction()}={self._set(*rows)}"
            case 5:
                return f"{rng.choice((self._term, self.expression))()}={self._compound()}={answer}"
            case 6:
                question = rng.choice((numbers.number(), f"{short(rng)}÷{short(rng)}"))
                return f"{question}={{{self.fraction()}}}"
            case 7:
                return f"{self._compound()}={rng.choice((answer, self._compound() + '=' + answer))}"
            case 8:
                return f"{rng.choice((self.fraction, self.expression))()}={self._to_fill_in()}"
            case 9:
                return f"{self.expression()}={self.expression()}={self._term()}={answer}"
        return self.expression()

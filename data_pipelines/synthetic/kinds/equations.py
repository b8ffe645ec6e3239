"""Texts with a letter for the unknown."""

from data_pipelines.synthetic.kinds.numbers import Numbers, exponent, short
from data_pipelines.synthetic.pen.spelling import NEGATIVE


class Equations:
    def __init__(self, numbers: Numbers, by_hand: bool) -> None:
        self._numbers, self._rng = numbers, numbers.rng
        # By hand, a lone g, o, q, s or z cannot be told from a digit.
        rare = "cdhkmptuvwABC" if by_hand else "abcdefghijkmnpqrstuvwyzABCDFNPUVXYlo"
        usual = self._rng.chance(0.8 if by_hand else 0.4)
        self._letter = self._rng.choice("xxxxxxxyyaabbn" if usual else rare)
        self._relation = self._rng.choices("=<>≤≥", (72, 10, 10, 4, 4))[0]

    def _bracket(self, letter: str) -> str:
        return f"({letter}{self._rng.choice('+-')}{short(self._rng)})"

    def _unknown(self) -> str:
        rng, letter = self._rng, self._letter
        if rng.chance(0.12):
            letter = rng.choice("abxyn")
        return rng.choices(
            (
                letter, short(rng) + letter, self._numbers.decimal() + letter,
                short(rng) + self._bracket(letter),
                f"{letter}/{short(rng)}", f"‹{letter}⁄{short(rng)}›",
                rng.choice(("", short(rng))) + letter + exponent(rng), NEGATIVE + letter,
                f"{self._bracket(letter)}{rng.choice((self._bracket(letter), exponent(rng)))}",
                letter + self._bracket(letter),
            ),
            (40, 30, 3, 6, 3, 4, 8, 3, 2, 1.5),
        )[0]  # fmt: skip

    def _side(self) -> str:
        rng = self._rng
        terms = [self._unknown(), short(rng) if rng.chance(0.6) else self._numbers.number()]
        if rng.chance(0.2):
            terms.append(self._unknown())
        if rng.chance(0.4):
            terms.reverse()
        operators = [
            rng.choice("+-") if rng.chance(0.6) else self._numbers.operator() for _ in terms
        ]
        return "".join(map(str.__add__, ["", *operators], terms))

    def equation(self) -> str:
        rng = self._rng
        relation = "≠" if rng.chance(0.02) else self._relation
        sides = [self._side(), self._side() if rng.chance(0.15) else self._numbers.signed()]
        return relation.join(sides[::-1] if rng.chance(0.12) else sides)

    def fragment(self) -> str:
        rng = self._rng
        if rng.chance(0.4):
            return self._side()
        return self._unknown() + rng.choice("===<>≤≥≠") + NEGATIVE * rng.chance(0.15) + short(rng)

    def step(self) -> str:
        return self._unknown() + self._relation + self._numbers.expression(self._rng.randint(1, 2))

    def divided(self) -> str:
        """Both sides over the same number."""
        rng = self._rng
        by = short(rng)
        return f"‹{by}{self._letter}⁄{by}›{self._relation}‹{short(rng)}⁄{by}›"

    def solution(self) -> str:
        return f"{self._letter}{self._relation}{{{self._numbers.signed()}}}"

    def problem(self) -> str:
        return self._rng.choices((self.equation, self.step, self.solution), (62, 16, 22))[0]()

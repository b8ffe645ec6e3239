"""Texts thick with what is rare on a page of sums: letters, powers, roots and subscripts.

They add to the markup of `layout.typesetting`: ⌈this⌉ is raised, ⌊this⌋ is lowered, and ⟦this⟧ is
under a root sign. Like all our texts, they are true only by chance.
"""

from data_pipelines.synthetic.kinds.numbers import Numbers, short, whole
from data_pipelines.synthetic.pen.drawing import Rng
from data_pipelines.synthetic.pen.spelling import NEGATIVE


class Formulae:
    def __init__(self, rng: Rng, by_hand: bool) -> None:
        self._rng, self._numbers = rng, Numbers(rng)
        # By hand, a lone g, l, o, q or s cannot be told from a digit.
        rare = "cdhkmptuvwzXY" if by_hand else "abcdefghijkmnopqrstuvwyzvnudABCXY"
        usual = rng.chance(0.88 if by_hand else 0.35)
        self._letters = rng.choices("xxxxxxyyyaaabbnnn" if usual else rare, k=2)
        self._terms = {
            self._number: 30,
            self._unknown: rng.choice((2, 45, 45)),
            self._power: rng.choice((3, 3, 60)),
            self._root: rng.choice((1, 1, 1, 1, 35)),
            self._fraction: rng.choice((1, 1, 1, 1, 45)),
            self._subscripted: rng.choice((0,) * (24 if by_hand else 7) + (40,)),
        }

    def _letter(self) -> str:
        return self._letters[self._rng.chance(0.2)]

    def _number(self) -> str:
        rng = self._rng
        if rng.chance(0.06):
            # Runs of one digit are easy to miscount.
            run = rng.choice("00001159") * rng.randint(2, 5)
            return rng.choice((f"0{self._numbers.point}", "", "")) + rng.choice(
                (short(rng) + run, run + short(rng))
            )
        return short(rng) if rng.chance(0.8) else self._numbers.number()

    def _sum(self) -> str:
        rng = self._rng
        first = self._unknown() if rng.chance(self._terms[self._unknown] / 55) else short(rng)
        return rng.choice("+-").join(rng.sample((first, short(rng)), 2))

    def _unknown(self) -> str:
        rng = self._rng
        factor = rng.choices(("", whole(rng, 1), self._number(), self._letter()), (50, 35, 12, 3))
        return factor[0] + self._letter()

    def _power(self) -> str:
        rng = self._rng
        base = rng.choices(
            (whole(rng, 1), "10", short(rng), self._unknown(), f"({NEGATIVE}{short(rng)})",
             f"({self._sum()})"),
            (48, 16, 14, 14, 3, 5),
        )[0]  # fmt: skip
        exponent = rng.choices(
            (rng.choice("223"), whole(rng, 1), whole(rng, 2), whole(rng, 3), NEGATIVE + short(rng),
             rng.choice("nxa")),
            (36, 29, 25, 4, 3, 3),
        )[0]  # fmt: skip
        return f"{base}⌈{exponent}⌉"

    def _root(self) -> str:
        rng = self._rng
        inside = rng.choices((short(rng), whole(rng), self._letter()), (65, 28, 7))[0]
        return whole(rng, 1) * rng.chance(0.12) + f"⟦{inside}⟧"

    def _fraction(self) -> str:
        rng = self._rng
        above, below = short(rng), short(rng)
        if rng.chance(0.12):
            return f"{above}/{below}"
        if rng.chance(0.15):
            # Brackets are the places for answers in Chinese workbooks.
            above, below = (rng.choice((row, f"({row})", "(   )")) for row in (above, below))
        elif rng.chance(0.15):
            above = rng.choice((self._sum, self._unknown))()
        return whole(rng, 1) * rng.chance(0.12) + f"‹{above}⁄{below}›"

    def _subscripted(self) -> str:
        rng = self._rng
        binary = "1" + "".join(rng.choices("01", k=rng.randint(1, 5)))
        base = rng.choice((binary, whole(rng), self._letter()))
        return f"{base}⌊{rng.choice(('2', '2', '10', '16', whole(rng, 1)))}⌋"

    def _term(self) -> str:
        return self._rng.choices(list(self._terms), list(self._terms.values()))[0]()

    def _product(self) -> str:
        rng = self._rng
        if rng.chance(0.86):
            return self._term()
        bracket = f"({self._sum() if rng.chance(0.8) else self._term()})"
        return rng.choice((
            bracket, short(rng) + bracket, self._term() + bracket, f"{bracket}({self._sum()})",
            bracket + self._letter(), self._power() + self._power(),
        ))  # fmt: skip

    def _side(self, terms: int) -> str:
        rng = self._rng
        text = NEGATIVE * rng.chance(0.08) + self._product()
        for _ in range(terms - 1):
            text += rng.choice("+-×") if rng.chance(0.75) else self._numbers.operator()
            text += self._product()
        return text

    def formula(self) -> str:
        rng = self._rng
        sides = [self._side(rng.choices((1, 2, 3, 4), (44, 38, 13, 5))[0])]
        for chance in (0.62, 0.06):
            if rng.chance(chance):
                sides.append(self._side(rng.choices((1, 2, 3), (75, 20, 5))[0]))
        if len(sides) > 1 and rng.chance(0.5):
            sides[-1] = NEGATIVE * rng.chance(0.15) + self._number()
        relation = rng.choices("=<>≤≥≠≈", (76, 4, 4, 5, 5, 5, 1))[0]
        return "=" * rng.chance(0.06) + relation.join(sides[:: -1 if rng.chance(0.15) else 1])

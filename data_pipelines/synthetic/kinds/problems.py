"""Texts for problems in one line, in the markup of `layout.typesetting`.

Answers are drawn at random and never worked out, so the reader cannot learn to correct a child.
"""

import re
from collections.abc import Callable

from data_pipelines.synthetic.kinds.equations import Equations
from data_pipelines.synthetic.kinds.fractions import Fractions
from data_pipelines.synthetic.kinds.measures import Measures
from data_pipelines.synthetic.kinds.numbers import Numbers, exponent, short, whole
from data_pipelines.synthetic.kinds.prose import plain_word
from data_pipelines.synthetic.kinds.worded import Worded
from data_pipelines.synthetic.layout.typesetting import PICTURE
from data_pipelines.synthetic.pen.drawing import Rng
from data_pipelines.synthetic.pen.fonts import FOREIGN_DIGITS
from glunum.alphabet import REMAINDER


class Topic:
    """What the problems of one page have in common."""

    def __init__(
        self, rng: Rng, by_hand: bool = False, simple: bool = False, advanced: bool = False
    ) -> None:
        """`simple` keeps to the first school years, and `advanced` to fractions and units."""
        self._rng, self._by_hand = rng, by_hand
        self.numbers = Numbers(rng, simple)
        self.fractions = Fractions(self.numbers)
        self.equations = Equations(self.numbers, by_hand)
        self.worded = Worded(self.numbers)
        measures = self._measures = Measures(self.numbers, by_hand)
        kinds: dict[Callable[[], str], float] = {
            self._plain: 45, self._missing: 7, self._comparison: 5, self._remainder: 2.5,
            self._chain: 4.5, self._reversed: 1.2, self.numbers.expression: 2, self._step: 1.5,
            self._missing_digit: 1.5, self._estimate: 2.5, self._power: 4.5, self._other: 3,
            self.fractions.problem: 14, self.equations.problem: 8, measures.with_units: 12,
            measures.with_money: 2.2, measures.with_percent: 2, measures.with_colons: 1.5,
            self.worded.problem: 2 if by_hand else 7, self._long_sum: 1.5,
            self._absolute: 0.6 * (not by_hand),
        }  # fmt: skip
        if simple:
            kinds = {self._plain: 65, self._missing: 22, self._comparison: 7, self._reversed: 2}
            kinds |= {self.numbers.expression: 5, self._chain: 5}
        elif advanced:
            kinds = {self.fractions.problem: 6, measures.with_units: 3, self._chain: 1}
        self._usual = rng.choices(list(kinds), list(kinds.values()))[0]

    def problem(self, unanswered: float = 0.08) -> str:
        text = self._usual() if self._rng.chance(0.93) else self._plain()
        if self._rng.chance(unanswered):
            return re.sub("⟨.⟩", "⟨⟩", re.sub(r"\{[^}]*\}", "{}", text))
        return text

    def fragment(self) -> str:
        """What may stand alone on a line: mostly a number."""
        numbers, rng = self.numbers, self._rng
        makers: dict[Callable[[], str], float] = {
            numbers.signed: 30, numbers.decimal: 18, self._power_or_root: 22,
            self.fractions.fraction: 10, self.equations.fragment: 16, self._measures.quantity: 10,
        }  # fmt: skip
        return rng.choices(list(makers), list(makers.values()))[0]()

    def _answer(self) -> str:
        return "{" + self.numbers.signed() + "}"

    def _plain(self) -> str:
        return f"{self.numbers.expression()}={self._answer()}"

    def _missing(self) -> str:
        rng, numbers = self._rng, self.numbers
        if rng.chance(0.08):
            return (
                f"{numbers.number()}{{{numbers.operator()}}}{numbers.number()}={numbers.number()}"
            )
        pair = ["{}" if rng.chance(0.25) else self._answer(), numbers.number()]
        rng.shuffle(pair)
        sides = [numbers.operator().join(pair), numbers.expression(1 + rng.chance(0.12))]
        return "=".join(sides[::-1] if rng.chance(0.15) else sides)

    def _missing_digit(self) -> str:
        rng = self._rng
        terms = [whole(rng, rng.randint(2, 3)) for _ in range(3)]
        for index in rng.sample(range(3), rng.randint(1, 2)):
            text, at = terms[index], rng.randrange(len(terms[index]))
            terms[index] = f"{text[:at]}⟨{text[at] * rng.chance(0.3)}⟩{text[at + 1 :]}"
        return f"{terms[0]}{self.numbers.operator()}{terms[1]}={terms[2]}"

    def _comparison(self) -> str:
        rng = self._rng
        left, right = (self.numbers.expression(rng.choice((1, 1, 2, 2, 3))) for _ in range(2))
        if rng.chance(0.45):
            return f"{left}{{{rng.choice('<><>=')}}}{right}"
        return left + rng.choice("<><>=≤≥≤≥≠≠") + right

    def _remainder(self) -> str:
        rng = self._rng
        division = f"{whole(rng)}÷{whole(rng, 1)}="
        quotient, rest = whole(rng, rng.randint(1, 2)), whole(rng, 1)
        if rng.chance(0.3):
            return f"{division}{{{quotient}}}{REMAINDER}{{{rest}}}"
        return f"{division}{{{quotient}{REMAINDER}{rest}}}"

    def _chain(self) -> str:
        rng, numbers = self._rng, self.numbers
        steps = [numbers.expression(rng.randint(2, 3)) for _ in range(rng.randint(1, 2))]
        if rng.chance(0.25):
            return "=".join([numbers.expression(3), *steps, self._answer()])
        return f"{numbers.expression(2)}={{{'='.join([*steps, numbers.number()])}}}"

    def _long_sum(self) -> str:
        """Repeated addition, or a number in expanded form."""
        rng = self._rng
        terms = [whole(rng, 1) + "0" * zeros for zeros in range(rng.randint(2, 4), -1, -1)]
        if rng.chance(0.4):
            terms = [short(rng)] * rng.randint(3, 6)
        if rng.chance(0.4):
            terms = [f"{{{term}}}" if rng.chance(0.7) else term for term in terms]
            return f"{self.numbers.number()}={'+'.join(terms)}"
        return f"{'+'.join(terms)}={self._answer()}"

    def _absolute(self) -> str:
        """Only in print: by hand, the bars could not be told from 1s."""
        rng = self._rng
        terms = (f"«|»{'⁻' * rng.chance(0.6)}{short(rng)}«|»" for _ in range(1 + rng.chance(0.25)))
        return f"{rng.choice('+-').join(terms)}={self._answer()}"

    def _reversed(self) -> str:
        return f"{self.numbers.number()}={{{self.numbers.expression(2)}}}"

    def _step(self) -> str:
        if self._rng.chance(0.15):
            return self.numbers.expression() + self._rng.choice("+-")  # it goes on below
        fractions = self._rng.chance(0.2)
        terms = self._rng.randint(1, 3)
        return "=" + (self.fractions.expression() if fractions else self.numbers.expression(terms))

    def _estimate(self) -> str:
        rng, numbers = self._rng, self.numbers
        if rng.chance(0.2):
            recurring = f"{short(rng)}{numbers.point}{whole(rng, 1) * rng.randint(2, 3)}"
            return f"{short(rng)}÷{short(rng)}={{{recurring}⋯}}"
        return f"{numbers.expression(rng.choice((1, 2, 2)))}≈{self._answer()}"

    def _power_or_root(self) -> str:
        rng = self._rng
        base, inner = short(rng), f"({short(rng)}{rng.choice('+-')}{short(rng)})"
        return rng.choices(
            (
                base + exponent(rng), "10" + exponent(rng), inner + exponent(rng),
                "√" + whole(rng, rng.randint(1, 3)), "√" + inner, base + inner,
            ),
            (48, 8, 5, 28, 3, 8),
        )[0]  # fmt: skip

    def _power(self) -> str:
        rng, term = self._rng, self._power_or_root
        terms = [term(), *(rng.choice((term(), short(rng))) for _ in range(rng.randint(0, 2)))]
        rng.shuffle(terms)
        question = terms[0] + "".join(self.numbers.operator() + other for other in terms[1:])
        return f"{question}={{{term() if rng.chance(0.15) else self.numbers.number()}}}"

    def _other(self) -> str:
        """With words, pictures or signs that have no token."""
        rng, numbers = self._rng, self.numbers
        first, second, answer = short(rng), numbers.number(), self._answer()
        word, operator = f"«{plain_word(rng)}»", numbers.operator()
        foreign = (f"«{''.join(rng.choices(FOREIGN_DIGITS, k=2))}»" for _ in range(2))
        return rng.choice((
            f"{first}{word}{operator}{second}{word}={answer}",
            f"{numbers.expression(2)}={{{second}{word}}}",
            f"{numbers.expression(2)}={{{second}({word})}}",
            f"{word}{numbers.expression(2)}={answer}",
            f"{first}{word}{second}={answer}",
            f"{first}{word}={answer}",
            f"{word}={answer}",
            f"{first}«°»{operator}{second}«°»={answer}",
            f"{first}{rng.choice(('', '×'))}«π»={answer}",
            f"{numbers.expression(rng.randint(1, 2))}«→»{second}",
            f"{PICTURE}{operator}{rng.choice((PICTURE, first))}={answer}",
            f"«∠»{first}={answer}" if self._by_hand else f"{operator.join(foreign)}={{}}",
        ))  # fmt: skip

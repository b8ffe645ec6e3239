"""Texts with words for their signs, as in `8% of 50 is 4`."""

from data_pipelines.synthetic.kinds.numbers import Numbers, short, whole
from glunum.alphabet import DIGITS
from glunum.maths.sign_words import SHARE_WORDS, SIGN_WORDS

_OPERATOR_WORDS = [word for sign, words in SIGN_WORDS.items() if sign != "=" for word in words]


class Worded:
    """One page's way of putting them."""

    def __init__(self, numbers: Numbers) -> None:
        rng = self._rng = numbers.rng
        self._numbers = numbers
        self._is_a_share = rng.chance(0.5)
        self._word = rng.choice(("of", "of", *SHARE_WORDS) if self._is_a_share else _OPERATOR_WORDS)
        self.equals = "=" if rng.chance(0.3) else f" {rng.choice(('is', 'is', *SIGN_WORDS['=']))} "
        self._share = rng.choice(("{}%", "{}%", "{}%", "{} %", "‹{}⁄{}›", "{}/{}"))
        self._places = rng.randint(2, 6) * rng.chance(0.25)
        self._bare = rng.chance(0.2)

    def question(self) -> str:
        rng, numbers = self._rng, self._numbers
        if self._is_a_share:
            return f"{self._share.format(short(rng), short(rng))} {self._word} {whole(rng)}"
        return f"{numbers.number()} {self._word} {numbers.number()}"

    def answer(self) -> str:
        """As a program prints it, if it has many places."""
        if not self._places:
            return self._numbers.number()
        places = "".join(self._rng.choices(DIGITS, k=self._rng.randint(1, 2)))
        return f"{whole(self._rng)}.{places:0<{self._places}}"

    def problem(self) -> str:
        return self.question() + f"{self.equals}{{{self.answer()}}}" * (not self._bare)

"""Texts that are not problems: words, dates and amounts."""

import string

from data_pipelines.synthetic.kinds.numbers import grouped, whole
from data_pipelines.synthetic.pen.drawing import Rng
from data_pipelines.synthetic.pen.fonts import HANZI, OTHER_HANZI
from glunum.alphabet import DIGITS
from glunum.maths.sign_words import SIGN_WORDS

_WORDS = """
Name Date Class Score Time Page Add Subtract Multiply Divide Solve Find the sum each and or so
Calculate answer Grade Week Worksheet Practice Maths Math Level to is are has apples How many more
Rechne Aufgabe Seite Nr Datum Klasse Ubung und Plus Minus Calcule Nom Exercice Total points from
tens ones left days boys books eggs times half double than Donc Il les est euros heure Nombre los
dozen million thousand hundred hundreds tenths tens ones units groups miles days weeks cents each
Addition Subtraction Multiplication Division Fractions Key Answers Teacher Sheet Facts Digit Show
your work Complete Fill in missing numbers Round nearest Copyright All rights reserved Free Total
Resuelve Fecha Sumas Restas Arme efetue Nome Data Calcola Pose effectue Corrige Aufgaben Punkte
it if we at on by x-ray two-digit Mixed Review Test Quiz Example Step Check Minutes Correct
""".split()


def words(rng: Rng, count: int) -> str:
    if rng.chance(0.25):
        return rng.choice(OTHER_HANZI) + "".join(rng.choices(HANZI, k=rng.randrange(2 * count)))
    made_up = (
        "".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 8))) for _ in range(count)
    )
    return " ".join(rng.choice(_WORDS) if rng.chance(0.6) else word for word in made_up)


def plain_word(rng: Rng) -> str:
    """One that stands for no sign, so that the reader need not spell it."""
    word = words(rng, 1)
    is_a_sign = any(word.lower() in spellings for spellings in SIGN_WORDS.values())
    return plain_word(rng) if is_a_sign else word


def address(rng: Rng) -> str:
    """Of a maker's web site."""
    first, second = rng.choices(_WORDS, k=2)
    name = first + rng.choice(("-", "-", "", str(rng.randint(2, 9)))) + second
    return rng.choice(("", "www.", "http://www.")) + name + rng.choice((".com", ".Com", ".org"))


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
        text = grouped(text, rng.choice("...., "))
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

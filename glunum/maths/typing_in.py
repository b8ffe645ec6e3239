"""From what a person types to the tokens that a reader would have said."""

import re
import unicodedata

from glunum.alphabet import (
    BOUNDARY,
    CURRENCIES,
    EMPTY_SLOT,
    FILLED_SLOT,
    GAP,
    LEVEL,
    RAISED_DIGITS,
    REMAINDER,
)
from glunum.errors import GlunumError
from glunum.maths.grammar import NEXT_LINE, WORD
from glunum.maths.parses import LONGEST
from glunum.maths.sign_words import with_signs
from glunum.maths.trees import RELATIONS
from glunum.maths.units import unit_named

_SIGNS = str.maketrans("*∗✕⋅∙−–—∶⁄≒≃~⩽⩾≦≧[]{}_?◻☐○◯", f"×××··---:/≈≈≈≤≥≤≥()(){EMPTY_SLOT * 6}")
_SPELLED = {"<=": "≤", ">=": "≥", "!=": "≠", "<>": "≠", "~=": "≈", "**": "^", "sqrt": "√"}
_LABEL = re.compile(
    r"^ *(?:(?:\(?[0-9]{1,3}\)|\(?[A-Za-z]\)|[0-9]{1,3}\.|[A-Za-z]\.) +(?![-+×÷*/:=<>x] )|[•▪] *"
    r"|[0-9]{1,2}[:-] +(?=[0-9.,]+ [-+×÷*/:x] ))"
)
_ODD = re.compile(
    f"[^-0-9+×÷().,·/:%^√a-zL一-鿿{RELATIONS}{CURRENCIES}{REMAINDER}{EMPTY_SLOT}{FILLED_SLOT}"
    f"{GAP}{NEXT_LINE}{BOUNDARY}]"
)
_OTHER_WORDS = ("am", "pm")


def typed_tokens(text: str) -> str:
    """Raises GlunumError for what is no part of arithmetic."""
    if not 0 < len(text.strip()) <= LONGEST:
        raise GlunumError(f"a reading has from 1 to {LONGEST} characters")
    if odd := re.search(f"[{BOUNDARY}]", text):
        raise GlunumError(f"{odd[0]!r} is not a digit or a sign of arithmetic")
    lines = filter(str.strip, re.split(f"[{NEXT_LINE}\n]", text))
    # A line that starts with = goes on from the one before.
    tokens = re.sub(f"=?{NEXT_LINE}=", "=", NEXT_LINE.join(map(_line, lines)))
    unknown = (word for word in re.findall(WORD, with_signs(tokens)) if not _is_known(word))
    if stray := next(unknown, "") or "".join(_ODD.findall(tokens)[:1]):
        raise GlunumError(f"{stray!r} is not a digit, a unit or a sign of arithmetic")
    return tokens


def _line(text: str) -> str:
    # Normalising would set raised digits level, and run 6½ together.
    text = re.sub(f"[{RAISED_DIGITS}]+(?![{RAISED_DIGITS}]*[⁄/])", r"^\g<0>", text)
    text = re.sub(f"[¼-¾⅐-⅞]|(?<=[0-9])[{RAISED_DIGITS}]+[⁄/]", r" \g<0>", text).translate(LEVEL)
    text = re.sub(r"(?<![0-9]\.)\.\.\.+|…+", "\0", text.replace("㎡", "m^2"))
    text = re.sub(r"\s+", " ", unicodedata.normalize("NFKC", text)).replace("\0", REMAINDER)
    text = _LABEL.sub(BOUNDARY, text, count=1)
    text = re.sub("[A-KM-Z]", lambda capital: capital[0].lower(), text)
    for spelling, sign in _SPELLED.items():
        text = text.replace(spelling, sign)
    text = re.sub(r"\[ *(-?[0-9][0-9.,]*|[-+×÷<>=]) *\]", rf"{FILLED_SLOT}\1", text)
    text = re.sub(r"\[ *\]|_{2,}|\?{2,}", EMPTY_SLOT, text).translate(_SIGNS)
    text = re.sub(f"(?<=[0-9{EMPTY_SLOT}]) *(?:rem|reste?|resto|余)\\.?", REMAINDER, text)
    text = re.sub(f"(?<=[0-9]) (?=[0-9{EMPTY_SLOT}]+ ?/ ?[0-9{EMPTY_SLOT}])", "\0", text)
    return text.replace(" ", "").replace("\0", GAP)


def _is_known(word: str) -> bool:
    """Spaces are gone, so a times sign may have run into a unit or a letter."""
    pieces = word.split("x")
    return word in _OTHER_WORDS or all(
        len(piece.encode()) <= 1 or unit_named(piece) for piece in pieces
    )

"""From the characters that a writer is given to the reader's tokens."""

import string

from glunum.alphabet import GAP

SPACED = "+-×÷=<>:·≈≤≥≠→"
# Signs that are set close: those of a signed number, and a clock's colon.
NEGATIVE, POSITIVE, CLOCK_COLON = "⁻", "⁺", "∶"
UNSPACED_SHAPES = {NEGATIVE: "-", POSITIVE: "+", CLOCK_COLON: ":"}
MIXED_GAP = "␣"  # the only space that has a token

_CAPITALS = {letter: letter.lower() for letter in string.ascii_uppercase if letter != "L"}
_TOKENS = str.maketrans(
    {**UNSPACED_SHAPES, **_CAPITALS, " ": "", MIXED_GAP: GAP, "[": "(", "]": ")"}
)


def tokens_of(text: str, times: str = "×") -> str:
    """`times` is the shape that the writer gives to ×."""
    return (text.replace("×", "x") if times in "xX" else text).translate(_TOKENS)

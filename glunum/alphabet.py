"""What a line reader can say. The generators label with these tokens, and the grammar parses them.

A token names a shape, not a meaning. A colon, a comma, a raised dot, a slash and an x each have
several meanings, which only the whole problem or page settles.
"""

import re

DIGITS = "0123456789"
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"  # a numerator if lowered digits follow, and otherwise a power
LOWERED_DIGITS = "₀₁₂₃₄₅₆₇₈₉"
FRACTION = "⌿"  # a stacked fraction that holds more than digits, so its rows must be read apart
GAP = " "  # between the whole part of a mixed number and a fraction with a slash
EMPTY_SLOT = "□"  # an unfilled box, ring or line, a missing digit, or a question mark in its place
FILLED_SLOT = "▣"  # before what was filled in, unless that is the answer at the end
STRUCK = "~"  # writing that is crossed out
BOUNDARY = "#"  # after a question number or bullet, or between two problems
OTHER_WRITING = "?"  # a word or a sign that has no tokens of its own
REMAINDER = "…"  # a row of dots, or an R
LETTERS = "abcdefghijklmnopqrstuvwxyzL"  # a capital is labelled as its small letter, but for L
CURRENCIES = "$€£¥¢"
UNIT_HANZI = "元角分米厘毫千克升吨斤时秒平方立公里顷小钟天年月日"

# Index 0 is CTC's blank.
TOKENS = (
    "",
    *DIGITS,
    *"+-×÷=()<>.,·/",
    REMAINDER,
    EMPTY_SLOT,
    FILLED_SLOT,
    BOUNDARY,
    OTHER_WRITING,
    *RAISED_DIGITS,
    *LOWERED_DIGITS,
    *":%≈≤≥≠√",
    FRACTION,
    GAP,
    STRUCK,
    *LETTERS,
    *CURRENCIES,
    *UNIT_HANZI,
)
LONG_DIVISION = "?÷"  # two tokens, for the bracket between a divisor and its dividend
OPERAND_START = f"[0-9({{√{EMPTY_SLOT}{FILLED_SLOT}{CURRENCIES}]"  # a pattern
LEVEL = str.maketrans(RAISED_DIGITS + LOWERED_DIGITS, DIGITS * 2)
STACKED_FRACTION = re.compile(f"([{RAISED_DIGITS}]+)([{LOWERED_DIGITS}]+)")


def stacked(numerator: str, denominator: str) -> str:
    above = numerator.translate(str.maketrans(DIGITS, RAISED_DIGITS))
    return above + denominator.translate(str.maketrans(DIGITS, LOWERED_DIGITS))

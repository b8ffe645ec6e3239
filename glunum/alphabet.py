"""What the line reader can say. Its generators label with these tokens."""

DIGITS = "0123456789"
NUMERATOR_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
DENOMINATOR_DIGITS = "₀₁₂₃₄₅₆₇₈₉"
EMPTY_SLOT = "□"  # an unfilled box, ring or line
FILLED_SLOT = "▣"  # before what was filled in, unless that is the answer at the end
BOUNDARY = "#"  # after a question number, or between two problems
OTHER_WRITING = "?"  # a word, a letter or a sign that is not arithmetic
LONG_DIVISION = "?÷"  # two tokens, for the bracket between a divisor and its dividend
REMAINDER = "…"  # a row of dots, or an R

# Index 0 is CTC's blank. ":" is labelled ÷ and "x" ×. A raised dot, a comma and a slash each
# have two meanings, which only the whole problem settles, so they keep their own tokens.
TOKENS = (
    "",
    *DIGITS,
    *"+-×÷=()<>.,·/",
    REMAINDER,
    EMPTY_SLOT,
    FILLED_SLOT,
    BOUNDARY,
    OTHER_WRITING,
    *NUMERATOR_DIGITS,
    *DENOMINATOR_DIGITS,
)


def stacked(numerator: str, denominator: str) -> str:
    above = numerator.translate(str.maketrans(DIGITS, NUMERATOR_DIGITS))
    return above + denominator.translate(str.maketrans(DIGITS, DENOMINATOR_DIGITS))

"""From a label in plain form to the reader's tokens.

Plain text leaves out much that the reader says: question numbers, boxes, how a fraction or a point
was written. Training on it as it stands would make the reader unlearn those.
"""

import re
from collections.abc import Callable
from difflib import SequenceMatcher

from glunum.alphabet import (
    DIGITS,
    LOWERED_DIGITS,
    OTHER_WRITING,
    RAISED_DIGITS,
    REMAINDER,
    STACKED_FRACTION,
    TOKENS,
    stacked,
)
from glunum.maths.meanings import meaning_of
from glunum.maths.parses import QUESTION_NUMBER
from glunum.maths.writing import DOTS
from glunum.vision.readings import Readings, likeliest

_LEVEL = str.maketrans(RAISED_DIGITS + LOWERED_DIGITS + ",·:", DIGITS * 2 + ".×÷")


def tokens_for(text: str, readings: Readings, digits_only: bool) -> str:
    """The reading nearest to the reader's own that means `text`."""
    plain: Callable[[str], str] = _digits if digits_only else lambda tokens: meaning_of(tokens).text
    ranked = [tokens for tokens, _ in likeliest(readings, len(readings))]
    direct = text.replace(DOTS, REMAINDER)
    direct = re.sub(r"\^([0-9]+)", lambda power: stacked(power[1], ""), direct)
    if STACKED_FRACTION.search(ranked[0]):
        direct = re.sub(" ?([0-9]+)/([0-9]+)", lambda parts: stacked(parts[1], parts[2]), direct)
    direct = "".join(token if token in TOKENS else OTHER_WRITING for token in direct)
    candidates = [*ranked, _mended(ranked[0], direct, ".,-=·" if digits_only else "▣")]
    return next((tokens for tokens in candidates if tokens and plain(tokens) == text), direct)


def _digits(tokens: str) -> str:
    return re.sub("[^0-9]", "", tokens)


def _mended(seen: str, wanted: str, silent: str) -> str:
    """`seen` where it agrees with `wanted`, with its question number and its `silent` tokens."""
    rest = QUESTION_NUMBER.sub("", seen)
    mended = seen.removesuffix(rest)
    matcher = SequenceMatcher(
        None, rest.translate(_LEVEL), wanted.translate(_LEVEL), autojunk=False
    )
    for change, start, end, wanted_start, wanted_end in matcher.get_opcodes():
        was, put = rest[start:end], wanted[wanted_start:wanted_end]
        if change == "equal":
            mended += was
        else:
            before, after = was[: -len(was.lstrip(silent)) or None], was.lstrip(silent)
            mended += before + put + after[len(after.rstrip(silent)) :]
    return mended

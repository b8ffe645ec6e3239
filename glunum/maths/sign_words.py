"""Words that stand for a sign, as in `8% of 50 is 4`. The reader spells them without spaces."""

import re

from glunum.alphabet import EMPTY_SLOT, OPERAND_START

SHARE_WORDS = ("of", "de", "von", "van", "di")
SIGN_WORDS = {
    "=": ("is", "equals", "make", "makes", "ist", "sind", "est", "font", "es", "son"),
    "+": ("plus", "mais"),
    "-": ("minus", "take away", "moins", "menos"),
    "×": ("times", "lots of", "groups of", "mal", "fois", "vezes"),
    "÷": ("divided by", "durch", "entre"),
}
_SIGN_OF = {word.replace(" ", ""): sign for sign, words in SIGN_WORDS.items() for word in words}
_SIGN_OF |= {word.replace("l", "L"): sign for word, sign in _SIGN_OF.items()}
_SHARE_OF = re.compile(
    f"([%}})]|[/.][0-9]+)(?:{'|'.join(SHARE_WORDS)})(?={OPERAND_START}|[a-z](?![a-z]))"
)
_SIGN_WORD = re.compile(f"(?<=[0-9%}}){EMPTY_SLOT}])({'|'.join(_SIGN_OF)})(?=-?{OPERAND_START}|$)")


def with_signs(tokens: str) -> str:
    """Only a whole word between two numbers counts, or one that asks for the answer."""

    def sign(found: re.Match[str]) -> str:
        is_last = found.end() == len(found.string)
        return found[0] if is_last and _SIGN_OF[found[0]] != "=" else _SIGN_OF[found[0]]

    return _SIGN_WORD.sub(sign, _SHARE_OF.sub(r"\1×", tokens))

"""Which question a marked problem answers, so that a class's answers to it can be counted."""

import re

from glunum.alphabet import EMPTY_SLOT
from glunum.marking.results import Problem
from glunum.maths.arithmetic import judge

_FILLABLE = re.compile(rf"{EMPTY_SLOT}|\(\)|[<>=]|(?:(?<![0-9)])-)?[0-9.]+(?:/[0-9]+)?")


def question_of(problem: Problem) -> str:
    """`7×8=54`, `7×8=56` and `7×8=` give `7×8`. A missing operand is filled in."""
    text = _put_right(problem.text, problem.expected) if problem.expected else problem.text
    left, *rest = re.split("([=<>])", text, maxsplit=1)
    # In 56=7×8 and 3<5, one side alone says nothing.
    if rest and (rest[0] != "=" or not re.search("[0-9)][-+×÷]", left)):
        return text
    return left


def _put_right(text: str, expected: str) -> str:
    """Of the places where the expected answer would make it true, the last."""
    for place in reversed(list(_FILLABLE.finditer(text))):
        filling = f"({expected})" if place[0] == "()" else expected
        mended = text[: place.start()] + filling + text[place.end() :]
        if judge(mended).verdict == "right":
            return mended
    return text

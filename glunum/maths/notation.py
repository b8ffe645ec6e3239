"""From the reader's tokens to a problem's plain text, settling what each sign means."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from glunum.alphabet import (
    BOUNDARY,
    DIGITS,
    EMPTY_SLOT,
    FILLED_SLOT,
    LONG_DIVISION,
    LOWERED_DIGITS,
    OTHER_WRITING,
    RAISED_DIGITS,
    REMAINDER,
)
from glunum.maths.arithmetic import DOTS, Judgement, judge

QUESTION_NUMBER = re.compile(rf"^(?:\(?[0-9]{{0,3}}[.,)]?{BOUNDARY})+|^\(?[0-9]{{1,3}}\)(?=[0-9(])")
_STACKED = re.compile(f"([0-9]?)([{RAISED_DIGITS}]+)([{LOWERED_DIGITS}]+)")
_LONG_DIVISION = re.compile(f"^([0-9.,]+){re.escape(LONG_DIVISION)}([0-9.,]+)$")
NOT_PLAIN = re.compile(f"[^-0-9+×÷=()<>./{REMAINDER}{EMPTY_SLOT}]")
_TYPED = str.maketrans("xX*·:−–—,_", f"××××÷---.{EMPTY_SLOT}")
_TWINS = {"1": "7", "7": "1", "4": "9", "9": "4"}
_LEVEL = str.maketrans(RAISED_DIGITS + LOWERED_DIGITS, DIGITS * 2)
_WRITTEN_NUMBER = re.compile("[0-9]+(?:[.,][0-9]+)*")
_GROUPED = re.compile("[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\\1[0-9]{3})*")


class Statement(NamedTuple):
    text: str
    judgement: Judgement


def interpret(tokens: str) -> Statement:
    """As `at_face_value`, but a wrong problem that looks just like a right one is unsure."""
    text, judgement = statement = at_face_value(tokens)
    if judgement.verdict == "wrong" and any(
        judge(other).verdict == "right" for other in _look_alikes(text)
    ):
        return Statement(text, judgement._replace(verdict="unsure"))
    return statement


@lru_cache(maxsize=4096)
def at_face_value(tokens: str) -> Statement:
    marked = QUESTION_NUMBER.sub("", tokens).strip(BOUNDARY)
    marked = re.sub(f"[.·]*{REMAINDER}[.·{REMAINDER}]*", DOTS, marked)
    marked = re.sub("(?<=[0-9])[.,·]$", "", marked)  # a full stop, or the pencil coming to rest
    marked = _LONG_DIVISION.sub(rf"\2÷\1={OTHER_WRITING}", marked)
    marked = _STACKED.sub(_flat_fraction, _raised_dots(_slashes(marked)))
    statement = _statement(marked)
    if statement.judgement.verdict == "right":
        return statement
    grouped = _without_grouping(marked)
    return statement if grouped == marked else _likelier(statement, _statement(grouped), marked)


def typed(text: str) -> str:
    """What a person types, in plain form: `3 x 4 = 12`, `1,5:3` and `7 r 2` as they mean them."""
    text = unicodedata.normalize("NFKC", re.sub(r"\s", "", text).replace(REMAINDER, "r"))
    return _slashes(re.sub(r"(?:[rR]|\.{3,})+", DOTS, text).translate(_TYPED))


def _statement(marked: str) -> Statement:
    marked = marked.replace(",", ".")
    text = re.sub(f"[{BOUNDARY}{RAISED_DIGITS}{LOWERED_DIGITS}]+", OTHER_WRITING, marked)
    text = text.replace(FILLED_SLOT, "")
    return Statement(re.sub(f"={EMPTY_SLOT}$", "=", text), judge(marked))


def _flat_fraction(match: re.Match[str]) -> str:
    fraction = f"{match[2]}/{match[3]}".translate(_LEVEL)
    # The brackets keep a mixed number's parts apart; it is then too odd to get a verdict.
    return f"{match[1]}({fraction})" if match[1] else fraction


def _slashes(text: str) -> str:
    """A slash divides, unless the answer has one too or every number is a proper fraction's."""
    if "/" not in text:
        return text
    last_side = re.split("[=<>]", text)[-1]
    pairs = re.findall("(?<![0-9.,])([0-9]{1,9})/([0-9]{1,9})(?![0-9.,])", text)
    if len(pairs) < text.count("/"):
        return text.replace("/", "÷")
    answer_is_fraction = last_side != text and re.fullmatch("-?[0-9]+/[0-9]+", last_side)
    all_proper = len(pairs) > 1 and all(int(above) < int(below) for above, below in pairs)
    return text if answer_is_fraction or all_proper else text.replace("/", "÷")


def _raised_dots(text: str) -> str:
    """A raised dot multiplies, but in a lone number at the end it is a decimal point."""
    question, equals, answer = text.rpartition("=")
    has_operator = re.search("[0-9)][-+×÷·]", question)
    if re.fullmatch("-?[0-9]+·[0-9]+", answer) and (has_operator or not equals):
        answer = answer.replace("·", ".")
    if not has_operator and re.fullmatch("[1-9][0-9]*\\.[0-9]+=[0-9]+", text):
        question = question.replace(".", "·")
    text = question + equals + answer
    # No one writes both × and · for times, nor multiplies by a number that starts with 0.
    return (
        text.replace("·", ".")
        if "×" in text
        else re.sub("·(?=0[0-9])", ".", text).replace("·", "×")
    )


def _without_grouping(text: str) -> str:
    """Read 1,200 and 1.200 as thousands."""
    return _WRITTEN_NUMBER.sub(
        lambda number: (
            re.sub("[.,]", "", number[0]) if _GROUPED.fullmatch(number[0]) else number[0]
        ),
        text,
    )


def _likelier(decimal: Statement, grouped: Statement, marked: str) -> Statement:
    if not decimal.judgement.well_formed:
        return grouped if grouped.judgement.well_formed else decimal
    numbers = _WRITTEN_NUMBER.findall(marked)
    consistent = all(_GROUPED.fullmatch(n) or (n.isdigit() and len(n) < 4) for n in numbers)
    if grouped.judgement.verdict == "right":
        # With a point, this is also how a slipped decimal point looks.
        if consistent and ("," in marked or re.search("[+-]", marked)):
            return grouped
        return Statement(decimal.text, decimal.judgement._replace(verdict="unsure"))
    return grouped if consistent and "," in marked else decimal


def _look_alikes(text: str) -> list[str]:
    """What a wrong problem might really be: after a question number, or with · for times."""
    others = [re.sub(r"^[1-9][0-9]?\.(?=[0-9])", "", text)]
    # One writer's 1 is another's 7, and so with 4 and 9, however clearly it is written.
    # That a swap turns a comparison round is no coincidence, and so no sign of a misreading.
    if not re.search("[<>]", text):
        twins = ((at, _TWINS[digit]) for at, digit in enumerate(text) if digit in _TWINS)
        others += [text[:at] + twin + text[at + 1 :] for at, twin in twins]
    question, equals, answer = text.partition("=")
    if "." not in answer and "×" not in question:
        others.append(question.replace(".", "×") + equals + answer)
    return others

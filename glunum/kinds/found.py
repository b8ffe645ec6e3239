"""Something found on a page, and whether it is a problem at all."""

import re
from typing import NamedTuple

from glunum.marking.decision import Decision
from glunum.vision.strips import Strip

SURELY_ARITHMETIC = 0.8


class Found(NamedTuple):
    strip: Strip
    decision: Decision
    in_one_line: bool = True

    def doubted(self) -> "Found":
        return self._replace(decision=self.decision.doubted())


def is_problem(found: Found, alone: bool = False) -> bool:
    """As opposed to a heading, a date, a score or a smudge. `alone`: it is all there is."""
    text, confidence = found.decision.text, found.decision.confidence
    if found.strip.sureness < SURELY_ARITHMETIC and (
        confidence < 0.1 or _is_wishful(found.decision)
    ):
        return False
    if found.decision.verdict != "none":
        return len(re.findall("[0-9]+", text)) >= 2 or bool(re.search("[0-9].*[-+×÷].*=", text))
    if not found.decision.well_formed or confidence < 0.5:
        return False
    # Dates, times, scores and phone numbers are made of - and ÷ (that is, / or :).
    mixed = "-" in text[1:] and "÷" in text and text.count("÷") < 2
    return mixed or bool(re.search("[0-9)][-+×÷]" if alone else "[0-9)][+×]", text))


def _is_wishful(decision: Decision) -> bool:
    """It has an equals or comparison sign only because a true reading is preferred."""
    signed = sum(chance for text, chance in decision.readings.items() if re.search("[=<>]", text))
    return decision.verdict == "unsure" and signed < 0.1 * sum(decision.readings.values())


def doubted_if_unreadable(found: Found) -> Found:
    """A line that is plainly arithmetic may have an equals sign that the reader missed."""
    decision = found.decision
    unclear = decision.verdict == "none" and (not decision.well_formed or decision.confidence < 0.5)
    if (
        unclear
        and found.strip.sureness >= SURELY_ARITHMETIC
        and re.fullmatch("[^?]*[0-9][+×][^?]+", decision.text)
    ):
        return found.doubted()
    return found

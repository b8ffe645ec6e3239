"""A question of the sheet, and the mark that one piece of writing gets for it."""

import re
from typing import NamedTuple

from glunum import thresholds
from glunum.kinds.proposals import Kind
from glunum.marking.decision import UNCLEAR
from glunum.marking.sheets.answers import Answer, Vote, answer_of, same, vote_on
from glunum.marking.sheets.sums import Sum
from glunum.marking.sheets.writings import Writing
from glunum.maths.look_alikes import with_twin_digits
from glunum.maths.trees import Verdict
from glunum.vision.boxes import Box

UNCLEAR_KEY = "the key's answer is unclear"
NOT_A_NUMBER = "it is a word or a drawing, for you to judge"
_MAY_BE_NO_QUESTION = "the key has only one stroke here, which may be no answer"


class KeyAnswer(NamedTuple):
    """`doubt` says why it gives no marks. It is `confirmed` if its sum says the same."""

    vote: Vote
    doubt: str | None = None
    confirmed: bool = False

    @property
    def text(self) -> str | None:
        return self.vote.best.text if self.vote.best else None


class Outcome(NamedTuple):
    """`answer` is what the pupil clearly gave, if a key marked it."""

    text: str
    verdict: Verdict
    expected: str | None = None
    confidence: float = 0.0
    note: str | None = None
    answer: str = ""

    def doubted(self, why: str) -> "Outcome":
        return self._replace(verdict="unsure", expected=None, note=why, answer="")


class Question(NamedTuple):
    """It has an answer in the key, a sum on the sheet, or both. `area` is its answer's place."""

    area: Box
    key: KeyAnswer | None = None
    sum: Sum | None = None

    @property
    def kind(self) -> Kind:
        return self.sum.problem.kind if self.sum and not self.key else "keyed"

    def unanswered(self) -> Outcome:
        if self.key:
            blank = Outcome(self._text(""), "blank", self.key.text, 1.0)
            # What is unclear in the key may be a smudge or a note, and no question at all.
            is_a_stroke = not self.sum and self.key.text in ("1", "-")
            doubt = self.key.doubt or _MAY_BE_NO_QUESTION * is_a_stroke
            return blank.doubted(doubt) if doubt else blank
        assert self.sum
        asked = self.sum.problem
        return Outcome(asked.text, asked.verdict, asked.expected, asked.confidence, asked.note)

    def judged(self, *writings: Writing, clear_digits: str = "") -> Outcome:
        """A sum with several gaps takes a piece for each. The pupil writes `clear_digits` well."""
        if self.key:
            outcome = _against_key(self.key, writings[0], clear_digits * self.key.confirmed)
            return outcome._replace(text=self._text(outcome.text))
        assert self.sum
        decision = self.sum.judged(*(each.readings for each in writings))
        text, verdict, expected, note, _ = decision.judgement
        outcome = Outcome(text, verdict, expected, decision.confidence, note)
        if verdict == "right" and any(_is_wishful(text, each) for each in writings):
            return outcome.doubted(UNCLEAR)
        return outcome.doubted(NOT_A_NUMBER) if writings[0].is_drawing else outcome

    def _text(self, answer: str) -> str:
        asked = self.sum.problem.text if self.sum else ""
        return asked + answer if asked.endswith("=") else answer or asked


def _is_wishful(text: str, writing: Writing) -> bool:
    """The sum is true only with a reading that the ink hardly supports."""
    support = writing.vote.share(
        lambda answer: answer.text.replace("÷", "/") in text.replace("÷", "/")
    )
    return writing.is_answer and support < thresholds.AGREES_FROM


def _against_key(key: KeyAnswer, writing: Writing, clear_digits: str) -> Outcome:
    """A cross needs that no plausible reading of the two hands makes them agree."""
    wanted = key.vote.best
    is_sign = wanted and not wanted.nodes
    vote = vote_on(writing.as_sign or writing.readings if is_sign else writing.readings, wanted)
    if writing.is_drawing or not vote.best or vote.share(bool) < thresholds.LEGIBLE_FROM:
        return Outcome("?", "unsure", note=key.doubt or NOT_A_NUMBER)
    read = Outcome(vote.best.text, "unsure", None, vote.confidence, key.doubt or UNCLEAR)
    if key.doubt or not wanted:
        return read
    pairs = [
        (ours * theirs, answer)
        for each, ours in key.vote.shares
        for answer, theirs in vote.shares
        if same(each, answer)
    ]
    agreed = sum(share for share, _ in pairs)
    if agreed >= thresholds.AGREES_FROM:
        _, given = max(pairs, key=lambda pair: pair[0])
        right = Outcome(given.text, "right", None, agreed, None, wanted.text)
        is_false = vote.share(lambda answer: answer.is_false) >= thresholds.FALSE_LINE_FROM
        return right.doubted("its working looks false") if is_false else right
    if same(wanted, vote.best) is None:
        return read.doubted("it cannot be compared with the key's answer")
    differs = vote.share(lambda answer: same(wanted, answer) is False)
    if agreed >= thresholds.DIFFERS_BELOW or differs < thresholds.DIFFERS_FROM:
        return read.doubted(UNCLEAR_KEY if key.vote.confidence < vote.confidence else UNCLEAR)
    if why := _excuse_for(vote.best, wanted, clear_digits):
        return read.doubted(why)
    return Outcome(read.text, "wrong", wanted.text, read.confidence, None, read.text)


def _excuse_for(given: Answer, wanted: Answer, clear_digits: str) -> str | None:
    """How two answers that differ may have been meant as one, however clearly they read."""

    def agrees(text: str) -> bool:
        return bool((answer := answer_of(text)) and same(wanted, answer))

    if any(map(agrees, with_twin_digits(given.text, clear_digits))):
        return "a 1 and a 7, or a 4 and a 9, are written alike, and one swap makes it right"
    strokes = {re.sub("[/7]", "1", each.text) for each in (given, wanted)}
    if len(strokes) == 1 and ("/" in given.text + wanted.text or not {*"17"} <= {*clear_digits}):
        return "a 1, a 7 and a slash are written alike"
    digits = {re.sub("[.:]", "", each.text) for each in (given, wanted)}
    if len(digits) == 1 and given.text.count(".") != wanted.text.count("."):
        return "its digits are right, and a point may be a speck, or too faint to see"
    return None

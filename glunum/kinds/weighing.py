"""Which of a row's readings to believe.

Arithmetic only ever chooses among what the ink allows, and never makes a mark by itself.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from glunum import thresholds
from glunum.alphabet import OTHER_WRITING
from glunum.maths.meanings import Meaning, meaning_of
from glunum.maths.parses import OPEN, Conventions
from glunum.maths.trees import Verdict, bare, has_work
from glunum.thresholds import SHIPPED_THRESHOLDS, Thresholds
from glunum.vision.readings import Readings


class Candidate(NamedTuple):
    """All the readings of one text. `tokens` is the likeliest, and `share` is their vote."""

    tokens: str
    meaning: Meaning
    share: float
    chance: float  # the reader's own, which knows nothing of what makes sense


class Weighed(NamedTuple):
    best: Candidate
    confidence: float
    candidates: list[Candidate]
    readings: Readings

    @property
    def text(self) -> str:
        return self.best.meaning.text

    @property
    def verdict(self) -> Verdict:
        return self.best.meaning.verdict

    @property
    def judged(self) -> bool:
        return self.best.meaning.judged

    @property
    def settled(self) -> bool:
        """Not worth another look."""
        return self.verdict == "right" and self.confidence > thresholds.SETTLED_FROM

    @property
    def plainly_blank(self) -> bool:
        return self.verdict == "blank" and self.confidence > thresholds.PLAINLY_BLANK_FROM

    @property
    def plainly_unjudged(self) -> bool:
        """A lone expression, a number or words."""
        return self.verdict == "none" and self.confidence > thresholds.PLAINLY_BLANK_FROM

    def share(self, fits: Callable[[Candidate], object]) -> float:
        return sum(candidate.share for candidate in self.candidates if fits(candidate))


def weigh(
    readings: Readings,
    conventions: Conventions = OPEN,
    zeros_may_lead: bool = False,
    limits: Thresholds = SHIPPED_THRESHOLDS,
) -> Weighed:
    by_text: dict[str, Candidate] = {}
    for tokens, chance in sorted(readings.items(), key=lambda reading: -reading[1]):
        meaning = meaning_of(tokens, conventions)
        first = by_text.get(meaning.text) or Candidate(tokens, meaning, 0, 0)
        ink = chance * _odds(tokens, conventions, zeros_may_lead)
        by_text[meaning.text] = first._replace(
            share=first.share + ink, chance=first.chance + chance
        )
    # What the beam dropped counts against every reading that it kept.
    unseen = max(0.0, 1 - sum(readings.values())) + thresholds.UNSEEN
    total = sum(each.share for each in by_text.values()) + unseen
    candidates = [each._replace(share=each.share / total) for each in by_text.values()]
    beliefs = [
        each.share * (limits.true_odds if is_true_equation(each.meaning) else 1)
        for each in candidates
    ]
    best = candidates[beliefs.index(max(beliefs))]
    return Weighed(best, max(beliefs) / (sum(beliefs) + unseen / total), candidates, readings)


def is_true_equation(meaning: Meaning) -> bool:
    """A misread comparison or estimate is as often true as not, so only equations are favoured."""
    if meaning.verdict != "right" or not meaning.tree:
        return False
    lines = meaning.tree.lines
    says_something = len(set(lines[0].parts)) > 1  # as 1=1 does not
    return len(lines) > 1 or (says_something and all(bare(s) == "=" for s in lines[0].signs))


@lru_cache(maxsize=4096)
def _odds(tokens: str, conventions: Conventions, zeros_may_lead: bool) -> float:
    # A step of a chain starts with "=", and is whole once it has joined the line above.
    meaning = meaning_of(tokens.removeprefix("="), conventions)
    if OTHER_WRITING in tokens or (not meaning.judged and re.search("[a-z]{2}|[一-鿿]", tokens)):
        return thresholds.OTHER_WRITING_ODDS
    if not meaning.judged or not meaning.tree:
        return thresholds.MALFORMED_ODDS
    first = meaning.tree.lines[0]
    # Nobody answers a plain sum with a letter.
    answered = has_work(first.parts[0]) and not first.parts[0].all("letter") and first.all("letter")
    # Nor with 833b, which has the form of a product.
    is_bare = not first.parts[-1].all("operations", "power", "root")
    odds = thresholds.MALFORMED_ODDS if answered and is_bare else 1.0
    for node in meaning.tree.all("number", "letter"):
        if node.form == "letter":
            odds = min(odds, 1 if node.text in tokens else thresholds.CROSS_AS_LETTER_ODDS)
        elif node.text[0] == "." or (
            node.text[0] == "0" and node.text[1:2].isdigit() and not zeros_may_lead
        ):
            odds = min(odds, thresholds.ODD_NUMBER_ODDS)
    return odds

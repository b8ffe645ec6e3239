"""From the reader's alternatives to one text, a verdict and a confidence."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from glunum.alphabet import OTHER_WRITING
from glunum.arithmetic import Verdict, judge
from glunum.notation import Statement, interpret

# All chosen on the study halves of the real sets: see docs/marking.md.
MALFORMED_ODDS = 0.02
OTHER_WRITING_ODDS = 0.3
LEADING_ZERO_ODDS = 0.05
TRUE_ODDS = 6.0
RIGHT_FROM = 0.25
WRONG_BELOW = 0.02
WRONG_FROM = 0.5
WRONG_CHAIN_FROM = 0.85
UNSEEN = 0.01

Readings = dict[str, float]


class Decision(NamedTuple):
    text: str
    verdict: Verdict
    expected: str | None
    confidence: float
    well_formed: bool
    readings: Readings

    def doubted(self) -> "Decision":
        return self._replace(verdict="unsure", expected=None)

    @property
    def settled(self) -> bool:
        """Not worth another look."""
        return self.verdict == "right" and self.confidence > 0.97


def pooled(looks: Sequence[Readings]) -> Readings:
    mean: Readings = defaultdict(float)
    for look in looks:
        for tokens, chance in look.items():
            mean[tokens] += chance / len(looks)
    return mean


def decide(readings: Readings, zeros_may_lead: bool = False) -> Decision:
    """Arithmetic only ever chooses among what the ink allows, and never makes a mark by itself."""
    ink: dict[str, float] = defaultdict(float)
    statements: dict[str, Statement] = {}
    for tokens, chance in sorted(readings.items(), key=lambda reading: -reading[1]):
        statement = interpret(tokens)
        statements.setdefault(statement.text, statement)
        # A step of a chain starts with "=", and is whole once it has joined the line above.
        step = interpret(tokens[1:]) if tokens.startswith("=") else statement
        odds = 1.0 if step.judgement.well_formed else MALFORMED_ODDS
        if OTHER_WRITING in tokens:
            odds = OTHER_WRITING_ODDS
        if not zeros_may_lead and re.search(r"(?<![0-9.])0[0-9]", statement.text):
            odds *= LEADING_ZERO_ODDS
        ink[statement.text] += chance * odds
    # What the beam dropped counts against every reading that it kept.
    unseen = max(0.0, 1 - sum(readings.values())) + UNSEEN
    total = sum(ink.values()) + unseen
    true = {text for text in ink if statements[text].judgement.verdict == "right"}
    belief = {text: chance * (TRUE_ODDS if text in true else 1) for text, chance in ink.items()}
    text = max(belief, key=belief.__getitem__)
    verdict, expected, well_formed = statements[text].judgement
    confidence = belief[text] / (sum(belief.values()) + unseen)

    if verdict == "right":
        sure = ink[text] / total >= RIGHT_FROM
    elif verdict == "wrong":
        sure = sum(ink[other] for other in true) / total < WRONG_BELOW and confidence >= WRONG_FROM
        if text.count("=") > 1:
            # A long chain has many places to be misread, and a pupil seldom slips twice.
            sure = sure and confidence >= WRONG_CHAIN_FROM and _slips_once(text)
    else:
        sure = verdict == "none" or confidence >= WRONG_FROM
    decision = Decision(text, verdict, expected, confidence, well_formed, readings)
    return decision if sure else decision.doubted()


def _slips_once(chain: str) -> bool:
    links = (judge(f"{left}={right}+0") for left, right in pairwise(chain.split("=")))
    return sum(link.verdict == "wrong" for link in links) == 1

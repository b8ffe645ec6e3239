"""From the reader's alternatives to one text, a verdict and a confidence."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from glunum.alphabet import OTHER_WRITING
from glunum.maths.arithmetic import Verdict, judge
from glunum.maths.notation import at_face_value, interpret

Readings = dict[str, float]
SETTLED_FROM = 0.9

# How much less likely each kind of reading is than a plain sum, before the ink is seen.
_MALFORMED_ODDS = 0.02
_OTHER_WRITING_ODDS = 0.3
_LEADING_ZERO_ODDS = 0.05
_UNSEEN = 0.01  # the reader can be sure of itself and still wrong


class Thresholds(NamedTuple):
    """Chosen on the study half of the real crops, with `python -m benchmarks.thresholds`."""

    true_odds: float = 12.0  # how far a true sum is preferred as the text
    right_from: float = 0.2  # the least share of the ink's vote that a true sum needs
    point_from: float = 0.5  # and of the vote on where its decimal points are
    wrong_below: float = 0.005  # the most that true sums may have if it is to be wrong
    wrong_from: float = 0.6  # the confidence that a wrong mark needs
    wrong_chain_from: float = 0.85
    blank_from: float = 0.5
    skimmed_from: float = 0.8  # the share of the skimmer's vote that spares a line the reader


SHIPPED_THRESHOLDS = Thresholds()


class Decision(NamedTuple):
    text: str
    verdict: Verdict
    expected: str | None
    confidence: float
    well_formed: bool
    readings: Readings
    in_doubt: bool = False  # for a reason that the readings do not show

    def doubted(self) -> "Decision":
        return self._replace(verdict="unsure", expected=None, in_doubt=True)

    def again(self, readings: Readings) -> "Decision":
        """The same ink, decided on other readings."""
        return decide(readings).doubted() if self.in_doubt else decide(readings)

    @property
    def settled(self) -> bool:
        """Not worth another look."""
        return self.verdict == "right" and self.confidence > SETTLED_FROM


def best_reading(readings: Readings) -> str:
    return max(readings, key=readings.__getitem__)


def pooled(looks: Sequence[Readings]) -> Readings:
    mean: Readings = defaultdict(float)
    for look in looks:
        for tokens, chance in look.items():
            mean[tokens] += chance / len(looks)
    return mean


def decide(
    readings: Readings, zeros_may_lead: bool = False, limits: Thresholds = SHIPPED_THRESHOLDS
) -> Decision:
    """Arithmetic only ever chooses among what the ink allows, and never makes a mark by itself."""
    ink: dict[str, float] = defaultdict(float)
    spellings: dict[str, str] = {}  # the likeliest tokens of each text
    for tokens, chance in sorted(readings.items(), key=lambda reading: -reading[1]):
        text = at_face_value(tokens).text
        spellings.setdefault(text, tokens)
        ink[text] += chance * _odds(tokens, zeros_may_lead)
    # What the beam dropped counts against every reading that it kept.
    unseen = max(0.0, 1 - sum(readings.values())) + _UNSEEN
    total = sum(ink.values()) + unseen
    true = {text for text in ink if at_face_value(spellings[text]).judgement.verdict == "right"}
    # A misread comparison is as often true as not, so only equations are favoured.
    favoured = {text for text in true if not re.search("[<>]", text)}
    belief = {
        text: share * (limits.true_odds if text in favoured else 1) for text, share in ink.items()
    }
    text = max(belief, key=belief.__getitem__)
    verdict, expected, well_formed = interpret(spellings[text]).judgement
    confidence = belief[text] / (sum(belief.values()) + unseen)

    if verdict == "right":
        # A slipped point is the commonest mistake, and a speck the commonest misreading.
        digits = text.replace(".", "")
        rivals = (ink[other] for other in ink.keys() - true if other.replace(".", "") == digits)
        placed = "." not in text or ink[text] >= limits.point_from * (ink[text] + sum(rivals))
        sure = placed and ink[text] / total >= limits.right_from
    elif verdict == "wrong":
        excused = (share for other, share in ink.items() if other in true or _has_speck(other))
        might_be_true = sum(excused) / total >= limits.wrong_below
        sure = not might_be_true and confidence >= limits.wrong_from
        if text.count("=") > 1:
            # A long chain has many places to be misread, and a pupil seldom slips twice.
            sure = sure and confidence >= limits.wrong_chain_from and _slips_once(text)
    else:
        sure = verdict == "none" or confidence >= limits.blank_from
    decision = Decision(text, verdict, expected, confidence, well_formed, readings)
    return decision if sure else decision._replace(verdict="unsure", expected=None)


def plainly_right(
    readings: Readings, for_text: bool = False, sure_from: float = SHIPPED_THRESHOLDS.skimmed_from
) -> Decision | None:
    """A true equation that the skimmer plainly sees. A misread comparison is often still true.

    It can miss a faint point, so no mark hangs on its reading of a sum in decimals.
    """
    if not readings or readings[tokens := best_reading(readings)] < sure_from:
        return None
    text, judgement = at_face_value(tokens)
    if judgement.verdict != "right" or re.search("[<>]" if for_text else "[<>.]", text):
        return None
    return decide({tokens: readings[tokens]})._replace(readings=readings)


def _odds(tokens: str, zeros_may_lead: bool) -> float:
    if OTHER_WRITING in tokens:
        return _OTHER_WRITING_ODDS
    # A step of a chain starts with "=", and is whole once it has joined the line above.
    text, judgement = at_face_value(tokens.removeprefix("="))
    odds = 1.0 if judgement.well_formed else _MALFORMED_ODDS
    leading_zero = not zeros_may_lead and re.search(r"(?<![0-9.])0[0-9]", text)
    return odds * _LEADING_ZERO_ODDS if leading_zero else odds


def _has_speck(text: str) -> bool:
    """It is true but for a point, in the answer to a question that gives no cause for one."""
    question, _, answer = text.rpartition("=")
    if "." not in answer or re.search("[.÷/]", question):
        return False
    return judge(text.replace(".", "")).verdict == "right"


def _slips_once(chain: str) -> bool:
    # With "+0", a link between two bare numbers is still a sum.
    links = (judge(f"{left}={right}+0") for left, right in pairwise(chain.split("=")))
    return sum(link.verdict == "wrong" for link in links) == 1

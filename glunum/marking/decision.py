"""From the weighed readings of a problem to its mark."""

import re
from collections.abc import Callable
from typing import NamedTuple

from glunum.alphabet import BOUNDARY, EMPTY_SLOT
from glunum.kinds.proposals import IN_ROWS, UNCHECKED, Proposal
from glunum.kinds.weighing import Candidate, Weighed, is_true_equation, weigh
from glunum.maths.grammar import NEXT_LINE
from glunum.maths.look_alikes import with_twin_digits
from glunum.maths.meanings import Judgement, meaning_of
from glunum.maths.parses import OPEN, Conventions
from glunum.maths.slips import is_far_off
from glunum.maths.statements import is_true
from glunum.maths.trees import Tree, bare, has_work
from glunum.maths.unknowns import has_no_fitting_digits
from glunum.thresholds import LEGIBLE_FROM, SHIPPED_THRESHOLDS, Thresholds
from glunum.vision.readings import Readings, respelled

UNCLEAR = "the writing is unclear"
_SIGN_AND_SLOT_AT_THE_END = re.compile(f"[-+×x÷:·/]{EMPTY_SLOT}+$")


class Decision(NamedTuple):
    judgement: Judgement
    confidence: float
    tree: Tree | None

    @property
    def verdict(self) -> str:
        return self.judgement.verdict

    def changed(self, **fields: str | None) -> "Decision":
        return self._replace(judgement=self.judgement._replace(**fields))  # type: ignore[arg-type]

    def doubted(self, why: str) -> "Decision":
        return self.changed(verdict="unsure", expected=None, note=why)


def mark_of(proposal: Proposal, conventions: Conventions = OPEN) -> Decision:
    in_rows = proposal.kind in IN_ROWS
    decision = decide(
        proposal.reading.readings, conventions, in_rows, in_steps=not proposal.in_one_line
    )
    if proposal.veto:
        return decision.doubted(proposal.veto)
    if proposal.doubt and decision.verdict in ("wrong", "blank", "none"):
        return decision.doubted(proposal.doubt)
    if proposal.pieced and decision.verdict == "wrong" and _is_far_off(decision):
        return decision.doubted("the answer is so far off that it may belong to something else")
    if proposal.kind == "steps" and decision.verdict == "right" and _stops_short(decision):
        return decision.doubted("the steps are true, but they come to no answer")
    if proposal.false_step and decision.verdict in ("right", "wrong", "blank"):
        return decision.changed(verdict="wrong", note=proposal.false_step)
    if proposal.note and decision.verdict == "right":
        return decision.changed(note=proposal.note)
    return decision


def _is_far_off(decision: Decision) -> bool:
    line = decision.tree.lines[0] if decision.tree else None
    return line is not None and line.signs == ("=",) and is_far_off(*line.parts)


def _stops_short(decision: Decision) -> bool:
    return decision.tree is not None and has_work(decision.tree.lines[-1].parts[-1])


def decide(
    readings: Readings,
    conventions: Conventions = OPEN,
    zeros_may_lead: bool = False,
    limits: Thresholds = SHIPPED_THRESHOLDS,
    in_steps: bool = False,
) -> Decision:
    """`in_steps`: its steps have a line each, so they cannot be two problems run together."""

    def weighed(these: Readings) -> tuple[Weighed, Decision]:
        reading = weigh(these, conventions, zeros_may_lead, limits)
        return reading, _decided(reading, conventions, limits)

    whole, decision = weighed(readings)
    if decision.verdict != "unsure" or _ends(whole.best.tokens) == whole.best.tokens:
        return decision
    if whole.verdict == "unsure" and whole.judged:
        return decision
    # The question and the final answer may be clear where the working is not.
    _, ends = weighed(respelled(readings, _ends))
    seems_false = whole.share(_is("wrong")) > LEGIBLE_FROM
    if ends.verdict == "right" and not seems_false and ends.confidence > limits.wrong_chain_from:
        return decision.changed(verdict="right", expected=None, note=UNCHECKED)
    slips_once = len(whole.best.meaning.ruling.false_steps) == 1
    if ends.verdict == "wrong" and (in_steps or slips_once):
        return decision.changed(verdict="wrong", expected=ends.judgement.expected, note=None)
    return decision


def _ends(tokens: str) -> str:
    separator = NEXT_LINE if NEXT_LINE in tokens else "="
    first, *later = tokens.split(separator)
    return separator.join([first, *later[-1:]])


def _is(verdict: str) -> Callable[[Candidate], bool]:
    return lambda candidate: candidate.meaning.verdict == verdict


def _decided(reading: Weighed, conventions: Conventions, limits: Thresholds) -> Decision:
    meaning = reading.best.meaning
    decision = Decision(meaning.explained(), reading.confidence, meaning.tree)
    if reading.verdict == "right":
        why = _against_a_tick(reading, limits)
    elif reading.verdict == "wrong":
        why = _against_a_cross(reading, conventions, limits)
    elif reading.verdict == "blank":
        why = _against_a_blank(reading, conventions, limits)
    else:
        return decision
    # What makes no sense to the grammar may be a notation that it lacks.
    seen = sum(
        each.chance for each in reading.candidates if each.meaning.verdict == reading.verdict
    )
    if why or (reading.verdict != "right" and seen < limits.seen_from):
        return decision.doubted(why or UNCLEAR)
    if reading.verdict != "right" and reading.confidence < limits.expected_from:
        # The answer can be unclear and still wrong. What was expected depends on the question.
        asked = _question(meaning.text)
        if (
            reading.share(lambda other: _question(other.meaning.text) == asked)
            < limits.expected_from
        ):
            return decision.changed(expected=None, note=None)
        return decision.changed(note=None)
    return decision


def _question(text: str) -> str:
    return text.partition("=")[0]


def _against_a_tick(reading: Weighed, limits: Thresholds) -> str | None:
    best = reading.best
    if "." in reading.text:
        # A slipped point is the commonest mistake, and a speck the commonest misreading.
        digits = reading.text.replace(".", "")
        rivals = reading.share(
            lambda other: (
                other.meaning.verdict != "right" and other.meaning.text.replace(".", "") == digits
            )
        )
        if best.share < limits.point_from * (best.share + rivals):
            return "it is not clear where the point is"
    # A misread comparison or estimate is as often true as not.
    if not is_true_equation(best.meaning) and reading.share(_is("right")) < limits.wrong_from:
        return UNCLEAR
    rival = max((each.share for each in filter(_is("wrong"), reading.candidates)), default=0)
    empty = limits.filled_from * reading.share(_is("blank"))
    least = max(limits.right_from, limits.rival_from * rival, empty)
    return UNCLEAR if best.share < least else None


def _against_a_blank(reading: Weighed, conventions: Conventions, limits: Thresholds) -> str | None:
    tree = reading.best.meaning.tree
    if tree and has_no_fitting_digits(tree.lines[0], is_true):
        return "no digit fits its box, so the box may be filled in"
    whole = meaning_of(_SIGN_AND_SLOT_AT_THE_END.sub("", reading.best.tokens), conventions)
    if whole.judged and whole.verdict in ("right", "unsure"):
        return "it may be right without its last box, which may be a frame"
    return UNCLEAR if reading.share(_is("blank")) < limits.blank_from else None


def _against_a_cross(reading: Weighed, conventions: Conventions, limits: Thresholds) -> str | None:
    """A cross needs only that no plausible reading is true, and not that any one is certain."""

    def is_right(tokens: str) -> bool:
        return meaning_of(tokens, conventions).verdict == "right"

    def has_speck(candidate: Candidate) -> bool:
        question, _, answer = candidate.tokens.rpartition("=")
        no_cause = not re.search("[.÷/%a-z一-鿿]", _question(candidate.meaning.text))
        return (
            no_cause
            and "." in candidate.meaning.text
            and is_right(f"{question}={re.sub('[.,·]', '', answer)}")
        )

    tree, tokens = reading.best.meaning.tree, reading.best.tokens
    assert tree
    if reading.share(lambda other: _is("right")(other) or has_speck(other)) >= limits.wrong_below:
        return "a speck may have been read as a point" if has_speck(reading.best) else UNCLEAR
    if reading.share(_is("blank")) >= limits.open_below:
        return "it may have an empty box"
    relations = [bare(sign) for line in tree.lines for sign in line.signs]
    # That a swap turns a comparison round is no coincidence, and so no sign of a misreading.
    compares = len(tree.lines) == 1 and set(relations) != {"="}
    if not compares and any(map(is_right, with_twin_digits(tokens, conventions.clear_digits))):
        return "a 1 and a 7, or a 4 and a 9, are written alike, and one swap makes it right"
    if re.search(f"{BOUNDARY}.*=[0-9]{{1,2}}[.)]$", tokens):
        return "the answer may be the next question's number"
    if len(relations) > min(len(tree.lines), 2):
        # A long chain has many places to be misread, and a pupil seldom slips twice.
        slips_once = len(reading.best.meaning.ruling.false_steps) == 1
        return None if slips_once and reading.confidence >= limits.wrong_chain_from else UNCLEAR
    sure = reading.confidence if compares else reading.share(_is("wrong"))
    return UNCLEAR if sure < limits.wrong_from or reading.confidence < limits.text_from else None

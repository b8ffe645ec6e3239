"""Finding an answer that stands apart from its line, or that the detector missed."""

import math
import re

from glunum import thresholds
from glunum.alphabet import EMPTY_SLOT, STRUCK
from glunum.kinds.neighbours import Index, lies_in
from glunum.kinds.page import LINE_VIEWS, ROW_VIEWS, Page
from glunum.kinds.pieces import (
    holds_two,
    is_label,
    is_lone_expression,
    is_number,
    next_on_right,
    read_together,
)
from glunum.kinds.proposals import Proposal, index_of
from glunum.kinds.weighing import weigh
from glunum.maths.meanings import meaning_of
from glunum.maths.trees import has_work
from glunum.vision.readings import joined, respelled, share
from glunum.vision.strips import Strip

_MAY_BE_THE_NEXT = "the number beside it may belong to something else"


def with_answer_apart(
    page: Page, line: Proposal, lines: Index[Proposal], numbers: Index[Proposal]
) -> Proposal:
    return _with_far_answer(page, _with_number_beside(page, line, lines, numbers), lines)


def _with_number_beside(
    page: Page, line: Proposal, lines: Index[Proposal], numbers: Index[Proposal]
) -> Proposal:
    """An answer in a box or a cell of its own."""
    next_line = next_on_right(line.strip, lines)
    room = next_line[0] if next_line else math.inf
    nearest = next_on_right(line.strip, numbers)
    is_whole = line.reading.verdict in ("right", "wrong", "blank") and not line.text.endswith("=")
    if not nearest or room < nearest[0] or is_whole or is_label(nearest[1]):
        return line
    gap, number = nearest
    # A box for a sign has a number after it too.
    further = next_on_right(number.strip, numbers)
    more = [further[1]] if further and further[0] < thresholds.CHAIN_GAP else []
    for last in (number,) if line.text.endswith("=") else (*more, number):
        if not re.search("[0-9]", last.text) or (
            gap > thresholds.CHAIN_GAP and not line.text.endswith("=")
        ):
            continue
        whole = read_together(page, line, last)
        if holds_two(whole) or not (
            line.text.endswith("=") or whole.reading.judged and whole.reading.verdict != "none"
        ):
            continue
        if line.reading.best.tokens.endswith(EMPTY_SLOT) and whole.reading.verdict != "right":
            continue  # its place for the answer is empty
        after = next_on_right(last.strip, lines)
        leads = after is not None and after[0] < gap
        return whole.doubted(_MAY_BE_THE_NEXT) if leads or gap > thresholds.NEAR_ANSWER else whole
    in_a_table = is_lone_expression(line) and is_number(number) and gap < thresholds.NEAR_ANSWER
    return _as_answer(line, number) if in_a_table else line


def _with_far_answer(page: Page, line: Proposal, lines: Index[Proposal]) -> Proposal:
    """Before calling it blank, look for an answer too faint or too far for the detector."""
    if line.reading.verdict != "blank" or not line.text.endswith("="):
        return line
    # The farther the answer, the more likely it is a box, and taller than the question.
    for reach, taller in thresholds.ANSWER_SEARCHES:
        band = line.strip.grown(0, taller)
        # The reader also sees a margin round the band.
        margin = LINE_VIEWS[0].sideways * (band.height + line.strip.height)
        room = _room_on_right(band, lines) - margin
        if room < line.strip.height / 2:
            break
        strip = band.between(band.left, band.right + min(reach * line.strip.height, room))
        if not _is_inked(page, strip.between(band.right, strip.right), line):
            continue
        if _digits_in(page.glance(strip, LINE_VIEWS[0])) <= _digits_in(line.reading.best.tokens):
            continue
        wider = weigh(page.look(strip, LINE_VIEWS[0]))
        answered = wider.verdict == "right" or re.match(
            re.escape(line.text) + "[-(]?[0-9]", wider.text
        )
        past_its_place = f"={EMPTY_SLOT}" in wider.best.tokens and wider.verdict != "right"
        if answered and not past_its_place and wider.confidence > thresholds.FAR_ANSWER_FROM:
            return Proposal.line(strip, wider).doubted(_MAY_BE_THE_NEXT)
    return line


def _digits_in(tokens: str) -> int:
    return sum(map(str.isdigit, tokens))


def _is_inked(page: Page, place: Strip, line: Proposal) -> bool:
    least = thresholds.ANSWER_CONTRAST * page.contrast(line.strip)
    return page.stroke_contrast(place) > least


def as_listed_question(page: Page, line: Proposal, lines: Index[Proposal]) -> Proposal:
    """In a worksheet's list, an expression asks for its value without any equals sign."""
    strip, asked = line.strip, line._replace(reading=weigh(joined(line.reading.readings, "=")))
    question, colon, last = line.reading.best.tokens.rpartition(":")
    if colon and question and _is_a_true_sum(f"{question}={last}"):
        return asked.doubted("its colon may stand before the answer")
    room = min(_room_on_right(strip, lines) - strip.height, thresholds.NEAR_ANSWER * strip.height)
    beside = strip.between(strip.right + strip.height / 2, strip.right + room)
    if beside.width < strip.height / 2 or not _is_inked(page, beside, line):
        return asked
    number = Proposal.line(beside, weigh(page.look(beside, ROW_VIEWS[0])))
    if share(number.reading.readings, _digits_in) < thresholds.FAINT_BELOW:
        return asked  # a cell's wall, of which only a 1 would make sense
    if is_number(number):
        return _as_answer(line, number)
    has_digits = re.search("[0-9]", number.text) and not is_label(number)
    return asked.doubted(_MAY_BE_THE_NEXT) if has_digits else asked


def _is_a_true_sum(tokens: str) -> bool:
    meaning = meaning_of(tokens)
    return meaning.verdict == "right" and bool(meaning.tree and has_work(meaning.tree.lines[0]))


def _as_answer(line: Proposal, number: Proposal) -> Proposal:
    """A table may have no equals signs."""
    readings = joined(line.reading.readings, "=", number.reading.readings)
    return line.extended("inline", readings, number).doubted(_MAY_BE_THE_NEXT)


def _room_on_right(band: Strip, lines: Index[Proposal]) -> float:
    """How far the band can go on before it comes near another line."""
    near = band.grown(0, 0.3)
    others = (
        line.strip.seen_from(band) for line in lines.near(band, 2 * thresholds.FARTHEST_ANSWER, 1)
    )
    ahead = (
        o for o in others if o.left > band.right - 1 and o.top < near.bottom and o.bottom > near.top
    )
    return min((other.left - band.right for other in ahead), default=math.inf)


def with_correction(line: Proposal, numbers: list[Proposal]) -> Proposal:
    """What replaces a crossed-out answer may stand above it, below it or beside it."""
    struck = re.compile(f"={STRUCK}+$")
    if share(line.reading.readings, struck.search) < thresholds.LEGIBLE_FROM:
        return line
    near = [number for number in numbers if is_near_the_answer(number.strip, line.strip)]
    if not near and (beside := next_on_right(line.strip, index_of(numbers))):
        near = [beside[1]]
    if len(near) != 1 or not is_number(near[0]):
        return line
    question = respelled(line.reading.readings, lambda tokens: tokens.rpartition("=")[0])
    return line.extended("inline", joined(question, "=", near[0].reading.readings), near[0])


def is_near_the_answer(number: Strip, line: Strip) -> bool:
    reach = thresholds.STRAY_NUMBER_GAP
    end = line.between(max(line.left, line.right - line.height), line.right)
    return lies_in(number, end.grown(reach, 1))

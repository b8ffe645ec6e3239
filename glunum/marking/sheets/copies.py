"""Marking one pupil's copy: which writing answers each question, and what is left over."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import and_

import cv2
import numpy as np

from glunum import thresholds
from glunum.kinds.proposals import UNCHECKED
from glunum.marking.red_ink import red_ink
from glunum.marking.results import Problem
from glunum.marking.sheets.questions import Outcome, Question
from glunum.marking.sheets.writings import Writing, by_area, standing
from glunum.vision import boxes
from glunum.vision.boxes import Box
from glunum.vision.handwriting import Handwriting
from glunum.vision.line_reader import LineReader
from glunum.vision.overlay import Overlay, evenly_lit

Marker = Callable[[np.ndarray], Sequence[Problem]]
_MORE_WRITING = "there is more writing beside it"
_OUT_OF_SIGHT = "its place is off the photo, or something covers it"


class Copy:
    """`by_arithmetic` marks a whole page, for the sums whose working has to be followed."""

    def __init__(
        self,
        overlay: Overlay,
        questions: Sequence[Question],
        reader: LineReader,
        by_arithmetic: Marker,
    ) -> None:
        self._overlay = overlay
        self._hand = Handwriting(*_pupils_ink(overlay), overlay.blank.print)
        self._whole_page = cache(partial(by_arithmetic, overlay.grey))
        areas = [question.area for question in questions]
        found, strays = by_area(self._hand, areas, reader, thresholds.PUPIL_REACH)
        self.skipped = [
            each.box for each in strays if each.is_answer and each.vote.shares[0][0].nodes
        ]
        self._unanswered = [area for area, own in zip(areas, found, strict=True) if not own]
        # Writing that is not the one answer of a place may be meant for one that looks empty.
        self._loose = self.skipped + [
            each.box for own in found for each in own if len(own) > 1 or each.area is None
        ]
        self._writings = [*strays, *(each for own in found for each in own)]
        self._clear_digits = _clear_digits(questions, found)
        self.marks = [self._mark(*pair) for pair in zip(questions, found, strict=True)]

    def _mark(self, question: Question, writings: list[Writing]) -> tuple[Outcome, Box]:
        """And the box of what was marked."""
        left = standing(writings)
        if left:
            outcome, box = self._answered(question, left)
        else:
            outcome, box = self._blank(question, bool(writings)), question.area
        if why := self._against_the_print(question, outcome, box):
            outcome = outcome.doubted(why)
        return outcome, boxes.around((box, question.sum.problem.box)) if question.sum else box

    def _blank(self, question: Question, is_struck: bool) -> Outcome:
        outcome, area, unit = question.unanswered(), question.area, self._hand.unit
        if is_struck:
            return outcome.doubted("the answer is crossed out, and no other was found")
        if self._hand.has_trace(boxes.grown(area, -0.1 * boxes.height_of(area))):
            return outcome.doubted("something is written there, but it is faint or not its own")
        tall = (each for each in self._writings if each.size > thresholds.TWO_ROWS_FROM * unit)
        if any(boxes.gap_between(area, each.box) < unit for each in tall):
            return outcome.doubted(_MORE_WRITING)
        if self._overlay.is_dimmed(area):
            return outcome.doubted("a shadow or a finger lies on its place")
        if self._loose and boxes.nearest([area], self._loose)[0][1] < thresholds.STRAY_REACH * unit:
            return outcome.doubted(_MORE_WRITING)
        return outcome

    def _answered(self, question: Question, writings: list[Writing]) -> tuple[Outcome, Box]:
        asked, box = question.sum, boxes.around(each.box for each in writings)
        if asked and not question.key:
            if asked.gaps == len(writings) > 1:
                return question.judged(*sorted(writings, key=lambda each: each.box)), box
            is_worked = len(writings) > 1 and question.kind != "inline"
            if is_worked or asked.gaps > 1 or question.kind == "long_div":
                if followed := self._followed(asked.problem):
                    return followed, box
                if asked.gaps > 1:
                    return question.unanswered().doubted("its answers cannot be told apart"), box
        answer = _the_answer(question, writings)
        outcome = question.judged(answer, clear_digits=self._clear_digits)
        others = [each for each in writings if each is not answer]
        if outcome.verdict == "right":
            if any(_may_correct(question, answer, each) for each in others):
                outcome = outcome.doubted(_MORE_WRITING)
            elif any(each.is_working or each.is_above(answer) for each in others):
                outcome = outcome._replace(note=UNCHECKED)
        elif outcome.verdict == "wrong":
            why = self._excuse(question, answer, others) or self._crowding(answer, outcome)
            outcome = outcome.doubted(why) if why else outcome
        return outcome, answer.box

    def _followed(self, asked: Problem) -> Outcome | None:
        """The firm mark that the page gets for this sum without a sheet, working and all."""
        for each in self._whole_page():
            is_it = each.question == asked.question and not boxes.gap_between(each.box, asked.box)
            if is_it and each.verdict in ("right", "wrong"):
                return Outcome(each.text, each.verdict, each.expected, each.confidence, each.note)
        return None

    def _excuse(self, question: Question, answer: Writing, others: list[Writing]) -> str | None:
        """Why what looks wrong may not be the pupil's answer, or not all of it."""
        gap = boxes.gap_between(answer.box, question.area)
        if gap > thresholds.BESIDE_PLACE * answer.size:
            return "the answer is far from its place, and may belong to something else"
        if any(boxes.gap_between(answer.box, area) <= gap for area in self._unanswered):
            return "the answer may belong to the next question"
        for other in others:
            if other.is_working and question.judged(other).verdict != "right":
                continue
            is_close = boxes.gap_between(answer.box, other.box) < answer.size
            if is_close or other.is_answer:
                return _MORE_WRITING
        return None

    def _crowding(self, answer: Writing, outcome: Outcome) -> str | None:
        """A digit may have gone to a neighbour, or come from one."""
        given, wanted = outcome.text.rpartition("=")[2], outcome.expected or ""
        if wanted and answer.has_a_gap and (given.startswith(wanted) or given.endswith(wanted)):
            return _MORE_WRITING
        rest_agrees = wanted.endswith(given[1:]), wanted.startswith(given[:-1])
        is_whole = len(given) == len(wanted) and outcome.confidence > thresholds.SETTLED_FROM
        may_be_cut = len(given) <= len(wanted) and not is_whole
        if may_be_cut and any(map(and_, answer.walls, rest_agrees)):
            return "it runs into the print"
        for other in self._writings:
            across, down = boxes.shared(answer.box, other.box)
            deep = thresholds.ENTANGLED_FROM * answer.size
            is_next = down > deep and -across < thresholds.CROWDED_BELOW * answer.size
            is_close = len(given) != len(wanted) and (is_next or min(across, down) >= 0)
            if (
                other is not answer
                and (is_close or min(across, down) > deep)
                and not other.is_struck
            ):
                return "it runs into other writing"
        return None

    def _against_the_print(self, question: Question, outcome: Outcome, box: Box) -> str | None:
        overlay, unit = self._overlay, self._hand.unit
        around = boxes.grown(box, unit / 2)
        if outcome.verdict != "right" and (overlay.hides(around) or overlay.hides(question.area)):
            return _OUT_OF_SIGHT
        if outcome.verdict == "right" and overlay.hides(box):
            return _OUT_OF_SIGHT
        if outcome.verdict == "unsure":
            return None
        asked = (
            question.sum.problem.box
            if question.sum
            else boxes.grown(box, thresholds.QUESTION_REACH * unit)
        )
        if len(boxes.centred_in(overlay.comparison.changed, asked)):
            return "the print near it differs from the blank sheet's"
        is_lost = len(boxes.centred_in(overlay.comparison.absent, boxes.grown(box, 2 * unit)))
        return _OUT_OF_SIGHT if is_lost and outcome.verdict != "right" else None


def _clear_digits(questions: Sequence[Question], found: list[list[Writing]]) -> str:
    """A pupil's right answers are labelled samples of their digits."""
    return "".join(
        question.key.text or ""
        for question, own in zip(questions, found, strict=True)
        if question.key and len(own) == 1
        if own[0].vote.confidence > thresholds.SETTLED_FROM
        if own[0].vote.shares[0][0].text == question.key.text
    )


def _the_answer(question: Question, writings: list[Writing]) -> Writing:
    """What is in the place, or else nearest to it. Working leads on to its last line."""
    numbers = [each for each in writings if each.is_answer or each.area is not None] or writings
    answer = min(
        reversed(numbers),
        key=lambda each: (not each.is_answer, boxes.gap_between(each.box, question.area)),
    )
    in_rows = question.kind in ("column", "long_mul")
    for later in writings[writings.index(answer) + 1 :]:
        goes_on = answer.is_working or (in_rows and answer.is_above(later))
        if goes_on and later.is_answer and question.judged(answer).verdict != "right":
            answer = later
    return answer


def _may_correct(question: Question, answer: Writing, other: Writing) -> bool:
    """A second number close by, which is not a row of working, may be a second thought."""
    is_close = boxes.gap_between(answer.box, other.box) < thresholds.RIVAL_REACH * answer.size
    is_rival = is_close and other.is_answer and not (other.is_working or other.is_above(answer))
    return is_rival and question.judged(other).verdict != "right"


def _pupils_ink(overlay: Overlay) -> tuple[np.ndarray, np.ndarray]:
    """With the print and without. Red is the teacher's, unless nearly all the writing is red."""
    writing, red = overlay.writing(overlay.ink), red_ink(evenly_lit(overlay.photo[::2, ::2]))
    written = writing > thresholds.WRITING_FROM
    if red.any():
        is_red = overlay.in_frame(cv2.dilate(red, np.ones((5, 5), np.uint8))) > 0
        # Red ink is bright in the red channel, and what was written under it is not.
        is_red &= overlay.ink_of(overlay.photo[..., 0]) < 255 * (1 - thresholds.UNDER_RED_INK)
        ink = overlay.ink * ~is_red
        plain = overlay.writing(ink)
        left = np.count_nonzero(plain > thresholds.WRITING_FROM)
        if left >= thresholds.OTHER_PEN_FROM * np.count_nonzero(written):
            return ink, plain
    return overlay.ink, writing

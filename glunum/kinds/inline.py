"""From the detector's strips to whole problems: cutting, joining and following them down."""

import math
import re

import numpy as np

from glunum.alphabet import OTHER_WRITING
from glunum.kinds.found import SURELY_ARITHMETIC, Found, doubted_if_unreadable, is_problem
from glunum.kinds.steps import is_under, joined_down
from glunum.marking.decision import Readings, best_reading, decide
from glunum.marking.line_reading import FIRST_MARGIN, LineReader, strip_views
from glunum.marking.numbering import without_question_numbers
from glunum.vision.strips import Strip

_FARTHEST_ANSWER = 13  # in line heights


def _has_relation(found: Found) -> bool:
    return bool(re.search("[=<>]", found.decision.text))


class InlineProblems:
    def __init__(self, grey: np.ndarray, reader: LineReader) -> None:
        self._grey = grey
        self._reader = reader

    def find(self, strips: list[Strip]) -> list[Found]:
        # The runtime is quickest when lines of one width follow each other.
        strips = sorted(strips, key=lambda strip: strip.width / strip.height)
        pieces = [piece for strip in strips for piece in self._read_apart(strip)]
        lines = self._join_across(pieces)
        lines = [self._with_fractions_flat(self._with_far_answer(line, lines)) for line in lines]
        decisions = without_question_numbers([line.decision for line in lines])
        lines = joined_down(list(map(Found, (line.strip for line in lines), decisions)))
        return list(filter(is_problem, map(doubted_if_unreadable, lines)))

    def _read(self, strip: Strip) -> Found:
        return Found(strip, self._reader.decide(strip_views(self._grey, strip)))

    def _read_apart(self, strip: Strip) -> list[Found]:
        views = strip_views(self._grey, strip)
        line = next(views)
        if skimmed := self._reader.skim(line):
            return [Found(strip, skimmed)]
        readings, cuts = self._reader.first_look(line)
        seen = strip.grown(FIRST_MARGIN, 0)
        places = (seen.left + cut * seen.width for cut in cuts)
        inner = [x for x in places if min(x - strip.left, strip.right - x) > strip.height]
        if not inner:
            if _is_other_writing(readings, strip):
                return []
            if _is_scrap(readings, strip):
                return [Found(strip, decide(readings))]
            return [Found(strip, self._reader.decide(views, readings))]
        gap = 0.25 * strip.height
        starts = [strip.left, *(x + gap for x in inner)]
        ends = [*(x - gap for x in inner), strip.right]
        return [self._read(strip.between(a, b)) for a, b in zip(starts, ends, strict=True) if b > a]

    def _join_across(self, pieces: list[Found]) -> list[Found]:
        waiting = sorted(pieces, key=lambda piece: piece.strip.corners()[0, 0])
        lines = []
        while waiting:
            line = waiting.pop(0)
            while not line.decision.settled and (nearest := _next_on_right(line.strip, waiting)):
                gap, piece = nearest
                if (gap > 2 and _is_step_of_another(piece, line, pieces)) or not _continues(
                    line, piece, gap
                ):
                    break
                waiting.remove(piece)
                line = self._read(line.strip.joined(piece.strip))
            lines.append(line)
        return lines

    def _with_fractions_flat(self, line: Found) -> Found:
        if "/" not in line.decision.text:
            return line
        cut = line.strip.grown(0.2, 0.2).cut_from(self._grey, in_detail=True)
        return Found(line.strip, self._reader.with_fractions_flat(line.decision, cut))

    def _with_far_answer(self, line: Found, lines: list[Found]) -> Found:
        """Before calling it blank, look for an answer too faint or too far for the detector."""
        if line.decision.verdict != "blank" or not line.decision.text.endswith("="):
            return line
        # The farther the answer, the more likely it is a box, and taller than the question.
        for reach, taller in ((5, 0.15), (_FARTHEST_ANSWER + 4, 0.6)):
            band = line.strip.grown(0, taller)
            # The reader also sees a margin round the band.
            margin = FIRST_MARGIN * band.height + 0.4 * line.strip.height
            room = _room_on_right(band, lines) - margin
            if room < 0.5 * line.strip.height:
                break
            strip = band.between(band.left, band.right + min(reach * line.strip.height, room))
            wider = decide(self._reader.readings(next(strip_views(self._grey, strip))))
            answered = re.match(re.escape(line.decision.text) + "[-(]?[0-9]", wider.text)
            if wider.verdict in ("right", "wrong") or (answered and wider.confidence > 0.3):
                # If it is not right, what stands there may as well be the next question's number.
                return Found(strip, wider if wider.verdict == "right" else wider.doubted())
        return line


def _room_on_right(band: Strip, lines: list[Found]) -> float:
    """How far the band can go on before it comes near another line."""
    near = band.grown(0, 0.3)
    others = (line.strip.seen_from(band) for line in lines)
    ahead = (
        o for o in others if o.left > band.right - 1 and o.top < near.bottom and o.bottom > near.top
    )
    return min((other.left - band.right for other in ahead), default=math.inf)


def _is_other_writing(readings: Readings, strip: Strip) -> bool:
    """Headings and smudges are not worth a second look."""
    tokens = best_reading(readings)
    if not re.search("[-+×÷·/=<>0-9□]", tokens):
        return True
    unlike_a_sum = OTHER_WRITING in tokens or readings[tokens] < 0.05
    return unlike_a_sum and strip.sureness < SURELY_ARITHMETIC and not re.search("[=÷]", tokens)


def _is_scrap(readings: Readings, strip: Strip) -> bool:
    """No problem by itself, whatever more looks would show. It may still be joined to one."""
    if strip.sureness >= SURELY_ARITHMETIC:
        return False
    return max(readings.values()) < 0.02 or not re.search("[=<>]|[0-9][-+×÷·/]", " ".join(readings))


def _next_on_right(strip: Strip, others: list[Found]) -> tuple[float, Found] | None:
    """The nearest line at the same level, and the gap to it in line heights."""
    level = []
    for other in others:
        there = other.strip.seen_from(strip)
        shared = min(strip.bottom, there.bottom) - max(strip.top, there.top)
        if shared > 0.35 * min(strip.height, there.height) and there.right > strip.right:
            level.append(((there.left - strip.right) / strip.height, other))
    return min(level, key=lambda pair: pair[0], default=None)


def _is_step_of_another(piece: Found, line: Found, pieces: list[Found]) -> bool:
    if not piece.decision.text.startswith("=") or line.decision.text.endswith("="):
        return False
    questions = (other for other in pieces if other is not line and not _has_relation(other))
    return any(is_under(piece.strip, question.strip) for question in questions)


def _continues(line: Found, piece: Found, gap: float) -> bool:
    text, following = line.decision.text, piece.decision.text
    if gap > _FARTHEST_ANSWER or piece.decision.settled:
        return False
    if re.search("[-+×÷(<>]$", text):
        return True
    if text.endswith("="):
        # A question without an answer may be followed by the next one.
        return not re.search("[=<>]", following[1:]) or gap < 0.4
    if _has_relation(line):
        if re.match("[-+×÷][0-9(]", following) and not piece.decision.well_formed:
            return gap < 3  # the rest of a chain, which no problem could start with
        if gap < 0.45 and piece.decision.confidence < 0.8:
            return True  # the detector broke the line, and the piece borrowed half a digit
        return gap < 1.2 and (not _has_relation(piece) or following.startswith("="))
    return bool(re.match("[=<>+×÷]", following)) or gap < (1.2 if _has_relation(piece) else 2.5)

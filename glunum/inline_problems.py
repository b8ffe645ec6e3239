"""From the detector's strips to whole problems: cutting, joining and following them down."""

import re
from typing import NamedTuple

import numpy as np

from glunum.alphabet import BOUNDARY
from glunum.decision import Decision, decide
from glunum.line_reading import FIRST_MARGIN, LineReader, strip_views
from glunum.strips import Strip

_FARTHEST_ANSWER = 9  # in line heights


class Found(NamedTuple):
    strip: Strip
    decision: Decision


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
        lines = _without_numbers([self._with_far_answer(line, lines) for line in lines])
        return [line for line in _join_down(lines) if is_problem(line.decision)]

    def _read(self, strip: Strip) -> Found:
        return Found(strip, self._reader.decide(strip_views(self._grey, strip)))

    def _read_apart(self, strip: Strip) -> list[Found]:
        views = strip_views(self._grey, strip)
        readings, cuts = self._reader.first_look(next(views))
        seen = strip.grown(FIRST_MARGIN, 0)
        inner = [
            x
            for cut in cuts
            if strip.left + strip.height
            < (x := seen.left + cut * seen.width)
            < strip.right - strip.height
        ]
        if not inner and not any(re.search("[-+×÷·/=<>0-9]", tokens) for tokens in readings):
            return []
        if not inner:
            return [Found(strip, self._reader.decide(views, readings))]
        gap = 0.25 * strip.height
        starts, ends = (
            [strip.left, *(x + gap for x in inner)],
            [*(x - gap for x in inner), strip.right],
        )
        return [self._read(strip.between(a, b)) for a, b in zip(starts, ends, strict=True) if b > a]

    def _join_across(self, pieces: list[Found]) -> list[Found]:
        waiting = sorted(pieces, key=lambda piece: piece.strip.corners()[0, 0])
        lines = []
        while waiting:
            line = waiting.pop(0)
            while not line.decision.settled and (nearest := _next_on_right(line.strip, waiting)):
                gap, piece = nearest
                if not _continues(line, piece, gap):
                    break
                waiting.remove(piece)
                line = self._read(line.strip.joined(piece.strip))
            lines.append(line)
        return lines

    def _with_far_answer(self, line: Found, lines: list[Found]) -> Found:
        """Before calling it blank, look for an answer too faint or too far for the detector."""
        if line.decision.verdict != "blank" or not line.decision.text.endswith("="):
            return line
        nearest = _next_on_right(line.strip, [other for other in lines if other is not line])
        reach = min(5, nearest[0] - 0.8) if nearest else 5
        if reach < 0.5:
            return line
        strip = line.strip.between(line.strip.left, line.strip.right + reach * line.strip.height)
        wider = decide(self._reader.readings(next(strip_views(self._grey, strip.grown(0, 0.15)))))
        if wider.verdict == "right":
            return Found(strip, wider)
        if wider.verdict == "wrong":
            # What stands there may as well be the next question's number.
            return Found(strip, wider.doubted())
        return line


def _next_on_right(strip: Strip, others: list[Found]) -> tuple[float, Found] | None:
    """The nearest line at the same level, and the gap to it in line heights."""
    level = []
    for other in others:
        there = other.strip.seen_from(strip)
        shared = min(strip.bottom, there.bottom) - max(strip.top, there.top)
        if shared > 0.35 * min(strip.height, there.height) and there.right > strip.right:
            level.append(((there.left - strip.right) / strip.height, other))
    return min(level, key=lambda pair: pair[0], default=None)


def _continues(line: Found, piece: Found, gap: float) -> bool:
    text, following = line.decision.text, piece.decision.text
    if gap > _FARTHEST_ANSWER or piece.decision.settled:
        return False
    if re.match("[=<>+×÷]", following) or re.search("[-+×÷(<>]$", text):
        return True
    if text.endswith("="):
        # A question without an answer may be followed by the next one.
        return not _has_relation(piece) or gap < 0.4
    return gap < (
        1.2 if _has_relation(line) != _has_relation(piece) else 2.5 * (not _has_relation(line))
    )


def _without_numbers(lines: list[Found]) -> list[Found]:
    """Among questions 4 and 6, "5.3+2" is question 5, however small the gap after its point."""
    numbers = {line.decision.question_number for line in lines}
    mended = list(lines)
    for _ in range(3):
        for at, (strip, decision) in enumerate(mended):
            start = re.fullmatch("([0-9]{1,2})[.×]([0-9].*[-+×÷].*)", decision.text)
            if not start or decision.question_number or decision.verdict == "right":
                continue
            number = int(start[1])
            if number not in numbers and numbers & {number - 1, number + 1}:
                numbers.add(number)
                mended[at] = Found(
                    strip, decide({f"{number}.{BOUNDARY}{start[2]}": decision.confidence})
                )
    return mended


def _join_down(lines: list[Found]) -> list[Found]:
    """A line that starts with = goes on from the one above it."""
    chains: list[tuple[Found, Strip]] = []
    for line in sorted(lines, key=lambda line: line.strip.corners()[:, 1].mean()):
        above = [at for at, (_, last) in enumerate(chains) if _is_under(line.strip, last)]
        if not (line.decision.text.startswith("=") and above):
            chains.append((line, line.strip))
            continue
        start = chains[above[-1]][0]
        text = start.decision.text.removesuffix("=") + line.decision.text
        decision = decide({text: start.decision.confidence * line.decision.confidence})
        chains[above[-1]] = (Found(start.strip.joined(line.strip), decision), line.strip)
    return [chain for chain, _ in chains]


def _is_under(strip: Strip, above: Strip) -> bool:
    below = strip.seen_from(above)
    near = -0.5 * above.height < below.top - above.bottom < 2 * above.height
    return near and above.left - 3 * above.height < below.left < above.right


def is_problem(decision: Decision, alone: bool = False) -> bool:
    """As opposed to a heading, a date, a score or a page number. `alone`: it is all there is."""
    text = decision.text
    if re.search("[=<>□]", text):
        return len(re.findall("[0-9]+", text)) >= 2 or bool(re.search("[0-9].*[-+×÷].*=", text))
    if not decision.well_formed or decision.confidence < 0.5:
        # Too unclear to tell whether it has an equals sign, but shaped like a sum.
        return "?" not in text and bool(re.search("[0-9][+×][0-9]", text))
    return bool(re.search("[0-9)][-+×÷]" if alone else "[0-9)][+×]", text)) or (
        "-" in text[1:] and "÷" in text
    )

"""The sums of a blank sheet: read once, and then judged with each pupil's answer put in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from glunum import thresholds
from glunum.alphabet import EMPTY_SLOT, FILLED_SLOT
from glunum.marking.decision import Decision, decide
from glunum.marking.results import Problem
from glunum.marking.sheets.answers import plain_tokens
from glunum.maths.grammar import NEXT_LINE
from glunum.maths.meanings import meaning_of
from glunum.vision import boxes
from glunum.vision.boxes import Box
from glunum.vision.prepare_line import middle
from glunum.vision.readings import Readings, joined, likeliest, respelled, summed

_IN_ROWS = ("column", "long_mul", "long_div")
_MOST_QUESTIONS = 3
_LEAST_HAND = 30  # pixels: small print does not make a pupil write small


class Sum(NamedTuple):
    """`problem` is its mark on the blank sheet, and `area` is where its answer should go."""

    problem: Problem
    area: Box

    @property
    def gaps(self) -> int:
        return max(1, self.problem.text.count(EMPTY_SLOT))

    @property
    def is_open_within(self) -> bool:
        """Its gap is somewhere in the line, so its area is the whole line."""
        return EMPTY_SLOT in self.problem.text[:-1] or self.problem.kind in ("equation", "long_div")

    def judged(self, *answers: Readings) -> Decision:
        """With an answer for each gap, from left to right."""
        evidence = self.problem.evidence
        assert evidence
        given = [respelled(answer, plain_tokens) for answer in answers]
        whole = summed(
            (tokens, chance * more)
            for question, chance in likeliest(evidence.readings, _MOST_QUESTIONS)
            for tokens, more in self._filled(question, given).items()
        )
        decision = decide(whole, evidence.conventions, self.problem.kind in _IN_ROWS)
        if decision.verdict in ("blank", "none"):
            return decision.doubted("what is written does not read as its answer")
        if decision.verdict == "wrong" and self.problem.verdict == "unsure":
            return decision.doubted("the question is not clear on the blank sheet")
        return decision

    def _filled(self, question: str, answers: list[Readings]) -> Readings:
        tree = self.problem.tree
        if tree and (letters := tree.all("letter")):
            solved = respelled(answers[0], lambda t: t if "=" in t else f"{letters[0].text}={t}")
            return joined(question + NEXT_LINE, solved)
        first, *rest = question.replace("()", EMPTY_SLOT).split(EMPTY_SLOT)
        if len(rest) == len(answers) and (any(rest) or len(rest) > 1):
            filled = ((FILLED_SLOT, *pair) for pair in zip(answers, rest, strict=True))
            return joined(first, *(part for parts in filled for part in parts))
        asked = question.rstrip(EMPTY_SLOT)
        asked += "" if asked.endswith(("=", "≈")) else "="
        return joined(asked, respelled(answers[-1], lambda tokens: tokens.lstrip("=")))


def sums_among(problems: Sequence[Problem], glyphs: np.ndarray) -> list[Sum]:
    """Those that are still to be answered. `glyphs` are the boxes of the printed characters."""
    return [Sum(each, _answer_area(each, glyphs)) for each in problems if _is_open(each)]


def _is_open(problem: Problem) -> bool:
    if problem.verdict != "unsure":
        return problem.verdict == "blank"
    return meaning_of(problem.text).verdict not in ("right", "wrong")


def _answer_area(problem: Problem, glyphs: np.ndarray) -> Box:
    x0, y0, x1, y1 = problem.box
    own = boxes.centred_in(glyphs, problem.box)
    size = round(max(_LEAST_HAND, middle(own[:, 3] - own[:, 1]) if len(own) else 0))
    across, down = (round(share * size) for share in thresholds.ANSWER_AREA)
    if problem.kind == "long_div":
        return x0, y0 - down, x1 + size, y1 + down
    if problem.kind in _IN_ROWS:
        return x0, y1, x1, y1 + down
    if problem.kind == "equation":
        return x0, y0, x1 + size, y1 + down
    if EMPTY_SLOT in problem.text[:-1]:
        return x0 - size * problem.text.startswith(EMPTY_SLOT), y0, x1, y1
    start = int(own[:, 2].max()) if len(own) else x1
    return start, y0, max(x1, start + across) + size, y1

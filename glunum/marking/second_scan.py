"""Finding the rows of an unsure problem again, at the size of its own writing.

A page is scanned at one size, which may suit its print and not a child's large digits.
"""

from itertools import islice
from statistics import median

import numpy as np

from glunum import thresholds
from glunum.kinds.page import Page
from glunum.kinds.proposals import IN_ROWS, Proposal
from glunum.marking.arbiter import Findings, arbitrate, outside
from glunum.marking.decision import mark_of
from glunum.vision.detection import scan_part
from glunum.vision.runtime import Model
from glunum.vision.strips import Strip


def with_second_scans(grey: np.ndarray, page: Page, found: Findings, detector: Model) -> Findings:
    """It can only earn a tick. A misreading is seldom true, but soon false if one tries again."""

    def found_again(problem: Proposal) -> Proposal:
        unit = median(part.height for part in problem.parts)
        margin = thresholds.SECOND_SCAN_MARGIN * unit / problem.strip.height
        for height in thresholds.SECOND_SCAN_HEIGHTS:
            scan = scan_part(grey, problem.strip.grown(margin, margin), height / unit, detector)
            for other in arbitrate(page, scan.layout()).problems:
                if _is_in_its_place(other, problem) and mark_of(other).verdict == "right":
                    return other
        return problem

    unsure = islice(filter(_is_worth_it, found.problems), thresholds.MOST_SECOND_SCANS)
    again = {id(problem): found_again(problem) for problem in unsure}
    problems = [again.get(id(problem), problem) for problem in found.problems]
    return Findings(problems, outside(list(again.values()), found.skipped))


def _is_worth_it(problem: Proposal) -> bool:
    if problem.kind not in IN_ROWS or problem.reading.settled or problem.reading.plainly_blank:
        return False
    return not (problem.veto or problem.false_step) and mark_of(problem).verdict == "unsure"


def _is_in_its_place(other: Proposal, problem: Proposal) -> bool:
    first, there = problem.strip, other.strip.seen_from(problem.strip)
    across = min(first.right, there.right) - max(first.left, there.left)
    down = min(first.bottom, there.bottom) - max(first.top, there.top)
    shared = max(0, across) * max(0, down)
    least = thresholds.SAME_PROBLEM_FROM * max(map(_area, (first, there)))
    return other.kind in IN_ROWS and shared > least


def _area(strip: Strip) -> float:
    return strip.width * strip.height

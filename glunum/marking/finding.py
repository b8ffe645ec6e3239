"""Finding the problems in a picture, whichever way up it is, and be it a page or one crop."""

from collections.abc import Iterator
from itertools import chain
from statistics import median
from typing import NamedTuple

import numpy as np

from glunum import thresholds
from glunum.kinds.fractions import with_fractions_read
from glunum.kinds.neighbours import lies_in
from glunum.kinds.page import LINE_VIEWS
from glunum.kinds.proposals import IN_ROWS, Kind, Proposal
from glunum.kinds.weighing import weigh
from glunum.marking.arbiter import Findings, arbitrate, is_problem
from glunum.marking.looking import PageReader, read_crop, with_fractions_flat
from glunum.marking.second_scan import with_second_scans
from glunum.maths.look_alikes import with_an_end_restored
from glunum.maths.meanings import meaning_of
from glunum.vision.detection import Scan, close_scan, survey, with_opposites
from glunum.vision.layout import Layout
from glunum.vision.line_reader import LONGEST_LINE, LineReader, crop_views
from glunum.vision.runtime import Model
from glunum.vision.sharpness import is_blurred
from glunum.vision.strips import Strip

_NOTHING = Findings([], [])
_LEAST_SIDE = 8
_MIRRORED = "the photo is mirrored: take it again with the main camera"
_UNCLEAR = "little of it can be read: take a sharper or closer photo"


class Upright(NamedTuple):
    """`turns` are the quarter turns anticlockwise that make the picture upright."""

    turns: int
    found: Findings
    warning: str | None = None
    legible: bool = False  # as digits are only the right way up, even if they make no problem


def find_problems(grey: np.ndarray, reader: LineReader, detector: Model) -> Upright:
    if min(grey.shape) < _LEAST_SIDE or max(grey.shape) > LONGEST_LINE * min(grey.shape):
        return Upright(0, _NOTHING)
    best = _with_any_warning(grey, _best_way_up(grey, reader, detector), reader, detector)
    if best.warning:
        return best
    upright = np.ascontiguousarray(np.rot90(grey, best.turns))
    page = PageReader(upright, reader)
    return best._replace(found=with_second_scans(upright, page, best.found, detector))


def _with_any_warning(
    grey: np.ndarray, best: Upright, reader: LineReader, detector: Model
) -> Upright:
    problems, skipped = best.found
    if _is_convincing(best.found):
        return best
    several = len(problems) >= thresholds.LEAST_ROWS
    if several and not best.legible and _is_mirrored(grey, best.found, reader, detector):
        vetoed = [each._replace(veto=_MIRRORED) for each in problems]
        return Upright(best.turns, Findings(vetoed, skipped), _MIRRORED)
    unclear = several and median(p.reading.confidence for p in problems) < thresholds.BLURRED_BELOW
    if unclear or (len(problems) != 1 and is_blurred(grey)):
        doubted = [each.doubted(_UNCLEAR) for each in problems]
        return Upright(best.turns, Findings(doubted, skipped), _UNCLEAR)
    return best


def _is_mirrored(grey: np.ndarray, found: Findings, reader: LineReader, detector: Model) -> bool:
    other = _best_way_up(np.ascontiguousarray(grey[:, ::-1]), reader, detector).found
    return _is_convincing(other) and other.score > thresholds.MIRRORED_LEAD * found.score


def _is_convincing(found: Findings) -> bool:
    """The wrong way up, little reads as arithmetic and next to nothing comes out right."""
    return found.score > min(
        thresholds.UPRIGHT_SHARE * len(found.problems), thresholds.UPRIGHT_SCORE
    )


def _best_way_up(grey: np.ndarray, reader: LineReader, detector: Model) -> Upright:
    surveyed = survey(grey, detector)
    attempts: list[tuple[float, Upright]] = []
    for turns, upright, layout in _ways_worth_reading(grey, surveyed, reader, detector):
        page = PageReader(upright, reader)
        found = _problems_on(upright, page, layout, reader)
        if page.is_upright():
            return Upright(turns, found, legible=True)
        later = thresholds.OTHER_TURN_SHARE * found.score - thresholds.OTHER_TURN_COST
        attempts.append((later if attempts else found.score, Upright(turns, found)))
        if _is_convincing(found):
            break
    return max(attempts, key=lambda attempt: attempt[0], default=(0, Upright(0, _NOTHING)))[1]


def _ways_worth_reading(
    grey: np.ndarray, surveyed: Scan | None, reader: LineReader, detector: Model
) -> Iterator[tuple[int, np.ndarray, Layout | None]]:
    """A full page is slow to read the wrong way up, and a few of its lines tell."""
    ways, illegible = _turns_to_try(grey, surveyed), []
    for turns in ways:
        upright = np.ascontiguousarray(np.rot90(grey, turns))
        layout = close_scan(upright, surveyed, turns > 0, detector).layout() if surveyed else None
        if layout and _is_illegible(PageReader(upright, reader), layout):
            illegible.append((turns, upright, layout))
        else:
            yield turns, upright, layout
    if len(illegible) == len(ways):
        yield from illegible[:1]


def _is_illegible(page: PageReader, layout: Layout) -> bool:
    step = len(layout.lines) // thresholds.SAMPLED_LINES
    if step < 2 or len(layout.rows) > len(layout.lines):
        return False
    sample = (weigh(page.look(line, LINE_VIEWS[0])) for line in layout.lines[::step])
    return not any(each.judged and each.confidence > thresholds.LEGIBLE_FROM for each in sample)


def _turns_to_try(grey: np.ndarray, surveyed: Scan | None) -> list[int]:
    likely = surveyed.likely_turns() if surveyed else []
    height, width = grey.shape
    # A single crop shows the detector little, but its shape says which way the line runs.
    if (
        not surveyed
        or min(grey.shape) * surveyed.scale < thresholds.CROP_DIGITS * surveyed.digit_height
    ):
        if width > thresholds.CROP_SHAPE * height:
            likely.insert(0, 0)
        elif height > thresholds.CROP_SHAPE * width:
            likely.append(1)
    return with_opposites(likely)


def _problems_on(
    grey: np.ndarray, page: PageReader, layout: Layout | None, reader: LineReader
) -> Findings:
    lines = layout.lines if layout else []
    whole = _as_one_problem(grey, page, layout, reader) if _is_one_line(grey, layout) else _NOTHING
    if not layout or (len(lines) < 2 and _is_all_there_is(whole, layout)):
        return whole
    found = arbitrate(page, layout)
    alone = len(found.problems) == 1
    found = found._replace(problems=[_doubted_at_edge(p, grey, alone) for p in found.problems])
    return max(
        found,
        whole,
        key=lambda each: (each.score, len(each.problems), each is whole and bool(each.problems)),
    )


def _is_all_there_is(whole: Findings, layout: Layout) -> bool:
    if not whole.problems or not (reading := whole.problems[0].reading).judged:
        return False
    apart = (row for row in layout.rows if not any(lies_in(row, line) for line in layout.lines))
    return reading.verdict == "right" or not layout.lines or not any(apart)


def _as_one_problem(
    grey: np.ndarray, page: PageReader, layout: Layout | None, reader: LineReader
) -> Findings:
    lines = layout.lines if layout else []
    closer = (page.prepared(lines[0], view) for view in LINE_VIEWS if len(lines) == 1)
    reading = read_crop(reader, chain(crop_views(grey), closer))
    sureness = max((line.sureness for line in lines), default=0)
    everything = Strip(0, 0, 0, grey.shape[1], grey.shape[0], sureness)
    if layout and layout.rows and len(lines) == 1:
        reading = with_fractions_read(page, Proposal.line(lines[0], reading), layout.rows).reading
    else:
        reading = with_fractions_flat(reader, grey, reading)
    kind: Kind = (
        "equation" if (tree := reading.best.meaning.tree) and tree.all("letter") else "inline"
    )
    line = Proposal(kind, everything, reading, (everything,))
    return Findings([line], []) if is_problem(line, alone=True) else _NOTHING


def _is_one_line(grey: np.ndarray, layout: Layout | None) -> bool:
    height, width = grey.shape
    if not layout or not layout.lines:
        return width > thresholds.CROP_SHAPE * height and not (layout and len(layout.rows) > 2)
    widest = max(layout.lines, key=lambda strip: strip.width)
    others = [strip.seen_from(widest) for strip in layout.lines if strip.width > 0.6 * widest.width]
    level = all(abs(other.middle - widest.middle) < 0.7 * widest.height for other in others)
    return level and height < thresholds.CROP_HEIGHT * widest.height and width > 1.3 * height


def _doubted_at_edge(problem: Proposal, grey: np.ndarray, alone: bool) -> Proposal:
    """The edge may fall in the gap between two digits, or between two rows of a column."""
    reach = thresholds.EDGE_GAP, thresholds.EDGE_GAP if problem.kind in IN_ROWS else 0
    whole = [problem.strip] * (problem.kind in IN_ROWS)  # with the room for its answer
    corners = np.vstack([s.corners() for s in (*whole, *(p.grown(*reach) for p in problem.parts))])
    inside = (corners > 1).all() and (corners < np.array(grey.shape[::-1]) - 1).all()
    cut = not inside and problem.reading.verdict != "none"
    filled = problem.strip.width * problem.strip.height / grey.size
    if cut and alone and filled > thresholds.CROP_SHARE and problem.reading.verdict == "wrong":
        # A tight crop touches its edges, and is doubtful only if a lost digit explains the mistake.
        longer = map(meaning_of, with_an_end_restored(problem.reading.best.tokens))
        cut = any(meaning.verdict == "right" for meaning in longer)
    return problem.doubted("it runs off the picture") if cut else problem

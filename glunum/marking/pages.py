"""Marking a page: find, read and judge every problem on it."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from glunum.io.pictures import Picture, Source, open_picture, open_pictures
from glunum.io.pixels import dark_on_light
from glunum.kinds import column_layout
from glunum.kinds.column import ColumnReader
from glunum.kinds.found import Found, is_problem
from glunum.kinds.inline import InlineProblems
from glunum.marking.line_reading import LONGEST_LINE, LineReader, crop_views, strip_views
from glunum.marking.results import Evidence, MarkedPage, Problem
from glunum.vision import page_maps as maps
from glunum.vision.detection import Scan, close_scan, survey
from glunum.vision.runtime import Model, ModelChoice, model_for
from glunum.vision.strips import Strip


def mark(image: Source, model: ModelChoice = None, threads: int = 1) -> MarkedPage:
    """Mark one page, given as a path, bytes, an array or a PIL image.

    `model` is a line reader to use instead of the shipped one.
    """
    return mark_picture(open_picture(image), model, threads)


def mark_pages(file: Source, model: ModelChoice = None, threads: int = 1) -> Iterator[MarkedPage]:
    """Mark each page of a PDF or TIFF in turn."""
    return (mark_picture(picture, model, threads) for picture in open_pictures(file))


def mark_picture(picture: Picture, model: ModelChoice = None, threads: int = 1) -> MarkedPage:
    reader = LineReader(model_for("line", model, threads))
    grey = dark_on_light(picture.grey)
    turns, found = _find_problems(grey, reader, model_for("page", None, threads))
    problems = tuple(
        Problem(
            *each.decision[:3],
            round(each.decision.confidence, 3),
            _box(each.strip, turns, picture),
            Evidence(each.strip, each.decision.readings, each.in_one_line),
        )
        for each in _in_reading_order(found)
    )
    return MarkedPage(problems, picture.file, picture.page, turns, picture.size, picture.colour)


def _find_problems(
    grey: np.ndarray, reader: LineReader, detector: Model
) -> tuple[int, list[Found]]:
    """The quarter turns that make the picture upright, and the problems on it after them."""
    if min(grey.shape) < 8 or max(grey.shape) > LONGEST_LINE * min(grey.shape):
        return 0, []
    surveyed = survey(grey, detector)
    attempts: list[tuple[float, int, list[Found]]] = []
    for turns in _turns_to_try(grey, surveyed):
        upright = np.ascontiguousarray(np.rot90(grey, turns))
        scan = surveyed and close_scan(upright, surveyed, turns > 0, detector)
        found = _problems_on(upright, scan, reader)
        # A later, less likely orientation has to be clearly better.
        attempts.append((0.5 * _merit(found) - 0.3 if attempts else _merit(found), turns, found))
        # The wrong way up, little reads as arithmetic and next to nothing comes out right.
        if _merit(found) > min(0.6 * len(found), 4):
            break
    return max(attempts, key=lambda attempt: attempt[0], default=(0, 0, []))[1:]


def _turns_to_try(grey: np.ndarray, surveyed: Scan | None) -> list[int]:
    likely = surveyed.likely_turns() if surveyed else []
    height, width = grey.shape
    # A single crop shows the detector little, but its shape says which way the line runs.
    if not surveyed or min(grey.shape) * surveyed.scale < 4.5 * surveyed.digit_height:
        if width > 1.5 * height:
            likely.insert(0, 0)
        elif height > 1.5 * width:
            likely.append(1)
    return list(dict.fromkeys(likely + [(turns + 2) % 4 for turns in likely]))


def _merit(found: list[Found]) -> float:
    """How much of this reads as arithmetic. A problem that cannot be judged can still be clear."""
    return sum(
        decision.confidence * (2 if decision.verdict == "right" else 1)
        if decision.well_formed
        else 0.3 * max(decision.readings.values())
        for _, decision, _ in found
    )


def _problems_on(grey: np.ndarray, scan: Scan | None, reader: LineReader) -> list[Found]:
    inline = scan.strips(maps.INLINE) if scan else []
    whole = _as_one_problem(grey, inline, reader) if _is_one_line(grey, inline) else []
    if not scan or (whole and whole[0].decision.well_formed and len(inline) < 2):
        return whole
    parts = _as_page(grey, scan, inline, reader)
    return max(whole, parts, key=lambda found: (_merit(found), len(found)))


def _as_one_problem(grey: np.ndarray, inline: list[Strip], reader: LineReader) -> list[Found]:
    views = chain(crop_views(grey), strip_views(grey, inline[0]) if len(inline) == 1 else ())
    sureness = max((strip.sureness for strip in inline), default=0)
    decision = reader.with_fractions_flat(reader.decide(views), grey)
    found = Found(Strip(0, 0, 0, grey.shape[1], grey.shape[0], sureness), decision)
    return [found] if is_problem(found, alone=True) else []


def _as_page(grey: np.ndarray, scan: Scan, inline: list[Strip], reader: LineReader) -> list[Found]:
    parts = (scan.strips(channel) for channel in (maps.ROW, maps.SIGN, maps.BAR))
    column_reader = ColumnReader(grey, reader)
    columns = [
        Found(column.outline, decision, in_one_line=False)
        for column in column_layout.columns(*parts)
        # Numbers above a line, with no sign and nothing below it, are a table.
        if (decision := column_reader.decide(column)).well_formed or column.sign or column.below
    ]
    lines = InlineProblems(grey, reader).find(inline)
    # Where both kinds claim the same ink, the better reading stands.
    kept: list[Found] = []
    for line in lines:
        rivals = [column for column in columns if _lies_in(line.strip, column.strip)]
        if not rivals or (_merit([line]) > _merit(rivals) and line.decision.verdict != "none"):
            kept.append(line)
            columns = [column for column in columns if column not in rivals]
    return [_doubted_at_edge(found, grey) for found in columns + kept]


def _is_one_line(grey: np.ndarray, strips: list[Strip]) -> bool:
    height, width = grey.shape
    if not strips:
        return width > 1.5 * height
    widest = max(strips, key=lambda strip: strip.width)
    others = [strip.seen_from(widest) for strip in strips if strip.width > 0.6 * widest.width]
    level = all(abs(other.middle - widest.middle) < 0.7 * widest.height for other in others)
    return level and height < 3.2 * widest.height and width > 1.3 * height


def _lies_in(strip: Strip, area: Strip) -> bool:
    there = strip.seen_from(area)
    shared = min(there.right, area.right) - max(there.left, area.left)
    return area.top < there.middle < area.bottom and shared > 0.5 * min(there.width, area.width)


def _doubted_at_edge(found: Found, grey: np.ndarray) -> Found:
    """A problem that runs off the picture may only look wrong or blank."""
    corners = found.strip.corners()
    inside = (corners > 1).all() and (corners < np.array(grey.shape[::-1]) - 1).all()
    if inside or found.decision.verdict not in ("wrong", "blank"):
        return found
    return found.doubted()


def _in_reading_order(found: list[Found]) -> list[Found]:
    """Row by row, and from left to right."""
    if not found:
        return []
    frame = sorted(found, key=lambda each: each.strip.angle)[len(found) // 2].strip
    rows: list[list[tuple[Strip, Found]]] = []
    for there, each in sorted(
        ((f.strip.seen_from(frame), f) for f in found), key=lambda pair: pair[0].middle
    ):
        if not rows or there.middle > rows[-1][0][0].bottom + 0.1 * there.height:
            rows.append([])
        rows[-1].append((there, each))
    return [each for row in rows for _, each in sorted(row, key=lambda pair: pair[0].left)]


def _box(strip: Strip, turns: int, picture: Picture) -> tuple[int, int, int, int]:
    x, y = (strip.corners() / np.rot90(picture.grey, turns).shape[::-1]).clip(0, 1).T
    for _ in range(turns):
        x, y = 1 - y, x
    x, y = x * picture.size[0], y * picture.size[1]
    return round(x.min()), round(y.min()), round(x.max()), round(y.max())

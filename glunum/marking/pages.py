"""Marking a page: find, read and judge every problem on it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from glunum.errors import SheetError
from glunum.io.pictures import Picture, Source, open_picture, open_pictures
from glunum.io.pixels import dark_on_light
from glunum.kinds.proposals import Proposal
from glunum.marking.conventions import settle
from glunum.marking.decision import mark_of
from glunum.marking.finding import find_problems
from glunum.marking.red_ink import pupils_own, red_ink, touches, without_red
from glunum.marking.results import Box, Evidence, MarkedPage, Problem
from glunum.vision.line_reader import LineReader
from glunum.vision.runtime import ModelChoice, model_for
from glunum.vision.strips import Strip

if TYPE_CHECKING:
    from glunum.marking.sheets.sheet import Sheet, Sources


def mark(
    image: Source,
    model: ModelChoice = None,
    threads: int = 1,
    *,
    sheet: "Sheet | Sources | None" = None,
    key: "Sources | None" = None,
) -> MarkedPage:
    """Mark one page, given as a path, bytes, an array or a PIL image.

    `model` is a line reader to use instead of the shipped one. `sheet` is the blank worksheet and
    `key` a filled-in copy. For many pages, prepare them once as a `Sheet`, and give that.
    """
    return _marker(model, threads, sheet, key)(open_picture(image))


def mark_pages(
    file: Source,
    model: ModelChoice = None,
    threads: int = 1,
    *,
    sheet: "Sheet | Sources | None" = None,
    key: "Sources | None" = None,
) -> Iterator[MarkedPage]:
    """Mark each page of a PDF or TIFF in turn."""
    return map(_marker(model, threads, sheet, key), open_pictures(file))


def mark_class(
    files: Iterable[Source],
    model: ModelChoice = None,
    threads: int = 1,
    *,
    sheet: "Sheet | Sources",
    key: "Sources | None" = None,
) -> list[MarkedPage]:
    """Mark every page of a class's files. An answer of the key that most contradict is doubted."""
    from glunum.marking.sheets.consensus import disputes_in, with_disputes

    marker = _marker(model, threads, sheet, key)
    pages = [marker(picture) for file in files for picture in open_pictures(file)]
    disputes = disputes_in(pages)
    return [with_disputes(page, disputes) for page in pages]


def _marker(
    model: ModelChoice, threads: int, sheet: "Sheet | Sources | None", key: "Sources | None"
) -> Callable[[Picture], MarkedPage]:
    if sheet is None:
        if key is not None:
            raise SheetError("a key needs the blank copy of the same worksheet")
        return partial(mark_picture, model=model, threads=threads)
    from glunum.marking.sheets.sheet import Sheet

    if not isinstance(sheet, Sheet):
        return Sheet(sheet, key, model, threads).mark
    if key is not None:
        raise SheetError("this sheet is already prepared: give the key to Sheet")
    return sheet.mark


def mark_picture(picture: Picture, model: ModelChoice = None, threads: int = 1) -> MarkedPage:
    reader, detector = (
        LineReader(model_for("line", model, threads)),
        model_for("page", None, threads),
    )
    turns, found, warning, _ = find_problems(dark_on_light(picture.grey), reader, detector)
    proposals, skipped = found
    if proposals and not warning:
        rgb = np.asarray(picture.colour())
        red = red_ink(rgb)
        if red.any() and touches(np.ascontiguousarray(np.rot90(red, turns)), proposals):
            again = find_problems(without_red(rgb, red), reader, detector)
            proposals, skipped = pupils_own(found, again.found) if again.turns == turns else found
    conventions = settle([each.reading.readings for each in proposals])
    problems = []
    for proposal in _in_reading_order(proposals):
        decision = mark_of(proposal, conventions)
        text, verdict, expected, note, question = decision.judgement
        evidence = Evidence(
            proposal.strip, proposal.reading.readings, proposal.in_one_line, conventions
        )
        box, confidence = _box(proposal.strip, turns, picture), round(decision.confidence, 3)
        problems.append(
            Problem(
                text,
                verdict,
                expected,
                confidence,
                box,
                proposal.kind,
                note,
                question,
                decision.tree,
                evidence,
            )
        )
    boxes = tuple(_box(strip, turns, picture) for strip in skipped)
    return MarkedPage(
        tuple(problems), picture.file, picture.page, turns, picture.size, picture.colour,
        boxes, warning,
    )  # fmt: skip


def _in_reading_order(found: list[Proposal]) -> list[Proposal]:
    """Row by row, and from left to right."""
    if not found:
        return []
    frame = sorted(found, key=lambda each: each.strip.angle)[len(found) // 2].strip
    rows: list[list[tuple[Strip, Proposal]]] = []
    for there, each in sorted(
        ((f.strip.seen_from(frame), f) for f in found), key=lambda pair: pair[0].middle
    ):
        if not rows or there.middle > rows[-1][0][0].bottom + 0.1 * there.height:
            rows.append([])
        rows[-1].append((there, each))
    return [each for row in rows for _, each in sorted(row, key=lambda pair: pair[0].left)]


def _box(strip: Strip, turns: int, picture: Picture) -> Box:
    x, y = (strip.corners() / np.rot90(picture.grey, turns).shape[::-1]).clip(0, 1).T
    for _ in range(turns):
        x, y = 1 - y, x
    x, y = x * picture.size[0], y * picture.size[1]
    return round(x.min()), round(y.min()), round(x.max()), round(y.max())

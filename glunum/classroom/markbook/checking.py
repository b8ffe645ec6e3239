"""A person's check of stored problems: correcting them, and adding those that were missed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from glunum.classroom.corrections import Correction
from glunum.classroom.markbook import pages
from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.history import changing
from glunum.classroom.markbook.marks import (
    correction_in,
    evidence_of,
    fields_of,
    mark_that_counts,
    restored,
)
from glunum.classroom.markbook.store import Row
from glunum.errors import GlunumError
from glunum.io.pictures import open_picture
from glunum.marking.pages import mark_picture
from glunum.marking.results import Problem
from glunum.vision.runtime import ModelChoice

Shares = Sequence[float]  # x0, y0, x1, y1 as shares of an upright page's width and height

_WORDS = {"none": "not a problem", "unsure": "to check"}
_LEAST_SIDE = 4  # pixels


def correct(book: Book, problems: Sequence[int], text: str | None, verdict: str | None) -> None:
    """With neither a text nor a verdict, they go back to glunum's own marks."""
    with changing(book) as change:
        for id in problems:
            row = book.find("problems", id)
            is_reset = text is None and verdict is None
            change.update(
                "problems", id, correction=None if is_reset else _amended(row, text, verdict)
            )
            shown = mark_that_counts(book, row, correction_in(book.find("problems", id)))
            what = shown["text"] if len(problems) == 1 else f"{len(problems)} answers"
            how = _WORDS.get(shown["verdict"], shown["verdict"])
            change.label = f"Put back glunum's mark on {what}" if is_reset else f"{what}: {how}"


def preview(book: Book, id: int, text: str) -> dict[str, Any]:
    """The mark that a typed reading would get."""
    row = book.find("problems", id)
    return mark_that_counts(book, row, _amended(row, text, None))


def _amended(row: Row, text: str | None, verdict: str | None) -> Correction:
    try:
        return (correction_in(row) or Correction()).amended(restored(row), text, verdict)
    except GlunumError as error:
        raise GlunumError(f"{error}: type it again, or just choose a mark") from error


def in_pixels(place: Shares, size: Sequence[int]) -> tuple[int, int, int, int]:
    width, height = size
    x0, y0, x1, y1 = (round(at * side) for at, side in zip(place, (*size, *size), strict=True))
    if (
        not (0 <= x0 <= x1 - _LEAST_SIDE and 0 <= y0 <= y1 - _LEAST_SIDE)
        or x1 > width
        or y1 > height
    ):
        raise GlunumError("the box is too small or off the page: drag across all of the writing")
    return x0, y0, x1, y1


def add_problem(book: Book, page: int, place: Shares, model: ModelChoice) -> int:
    """glunum reads it as well as it can, but a person gives the mark."""
    photo, facts = pages.upright_photo(book, page), pages.marked(book, page)["facts"]
    found = mark_picture(open_picture(photo.crop(in_pixels(place, photo.size))), model).problems
    x0, y0, x1, y1 = place
    for _ in range(facts["turns"]):
        x0, y0, x1, y1 = 1 - y1, x0, 1 - y0, x1
    box = in_pixels((x0, y0, x1, y1), facts["size"])
    read = found[0] if len(found) == 1 else Problem("?", "unsure", None, 0.0, box)
    problem = replace(read, verdict="unsure", expected=None, note="it was added by hand", box=box)
    with changing(book, "Added a problem") as change:
        book.find("pages", page)
        last = book.store.value("SELECT max(position) FROM problems WHERE page = ?", page)
        values = {
            "page": page, "position": (last or 0) + 1, "added": 1, "own": fields_of(problem),
            "strip": pages.stored_strip(pages.strip_round(box, facts)),
            "evidence": evidence_of(problem),
        }  # fmt: skip
        return change.insert("problems", values)

"""Stored pages: keeping their marks, marking them again, moving and deleting them."""

import io
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PIL import Image

from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.classes import forget_idle_pupils, pupil_for_name, pupil_named
from glunum.classroom.markbook.history import Change, changing
from glunum.classroom.markbook.marks import (
    check_key_by_class,
    evidence_of,
    fields_of,
    restored,
    settle_pages,
)
from glunum.classroom.markbook.store import GoneError, Row
from glunum.errors import GlunumError
from glunum.io.inputs import Failure
from glunum.marking.results import MarkedPage, Problem, no_picture
from glunum.vision import boxes
from glunum.vision.boxes import Box
from glunum.vision.strips import Strip

_SAME_PLACE_FROM = 0.5  # of the smaller box


class Marks(NamedTuple):
    """`questions` are the stored ones in the order of their numbers, under this `key_state`."""

    page: MarkedPage
    photo_size: tuple[int, int]
    questions: Sequence[int] = ()
    key_state: str = ""


def keep_marks(book: Book, id: int, marks: Marks) -> None:
    """A problem that was there before keeps its id and its correction."""
    store, (page, photo_size, questions, key_state) = book.store, marks
    before = book.find("pages", id)
    own_questions = set(
        store.column("SELECT id FROM questions WHERE assignment = ?", before["assignment"])
    )
    facts = {
        "turns": int(page.turns),
        "size": page.size,
        "upright": photo_size[:: -1 if page.turns % 2 else 1],
        "skipped": [list(map(int, box)) for box in page.skipped],
        "note": page.note,
        "sheet_page": page.sheet_page,
    }
    store.update("pages", id, facts=facts, key_state=key_state)
    asked = [questions[each.number - 1] if each.number else None for each in page.problems]
    # The key may have changed while the page was being marked, which is then done again.
    asked = [question if question in own_questions else None for question in asked]
    old = store.rows("SELECT * FROM problems WHERE page = ? ORDER BY position", id)
    heirs = _heirs(old, page.problems, asked)
    for position, (problem, question) in enumerate(zip(page.problems, asked, strict=True)):
        strip = problem.evidence.strip if problem.evidence else strip_round(problem.box, facts)
        values = {
            "question": question, "position": position, "hidden": 0,
            "strip": stored_strip(strip), "own": fields_of(problem),
            "evidence": evidence_of(problem),
        }  # fmt: skip
        if position in heirs:
            store.update("problems", heirs[position], **values)
        else:
            book.insert("problems", {"page": id, **values})
    left = (row for row in old if row["id"] not in heirs.values())
    for position, row in enumerate(left, len(asked)):
        if not (row["correction"] or row["added"]):
            store.delete("problems", row["id"])
        elif page.sheet_page and row["question"] in own_questions:
            store.update("problems", row["id"], position=position, hidden=1)
        else:
            own: dict[str, Any] = {**row["own"], "number": None}
            values = {"position": position, "question": None, "hidden": 0, "own": own}
            if before["facts"]["turns"] != facts["turns"]:
                values["strip"] = stored_strip(strip_round(own["box"], facts))
            store.update("problems", row["id"], **values)
    settle_pages(book, [id])
    check_key_by_class(book, before["assignment"])


def _heirs(old: list[Row], problems: Sequence[Problem], asked: list[int | None]) -> dict[int, int]:
    """The old row for each new problem that has one: of the same question, or else in its place."""
    by_question = {row["question"]: row["id"] for row in old if row["question"]}
    heirs = {at: by_question[each] for at, each in enumerate(asked) if each in by_question}
    pairs = [
        (overlap(row["own"]["box"], problem.box), at, row["id"])
        for row in old
        for at, problem in enumerate(problems)
        if at not in heirs
    ]
    for (inside, _), at, id in sorted(pairs, key=lambda pair: -pair[0][1]):
        if inside >= _SAME_PLACE_FROM and at not in heirs and id not in heirs.values():
            heirs[at] = id
    return heirs


def overlap(one: Box, other: Box) -> tuple[float, float]:
    """What two boxes have in common, as a share of the smaller and of the larger."""
    across, down = (max(0, side) for side in boxes.shared(one, other))
    small, large = sorted(max(1, boxes.width_of(b) * boxes.height_of(b)) for b in (one, other))
    return across * down / small, across * down / large


def strip_round(box: Box, facts: dict[str, Any]) -> Strip:
    """On the upright photo."""
    (x0, y0, x1, y1), (width, height) = _bare(facts).upright_boxes([box])[0], facts["upright"]
    return Strip(0, x0 * width, y0 * height, x1 * width, y1 * height)


def stored_strip(strip: Strip) -> list[float]:
    return [round(float(strip.angle), 5), *(round(float(edge), 1) for edge in strip[1:5])]


def problems_of(book: Book, page: int) -> list[Row]:
    query = "SELECT * FROM problems WHERE page = ? AND NOT hidden ORDER BY position, id"
    return book.store.rows(query, page)


def result_of(book: Book, row: Row, problems: list[Row] | None = None) -> MarkedPage | Failure:
    """With the marks that count. Its photo is read when it is asked for."""
    if row["error"]:
        return Failure(row["name"], row["error"], row["page"])
    problems = problems_of(book, row["id"]) if problems is None else problems
    claimed = [each["own"]["box"] for each in problems if each["added"]]
    skipped = tuple(
        tuple(box)
        for box in row["facts"]["skipped"]
        if all(overlap(box, other)[0] < _SAME_PLACE_FROM for other in claimed)
    )
    return replace(
        _bare(row["facts"]), problems=tuple(map(restored, problems)), file=row["name"],
        page=row["page"], picture=partial(_photo, book, row), skipped=skipped,
    )  # fmt: skip


def marked(book: Book, id: int) -> Row:
    row = book.find("pages", id)
    if row["error"]:
        raise GoneError
    return row


def upright_photo(book: Book, id: int) -> Image.Image:
    row = marked(book, id)
    return _photo(book, row).rotate(90 * row["facts"]["turns"], expand=True)


def _photo(book: Book, row: Row) -> Image.Image:
    return Image.open(io.BytesIO(book.store.read(row["file"])))


def _bare(facts: dict[str, Any]) -> MarkedPage:
    return MarkedPage(
        (), None, 1, facts["turns"], tuple(facts["size"]), no_picture,
        note=facts["note"], sheet_page=facts["sheet_page"],
    )  # fmt: skip


def give(book: Book, id: int, pupil: int | str | None) -> None:
    """To a pupil of its class, by id or by name, or to nobody."""
    with changing(book) as change:
        class_id = book.find("assignments", book.find("pages", id)["assignment"])["class"]
        if isinstance(pupil, str):
            pupil = pupil_for_name(change, class_id, pupil)
        row = None if pupil is None else book.find("pupils", pupil)
        if row and row["class"] != class_id:
            raise GlunumError("choose a pupil of this class, or move the page to theirs first")
        change.label = f"Gave a page to {row['name'] if row else 'nobody'}"
        change.update("pages", id, pupil=pupil, dealt=0)
        forget_idle_pupils(change, class_id)


def move(book: Book, id: int, to: int) -> None:
    """To another assignment, with whose key it is then marked."""
    with changing(book) as change:
        page, target = book.find("pages", id), book.find("assignments", to)
        source, pupil = book.find("assignments", page["assignment"]), page["pupil"]
        if pupil and source["class"] != target["class"]:
            pupil = pupil_named(book, target["class"], book.find("pupils", pupil)["name"])
        change.label = f"Moved a page to {target['name']}"
        change.update("pages", id, assignment=to, pupil=pupil, dealt=0)
        forget_idle_pupils(change, source["class"])


def delete_page(book: Book, id: int) -> None:
    with book.erasing():
        assignment = book.find("assignments", book.find("pages", id)["assignment"])
        book.store.delete("pages", id)
        forget_idle_pupils(Change(book, ""), assignment["class"])
        check_key_by_class(book, assignment["id"])

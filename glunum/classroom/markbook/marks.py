"""Problems as they are stored, and the mark that counts for each.

That is a person's correction if there is one, and else glunum's own mark, which is doubted if the
class contradicts the key.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from glunum.classroom.corrections import Correction, corrected, is_confirmed
from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.store import Row
from glunum.marking.results import Evidence, MarkedPage, Problem, no_picture
from glunum.marking.sheets.consensus import disputes_in, with_disputes
from glunum.maths.parses import Conventions
from glunum.vision import boxes
from glunum.vision.readings import likeliest
from glunum.vision.strips import Strip

_FIELDS = ("text", "verdict", "expected", "confidence", "box", "kind", "note", "question", "number")
_KEPT_READINGS = 12


def fields_of(problem: Problem) -> dict[str, Any]:
    fields = {name: getattr(problem, name) for name in (*_FIELDS, "keyed_answer")}
    return {**fields, "confidence": float(problem.confidence), "box": list(map(int, problem.box))}


def evidence_of(problem: Problem) -> dict[str, Any] | None:
    if not (evidence := problem.evidence):
        return None
    readings = likeliest(evidence.readings, _KEPT_READINGS)
    return {
        "readings": {tokens: round(float(chance), 5) for tokens, chance in readings},
        "in_one_line": bool(evidence.in_one_line),
        "conventions": evidence.conventions.settled,
    }


def problem_from(fields: dict[str, Any]) -> Problem:
    given = {name: fields[name] for name in (*_FIELDS, "keyed_answer")}
    return Problem(**{**given, "box": tuple(fields["box"])}, corrected="confirmed" in fields)


def restored(row: Row, mark: str = "shown") -> Problem:
    """Its `own` or its `shown` mark, with what the reader saw."""
    problem = problem_from(row[mark])
    if not (seen := row["evidence"]):
        return problem
    conventions = Conventions(tuple(map(tuple, seen["conventions"])))
    evidence = Evidence(Strip(*row["strip"]), seen["readings"], seen["in_one_line"], conventions)
    return replace(problem, evidence=evidence)


def questions_of(book: Book, assignment: int) -> list[Row]:
    """In the order of their numbers."""
    rows = book.store.rows(
        "SELECT * FROM questions WHERE assignment = ? AND NOT removed ORDER BY id", assignment
    )
    ordered = []
    for page in sorted({row["sheet_page"] for row in rows}):
        here = [row for row in rows if row["sheet_page"] == page]
        ordered += [here[at] for at in boxes.in_reading_order([row["area"] for row in here])]
    return ordered


def key_answer(question: Row | None) -> str | None:
    """None if the key gives no marks for it."""
    if not question:
        return None
    is_doubted = question["doubt"] or question["dispute"]
    return question["typed"] or (None if is_doubted else question["read"])  # type: ignore[no-any-return]


def mark_that_counts(book: Book, row: Row, correction: Correction | None) -> dict[str, Any]:
    question = book.find("questions", row["question"]) if row["question"] else None
    problem = restored(row, "own")
    if correction:
        problem = corrected(problem, correction, key_answer(question))
        return {**fields_of(problem), "confirmed": is_confirmed(problem, correction)}
    if question and question["dispute"] and problem.number:
        disputes = {problem.number: question["dispute"]}
        (problem,) = with_disputes(_page_of([problem]), disputes).problems
    return fields_of(problem)


def correction_in(row: Row) -> Correction | None:
    return Correction(*row["correction"]) if row["correction"] else None


def settle_pages(book: Book, pages: Iterable[int]) -> None:
    for page in pages:
        for row in book.store.rows("SELECT * FROM problems WHERE page = ?", page):
            shown = mark_that_counts(book, row, correction_in(row))
            if shown != row["shown"]:
                book.store.update("problems", row["id"], shown=shown, verdict=shown["verdict"])
        book.store.update("pages", page, revision=book.revision)


def settle_key(book: Book, assignment: int) -> None:
    """After a change to the sheet or its key. Pages whose state then differs are marked again."""
    files = book.store.column("SELECT file FROM sheet_pictures WHERE assignment = ?", assignment)
    entries = [(row["id"], row["area"], row["typed"]) for row in questions_of(book, assignment)]
    state = hashlib.sha256(repr((files, entries)).encode()).hexdigest()[:16] if files else ""
    book.store.update("assignments", assignment, key_state=state)


def check_key_by_class(book: Book, assignment: int) -> None:
    """After pages have come, gone or been marked again. A typed answer is not disputed."""
    questions = book.store.rows("SELECT * FROM questions WHERE assignment = ?", assignment)
    if not questions:
        return
    answers = book.store.rows(
        "SELECT question, own FROM problems JOIN pages ON pages.id = problems.page "
        "WHERE assignment = ? AND question IS NOT NULL AND NOT hidden",
        assignment,
    )
    by_id = [replace(problem_from(row["own"]), number=row["question"]) for row in answers]
    disputes = disputes_in([_page_of(by_id)])
    pages: set[int] = set()
    for question in questions:
        id = question["id"]
        dispute = None if question["typed"] else disputes.get(id)
        if dispute != question["dispute"]:
            book.store.update("questions", id, dispute=dispute)
            pages.update(book.store.column("SELECT page FROM problems WHERE question = ?", id))
    settle_pages(book, pages)


def _page_of(problems: list[Problem]) -> MarkedPage:
    return MarkedPage(tuple(problems), None, 1, 0, (1, 1), no_picture)

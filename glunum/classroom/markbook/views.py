"""What each screen shows, as plain data. Only the first screen reads the whole markbook."""

import re
from collections import Counter, defaultdict
from typing import Any

from glunum.classroom.advice import warning_on
from glunum.classroom.corrections import typed_answer, with_tree
from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.classes import pupils_of, quick_assignment
from glunum.classroom.markbook.keys import FOR_A_PERSON, pictures_of
from glunum.classroom.markbook.marks import problem_from, questions_of
from glunum.classroom.markbook.pages import problems_of, result_of, stored_strip, strip_round
from glunum.classroom.markbook.store import Row, Store
from glunum.classroom.markbook.uploads import MOST_ATTEMPTS, uploads_to
from glunum.classroom.scores import Score
from glunum.marking.results import MarkedPage
from glunum.maths.meanings import meaning_of_tree

Data = dict[str, Any]

_REPEATED_FROM = 2
_MOST_EXAMPLES = 4
_MOST_REPEATS = 12
_FALSE_STEP = re.compile("^the first false step is [^;]*(; )?")
_ASSIGNMENTS = """
SELECT id, class, name, date,
    (SELECT count(*) FROM pages WHERE assignment = assignments.id AND error IS NULL) AS pages,
    (SELECT count(*) FROM pages JOIN problems ON problems.page = pages.id
        WHERE assignment = assignments.id AND hidden = 0 AND verdict = 'unsure') AS to_check
FROM assignments WHERE class = ? ORDER BY date DESC, id DESC
"""


def book_view(book: Book) -> Data:
    ids = book.store.column("SELECT id FROM classes WHERE book = ? ORDER BY name, id", book.id)
    return {"classes": [class_view(book, id) for id in ids], "quick": quick_assignment(book)}


def class_view(book: Book, id: int) -> Data:
    row = book.find("classes", id)
    return {
        **_columns(row, "id", "name", "quick"),
        "pupils": [_columns(pupil, "id", "name", "listed") for pupil in pupils_of(book, id)],
        "assignments": [dict(each) for each in book.store.rows(_ASSIGNMENTS, id)],
    }


def books_view(store: Store) -> list[Data]:
    """Every markbook that holds anything, for whoever runs the server."""
    books = []
    for row in store.rows("SELECT * FROM books ORDER BY changed DESC, id DESC"):
        classes = book_view(Book(store, row["id"]))["classes"]
        names = [each["name"] for each in classes if not each["quick"]]
        pages = sum(work["pages"] for each in classes for work in each["assignments"])
        if names or pages:
            books.append({**_columns(row, "key", "changed"), "classes": names, "pages": pages})
    return books


def assignment_view(book: Book, id: int, since: int = -1) -> Data:
    """A page's marks are left out if they are as they were at the revision `since`."""
    row = book.find("assignments", id)
    home, frames = book.find("classes", row["class"]), pictures_of(book, id, "frame")
    pages = book.store.rows("SELECT * FROM pages WHERE assignment = ? ORDER BY id", id)
    return {
        **_columns(row, "id", "name", "date", "pages_each"),
        "class": _columns(home, "id", "name", "quick"),
        "pupils": [_columns(each, "id", "name", "listed") for each in pupils_of(book, home["id"])],
        "pages": [
            {
                **_columns(page, "id", "pupil", "dealt", "name", "page", "error", "upload"),
                "outdated": not page["error"] and page["key_state"] != row["key_state"],
                **({"marks": _marks(book, page)} if page["revision"] > since else {}),
            }
            for page in pages
        ],
        "frames": [_columns(frame, "id", "size") for frame in frames],
        "questions": [
            _question(question, number) for number, question in enumerate(questions_of(book, id), 1)
        ],
        "uploads": [
            {
                **_columns(upload, "id", "name", "size", "received", "done", "pages"),
                "given_up": upload["attempts"] >= MOST_ATTEMPTS,
            }
            for upload in uploads_to(book, id)
        ],
        "notices": book.store.column("SELECT text FROM notices WHERE assignment = ?", id),
    }


def _marks(book: Book, row: Row) -> Data | None:
    problems = problems_of(book, row["id"])
    page = result_of(book, row, problems)
    if not isinstance(page, MarkedPage):
        return None
    return {
        "size": row["facts"]["upright"],
        "turns": page.turns,
        "warning": warning_on(page),
        "skipped": [stored_strip(strip_round(box, row["facts"])) for box in page.skipped],
        "problems": list(map(_problem, problems)),
    }


def _problem(row: Row) -> Data:
    shown, own = row["shown"], row["own"]
    return {
        **_columns(row, "id", "question", "strip", "added"),
        **{name: shown[name] for name in ("text", "verdict", "expected", "note")},
        "asks": shown["question"] or shown["text"],
        "corrected": bool(row["correction"]),
        "own": {name: own[name] for name in ("text", "verdict", "note")},
    }


def _question(row: Row, number: int) -> Data:
    typed = row["typed"]
    if typed:
        answer = typed_answer(typed)
        text, doubt = (answer.text, None) if answer else (typed, FOR_A_PERSON)
    else:
        text, doubt = row["read"], row["doubt"] or row["dispute"]
    shown = {"number": number, "answer": text, "doubt": doubt, "typed": bool(typed)}
    return {**_columns(row, "id", "sheet_page", "area", "sum"), **shown}


def pupil_view(book: Book, id: int) -> Data:
    row = book.find("pupils", id)
    home = book.find("classes", row["class"])
    pages = book.store.rows(
        "SELECT pages.id, assignment, assignments.name, date FROM pages "
        "JOIN assignments ON assignments.id = assignment WHERE pupil = ? AND error IS NULL "
        "ORDER BY date, assignment, pages.id",
        id,
    )
    by_assignment: dict[int, list[Row]] = defaultdict(list)
    for page in pages:
        by_assignment[page["assignment"]].append(page)
    query = "SELECT verdict FROM problems WHERE page = ? AND NOT hidden"
    work = []
    for assignment, own in by_assignment.items():
        score = Score.of(v for page in own for v in book.store.column(query, page["id"]))
        place = {"assignment": assignment, "page": own[0]["id"]}
        work.append({**place, **_columns(own[0], "name", "date"), "score": score._asdict()})
    return {
        **_columns(row, "id", "name"),
        "class": _columns(home, "id", "name", "quick"),
        "others": [_columns(p, "id", "name") for p in pupils_of(book, home["id"]) if p["id"] != id],
        "work": work,
        "slips": _repeated_slips(book, pages),
    }


def _repeated_slips(book: Book, pages: list[Row]) -> list[Data]:
    """Named slips, and sums, that went wrong more than once. The latest examples come first."""
    examples: dict[str, list[Data]] = defaultdict(list)
    query = "SELECT id, shown FROM problems WHERE page = ? AND hidden = 0 AND verdict = 'wrong'"
    for page in reversed(pages):
        for row in book.store.rows(query, page["id"]):
            problem = with_tree(problem_from(row["shown"]))
            if problem.tree and (meaning := meaning_of_tree(problem.tree)).verdict == "wrong":
                _, _, _, note, question = meaning.explained()
                slip = _FALSE_STEP.sub("", (note if problem.number else problem.note) or "")
                place = {"assignment": page["assignment"], "page": page["id"]}
                for name in filter(None, (slip, f"{question} went wrong")):
                    examples[name].append({**place, "text": problem.text})
    counts = Counter({name: len(each) for name, each in examples.items()})
    return [
        {"name": name, "count": count, "examples": examples[name][:_MOST_EXAMPLES]}
        for name, count in counts.most_common(_MOST_REPEATS)
        if count >= _REPEATED_FROM
    ]


def _columns(row: Row, *names: str) -> Data:
    return {name: row[name] for name in names}

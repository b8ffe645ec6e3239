"""Whose page it is: the one rule for every page that is added, and dealing a stack again.

1. It is the pupil's for whom it was added.
2. With a roster, it is the pupil's whom its file or folder names. A page with a camera's name, or
   from a long scan, is dealt to the next pupil. Any other waits for a person to say.
3. Without a roster, it is named after its path, as on the command line.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.classes import forget_idle_pupils, pupil_named, pupils_of
from glunum.classroom.markbook.history import changing
from glunum.classroom.markbook.store import Row
from glunum.classroom.names import folded, numbered, pupils_in, tidy
from glunum.classroom.pupils import Naming, PupilNames, is_nameless
from glunum.errors import GlunumError
from glunum.io.clutter import is_named_as_own_output

MOST_PAGES_EACH = 30
_WAY_TO_SETTLE = "merge those who are one child"


class Owner(NamedTuple):
    pupil: int | None = None
    dealt: bool = False


@lru_cache(maxsize=1)
def _names_of(paths: frozenset[str], naming: Naming) -> PupilNames:
    """Files that were chosen together mostly share it, and it is slow for thousands."""
    return PupilNames(sorted(paths), naming)


class Dealer:
    """For the pages of one uploaded file. `entries` are the names of the files in it."""

    def __init__(self, book: Book, upload: Row, entries: list[str]) -> None:
        self._book, self._batch = book, book.find("batches", upload["batch"])
        paths, own = self._batch["paths"], upload["name"]
        others = {path for path in paths if path != own and not is_named_as_own_output(path)}
        self._names = _names_of(frozenset([*others, *map(tidy, entries)]), self._batch["naming"])
        # Phones call every photo image.jpg, even among those that are chosen together.
        self._origin = self._batch["token"], upload["id"] if paths.count(own) > 1 else 0
        self._known: dict[str, int] = {}

    @property
    def doubt(self) -> str | None:
        assignment = self._book.find("assignments", self._batch["assignment"])
        if self._batch["pupil"] or _roster(self._book, assignment) or not self._names.doubt:
            return None
        return f"{self._names.doubt}: {_WAY_TO_SETTLE}"

    def remember(self, page: Row) -> None:
        """Of a page that was here already, so that the rest of its pupil's pages join it."""
        if page["pupil"]:
            self._known[self._names.of(page["name"], page["page"])] = page["pupil"]

    def owner_of(self, file: str, page: int | None, pages: int, is_marked: bool) -> Owner:
        """A file that could not be marked makes no new pupil."""
        book, batch = self._book, self._book.find("batches", self._batch["id"])
        assignment = book.find("assignments", batch["assignment"])
        if batch["pupil"]:
            return Owner(batch["pupil"])
        name = self._names.of(file, page)
        if roster := _roster(book, assignment):
            if named := pupils_in(file, roster):
                return Owner(named[0] if len(named) == 1 else None)
            if is_nameless(name) or pages > assignment["pages_each"]:
                return Owner(_next_in_stack(book, assignment, roster), dealt=True)
            return Owner(pupil_named(book, assignment["class"], tidy(name)))
        return Owner(self._by_path(assignment["class"], name, is_marked))

    def _by_path(self, class_id: int, name: str, may_be_new: bool) -> int | None:
        book = self._book
        origin = hashlib.sha256(repr((self._origin, name)).encode()).hexdigest()[:16]
        pupils = book.store.rows("SELECT * FROM pupils WHERE class = ?", class_id)
        for pupil in pupils:
            if pupil["origin"] == origin or pupil["id"] == self._known.get(name):
                return int(pupil["id"])
        # In a class, Ann is last week's Ann. Outside one, she may be another child.
        if not book.find("classes", class_id)["quick"]:
            if is_nameless(name):
                return None
            if known := pupil_named(book, class_id, tidy(name)):
                return known
        if not may_be_new:
            return None
        free = numbered(tidy(name) or "Page", {folded(pupil["name"]) for pupil in pupils})
        return book.insert("pupils", {"class": class_id, "name": free, "origin": origin})


def deal_again(book: Book, assignment_id: int, after: int | None, pages_each: int | None) -> None:
    """The whole stack, or its unchecked pages `after` one that was put right, or after 0."""
    with changing(book, "Dealt the pages in the roster's order") as change:
        if pages_each is not None:
            if not 1 <= pages_each <= MOST_PAGES_EACH:
                raise GlunumError(f"give each pupil from 1 to {MOST_PAGES_EACH} pages")
            change.update("assignments", assignment_id, pages_each=pages_each)
        assignment = book.find("assignments", assignment_id)
        if not (roster := _roster(book, assignment)):
            raise GlunumError("the class has no roster: add its pupils first")
        pages = _stack(book, assignment_id)
        loose = [
            page["id"]
            for page in pages
            if (page["dealt"] or not page["error"])
            and (after is None or (page["id"] > after and (page["dealt"] or not page["pupil"])))
        ]
        counts = Counter(page["pupil"] for page in pages if page["id"] not in loose)
        pupil = book.find("pages", after)["pupil"] if after else None
        for page in loose:
            pupil = _next(roster, counts, pupil, assignment["pages_each"])
            counts[pupil] += 1
            change.update("pages", page, pupil=pupil, dealt=1)
        forget_idle_pupils(change, assignment["class"])


def confirm_names(book: Book, assignment: int, pages: Iterable[int]) -> None:
    """Only of the pages that a person saw."""
    with changing(book, "Confirmed the names") as change:
        for page in pages:
            if book.find("pages", page)["assignment"] == assignment:
                change.update("pages", page, dealt=0)


def _roster(book: Book, assignment: Row) -> dict[int, str]:
    return {row["id"]: row["name"] for row in pupils_of(book, assignment["class"]) if row["listed"]}


def _stack(book: Book, assignment: int) -> list[Row]:
    query = "SELECT id, pupil, dealt, error FROM pages WHERE assignment = ? ORDER BY id"
    return book.store.rows(query, assignment)


def _next_in_stack(book: Book, assignment: Row, roster: dict[int, str]) -> int | None:
    pages = _stack(book, assignment["id"])
    last = next((page["pupil"] for page in reversed(pages) if page["dealt"]), None)
    return _next(roster, Counter(page["pupil"] for page in pages), last, assignment["pages_each"])


def _next(
    roster: Iterable[int], counts: Counter[int | None], last: int | None, each: int
) -> int | None:
    """The first who lacks a page, from the last one dealt to, and then round from the top."""
    order = list(roster)
    start = order.index(last) if last in order else 0
    return next((pupil for pupil in order[start:] + order[:start] if counts[pupil] < each), None)

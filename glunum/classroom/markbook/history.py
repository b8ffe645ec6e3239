"""Changes that a person makes, each recorded with the steps that take it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.marks import check_key_by_class, settle_key, settle_pages
from glunum.classroom.markbook.store import ConflictError, Row

MOST_CHANGES = 500
_PARENTS = {"problems": "page", "questions": "assignment", "pages": "assignment"}


class _Step(NamedTuple):
    """What takes one part of a change back. `parent` is the row's page or assignment."""

    action: str
    table: str
    row: int
    values: dict[str, Any]
    parent: int | None


class Change:
    """`label` says what was done, and may be set once that is known."""

    def __init__(self, book: Book, label: str) -> None:
        self.book, self.label = book, label
        self.steps: list[_Step] = []

    def update(self, table: str, id: int, **values: Any) -> None:
        before = self.book.find(table, id)
        self.book.store.update(table, id, **values)
        after = self.book.find(table, id)
        if old := {name: before[name] for name in values if before[name] != after[name]}:
            self._record("update", table, after, old)

    def insert(self, table: str, values: dict[str, Any]) -> int:
        id = self.book.insert(table, values)
        self._record("delete", table, self.book.find(table, id), {})
        return id

    def delete(self, table: str, id: int) -> None:
        row = self.book.find(table, id)
        self.book.store.delete(table, id)
        self._record("insert", table, row, dict(row))

    def _record(self, action: str, table: str, row: Row, values: dict[str, Any]) -> None:
        parent = row[_PARENTS[table]] if table in _PARENTS else None
        self.steps.append(_Step(action, table, row["id"], values, parent))


@contextmanager
def changing(book: Book, label: str = "") -> Iterator[Change]:
    change = Change(book, label)
    with book.writing():
        yield change
        if change.steps:
            _settle(book, change.steps)
            book.insert("changes", {"label": change.label, "steps": change.steps})
            book.store.run(
                "DELETE FROM changes WHERE book = ? AND id <= "
                "(SELECT id FROM changes WHERE book = ? ORDER BY id DESC LIMIT 1 OFFSET ?)",
                book.id, book.id, MOST_CHANGES,
            )  # fmt: skip


def last_change(book: Book) -> dict[str, Any] | None:
    query = "SELECT id, label FROM changes WHERE book = ? ORDER BY id DESC LIMIT 1"
    return dict(row) if (row := book.store.row(query, book.id)) else None


def undo(book: Book, id: int) -> None:
    """Only the last change can go, and it is named so that no other goes in its place."""
    with book.writing():
        if (last_change(book) or {}).get("id") != id:
            raise ConflictError("something else has changed since: look again before you undo")
        steps = [_Step(*step) for step in book.find("changes", id)["steps"]]
        for action, table, row, values, _ in reversed(steps):
            if action == "update":
                book.store.update(table, row, **values)
            elif action == "insert":
                book.store.insert(table, values)
            else:
                book.store.delete(table, row)
        book.store.delete("changes", id)
        _settle(book, steps)


def _settle(book: Book, steps: list[_Step]) -> None:
    def parents(table: str) -> set[int]:
        return {step.parent for step in steps if step.table == table and step.parent}

    for assignment in parents("questions"):
        settle_key(book, assignment)
    for step in steps:
        if step.table == "pages" and step.parent and "assignment" in step.values:
            check_key_by_class(book, step.parent)
            check_key_by_class(book, step.values["assignment"])
    settle_pages(book, parents("problems"))

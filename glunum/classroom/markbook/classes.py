"""Classes, their pupils and their assignments."""

from collections.abc import Sequence
from datetime import date

from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.history import Change, changing
from glunum.classroom.markbook.marks import check_key_by_class
from glunum.classroom.markbook.store import Row
from glunum.classroom.names import folded, numbered, tidy
from glunum.classroom.roster import MOST_PUPILS, TOO_MANY_PUPILS
from glunum.errors import GlunumError
from glunum.io.inputs import natural_order

QUICK = "Quick marking"


def given_name(name: str) -> str:
    if name := tidy(name):
        return name
    raise GlunumError("the name is empty: type one")


def add_class(book: Book, name: str, roster: Sequence[str] = ()) -> int:
    with book.writing():
        id = book.insert("classes", {"name": given_name(name)})
        _enrol(Change(book, ""), id, roster)
        return id


def add_assignment(book: Book, class_id: int, name: str, day: str | None = None) -> int:
    with book.writing():
        values = {"name": given_name(name), "date": _checked_date(day or date.today().isoformat())}
        return book.insert("assignments", {"class": book.find("classes", class_id)["id"], **values})


def quick_assignment(book: Book, start: bool = False) -> int:
    """That of the pages which are in no class. It is 0 until it has been started."""
    with book.store.lock:
        id = book.store.value(
            "SELECT assignments.id FROM classes JOIN assignments ON class = classes.id "
            "WHERE classes.book = ? AND quick",
            book.id,
        )
        if id or not start:
            return id or 0
        with book.writing():
            return add_assignment(book, book.insert("classes", {"name": QUICK, "quick": 1}), QUICK)


def rename(book: Book, table: str, id: int, name: str) -> None:
    """A class, an assignment or a pupil."""
    with changing(book) as change:
        row, name = book.find(table, id), given_name(name)
        if table == "pupils" and pupil_named(book, row["class"], name) not in (None, id):
            raise GlunumError(f"there is another {name}: add an initial, or merge the two")
        change.label = f"Renamed {row['name']} to {name}"
        change.update(table, id, name=name)


def set_date(book: Book, assignment: int, day: str) -> None:
    with changing(book, "Changed the date") as change:
        change.update("assignments", assignment, date=_checked_date(day))


def _checked_date(day: str) -> str:
    try:
        return date.fromisoformat(day).isoformat()
    except ValueError:
        raise GlunumError("give the date as year, month and day, such as 2027-01-31") from None


def pupils_of(book: Book, class_id: int) -> list[Row]:
    """The roster in its own order, and then the others by name."""
    rows = book.store.rows("SELECT * FROM pupils WHERE class = ? ORDER BY id", class_id)
    others = sorted((r for r in rows if not r["listed"]), key=lambda r: natural_order(r["name"]))
    return sorted((row for row in rows if row["listed"]), key=lambda row: row["listed"]) + others


def pupil_named(book: Book, class_id: int, name: str) -> int | None:
    rows = book.store.rows("SELECT id, name FROM pupils WHERE class = ?", class_id)
    return next((row["id"] for row in rows if folded(row["name"]) == folded(name)), None)


def pupil_for_name(change: Change, class_id: int, name: str) -> int:
    """A new one, if nobody is called so."""
    name = given_name(name)
    known = pupil_named(change.book, class_id, name)
    return known or change.insert("pupils", {"class": class_id, "name": name})


def set_roster(book: Book, class_id: int, names: Sequence[str]) -> None:
    with changing(book, "Changed the roster") as change:
        _enrol(change, book.find("classes", class_id)["id"], names)


def _enrol(change: Change, class_id: int, names: Sequence[str]) -> None:
    """A name that the list repeats is a second child's. One who is left out keeps their work."""
    if len(names) > MOST_PUPILS:
        raise GlunumError(TOO_MANY_PUPILS)
    pupils = {folded(row["name"]): row["id"] for row in pupils_of(change.book, class_id)}
    seen: set[str] = set()
    for place, given in enumerate(names, 1):
        name = numbered(given_name(given), seen)
        seen.add(folded(name))
        if known := pupils.pop(folded(name), None):
            change.update("pupils", known, listed=place)
        else:
            change.insert("pupils", {"class": class_id, "name": name, "listed": place})
    for id in pupils.values():
        change.update("pupils", id, listed=0)
    forget_idle_pupils(change, class_id)


def merge(book: Book, pupil: int, into: int) -> None:
    with changing(book) as change:
        gone, kept = book.find("pupils", pupil), book.find("pupils", into)
        if pupil == into or gone["class"] != kept["class"]:
            raise GlunumError("choose another pupil of the same class")
        change.label = f"Merged {gone['name']} into {kept['name']}"
        for table in ("pages", "batches"):
            for id in book.store.column(f"SELECT id FROM {table} WHERE pupil = ?", pupil):
                change.update(table, id, pupil=into)
        change.update("pupils", into, listed=kept["listed"] or gone["listed"])
        change.delete("pupils", pupil)


def forget_idle_pupils(change: Change, class_id: int) -> None:
    """One who is not on the roster goes with the last of their pages."""
    for id in change.book.store.column(
        "SELECT id FROM pupils WHERE class = ? AND NOT listed "
        "AND NOT EXISTS (SELECT 1 FROM pages WHERE pupil = pupils.id) "
        "AND NOT EXISTS (SELECT 1 FROM batches WHERE pupil = pupils.id)",
        class_id,
    ):
        change.delete("pupils", id)


def delete_pupil(book: Book, id: int) -> None:
    with book.erasing():
        book.find("pupils", id)
        assignments = book.store.column("SELECT DISTINCT assignment FROM pages WHERE pupil = ?", id)
        for table in ("pages", "batches"):
            book.store.run(f"DELETE FROM {table} WHERE pupil = ?", id)
        book.store.delete("pupils", id)
        for assignment in assignments:
            check_key_by_class(book, assignment)


def delete_assignment(book: Book, id: int, only_its_pages: bool = False) -> None:
    """Either way, its uploads stop."""
    with book.erasing():
        class_id = book.find("assignments", id)["class"]
        if only_its_pages or id == quick_assignment(book):
            for table in ("pages", "batches"):
                book.store.run(f"DELETE FROM {table} WHERE assignment = ?", id)
            check_key_by_class(book, id)
        else:
            book.store.delete("assignments", id)
        forget_idle_pupils(Change(book, ""), class_id)


def delete_class(book: Book, id: int) -> None:
    with book.erasing(rewrite=True):
        book.store.delete("classes", book.find("classes", id)["id"])


def delete_everything(book: Book) -> None:
    """The markbook's link goes on working, so its devices stay together."""
    with book.erasing(rewrite=True):
        book.store.run("DELETE FROM classes WHERE book = ?", book.id)

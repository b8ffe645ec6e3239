"""Files on their way in. They arrive in pieces, and what has arrived is kept until it is marked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.classes import pupil_for_name
from glunum.classroom.markbook.history import Change
from glunum.classroom.markbook.store import Row, new_key
from glunum.classroom.pupils import Naming
from glunum.errors import GlunumError
from glunum.io.clutter import is_clutter, sidecars_among
from glunum.io.pictures import MOST_BYTES, TOO_LARGE

MOST_FILES = 5000
TOO_MANY_FILES = f"more than {MOST_FILES} files: add fewer at a time"
# A file that may have brought the server down so often waits for a person.
MOST_ATTEMPTS = 3


class Chosen(NamedTuple):
    """`stamp` tells two files of one name and size apart, as the time of saving does."""

    path: str
    size: int
    stamp: str = ""


def wanted_among(paths: Sequence[str]) -> list[bool]:
    """Clutter and sidecars are not, unless they are all that was chosen."""
    unwanted = sidecars_among(paths) | set(filter(is_clutter, paths))
    wanted = [path not in unwanted or unwanted == set(paths) for path in paths]
    if sum(wanted) > MOST_FILES:
        raise GlunumError(TOO_MANY_FILES)
    return wanted


def start_batch(
    book: Book,
    assignment: int,
    paths: Sequence[str],
    naming: Naming,
    pupil: int | str | None,
    token: str = "",
) -> int:
    """Files that were chosen together. Batches with one `token` share their pupils."""
    class_id = book.find("assignments", assignment)["class"]
    if isinstance(pupil, str):
        pupil = pupil_for_name(Change(book, ""), class_id, pupil)
    if pupil and book.find("pupils", pupil)["class"] != class_id:
        raise GlunumError("choose a pupil of this class")
    values = {"token": token or new_key(), "paths": list(paths), "naming": naming, "pupil": pupil}
    return book.insert("batches", {"assignment": assignment, **values})


def announce(
    book: Book, assignment: int, files: Sequence[Chosen], naming: Naming, pupil: int | None
) -> list[dict[str, Any] | None]:
    """Each file's upload, or None if it is not wanted. One that was cut short carries on."""
    wanted = wanted_among([file.path for file in files])
    paths = [file.path for file, is_wanted in zip(files, wanted, strict=True) if is_wanted]
    answers: list[dict[str, Any] | None] = []
    with book.writing():
        batch = start_batch(book, assignment, paths, naming, pupil)
        unfinished = {
            Chosen(row["name"], row["size"], row["stamp"]): row
            for row in uploads_to(book, assignment)
        }
        for file, is_wanted in zip(files, wanted, strict=True):
            if not is_wanted:
                answers.append(None)
            elif file.size > MOST_BYTES:
                add_notice(book, assignment, f"{file.path} is {TOO_LARGE}: split it into parts")
                answers.append(None)
            elif row := unfinished.pop(file, None):
                book.store.update("uploads", row["id"], attempts=0)
                answers.append({"id": row["id"], "received": row["received"]})
            else:
                answers.append({"id": add_upload(book, batch, file), "received": 0})
        end_batch_if_done(book, batch)
    return answers


def add_upload(book: Book, batch: int, file: Chosen) -> int:
    values = {"name": file.path, "size": file.size, "stamp": file.stamp}
    return book.insert("uploads", {"batch": batch, **values})


def receive(book: Book, id: int, offset: int, piece: bytes) -> int:
    """How much of the file is here. A piece that does not follow on from that is passed over."""
    with book.writing():
        row = book.find("uploads", id)
        if offset != row["received"]:
            return int(row["received"])
        if offset + len(piece) > row["size"]:
            raise GlunumError("the file has changed since it was chosen: add it again")
        if name := row["file"]:
            book.store.write(name, offset, piece)
        else:
            name = book.store.save(piece, ".part")
        book.store.update("uploads", id, file=name, received=offset + len(piece))
        return offset + len(piece)


def uploads_to(book: Book, assignment: int) -> list[Row]:
    return book.store.rows(
        "SELECT uploads.* FROM batches JOIN uploads ON batch = batches.id "
        "WHERE assignment = ? ORDER BY uploads.id",
        assignment,
    )


def finish(book: Book, id: int) -> None:
    """The file as it was sent goes, and its metadata with it."""
    with book.writing():
        row = book.find("uploads", id)
        book.store.delete("uploads", id)
        end_batch_if_done(book, row["batch"])
    book.store.discard(*filter(None, [row["file"]]))


def end_batch_if_done(book: Book, batch: int) -> None:
    if not book.store.row("SELECT 1 FROM uploads WHERE batch = ? LIMIT 1", batch):
        book.store.delete("batches", batch)


def stop(book: Book, assignment: int) -> None:
    """The pages that have been marked stay."""
    with book.writing():
        book.find("assignments", assignment)
        book.store.run("DELETE FROM batches WHERE assignment = ?", assignment)
    book.store.sweep()


def retry(book: Book, assignment: int) -> None:
    with book.writing():
        for row in uploads_to(book, book.find("assignments", assignment)["id"]):
            book.store.update("uploads", row["id"], attempts=0)


def add_notice(book: Book, assignment: int, text: str) -> None:
    query = "INSERT OR IGNORE INTO notices (book, assignment, text) VALUES (?, ?, ?)"
    book.store.run(query, book.id, assignment, text)


def dismiss_notices(book: Book, assignment: int) -> None:
    with book.writing():
        book.find("assignments", assignment)
        book.store.run("DELETE FROM notices WHERE assignment = ?", assignment)

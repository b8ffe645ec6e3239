"""The thread that marks what has been uploaded, and marks again what a changed key has outdated.

Its work is whatever the store says is undone, so it carries on by itself after a restart.
"""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from glunum.classroom.markbook import uploads
from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.intake import FullError, Intake
from glunum.classroom.markbook.keys import Keys
from glunum.classroom.markbook.pages import Marks, keep_marks
from glunum.classroom.markbook.store import GoneError, Row, Store
from glunum.errors import GlunumError
from glunum.io.pictures import open_picture
from glunum.vision.runtime import ModelChoice

ALREADY_HERE = "some of these pages were here already, and have not been added again"
_RETRY_SECONDS = 5
_FILES_TO_A_THREAD = 4
_FAULT = "marking has stopped on a fault, which the server has printed: stop it, or try again"
_READY = "SELECT * FROM uploads WHERE received = size AND attempts < ? ORDER BY id"
_OUTDATED = (
    "SELECT pages.* FROM assignments JOIN pages ON assignment = assignments.id "
    "WHERE pages.key_state != assignments.key_state AND error IS NULL"
)


class Marker:
    """`troubles` says, by assignment, why its work is held up."""

    def __init__(self, store: Store, model: ModelChoice = None, threads: int = 1) -> None:
        self.store, self.threads, self.keys = store, threads, Keys(model)
        self.pool = ThreadPoolExecutor(threads)
        self.intake = Intake(self.keys, self.pool, threads)
        self.troubles: dict[int, str] = {}
        self._held_up: set[int] = set()
        self._begun: set[int] = set()
        self._woken, self._is_stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._is_stopping = True
        self.wake()
        if self._thread.is_alive():
            self._thread.join()
        self.pool.shutdown(cancel_futures=True)

    def _run(self) -> None:
        while not self._is_stopping:
            self._woken.clear()
            self.catch_up()
            self._woken.wait(_RETRY_SECONDS if self.troubles else None)

    def catch_up(self) -> None:
        """Trouble with one assignment does not hold up the others."""
        self._held_up = set()
        while not self._is_stopping and (self._mark_outdated() or self._mark_uploads()):
            pass
        self.troubles = {id: why for id, why in self.troubles.items() if id in self._held_up}

    def _mark_uploads(self) -> bool:
        with self.store.lock:
            ready = self.store.rows(_READY, uploads.MOST_ATTEMPTS)
            homes = dict(map(tuple, self.store.rows("SELECT id, assignment FROM batches")))
        ready = [row for row in ready if homes[row["batch"]] not in self._held_up]
        if not ready:
            return False
        first = ready[0]
        rows = [row for row in ready if row["batch"] == first["batch"]]
        rows = rows[: _FILES_TO_A_THREAD * self.threads]
        # After a crash, each file goes alone until it is clear which one was to blame.
        rows = [first] if any(row["attempts"] for row in rows) else rows
        with self._guarded(homes[first["batch"]]):
            self._take(Book(self.store, first["book"]), homes[first["batch"]], rows)
        return True

    def _take(self, book: Book, assignment: int, rows: list[Row]) -> None:
        with book.writing():
            for row in rows:
                if row["id"] not in self._begun:
                    self.store.update("uploads", row["id"], attempts=row["attempts"] + 1)
        self._begun = self._begun | {row["id"] for row in rows}
        files: list[tuple[Row, Path | bytes]] = [
            (row, self.store.path(row["file"]) if row["file"] else b"") for row in rows
        ]
        try:
            for taken in self.intake.take(book, files):
                self.troubles.pop(assignment, None)
                if notices := taken.warnings + [ALREADY_HERE] * (not taken.is_new):
                    with book.writing():
                        book.find("assignments", assignment)
                        for notice in notices:
                            uploads.add_notice(book, assignment, notice)
                if self._is_stopping:
                    return
        except FullError as error:
            uploads.stop(book, assignment)
            with book.writing():
                uploads.add_notice(book, assignment, str(error))

    def _mark_outdated(self) -> bool:
        held_up = ", ".join(map(str, self._held_up))
        query = f"{_OUTDATED} AND assignment NOT IN ({held_up}) ORDER BY assignment LIMIT ?"
        rows = self.store.rows(query, self.threads)
        if rows:
            assignment = rows[0]["assignment"]
            with self._guarded(assignment):
                self._mark_again([row for row in rows if row["assignment"] == assignment])
        return bool(rows)

    def _mark_again(self, rows: list[Row]) -> None:
        book, assignment = Book(self.store, rows[0]["book"]), rows[0]["assignment"]
        key = self.keys.of(book, assignment)

        def marked(row: Row) -> Marks:
            picture = open_picture(self.store.read(row["file"]))
            return key.mark(replace(picture, size=tuple(row["facts"]["size"])))

        for row, marks in zip(rows, self.pool.map(marked, rows), strict=True):
            with book.writing():
                if book.find("pages", row["id"])["assignment"] == assignment:
                    keep_marks(book, row["id"], marks)
            self.troubles.pop(assignment, None)

    @contextmanager
    def _guarded(self, assignment: int) -> Iterator[None]:
        try:
            yield
            return
        except GoneError:
            return  # it was deleted or stopped meanwhile
        except GlunumError as error:
            why = str(error)
        except Exception:
            logging.getLogger(__name__).exception("marking stopped")
            why = _FAULT
        self._held_up.add(assignment)
        self.troubles[assignment] = why

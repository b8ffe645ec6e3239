"""The data folder: one SQLite database, and the files that its rows name.

A file is on the disk before the row that names it is committed, and is removed after that row has
gone. A kill can therefore leave only a file that nothing names, which the next start removes.
"""

import json
import os
import re
import secrets
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from glunum.classroom.markbook import schema
from glunum.errors import GlunumError

Row = sqlite3.Row

DATABASE = "markbook.sqlite"
# New files leave this much free, so that corrections and deletions still have room.
RESERVED_BYTES = 50_000_000
_OWN_FILE = re.compile(r"[0-9a-f]{32}(\.jpg|\.part)")
_PRAGMAS = (
    "locking_mode = EXCLUSIVE",  # a second server would sweep away the first one's new files
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",
    "secure_delete = ON",
    "journal_size_limit = 4000000",
)

sqlite3.register_converter("JSON", json.loads)


class GoneError(GlunumError):
    def __init__(self) -> None:
        super().__init__("this has been deleted, or is in another markbook: go back to the start")


class ConflictError(GlunumError):
    """The request was made for an earlier state of the markbook."""


class StorageError(GlunumError):
    def __init__(self) -> None:
        super().__init__(
            "this was not saved, because the server's disk is full or cannot be written to: "
            "make room on it, or delete an old assignment, and try again"
        )


class Store:
    """Hold `lock` to see one state through several queries."""

    def __init__(self, folder: Path) -> None:
        self.lock = threading.RLock()
        self.folder, self._files = folder, folder / "photos"
        self._new_files: list[str] = []
        try:
            self._prepare_folder()
        except OSError as error:
            advice = "give --data a folder of your own"
            raise GlunumError(f"cannot use {folder}: {error.strerror}; {advice}") from error
        self._database = sqlite3.connect(
            folder / DATABASE,
            timeout=1,
            detect_types=sqlite3.PARSE_DECLTYPES,
            isolation_level=None,
            check_same_thread=False,
        )
        self._database.row_factory = Row
        try:
            self._open()
        except BaseException:
            self._database.close()
            raise

    def _prepare_folder(self) -> None:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        names = {path.name for path in self.folder.iterdir()} - {"lost+found", ".DS_Store"}
        if names and DATABASE not in names:
            raise GlunumError(f"{self.folder} holds other files: give --data a new or empty folder")
        self.folder.chmod(0o700)
        (self.folder / DATABASE).touch(0o600)
        self._files.mkdir(0o700, exist_ok=True)

    def _open(self) -> None:
        try:
            for pragma in _PRAGMAS:
                self.run(f"PRAGMA {pragma}")
            schema.migrate(self._database, schema.STEPS)
            self.run("PRAGMA foreign_keys = ON")
            for name in ("identity", "owner"):
                self.run("INSERT OR IGNORE INTO settings VALUES (?, ?)", name, new_key())
        except sqlite3.DatabaseError as error:
            if "locked" in str(error):
                advice = "another glunum serve is using it: stop that, or give another --data"
            else:
                advice = f"{error}: check its disk, or put back a copy of the folder"
            raise GlunumError(f"cannot open the markbook in {self.folder}: {advice}") from error
        self.sweep()

    def close(self) -> None:
        with self.lock:
            self._database.close()

    def setting(self, name: str) -> str:
        return str(self.value("SELECT value FROM settings WHERE name = ?", name))

    def run(self, query: str, *values: Any) -> sqlite3.Cursor:
        """Lists, tuples and dictionaries are stored as JSON."""
        stored = [
            json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            if isinstance(value, list | tuple | dict)
            else value
            for value in values
        ]
        with self.lock:
            return self._database.execute(query, stored)

    def rows(self, query: str, *values: Any) -> list[Row]:
        with self.lock:
            return self.run(query, *values).fetchall()

    def row(self, query: str, *values: Any) -> Row | None:
        return next(iter(self.rows(query, *values)), None)

    def column(self, query: str, *values: Any) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def value(self, query: str, *values: Any) -> Any:
        return next(iter(self.column(query, *values)), None)

    def insert(self, table: str, values: dict[str, Any]) -> int:
        marks = ", ".join("?" * len(values))
        query = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})"
        return self.run(query, *values.values()).lastrowid or 0

    def update(self, table: str, id: int, **values: Any) -> None:
        columns = ", ".join(f"{name} = ?" for name in values)
        self.run(f"UPDATE {table} SET {columns} WHERE id = ?", *values.values(), id)

    def delete(self, table: str, id: int) -> None:
        self.run(f"DELETE FROM {table} WHERE id = ?", id)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """On the disk when the outermost block ends, or else undone. Raises StorageError."""
        with self.lock:
            if self._database.in_transaction:
                yield
                return
            try:
                self.run("BEGIN IMMEDIATE")
                yield
                self.run("COMMIT")
            except BaseException as error:
                self._database.rollback()
                self.discard(*self._new_files)
                if isinstance(error, OSError | sqlite3.OperationalError):
                    raise StorageError from error
                raise
            finally:
                self._new_files.clear()

    def path(self, name: str) -> Path:
        return self._files / name

    def read(self, name: str) -> bytes:
        try:
            return self.path(name).read_bytes()
        except FileNotFoundError:
            if name not in self._named():
                raise GoneError from None
            advice = "put it back from a copy, or delete its page or sheet"
            raise GlunumError(f"a picture is missing from the data folder: {advice}") from None

    def save(self, content: bytes, ending: str = ".jpg") -> str:
        """A new file, within the transaction that records its name."""
        name = secrets.token_hex(16) + ending
        self._new_files.append(name)
        self.path(name).touch(0o600)
        self.write(name, 0, content)
        if os.name == "posix":
            folder = os.open(self._files, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        return name

    def write(self, name: str, offset: int, content: bytes) -> None:
        if shutil.disk_usage(self._files).free < len(content) + RESERVED_BYTES:
            raise StorageError
        with self.path(name).open("r+b") as file:
            file.seek(offset)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())

    def discard(self, *names: str) -> None:
        for name in names:
            with suppress(OSError):  # Windows keeps a file that is open, until the next sweep
                self.path(name).unlink()

    def sweep(self, rewrite: bool = False) -> None:
        """Removes the files that nothing names, and what the database's log holds of old rows."""
        with self.lock:
            named, names = self._named(), (path.name for path in self._files.iterdir())
            self.discard(*(n for n in names if n not in named and _OWN_FILE.fullmatch(n)))
            for step in ("VACUUM",) * rewrite + ("PRAGMA wal_checkpoint(TRUNCATE)",):
                with suppress(sqlite3.OperationalError):  # on a full disk, the next sweep does it
                    self.rows(step)

    def _named(self) -> set[str]:
        tables = ("pages", "sheet_pictures", "uploads")
        return set(self.column(" UNION ALL ".join(f"SELECT file FROM {table}" for table in tables)))


def new_key() -> str:
    return secrets.token_urlsafe(16)

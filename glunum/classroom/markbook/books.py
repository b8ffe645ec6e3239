"""One browser's markbook. Every row belongs to one, and is found only through it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

from glunum.classroom.markbook.store import GoneError, Row, Store, new_key

_LARGEST_ID = 2**63 - 1


def is_retired(store: Store, key: str) -> bool:
    """Others may hold such a key, so no new markbook is started under it."""
    return bool(store.row("SELECT 1 FROM settings WHERE name = ?", f"retired {key}"))


@dataclass(frozen=True)
class Book:
    """One that has not been started has the id 0, and holds nothing."""

    store: Store
    id: int

    @classmethod
    def with_key(cls, store: Store, key: str, start: bool = False) -> "Book":
        with store.lock:
            id = store.value("SELECT id FROM books WHERE key = ?", key)
            if start and not id:
                with store.transaction():
                    id = store.insert("books", {"key": key})
        return cls(store, id or 0)

    @property
    def key(self) -> str:
        return str(self.store.value("SELECT key FROM books WHERE id = ?", self.id))

    @property
    def revision(self) -> int:
        return int(self.store.value("SELECT revision FROM books WHERE id = ?", self.id) or 0)

    def change_key(self) -> None:
        with self.writing():
            self.store.insert("settings", {"name": f"retired {self.key}", "value": ""})
            self.store.update("books", self.id, key=new_key())

    def find(self, table: str, id: int) -> Row:
        query = f"SELECT * FROM {table} WHERE id = ? AND book = ?"
        if abs(id) <= _LARGEST_ID and (row := self.store.row(query, id, self.id)):
            return row
        raise GoneError

    def insert(self, table: str, values: dict[str, Any]) -> int:
        return self.store.insert(table, {"book": self.id, **values})

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self.store.transaction():
            query = "UPDATE books SET revision = revision + 1, changed = ? WHERE id = ?"
            if not self.store.run(query, date.today().isoformat(), self.id).rowcount:
                raise GoneError
            yield

    @contextmanager
    def erasing(self, rewrite: bool = False) -> Iterator[None]:
        """For deletions, which are for good. The history may quote what goes, so it goes too."""
        with self.writing():
            yield
            for table in ("changes", "notices"):
                self.store.run(f"DELETE FROM {table} WHERE book = ?", self.id)
        self.store.sweep(rewrite)

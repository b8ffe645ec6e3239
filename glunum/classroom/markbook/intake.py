"""From uploaded files to stored pages. A page that is here already is never stored twice."""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from glunum.classroom.advice import OWN_FAULT, with_advice
from glunum.classroom.markbook import uploads
from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.dealing import Dealer
from glunum.classroom.markbook.keys import Key, Keys
from glunum.classroom.markbook.pages import Marks, keep_marks
from glunum.classroom.markbook.store import Row
from glunum.classroom.names import tidy
from glunum.classroom.photos import encoded
from glunum.errors import GlunumError, PictureError
from glunum.io.clutter import is_own_output
from glunum.io.inputs import Failure, Input, names_in, unpacked
from glunum.io.pictures import count_pages, open_pictures
from glunum.io.workers import in_order

MOST_PAGES = 5000
_START_BYTES = 64


class FullError(GlunumError):
    def __init__(self) -> None:
        super().__init__(f"more than {MOST_PAGES} pages: clear these, or start another assignment")


class Taken(NamedTuple):
    """`to_come` counts the pages of its file that are known to follow."""

    upload: int
    page: int
    is_new: bool
    to_come: int
    warnings: list[str]


class _File:
    def __init__(self, book: Book, upload: Row, source: Path | bytes) -> None:
        self.upload, self.input = upload, Input(upload["name"], source)
        entries = names_in(self.input)
        self.dealer = Dealer(book, upload, entries)
        self.pages, self.warnings = len(entries), list(filter(None, [self.dealer.doubt]))


class _Page(NamedTuple):
    """`number` is its place in its upload, and `at` that in its own PDF or TIFF."""

    file: _File
    number: int
    item: Input | Failure
    at: int
    of: int
    digest: str


_Outcome = tuple[Marks, bytes] | Failure | None  # None if it was here already


class Intake:
    """Any source of pictures can feed an assignment through `take`."""

    def __init__(self, keys: Keys, pool: Executor, threads: int) -> None:
        self._keys, self._pool, self._threads = keys, pool, threads

    def take(self, book: Book, files: list[tuple[Row, Path | bytes]]) -> Iterator[Taken]:
        """Uploads of one batch, with their contents. Raises GoneError once they are stopped."""
        batch = book.find("batches", files[0][0]["batch"])
        key = self._keys.of(book, batch["assignment"])

        def work(bundle: list[_Page]) -> list[tuple[_Page, _Outcome]]:
            return [(p, None if _earlier(book, batch, p) else _marked(key, p)) for p in bundle]

        pages = ([page] for row, source in files for page in _pages_in(_File(book, row, source)))
        for ((page, outcome),) in in_order(self._pool, self._threads, work, pages):
            with book.store.lock:
                # What was here a moment ago may have been deleted since.
                is_settled = outcome or _earlier(book, batch, page)
                taken = _stored(book, batch, page, outcome if is_settled else _marked(key, page))
            yield taken
        for row, _ in files:
            uploads.finish(book, row["id"])


def _pages_in(file: _File) -> Iterable[_Page]:
    """Those that are still to do."""

    def pages() -> Iterator[tuple[Input | Failure, int, int, str]]:
        for item in unpacked(file.input, file.warnings.append):
            if isinstance(item, Failure):
                yield item, 0, 1, _digest(item.name, item.error.encode())
                continue
            digest = _digest(item.name, item.source)
            try:
                count = count_pages(item.source)
            except PictureError as error:
                yield Failure(item.name, str(error)), 0, 1, digest
                continue
            file.pages += count - 1
            yield from ((item, index, count, f"{digest}-{index}") for index in range(count))

    name, source = file.input
    if "/" in name and is_own_output(name, lambda: next(_pieces(source), b"")[:_START_BYTES]):
        return ()
    numbered = (_Page(file, number, *page) for number, page in enumerate(pages(), 1))
    return islice(numbered, file.upload["done"], None)


def _pieces(source: Path | bytes) -> Iterator[bytes]:
    if isinstance(source, bytes):
        yield source
        return
    with source.open("rb") as stream:
        yield from iter(lambda: stream.read(1 << 20), b"")


def _digest(name: str, source: Path | bytes) -> str:
    """With its name, since one photo may show two children's work."""
    digest = hashlib.sha256(tidy(name).encode())
    for piece in _pieces(source):
        digest.update(piece)
    return digest.hexdigest()[:24]


def _earlier(book: Book, batch: Row, page: _Page) -> Row | None:
    query = "SELECT * FROM pages WHERE assignment = ? AND digest = ?"
    rows = book.store.rows(query, batch["assignment"], page.digest)
    return next((row for row in rows if batch["pupil"] in (None, row["pupil"])), None)


def _marked(key: Key, page: _Page) -> _Outcome:
    if isinstance(page.item, Failure):
        return page.item
    name, source = page.item
    try:
        (picture,) = open_pictures(source, slice(page.at, page.at + 1))
        return key.mark(picture), encoded(picture.colour())
    except PictureError as error:
        cause = str(error)
    except Exception:  # one page must not hold up the class behind it
        logging.getLogger(__name__).exception("a page could not be marked")
        cause = OWN_FAULT
    return Failure(name, cause, page.at + 1 if page.of > 1 else None)


def _stored(book: Book, batch: Row, page: _Page, outcome: _Outcome) -> Taken:
    store, file, upload = book.store, page.file, page.file.upload["id"]
    with book.writing():
        book.find("uploads", upload)
        if earlier := _earlier(book, batch, page):
            id = earlier["id"]
            file.dealer.remember(earlier)
            store.update("pages", id, upload=upload)
        else:
            id = _inserted(book, batch["assignment"], page, outcome)
        store.update("uploads", upload, done=page.number, pages=file.pages, attempts=0)
    warnings, file.warnings[:] = file.warnings.copy(), []
    return Taken(upload, id, not earlier, file.pages - page.number, warnings)


def _inserted(book: Book, assignment: int, page: _Page, outcome: _Outcome) -> int:
    count = book.store.value("SELECT count(*) FROM pages WHERE assignment = ?", assignment)
    if count >= MOST_PAGES:
        raise FullError
    name, is_marked = tidy(page.item.name), not isinstance(outcome, Failure)
    number = outcome.page if isinstance(outcome, Failure) else page.at + 1
    pupil, dealt = page.file.dealer.owner_of(name, number, page.of, is_marked)
    values = {
        "assignment": assignment, "pupil": pupil, "dealt": dealt, "name": name, "page": number,
        "digest": page.digest, "upload": page.file.upload["id"],
    }  # fmt: skip
    if isinstance(outcome, Failure):
        return book.insert("pages", {**values, "error": with_advice(outcome.error)})
    assert outcome
    marks, photo = outcome
    id = book.insert("pages", {**values, "file": book.store.save(photo)})
    keep_marks(book, id, marks)
    return id

"""The files that an assignment gives out."""

import hashlib
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import IO, NamedTuple

import numpy as np
from PIL import Image

from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.classes import pupils_of
from glunum.classroom.markbook.pages import problems_of, result_of
from glunum.classroom.markbook.store import ConflictError
from glunum.classroom.marked_files import marked_jpeg, marked_name
from glunum.classroom.photos import encoded, one_at_a_time
from glunum.classroom.printout import Leaf, write_pdf
from glunum.classroom.scores import Score
from glunum.classroom.spreadsheet import Spreadsheet
from glunum.errors import GlunumError
from glunum.files import NumberedNames
from glunum.io.clutter import SPREADSHEET
from glunum.io.inputs import Failure
from glunum.io.pixels import dark_on_light
from glunum.kinds.page import LINE_VIEWS
from glunum.marking.results import MarkedPage

MOST_PRINTED = 150  # the PDF is put together in memory


class Entry(NamedTuple):
    """`confirmed` are the problems whose text a person vouched for."""

    pupil_id: int | None
    pupil: str
    result: MarkedPage | Failure
    confirmed: list[int]


def entries_of(book: Book, assignment: int) -> list[Entry]:
    """Pupil by pupil. A page that is nobody's yet stands alone, under its number."""
    with book.store.lock:
        home = book.find("assignments", assignment)
        names = {row["id"]: row["name"] for row in pupils_of(book, home["class"])}
        places = {id: at for at, id in enumerate(names)}
        rows = book.store.rows("SELECT * FROM pages WHERE assignment = ? ORDER BY id", assignment)
        if any(not row["error"] and row["key_state"] != home["key_state"] for row in rows):
            raise ConflictError("the pages are being marked with the new key: try again shortly")
        entries = []
        for number, row in enumerate(rows, 1):
            problems = problems_of(book, row["id"])
            confirmed = [at for at, each in enumerate(problems) if each["shown"].get("confirmed")]
            name = names.get(row["pupil"]) or ("" if row["error"] else f"No name (page {number})")
            entries.append(Entry(row["pupil"], name, result_of(book, row, problems), confirmed))
    return sorted(entries, key=lambda entry: places.get(entry.pupil_id, len(places)))


def spreadsheet(entries: Iterable[Entry]) -> bytes:
    with Spreadsheet(can_be_checked=True) as sheet:
        for entry in entries:
            if isinstance(entry.result, Failure):
                sheet.add_failure(entry.pupil, entry.result)
            else:
                sheet.add(entry.pupil, entry.result)
        return sheet.content()


def printout(entries: list[Entry], title: str, lettered: Mapping[int, Image.Image]) -> IO[bytes]:
    """Each page carries its pupil's score for the whole assignment."""
    leaves = []
    for (id, name), own in groupby(entries, lambda entry: entry[:2]):
        pages = [entry.result for entry in own if isinstance(entry.result, MarkedPage)]
        score = str(Score.of(problem.verdict for page in pages for problem in page.problems))
        leaves += [Leaf(page, name, score, lettered.get(id)) for page in pages]
    if not leaves:
        raise GlunumError("there is no marked page to print: add some first")
    if len(leaves) > MOST_PRINTED:
        raise GlunumError(f"a PDF holds at most {MOST_PRINTED} pages: download the zip instead")
    scratch = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_pdf(scratch, title, leaves)
    scratch.seek(0)
    return scratch


def marked_pages(entries: list[Entry]) -> Iterator[tuple[str, bytes]]:
    names = NumberedNames()
    for entry in entries:
        if isinstance(entry.result, MarkedPage):
            with one_at_a_time:
                content = marked_jpeg(entry.result)
            yield names.next(marked_name(entry.result, entry.pupil)), content
    yield SPREADSHEET, spreadsheet(entries)


def corrections(entries: list[Entry]) -> Iterator[tuple[str, bytes]]:
    """The lines whose text a person confirmed, cut as the reader sees them, with no names.

    Files are named by their content, so that several exports can share a folder.
    """
    rows: dict[str, str] = {}
    for entry in entries:
        page = entry.result
        if not (entry.confirmed and isinstance(page, MarkedPage)):
            continue
        grey = dark_on_light(np.asarray(page.upright().convert("L")))
        page_name = hashlib.sha256(grey.tobytes()).hexdigest()[:10]
        for number in entry.confirmed:
            text, evidence = page.problems[number].text, page.problems[number].evidence
            name = f"{page_name}-{number + 1}.png"
            if evidence and evidence.in_one_line and name not in rows:
                line = evidence.strip.grown(*LINE_VIEWS[0][:2]).cut_from(grey, in_detail=True)
                rows[name] = f"{name}\t{text}\tpage-{page_name}\n"
                yield name, encoded(Image.fromarray(line), "PNG")
    yield "labels.tsv", "".join(["file\ttext\tpage\n", *rows.values()]).encode("utf-8-sig")


def zipped(files: Iterable[tuple[str, bytes]]) -> IO[bytes]:
    scratch = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(scratch, "w") as archive:
        for name, content in files:
            archive.writestr(name, content)
    scratch.seek(0)
    return scratch

"""The pictures and files that a workspace gives out. All are drawn anew, without metadata."""

import hashlib
import io
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO

import numpy as np
from PIL import Image

from glunum.classroom.marked_files import marked_jpeg, marked_name
from glunum.classroom.spreadsheet import Spreadsheet
from glunum.files import NumberedNames
from glunum.io.clutter import SPREADSHEET
from glunum.io.inputs import Failure
from glunum.io.pixels import dark_on_light
from glunum.kinds.page import LINE_VIEWS
from glunum.marking.results import MarkedPage
from glunum.web.workspace import Entry

_SCREEN = (1600, 1600)


def encoded(picture: Image.Image, kind: str = "JPEG") -> bytes:
    content = io.BytesIO()
    picture.info = {}  # Pillow would carry a JPEG's comment over
    picture.save(content, kind, quality=90)
    return content.getvalue()


def for_screen(page: MarkedPage) -> bytes:
    picture = page.upright()
    picture.thumbnail(_SCREEN)
    return encoded(picture)


def crop(page: MarkedPage, number: int) -> bytes:
    """With its surroundings, where a missed digit or a correction may stand."""
    evidence = page.problems[number].evidence
    assert evidence
    strip = evidence.strip.grown(*((0.9, 0.4) if evidence.in_one_line else (0.2, 0.12)))
    return encoded(Image.fromarray(strip.cut_from(np.asarray(page.upright()), in_detail=True)))


def spreadsheet(entries: Iterable[Entry]) -> bytes:
    with Spreadsheet() as sheet:
        for entry in entries:
            if isinstance(entry.result, Failure):
                sheet.add_failure(entry.pupil, entry.result)
            else:
                sheet.add(entry.pupil, entry.result)
        return sheet.content()


def marked_pages(entries: list[Entry]) -> Iterator[tuple[str, bytes]]:
    names = NumberedNames()
    for entry in entries:
        if isinstance(entry.result, MarkedPage):
            yield names.next(marked_name(entry.result, entry.pupil)), marked_jpeg(entry.result)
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
        for number in sorted(entry.confirmed):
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

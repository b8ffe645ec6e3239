"""The documented routes for kept pages: add them, correct them, and download the results."""

import io
import json
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any

from flask import Blueprint, Response, abort, request, send_file
from PIL import Image

from glunum.classroom import photos
from glunum.classroom.corrections import suggestions
from glunum.classroom.markbook import checking, classes, downloads, pages, uploads
from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.intake import Intake
from glunum.classroom.markbook.marks import restored
from glunum.classroom.markbook.store import GoneError, Row, new_key
from glunum.classroom.names import tidy
from glunum.classroom.pupils import NAMINGS
from glunum.errors import GlunumError
from glunum.io.clutter import SPREADSHEET
from glunum.io.inputs import Input
from glunum.io.pictures import open_picture
from glunum.marking.results import MarkedPage
from glunum.vision.strips import Strip
from glunum.web import given
from glunum.web.given import any_of, is_null, is_number, is_text
from glunum.web.sessions import book, marker

routes = Blueprint("pages", __name__, url_prefix="/api")

_MOST_LISTINGS = 100
_LETTERED_NAME = (2000, 120)


@dataclass
class _Listing:
    """Paths that a program will send one by one. Each warning is given once for them all."""

    paths: list[str]
    token: str = field(default_factory=new_key)
    warned: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, paths: list[str]) -> "_Listing":
        wanted = zip(paths, uploads.wanted_among(paths), strict=True)
        return cls([path for path, is_wanted in wanted if is_wanted])


_listings: dict[str, _Listing] = {}
_listings_lock = threading.Lock()


def _assignment(start: bool = False) -> int:
    """The one that the query names, or else that of the pages outside any class."""
    if "assignment" in request.args:
        return int(book().find("assignments", request.args.get("assignment", 0, int))["id"])
    return classes.quick_assignment(book(start), start)


@routes.post("/batches")
def announce() -> dict[str, Any]:
    paths = given.json_body()
    if not given.list_of(is_text)(paths):
        abort(400, "send a JSON list of paths")
    paths = list(map(tidy, paths))
    listing = _Listing.of(paths)
    book()  # a program that sends its files side by side needs its cookie first
    with _listings_lock:
        _listings[listing.token] = listing
        if len(_listings) > _MOST_LISTINGS:
            del _listings[next(iter(_listings))]
    return {"batch": listing.token, "wanted": uploads.wanted_among(paths)}


@routes.post("/pages")
def add_pages() -> Response:
    naming, pupil = given.chosen("name_by", NAMINGS), tidy(request.args.get("pupil", ""))
    files = given.uploaded()
    if "batch" not in request.args:
        listing = _Listing.of([file.name for file in files])
    elif not (listing := _listings.get(request.args["batch"])):  # type: ignore[assignment]
        abort(400, "there is no such batch: add the files again")
    assignment, own, wanted = _assignment(start=True), book(), set(listing.paths)
    files = [file for file in files if file.name in wanted]
    with own.writing():
        batch = uploads.start_batch(
            own, assignment, listing.paths, naming, pupil or None, listing.token
        )
        # Nothing of them is received into the store, so the marker's thread leaves them alone.
        ids = [uploads.add_upload(own, batch, uploads.Chosen(file.name, 1)) for file in files]
        uploads.end_batch_if_done(own, batch)
    records = _added(marker().intake, own, dict(zip(ids, files, strict=True)), listing)
    response = Response(
        (json.dumps(each) + "\n" for each in records), mimetype="application/x-ndjson"
    )
    response.call_on_close(lambda: _abandon(own, ids))
    response.call_on_close(marker().wake)  # the key may have changed meanwhile
    return response


def _added(
    intake: Intake, own: Book, files: dict[int, Input], listing: _Listing
) -> Iterator[dict[str, Any]]:
    """Each page's record as it is marked, with the count of those known to be still to come."""
    later = {id: len(files) - at for at, id in enumerate(files, 1)}
    name = next((file.name for file in files.values()), "")
    try:
        sources = [(own.find("uploads", id), file.source) for id, file in files.items()]
        for taken in intake.take(own, sources) if files else ():
            name = files[taken.upload].name
            warnings = [each for each in taken.warnings if each not in listing.warned]
            listing.warned.update(warnings)
            to_come = taken.to_come + later[taken.upload]
            yield {**_record(own, taken.page), "to_come": to_come, "warnings": warnings}
    except GoneError:
        yield {"file": name, "error": "stopped here: the pages were cleared"}
    except GlunumError as error:
        yield {"file": name, "error": f"stopped here: {error}"}


def _abandon(own: Book, ids: list[int]) -> None:
    """What a cut connection or an error left unfinished."""
    for id in ids:
        with suppress(GlunumError):
            own.find("uploads", id)
            uploads.finish(own, id)


def _record(own: Book, id: int) -> dict[str, Any]:
    with own.store.lock:
        row = own.find("pages", id)
        page = pages.result_of(own, row)
        pupil = own.find("pupils", row["pupil"])["name"] if row["pupil"] else ""
    record: dict[str, Any] = {"id": id, "pupil": pupil, **page.to_json()}
    if isinstance(page, MarkedPage):
        record["upright_size"] = page.size[:: -1 if page.turns % 2 else 1]
        record["skipped_places"] = page.upright_boxes(page.skipped)
        for shown, problem, box in zip(
            record["problems"], page.problems, page.upright_boxes(), strict=True
        ):
            shown.update(place=[round(share, 4) for share in box], corrected=problem.corrected)
    return record


@routes.get("/pages")
def list_pages() -> dict[str, Any]:
    own, query = book(), "SELECT id FROM pages WHERE assignment = ? ORDER BY id"
    with own.store.lock:
        return {"pages": [_record(own, id) for id in own.store.column(query, _assignment())]}


@routes.delete("/pages")
def clear() -> dict[str, Any]:
    if assignment := _assignment():
        classes.delete_assignment(book(), assignment, only_its_pages=True)
    return {}


@routes.patch("/pages/<int:id>")
def give_or_move(id: int) -> dict[str, Any]:
    edit = given.fields(pupil=any_of(is_text, is_number, is_null), assignment=is_number)
    with book().store.transaction():
        if "assignment" in edit:
            pages.move(book(), id, edit["assignment"])
        if "pupil" in edit:
            pages.give(book(), id, edit["pupil"])
    return _record(book(), id)


@routes.delete("/pages/<int:id>")
def remove(id: int) -> dict[str, Any]:
    pages.delete_page(book(), id)
    return {}


@routes.get("/pages/<int:id>/<any(picture, top):part>")
def picture(id: int, part: str) -> Response:
    cut = photos.for_screen if part == "picture" else photos.top_of
    with photos.one_at_a_time:
        return Response(cut(pages.upright_photo(book(), id)), mimetype="image/jpeg")


def _problem(id: int, page: int | None) -> Row:
    """By its own id, or by its number on a page."""
    if page is None:
        return book().find("problems", id)
    problems = pages.problems_of(book(), book().find("pages", page)["id"])
    if id >= len(problems):
        abort(404, "the page has no such problem: they are numbered from 0")
    return problems[id]


@routes.get("/problems/<int:id>/picture")
@routes.get("/pages/<int:page>/problems/<int:id>/picture")
def crop(id: int, page: int | None = None) -> Response:
    row = _problem(id, page)
    with photos.one_at_a_time:
        content = photos.crop(pages.upright_photo(book(), row["page"]), Strip(*row["strip"]))
    return Response(content, mimetype="image/jpeg")


@routes.get("/problems/<int:id>")
@routes.get("/pages/<int:page>/problems/<int:id>")
def suggest(id: int, page: int | None = None) -> dict[str, Any]:
    others = suggestions(restored(_problem(id, page)))
    return {"suggestions": [{"text": other.text, "verdict": other.verdict} for other in others]}


@routes.patch("/pages/<int:page>/problems/<int:id>")
def correct(id: int, page: int) -> dict[str, Any]:
    row, edit = _problem(id, page), given.fields(text=is_text, verdict=is_text)
    checking.correct(book(), [row["id"]], edit.get("text"), edit.get("verdict"))
    return _record(book(), page)


def _entries() -> list[downloads.Entry]:
    assignment = _assignment()
    return downloads.entries_of(book(), assignment) if assignment else []


def _attached(content: IO[bytes], name: str) -> Response:
    return send_file(content, as_attachment=True, download_name=name)


@routes.get(f"/{SPREADSHEET}")
def spreadsheet() -> Response:
    return _attached(io.BytesIO(downloads.spreadsheet(_entries())), SPREADSHEET)


@routes.get("/<any(marked, corrections):name>.zip")
def archive(name: str) -> Response:
    files = downloads.marked_pages if name == "marked" else downloads.corrections
    return _attached(downloads.zipped(files(_entries())), f"{name}.zip")


@routes.route("/marked.pdf", methods=["GET", "POST"])
def printout() -> Response:
    """A browser posts pictures of the names that only its own fonts can letter, by pupil."""
    lettered: dict[int, Image.Image] = {}
    for pupil, part in request.files.items():
        if pupil.isdecimal():
            lettered[int(pupil)] = open_picture(part.read()).colour().convert("L")
            lettered[int(pupil)].thumbnail(_LETTERED_NAME)
    entries, title = _entries(), ""
    if "assignment" in request.args and (id := _assignment()) != classes.quick_assignment(book()):
        title = "{name}, {date}".format(**book().find("assignments", id))
    return _attached(downloads.printout(entries, title, lettered), "marked.pdf")

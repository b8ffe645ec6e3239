"""The routes that the web page itself uses."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, request

from glunum.classroom import roster
from glunum.classroom.markbook import checking, classes, dealing, history, keys, uploads, views
from glunum.classroom.markbook.books import Book
from glunum.classroom.names import tidy
from glunum.classroom.pupils import NAMINGS
from glunum.web import given, sessions
from glunum.web.given import fields, is_number, is_object, is_place, is_text, list_of
from glunum.web.sessions import book, marker

routes = Blueprint("markbook", __name__, url_prefix="/api")

Answer = dict[str, Any]

_LARGEST_PIECE = 16_000_000


def _screen(view: Callable[[Book, int], Answer]) -> Answer:
    """`since` is the state that the browser has, and there is no view if that still holds."""
    own = book()
    with own.store.lock:
        which = f"{own.store.setting('identity')[:10]}{own.id}"
        state, since = f"{which}.{own.revision}", request.args.get("since", "")
        answer = {"state": state, "undo": history.last_change(own)}
        whose, _, revision = since.partition(".")
        known = int(revision[:18]) if whose == which and revision.isdecimal() else -1
        # A folder that was put back from a copy is at an earlier revision than the browser.
        known = known if known <= own.revision else -1
        return answer if since == state else {**answer, "view": view(own, known)}


@routes.get("/book")
def show_book() -> Answer:
    if "since" not in request.args:
        sessions.renew()
    return _screen(lambda own, _: views.book_view(own))


@routes.get("/classes/<int:id>")
def show_class(id: int) -> Answer:
    return _screen(lambda own, _: views.class_view(own, id))


@routes.get("/pupils/<int:id>")
def show_pupil(id: int) -> Answer:
    return _screen(lambda own, _: views.pupil_view(own, id))


@routes.get("/assignments/<int:id>")
def show_assignment(id: int) -> Answer:
    answer = _screen(lambda own, since: views.assignment_view(own, id, since))
    book().find("assignments", id)
    return {**answer, "trouble": marker().troubles.get(id)}


@routes.delete("/book")
def delete_everything() -> Answer:
    classes.delete_everything(book(start=True))
    return {}


@routes.delete("/changes/<int:id>")
def undo(id: int) -> Answer:
    history.undo(book(), id)
    return {}


@routes.post("/quick")
def start_quick_marking() -> Answer:
    return {"id": classes.quick_assignment(book(start=True), start=True)}


@routes.post("/roster")
def read_roster() -> Answer:
    """Keeps nothing, so that a person sees the names before they are used."""
    if request.is_json:
        return {"names": roster.names_in_text(fields("text", text=is_text)["text"])}
    request.max_content_length = roster.MOST_BYTES
    return {"names": roster.names_in_file(request.get_data())}


@routes.post("/classes")
def add_class() -> Answer:
    body = fields("name", name=is_text, pupils=list_of(is_text))
    return {"id": classes.add_class(book(start=True), body["name"], body.get("pupils", ()))}


@routes.put("/classes/<int:id>/roster")
def set_roster(id: int) -> Answer:
    classes.set_roster(book(), id, fields("pupils", pupils=list_of(is_text))["pupils"])
    return {}


@routes.post("/classes/<int:id>/assignments")
def add_assignment(id: int) -> Answer:
    body = fields("name", name=is_text, date=is_text)
    return {"id": classes.add_assignment(book(), id, body["name"], body.get("date"))}


@routes.patch("/<any(classes, pupils):table>/<int:id>")
def rename(table: str, id: int) -> Answer:
    classes.rename(book(), table, id, fields("name", name=is_text)["name"])
    return {}


@routes.patch("/assignments/<int:id>")
def edit_assignment(id: int) -> Answer:
    body = fields(name=is_text, date=is_text)
    with book().store.transaction():
        if "date" in body:
            classes.set_date(book(), id, body["date"])
        if "name" in body:
            classes.rename(book(), "assignments", id, body["name"])
    return {}


@routes.post("/pupils/<int:id>/merge")
def merge(id: int) -> Answer:
    classes.merge(book(), id, fields("into", into=is_number)["into"])
    return {}


_DELETIONS: dict[str, Callable[[Book, int], None]] = {
    "classes": classes.delete_class,
    "pupils": classes.delete_pupil,
    "assignments": classes.delete_assignment,
    "questions": keys.remove_question,
}
_DELETIONS_IN_ASSIGNMENT: dict[str, Callable[[Book, int], None]] = {
    "sheet": keys.remove_sheet,
    "uploads": uploads.stop,
    "notices": uploads.dismiss_notices,
}


@routes.delete(f"/<any({', '.join(_DELETIONS)}):table>/<int:id>")
def delete(table: str, id: int) -> Answer:
    _DELETIONS[table](book(), id)
    return {}


@routes.delete(f"/assignments/<int:id>/<any({', '.join(_DELETIONS_IN_ASSIGNMENT)}):part>")
def delete_part(id: int, part: str) -> Answer:
    _DELETIONS_IN_ASSIGNMENT[part](book(), id)
    return {}


@routes.post("/assignments/<int:id>/uploads")
def announce(id: int) -> Answer:
    is_file = is_object("path", "size", path=is_text, size=is_number, stamp=is_text)
    body = fields("files", files=list_of(is_file), pupil=is_number)
    files = [
        uploads.Chosen(tidy(file["path"]) or "upload", file["size"], tidy(file.get("stamp", "")))
        for file in body["files"]
    ]
    naming = given.chosen("name_by", NAMINGS)
    return {"uploads": uploads.announce(book(), id, files, naming, body.get("pupil"))}


@routes.post("/assignments/<int:id>/retry")
def retry(id: int) -> Answer:
    uploads.retry(book(), id)
    return {}


@routes.put("/uploads/<int:id>/<int:offset>")
def receive(id: int, offset: int) -> Answer:
    request.max_content_length = _LARGEST_PIECE
    return {"received": uploads.receive(book(), id, offset, request.get_data())}


@routes.post("/assignments/<int:id>/deal")
def deal(id: int) -> Answer:
    body = fields(after=is_number, pages_each=is_number)
    dealing.deal_again(book(), id, body.get("after"), body.get("pages_each"))
    return {}


@routes.post("/assignments/<int:id>/names")
def confirm_names(id: int) -> Answer:
    dealing.confirm_names(book(), id, fields("pages", pages=list_of(is_number))["pages"])
    return {}


@routes.post("/corrections")
def correct() -> Answer:
    body = fields("problems", problems=list_of(is_number), text=is_text, verdict=is_text)
    checking.correct(book(), body["problems"], body.get("text"), body.get("verdict"))
    return {}


@routes.get("/problems/<int:id>/reading")
def preview(id: int) -> Answer:
    return checking.preview(book(), id, request.args.get("text", ""))


@routes.post("/pages/<int:id>/problems")
def add_problem(id: int) -> Answer:
    place = fields("place", place=is_place)["place"]
    added = marker().pool.submit(checking.add_problem, book(), id, place, marker().keys.model)
    return {"id": added.result()}


@routes.put("/assignments/<int:id>/sheet")
def set_sheet(id: int) -> Answer:
    blank, key = ([part.read() for part in request.files.getlist(r)] for r in ("blank", "key"))
    marker().pool.submit(marker().keys.set_sheet, book(), id, blank, key).result()
    return {}


@routes.get("/frames/<int:id>")
def frame(id: int) -> Response:
    content = book().store.read(book().find("sheet_pictures", id)["file"])
    return Response(content, mimetype="image/jpeg")


@routes.post("/assignments/<int:id>/questions")
def add_question(id: int) -> Answer:
    checks = {"sheet_page": is_number, "place": is_place, "answer": is_text}
    return {"id": keys.add_question(book(), id, **fields(*checks, **checks))}


@routes.patch("/questions/<int:id>")
def edit_question(id: int) -> Answer:
    body = fields(place=is_place, answer=is_text)
    keys.edit_question(book(), id, body.get("place"), body.get("answer"))
    return {}

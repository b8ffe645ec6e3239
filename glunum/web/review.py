"""The routes of a workspace: add pages, correct them, and download the results."""

import io
import json
import secrets
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, g, request, send_file

from glunum.classroom.corrections import suggestions
from glunum.classroom.pupils import NAMINGS, Naming
from glunum.errors import GlunumError
from glunum.io.clutter import SPREADSHEET
from glunum.io.inputs import Failure, Input
from glunum.io.pictures import Picture
from glunum.marking.pages import mark_picture
from glunum.marking.results import MarkedPage, no_picture
from glunum.vision.runtime import ModelChoice
from glunum.web import downloads
from glunum.web.batches import Batch
from glunum.web.guard import cookie_name, set_cookie
from glunum.web.uploads import Workers, chosen, tidy, uploaded
from glunum.web.workspace import MOST_PAGES, Entry, Workspace, Workspaces

_LARGEST_EDIT = 10_000
_LARGEST_LISTING = 4_000_000


def review_routes(workers: Workers, workspaces: Workspaces) -> Blueprint:
    routes = Blueprint("review", __name__, url_prefix="/api")

    @routes.before_request
    def find_workspace() -> None:
        g.key = request.cookies.get(cookie_name("workspace")) or secrets.token_urlsafe(16)
        g.workspace = workspaces.get(g.key, create=request.method == "POST")

    @routes.after_request
    def remember_workspace(response: Response) -> Response:
        if "key" in g:
            set_cookie(response, "workspace", g.key)
        return response

    @routes.post("/pages")
    def add_pages() -> Response:
        naming = chosen("name_by", NAMINGS)
        pupil = tidy(request.args.get("pupil", ""))
        files = uploaded()
        if "batch" in request.args:
            batch = g.workspace.batches.get(request.args["batch"])
        else:
            batch = Batch([file.name for file in files])
        records = _added(workers, g.workspace, files, batch, pupil, naming)
        lines = (json.dumps(record) + "\n" for record in records)
        return Response(lines, mimetype="application/x-ndjson")

    routes.post("/batches")(_announce)
    routes.get("/pages")(_list_pages)
    routes.delete("/pages")(_clear)
    routes.patch("/pages/<int:id>")(_rename)
    routes.delete("/pages/<int:id>")(_remove)
    routes.get("/pages/<int:id>/picture")(_picture)
    routes.get("/pages/<int:id>/problems/<int:number>")(_suggestions)
    routes.patch("/pages/<int:id>/problems/<int:number>")(_correct)
    routes.get("/pages/<int:id>/problems/<int:number>/picture")(_crop)
    routes.get(f"/{SPREADSHEET}")(_spreadsheet)
    routes.get("/<any(marked, corrections):name>.zip")(_zip)
    return routes


def _marked(model: ModelChoice, picture: Picture) -> tuple[MarkedPage, bytes]:
    page = mark_picture(picture, model)
    return replace(page, picture=no_picture), downloads.encoded(page.picture())


def _announce() -> dict[str, Any]:
    request.max_content_length = _LARGEST_LISTING
    paths = request.get_json()
    if not isinstance(paths, list) or not all(isinstance(path, str) for path in paths):
        abort(400, "send a JSON list of paths")
    batch = Batch([tidy(path) for path in paths])
    if len(batch.wanted) > MOST_PAGES:
        abort(400, f"more than {MOST_PAGES} files: add fewer at a time")
    wanted = [tidy(path) in batch.wanted for path in paths]
    return {"batch": g.workspace.batches.remember(batch), "wanted": wanted}


def _added(
    workers: Workers,
    workspace: Workspace,
    files: list[Input],
    batch: Batch,
    pupil: str,
    naming: Naming,
) -> Iterator[dict[str, Any]]:
    """Each page's record as it is marked, with the count of those known to be still to come."""
    files = [file for file in files if not batch.passes_over(file)]
    more, work = [len(files)], partial(_marked, workers.model)
    for file in files:
        warnings: list[str] = []
        pupil_of = (
            workspace.batches.namer(batch, file, naming, warnings.append) if not pupil else None
        )
        for result in workers.results([file], work, warnings.append, more.append):
            page, jpeg = (result, b"") if isinstance(result, Failure) else result
            name = page.name if isinstance(page, Failure) else page.file or ""
            try:
                entry = workspace.add(pupil_of(name, page.page) if pupil_of else pupil, page, jpeg)
            except (GlunumError, OSError) as error:
                yield {"file": name, "error": f"stopped here: {error}"}
                return
            more[:] = [sum(more) - 1]
            yield {**_record(entry), "to_come": more[0], "warnings": warnings.copy()}
            warnings.clear()


def _record(entry: Entry) -> dict[str, Any]:
    record: dict[str, Any] = {"id": entry.id, "pupil": entry.pupil, **entry.result.to_json()}
    if isinstance(page := entry.result, MarkedPage):
        record["upright_size"] = page.size[:: -1 if page.turns % 2 else 1]
        record["skipped_places"] = page.upright_boxes(page.skipped)
        for shown, problem, box in zip(
            record["problems"], page.problems, page.upright_boxes(), strict=True
        ):
            shown.update(place=[round(share, 4) for share in box], corrected=problem.corrected)
    return record


def _entry(id: int) -> Entry:
    entry: Entry | None = g.workspace.get(id)
    return entry or abort(404, "there is no such page: it may have been cleared")


def _page(id: int, number: int | None = None) -> MarkedPage:
    page = _entry(id).result
    if not isinstance(page, MarkedPage) or (number is not None and number >= len(page.problems)):
        abort(404, "there is no such picture or problem")
    return page


def _edit(*keys: str) -> dict[str, str]:
    request.max_content_length = _LARGEST_EDIT
    edit = request.get_json()
    if not (isinstance(edit, dict) and edit and set(edit) <= set(keys)) or not all(
        isinstance(value, str) for value in edit.values()
    ):
        abort(400, f"send a JSON object with {' or '.join(keys)} as a string")
    return edit


def _list_pages() -> dict[str, Any]:
    return {"pages": [_record(entry) for entry in g.workspace.entries()]}


def _clear() -> dict[str, Any]:
    g.workspace.clear()
    return {}


def _rename(id: int) -> dict[str, Any]:
    entry = _entry(id)
    entry.pupil = tidy(_edit("pupil")["pupil"]) or abort(400, "a pupil needs a name")
    return _record(entry)


def _remove(id: int) -> dict[str, Any]:
    g.workspace.remove(_entry(id).id)
    return {}


def _picture(id: int) -> Response:
    return Response(downloads.for_screen(_page(id)), mimetype="image/jpeg")


def _crop(id: int, number: int) -> Response:
    return Response(downloads.crop(_page(id, number), number), mimetype="image/jpeg")


def _suggestions(id: int, number: int) -> dict[str, Any]:
    others = suggestions(_page(id, number).problems[number])
    return {"suggestions": [{"text": other.text, "verdict": other.verdict} for other in others]}


def _correct(id: int, number: int) -> dict[str, Any]:
    _page(id, number)
    entry, edit = _entry(id), _edit("text", "verdict")
    with g.workspace.lock:
        entry.correct(number, edit.get("text"), edit.get("verdict"))
    return _record(entry)


def _spreadsheet() -> Response:
    content = io.BytesIO(downloads.spreadsheet(g.workspace.entries()))
    return send_file(content, as_attachment=True, download_name=SPREADSHEET)


def _zip(name: str) -> Response:
    files = downloads.marked_pages if name == "marked" else downloads.corrections
    content = downloads.zipped(files(g.workspace.entries()))
    return send_file(content, as_attachment=True, download_name=f"{name}.zip")

"""The web application: its page, the routes that keep nothing, and its errors."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, default_exceptions

from glunum.classroom.markbook.camera_feed import CameraFeed
from glunum.classroom.markbook.marker import Marker
from glunum.classroom.markbook.store import ConflictError, GoneError, StorageError
from glunum.classroom.markbook.uploads import MOST_FILES, TOO_MANY_FILES
from glunum.errors import GlunumError
from glunum.io.batch import results_of
from glunum.io.inputs import Failure
from glunum.io.pictures import MOST_BYTES, Picture
from glunum.marking.pages import mark_picture
from glunum.marking.reading import KINDS, choose_model, read_picture
from glunum.marking.results import MarkedPage, Reading, no_picture
from glunum.web import camera_routes, markbook_routes, page_routes
from glunum.web.given import chosen, uploaded
from glunum.web.guard import guard
from glunum.web.sessions import keep_sessions

Answer = tuple[dict[str, Any], int]

_STATUSES = {GoneError: 404, ConflictError: 409, StorageError: 507}
# In place of the library's own words.
_ADVICE = {
    404: "there is nothing at this address: go back to the start",
    405: "this address does not take that method: see the manual's JSON interface",
    500: "glunum failed, and the server has printed why: your saved work is safe, so try again",
}
_NOT_UNDERSTOOD = "the request was incomplete or not understood: send it again"


def create_app(
    marker: Marker,
    threads: int = 1,
    token: str | None = None,
    lan_address: Callable[[], str] | None = None,
    camera: CameraFeed | None = None,
) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_PARTS=MOST_FILES)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    # One pool for all requests, so that thirty uploads take no more memory than a few.
    model, pool = marker.keys.model, ThreadPoolExecutor(threads)
    guard(app, token)
    keep_sessions(app, marker, lan_address)
    app.register_blueprint(page_routes.routes)
    app.register_blueprint(markbook_routes.routes)
    app.register_blueprint(camera_routes.routes_for(camera))

    def answer(work: Callable[[Picture], MarkedPage | Reading]) -> Answer:
        warnings: list[str] = []
        results = list(
            results_of(
                uploaded(),
                lambda page: replace(work(page), picture=no_picture),
                threads,
                threads=pool,
                warn=warnings.append,
            )
        )
        content: dict[str, Any] = {"pages": [result.to_json() for result in results]}
        if warnings:
            content["warnings"] = warnings
        if all(isinstance(result, Failure) for result in results):
            return {"error": content["pages"][0]["error"], **content}, 422
        return content, 200

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.post("/api/mark")
    def mark() -> Answer:
        return answer(lambda picture: mark_picture(picture, model))

    @app.post("/api/read")
    def read() -> Answer:
        kind = chosen("as", KINDS)
        reader = choose_model(kind, None if kind == "symbol" else model, 1)
        return answer(lambda picture: read_picture(picture, kind, reader))

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Answer:
        return {"error": _explained(error)}, error.code or 500

    @app.errorhandler(GlunumError)
    def impossible(error: GlunumError) -> Answer:
        return {"error": str(error)}, _STATUSES.get(type(error), 400)

    @app.errorhandler(OSError)
    def failed(_: OSError) -> Answer:
        return {
            "error": "the server's disk is full or failing: make room on it, and try again"
        }, 507

    return app


def _explained(error: HTTPException) -> str:
    code, most = error.code or 500, request.max_content_length or MOST_BYTES
    if code == 413 and (request.content_length or 0) > most:
        return f"larger than {most // 10**6} MB: send less at a time"
    if code == 413:
        return f"the form has a very long field, or {TOO_MANY_FILES}"
    if error.description and error.description != default_exceptions[code].description:
        return error.description
    return _ADVICE.get(code, _NOT_UNDERSTOOD)

"""The web application: its page, the routes that keep nothing, and its errors."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from glunum.errors import GlunumError
from glunum.io.inputs import Failure
from glunum.io.pictures import MOST_BYTES, TOO_LARGE, Picture
from glunum.marking.pages import mark_picture
from glunum.marking.reading import KINDS, choose_model, read_picture
from glunum.marking.results import MarkedPage, Reading, no_picture
from glunum.vision.runtime import ModelChoice
from glunum.web.guard import guard
from glunum.web.review import review_routes
from glunum.web.uploads import Workers, chosen, uploaded
from glunum.web.workspace import Workspaces

Answer = tuple[dict[str, Any], int]


def create_app(
    workspaces: Workspaces, model: ModelChoice = None, threads: int = 1, token: str | None = None
) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    workers = Workers(model, threads)
    guard(app, token)
    app.register_blueprint(review_routes(workers, workspaces))

    def answer(work: Callable[[Picture], MarkedPage | Reading]) -> Answer:
        warnings: list[str] = []
        results = list(
            workers.results(
                uploaded(), lambda page: replace(work(page), picture=no_picture), warnings.append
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
        return {"error": TOO_LARGE if error.code == 413 else error.description}, error.code or 500

    @app.errorhandler(GlunumError)
    def impossible(error: GlunumError) -> Answer:
        return {"error": str(error)}, 400

    @app.errorhandler(OSError)
    def failed(error: OSError) -> Answer:
        return {"error": error.strerror}, 507

    return app

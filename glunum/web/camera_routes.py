"""The routes for the server's own camera, which it has only if it was started with one."""

from typing import Any

from flask import Blueprint, Response, abort, request

from glunum.classroom.markbook.camera_feed import CameraFeed
from glunum.web.sessions import book


def routes_for(feed: CameraFeed | None) -> Blueprint:
    routes = Blueprint("camera", __name__, url_prefix="/api/assignments/<int:id>/camera")

    @routes.route("", methods=("GET", "PUT", "DELETE"))
    def camera(id: int) -> dict[str, Any]:
        book().find("assignments", id)
        if not feed:
            if request.method == "PUT":
                abort(400, "the server has no camera: start it with --camera")
            return {"state": "absent"}
        if request.method == "PUT":
            feed.start(book(), id)
        elif request.method == "DELETE":
            feed.stop(book(), id)
        return feed.status(book(), id)

    @routes.get("/preview")
    def preview(id: int) -> Response:
        content = feed and feed.preview(book(), id)
        return Response(content or abort(404, "the camera is off"), mimetype="image/jpeg")

    return routes

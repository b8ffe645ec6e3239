"""Which markbook a request is for: a cookie holds its key, and a link hands the key on."""

import hmac
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from flask import Blueprint, Flask, Response, abort, current_app, g, request

from glunum.classroom.markbook.books import Book, is_retired
from glunum.classroom.markbook.marker import Marker
from glunum.classroom.markbook.store import new_key
from glunum.classroom.markbook.views import books_view
from glunum.web.given import fields, is_text
from glunum.web.guard import set_cookie

routes = Blueprint("sessions", __name__, url_prefix="/api")


def keep_sessions(app: Flask, marker: Marker, lan_address: Callable[[], str] | None) -> None:
    """`lan_address` gives the address, with its token, at which other devices reach the server."""
    # Browsers share cookies among a host's ports, and a server may come back on another one.
    cookie = f"glunum-{quote(marker.store.setting('identity')[:10])}"
    app.extensions["glunum"] = {"marker": marker, "lan_address": lan_address, "cookie": cookie}
    app.register_blueprint(routes)

    @app.after_request
    def remember(response: Response) -> Response:
        if g.get("is_key_new"):
            set_cookie(response, cookie, g.key)
        if request.method != "GET":
            marker.wake()
        return response


def marker() -> Marker:
    return current_app.extensions["glunum"]["marker"]  # type: ignore[no-any-return]


def book(start: bool = False) -> Book:
    """Nothing is stored for a browser until it `start`s some work."""
    if "key" not in g:
        g.key = request.cookies.get(current_app.extensions["glunum"]["cookie"])
        if not g.key or is_retired(marker().store, g.key):
            _hand_over(new_key())
    return Book.with_key(marker().store, g.key, start)


def renew() -> None:
    """A cookie lasts from when it was last set."""
    book()
    _hand_over(g.key)


def _hand_over(key: str) -> None:
    g.key, g.is_key_new = key, True


@routes.post("/link")
def link() -> dict[str, Any]:
    import segno

    own, lan_address = book(start=True), current_app.extensions["glunum"]["lan_address"]
    if "new" in request.args:
        own.change_key()
        _hand_over(own.key)
    address = f"{lan_address() if lan_address else request.host_url}#/join/{own.key}"
    code = segno.make(address, micro=False).svg_data_uri(border=3, light="white", omitsize=True)
    return {"link": address, "code": code, "lan": bool(lan_address)}


@routes.post("/join")
def join() -> dict[str, Any]:
    key = fields("key", key=is_text)["key"]
    if not Book.with_key(marker().store, key).id:
        abort(404, "this link no longer opens a markbook: ask the other device for a new one")
    _hand_over(key)
    return {}


@routes.post("/books")
def books() -> dict[str, Any]:
    store = marker().store
    offered = fields("owner", owner=is_text)["owner"]
    if not hmac.compare_digest(offered.encode(), store.setting("owner").encode()):
        abort(403, "this is not the server's link: copy the one that glunum serve printed")
    return {"books": books_view(store)}

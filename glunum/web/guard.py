"""Who may talk to the server: its own page and programs, never another site's page."""

import hmac
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def set_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, _COOKIE_SECONDS, httponly=True, samesite="Strict")


def _token_cookie() -> str:
    """Browsers share cookies among a host's ports."""
    return f"glunum-token-{request.environ['SERVER_PORT']}"


def guard(app: Flask, token: str | None) -> None:
    """With a token, every request needs it. Without, only loopback's own names are served."""

    def is_token(offered: str | None) -> bool:
        return bool(token and offered and hmac.compare_digest(offered.encode(), token.encode()))

    @app.before_request
    def admit() -> None:
        if token:
            bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
            offers = (request.args.get("token"), request.cookies.get(_token_cookie()), bearer)
            if not any(map(is_token, offers)):
                abort(401, "open the address, or scan the code, that glunum serve printed")
        # Another site can point its own name at 127.0.0.1.
        elif urlsplit(f"//{request.host}").hostname not in _LOOPBACK:
            abort(403, "this server answers only as localhost: use --lan for other devices")
        if _from_another_site():
            abort(403, "other sites may not use this server")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if token and is_token(request.args.get("token")):
            set_cookie(response, _token_cookie(), token)
        return response


def _from_another_site() -> bool:
    own = f"{request.scheme}://{request.host}"
    if request.headers.get("Origin", own) != own:
        return True
    followed_a_link = request.path == "/" and request.headers.get("Sec-Fetch-Dest") == "document"
    site = request.headers.get("Sec-Fetch-Site", "none")
    return site not in ("none", "same-origin") and not followed_a_link

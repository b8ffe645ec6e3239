"""Starting the server, and telling its user where it is."""

import ipaddress
import logging
import os
import secrets
import sys
import threading
import time
from importlib.util import find_spec
from typing import TYPE_CHECKING
from urllib.parse import quote

from glunum.errors import GlunumError
from glunum.io.pictures import MOST_BYTES
from glunum.vision.runtime import model_for
from glunum.warm_up import warm_up

if TYPE_CHECKING:
    from glunum.web.workspace import Workspaces

_SHORTEST_TOKEN = 16


def serve(lan: bool, port: int, model: str | None, threads: int) -> int:
    if not all(map(find_spec, ("flask", "waitress", "segno", "ifaddr"))):
        raise GlunumError('serving needs the web extra: pip install ".[web]" in a checkout')
    from waitress import create_server

    from glunum.web.app import create_app
    from glunum.web.workspace import Workspaces

    reader = model_for("line", model)
    warm_up(reader)
    token, workspaces = _token() if lan else None, Workspaces()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # uploads are meant to queue
    try:
        server = create_server(
            create_app(workspaces, reader, threads, token),
            host="0.0.0.0" if lan else "127.0.0.1",
            port=port,
            threads=threads + 2,
            max_request_body_size=MOST_BYTES + 1,
            recv_bytes=1 << 18,
        )
    except OSError as error:
        raise GlunumError(f"port {port}: {error.strerror}; choose another --port") from error
    _announce(int(server.effective_port), token)
    threading.Thread(target=_sweep, args=[workspaces], daemon=True).start()
    server.run()
    return 0


def _token() -> str:
    token = os.environ.get("GLUNUM_TOKEN") or secrets.token_urlsafe(16)
    if len(token) < _SHORTEST_TOKEN:
        raise GlunumError(f"GLUNUM_TOKEN needs at least {_SHORTEST_TOKEN} characters")
    return token


def _announce(port: int, token: str | None) -> None:
    if token:
        import segno

        urls = [f"http://{host}:{port}/?token={quote(token, '')}" for host in _own_addresses()]
        segno.make(urls[0], micro=False).terminal(compact="utf" in sys.stdout.encoding.lower())
        print(*urls, sep="\n", flush=True)
    else:
        print(f"http://127.0.0.1:{port}/", flush=True)
    print("Open this in a browser. Ctrl+C stops, and forgets the pages.", file=sys.stderr)


def _own_addresses() -> list[str]:
    """The likeliest first: a home's or school's network, before a container's bridge."""
    import ifaddr

    found = [
        (adapter.name.startswith(("docker", "br-", "virbr", "tun")), ipaddress.ip_address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda pair: (pair[1].is_loopback, pair[1].is_link_local, pair[0]))
    return [str(address) for _, address in found]


def _sweep(workspaces: "Workspaces") -> None:
    while True:
        time.sleep(60)
        workspaces.forget_idle(time.monotonic())

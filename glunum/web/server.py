"""Starting the server, and telling its user where it is."""

import ctypes
import ipaddress
import logging
import os
import platform
import secrets
import sys
from contextlib import closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from glunum.classroom.markbook.camera_feed import CameraFeed
from glunum.classroom.markbook.marker import Marker
from glunum.classroom.markbook.store import Store
from glunum.errors import GlunumError
from glunum.hardware import usable_cores
from glunum.io.camera import frames
from glunum.io.pictures import MOST_BYTES
from glunum.vision.runtime import model_for
from glunum.warm_up import warm_up

_SHORTEST_TOKEN = 16
_M_ARENA_MAX = -8  # from malloc.h
_WEB_EXTRA = ("flask", "waitress", "segno", "ifaddr", "platformdirs", "openpyxl", "reportlab")


def serve(
    lan: bool,
    port: int,
    model: str | None,
    threads: int | None,
    data: Path | None,
    camera: str | None,
) -> int:
    if not all(map(find_spec, _WEB_EXTRA)):
        raise GlunumError('serving needs the web extra: pip install ".[web]" in a checkout')
    from platformdirs import user_data_path
    from waitress import create_server

    from glunum.web.app import create_app

    _share_one_heap()
    reader = model_for("line", model)
    warm_up(reader)
    token = _token() if lan else None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # uploads are meant to queue
    with closing(Store(data or user_data_path("glunum", appauthor=False) / "markbook")) as store:
        # Each page that is being marked takes about 100 MB.
        marker, cores = Marker(store, reader, threads or 1), threads or usable_cores()
        feed = CameraFeed(marker, partial(frames, camera)) if camera else None

        def addresses() -> list[str]:
            hosts = _own_addresses() if token else ["127.0.0.1"]
            query = f"?token={quote(token, '')}" if token else ""
            return [f"http://{host}:{server.effective_port}/{query}" for host in hosts]

        try:
            server = create_server(
                create_app(marker, cores, token, (lambda: addresses()[0]) if token else None, feed),
                host="0.0.0.0" if lan else "127.0.0.1",
                port=port,
                threads=cores + 3,
                max_request_body_size=MOST_BYTES + 1,
                recv_bytes=1 << 18,
            )
        except OSError as error:
            raise GlunumError(f"port {port}: {error.strerror}; choose another --port") from error
        try:
            marker.start()
            _announce(addresses(), lan, store)
            server.run()
        finally:
            if feed:
                feed.close()
            marker.stop()
    return 0


def _share_one_heap() -> None:
    """glibc gives each thread its own, and each would keep the room of its largest picture."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _token() -> str:
    token = os.environ.get("GLUNUM_TOKEN") or secrets.token_urlsafe(16)
    if len(token) < _SHORTEST_TOKEN:
        raise GlunumError(f"GLUNUM_TOKEN needs at least {_SHORTEST_TOKEN} characters")
    return token


def _announce(addresses: list[str], lan: bool, store: Store) -> None:
    if lan:
        import segno

        code = segno.make(addresses[0], micro=False)
        code.terminal(compact="utf" in sys.stdout.encoding.lower())
    print(*addresses, sep="\n", flush=True)
    print(
        f"Open this in a browser. Ctrl+C stops. Photos and marks are kept in {store.folder}",
        "If a browser has lost its markbook, this link opens any of them, so keep it to yourself:",
        f"  {addresses[0]}#/owner/{store.setting('owner')}",
        sep="\n",
        file=sys.stderr,
        flush=True,
    )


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

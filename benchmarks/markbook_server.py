"""A real `glunum serve` on a folder of its own, and a browser's requests to it."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from http.cookiejar import CookieJar
from pathlib import Path
from typing import Any
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

_PATIENCE = 300  # seconds


class Server:
    """It keeps its cookie from one start to the next."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def on(self, folder: Path) -> "Server":
        """Another, with the same cookie, for a copy of the folder."""
        other = copy(self)
        other.folder = folder
        return other

    @contextmanager
    def running(self) -> Iterator["Server"]:
        command = [sys.executable, "-m", "glunum", "serve", "--port", "0"]
        with subprocess.Popen(
            [*command, "--data", str(self.folder)],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(__file__).parents[1],
            text=True,
        ) as self.process:
            try:
                assert self.process.stdout
                self._address = self.process.stdout.readline().strip()
                yield self
            finally:
                self.process.terminate()

    def fetch(self, method: str, path: str, body: bytes | None = None, kind: str = "") -> bytes:
        headers = {"Content-Type": kind or "application/octet-stream"}
        request = Request(f"{self._address}api/{path}", body, headers, method=method)
        with self._opener.open(request, timeout=_PATIENCE) as answer:
            return bytes(answer.read())

    def call(self, method: str, path: str, **fields: Any) -> Any:
        body = json.dumps(fields).encode() if fields else None
        return json.loads(self.fetch(method, path, body, "application/json"))

    def view(self, assignment: int) -> Any:
        return self.call("GET", f"assignments/{assignment}")["view"]

    def set_sheet(self, assignment: int, **files: Path) -> None:
        with files["blank"].open("rb") as blank, files["key"].open("rb") as key:
            boundary, body = encode_multipart(
                {"blank": FileStorage(blank), "key": FileStorage(key)}
            )
        kind = f"multipart/form-data; boundary={boundary}"
        self.fetch("PUT", f"assignments/{assignment}/sheet", body, kind)

    def add(self, assignment: int, photos: Sequence[bytes]) -> Any:
        """As a stack. Gives the assignment once they are marked."""
        files = [{"path": f"{at}.jpg", "size": len(photo)} for at, photo in enumerate(photos)]
        uploads = self.call("POST", f"assignments/{assignment}/uploads", files=files)["uploads"]
        for upload, photo in zip(uploads, photos, strict=True):
            self.fetch("PUT", f"uploads/{upload['id']}/0", photo)
        return self.settled(assignment)

    def settled(self, assignment: int) -> Any:
        """The assignment, once all that has arrived is marked."""
        for _ in range(5 * _PATIENCE):
            view = self.view(assignment)
            waiting = (each["received"] == each["size"] for each in view["uploads"])
            if not any(waiting) and not any(page["outdated"] for page in view["pages"]):
                return view
            time.sleep(0.2)
        raise TimeoutError("the server does not finish marking")

    def peak_megabytes(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return round(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6)

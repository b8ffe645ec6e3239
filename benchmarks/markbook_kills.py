"""Killing a busy server at random moments, and counting the acknowledged changes that it lost."""

import io
import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPException
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from urllib.error import HTTPError

from PIL import Image, ImageDraw

from benchmarks.markbook_server import Server
from glunum.classroom.markbook.store import DATABASE

_LONGEST_LIFE = 0.8  # seconds
_PIECES = 3


def page_of_sums(number: int) -> bytes:
    page, content = Image.new("RGB", (520, 400), "white"), io.BytesIO()
    for row in range(4):
        line = f"{number + row} + 10 = {number + row + 10}"
        ImageDraw.Draw(page).text((60, 60 + 70 * row), line, "black", font_size=30)
    page.save(content, "JPEG")
    return content.getvalue()


class Teacher:
    """`allowed` holds, for each fact, its last acknowledged value and any that was on its way."""

    def __init__(self, server: Server) -> None:
        self._server, self._numbers = server, count(1)
        self.allowed: dict[tuple[str, Any], set[Any]] = {}
        self.acknowledged: Counter[str] = Counter()
        home = server.call("POST", "classes", name="Class", pupils=["Ann", "Ben"])["id"]
        self._work = server.call("POST", f"classes/{home}/assignments", name="Sums")["id"]
        view = server.add(self._work, [page_of_sums(0), page_of_sums(10)])
        self._problems = [each["id"] for p in view["pages"] for each in p["marks"]["problems"]]
        self._pupils = [pupil["id"] for pupil in view["pupils"]]
        self._unfinished: int | None = None
        self.allowed = {fact: {value} for fact, value in self._facts(view).items()}

    @staticmethod
    def _facts(view: Any) -> dict[tuple[str, Any], Any]:
        problems = (each for page in view["pages"] for each in page["marks"]["problems"])
        copies = Counter(page["name"] for page in view["pages"])
        return {
            **{("text", each["id"]): each["text"] for each in problems},
            **{("name", pupil["id"]): pupil["name"] for pupil in view["pupils"]},
            **{("copies", name): number for name, number in copies.items()},
            **{("received", each["name"]): each["received"] for each in view["uploads"]},
        }

    def _change(self, fact: tuple[str, Any], value: Any, request: Callable[[], Any]) -> None:
        self.allowed.setdefault(fact, {0}).add(value)
        request()
        self.allowed[fact] = {value}

    def correct(self, rng: Random) -> None:
        id, text = rng.choice(self._problems), f"1+1={next(self._numbers)}"
        call = self._server.call
        self._change(
            ("text", id), text, lambda: call("POST", "corrections", problems=[id], text=text)
        )
        self.acknowledged["corrections"] += 1

    def rename(self, rng: Random) -> None:
        id, name = rng.choice(self._pupils), f"Pupil {next(self._numbers)}"
        self._change(
            ("name", id), name, lambda: self._server.call("PATCH", f"pupils/{id}", name=name)
        )
        self.acknowledged["renames"] += 1

    def add_or_delete_a_page(self, rng: Random) -> None:
        pages = self._server.view(self._work)["pages"][2:]
        if len(pages) > 4:
            page = rng.choice(pages)
            path = f"pages/{page['id']}"
            self._change(("copies", page["name"]), 0, lambda: self._server.call("DELETE", path))
            self.acknowledged["deletions"] += 1
        else:
            self._upload()

    def _upload(self) -> None:
        """One that was cut is chosen again, as a teacher would."""
        number = self._unfinished = self._unfinished or next(self._numbers)
        name, photo = f"{number}.jpeg", page_of_sums(number % 80)
        files = [{"path": name, "size": len(photo)}]
        (upload,) = self._server.call("POST", f"assignments/{self._work}/uploads", files=files)[
            "uploads"
        ]
        self.allowed.setdefault(("copies", name), {0, 1})
        start = upload["received"]
        while start < len(photo):
            end = min(len(photo), start + len(photo) // _PIECES + 1)
            path = f"uploads/{upload['id']}/{start}"
            # A whole file is marked and leaves the list, and its page then stands for it.
            self._change(
                ("received", name),
                end % len(photo),
                partial(self._server.fetch, "PUT", path, photo[start:end]),
            )
            start = end
        self.allowed["copies", name], self._unfinished = {1}, None
        self.acknowledged["uploads"] += 1
        time.sleep(0.1)

    def lost(self) -> list[tuple[str, Any]]:
        """The facts that are not as they were acknowledged. What is found is known from then on."""
        view = self._server.settled(self._work)
        facts = self._facts(view)
        wrong = [fact for fact, values in self.allowed.items() if facts.get(fact, 0) not in values]
        for page in view["pages"]:
            Image.open(io.BytesIO(self._server.fetch("GET", f"pages/{page['id']}/picture"))).load()
        self.allowed = {fact: {facts.get(fact, 0)} for fact in self.allowed}
        if self._unfinished and facts.get(("copies", f"{self._unfinished}.jpeg")):
            self._unfinished = None
        elif self._unfinished:
            self.allowed["copies", f"{self._unfinished}.jpeg"] = {0, 1}
        return wrong


def _until_it_dies(step: Callable[[Random], None], rng: Random) -> None:
    with suppress(OSError, HTTPException):
        while True:
            try:
                step(rng)
            except HTTPError as error:
                raise RuntimeError(f"the server refused a change: {error.read()!r}") from error


def killed(folder: Path, kills: int, seed: int = 0) -> dict[str, Any]:
    server, rng, lost = Server(folder), Random(seed), 0
    with server.running():
        teacher = Teacher(server)
    for _ in range(kills):
        with ThreadPoolExecutor(3) as pool, server.running():
            lost += len(teacher.lost())
            steps = teacher.correct, teacher.rename, teacher.add_or_delete_a_page
            busy = [pool.submit(_until_it_dies, step, Random(rng.random())) for step in steps]
            time.sleep(rng.uniform(0.05, _LONGEST_LIFE))
            server.process.kill()
            for each in busy:
                each.result()
    with server.running():
        lost += len(teacher.lost())
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        (integrity,) = database.execute("PRAGMA integrity_check").fetchone()
        named = database.execute("SELECT file FROM pages UNION SELECT file FROM uploads").fetchall()
    stray = {path.name for path in (folder / "photos").iterdir()} - {name for (name,) in named}
    return {
        "kills": kills,
        "acknowledged": dict(sorted(teacher.acknowledged.items())),
        "lost": lost,
        "integrity": integrity,
        "stray files": len(stray),
    }

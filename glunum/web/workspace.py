"""One browser's pages, for as long as its user works on them.

Pictures lie in a temporary file that has no name, so it goes with the process, even in a crash.
"""

import io
import tempfile
import threading
import time
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import IO

from PIL import Image

from glunum.classroom.corrections import verdict_as_read, with_text, with_verdict
from glunum.errors import GlunumError
from glunum.io.inputs import Failure
from glunum.marking.results import MarkedPage
from glunum.web.batches import Batches

MOST_PAGES = 5000
MOST_WORKSPACES = 200
IDLE_SECONDS = 24 * 3600


@dataclass
class Entry:
    id: int
    pupil: str
    result: MarkedPage | Failure
    span: range = range(0)  # of its picture in the file
    confirmed: set[int] = field(default_factory=set)  # problems whose text a person vouched for

    def correct(self, number: int, text: str | None, verdict: str | None) -> None:
        assert isinstance(self.result, MarkedPage)
        problems = list(self.result.problems)
        problem = problems[number] if text is None else with_text(problems[number], text)
        problems[number] = problem = problem if verdict is None else with_verdict(problem, verdict)
        self.result = replace(self.result, problems=tuple(problems))
        # "Right" bears out a true reading. "Wrong" does not say which wrong answer it is.
        as_read = verdict_as_read(problem)
        agrees = as_read in (problem.verdict, "unsure")
        if agrees and (text is not None or problem.verdict == as_read == "right"):
            self.confirmed.add(number)
        elif not agrees:
            self.confirmed.discard(number)


class Workspace:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.last_used = time.monotonic()
        self._entries: dict[int, Entry] = {}
        self._ids = count(1)
        self.batches = Batches()
        self._file: IO[bytes] | None = None

    def entries(self) -> list[Entry]:
        with self.lock:
            return list(self._entries.values())

    def get(self, id: int) -> Entry | None:
        return self._entries.get(id)

    def add(self, pupil: str, result: MarkedPage | Failure, jpeg: bytes = b"") -> Entry:
        with self.lock:
            if len(self._entries) >= MOST_PAGES:
                raise GlunumError(f"more than {MOST_PAGES} pages: download these, and clear them")
            entry = Entry(next(self._ids), pupil, result)
            if isinstance(result, MarkedPage):
                self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
                start = self._file.seek(0, io.SEEK_END)
                self._file.write(jpeg)
                self._file.flush()
                entry.span = range(start, start + len(jpeg))
                entry.result = replace(result, picture=partial(self._picture, entry.id))
            self._entries[entry.id] = entry
            return entry

    def _picture(self, id: int) -> Image.Image:
        with self.lock:
            if id not in self._entries or not self._file:
                raise GlunumError("the page has been removed")
            span = self._entries[id].span
            self._file.seek(span.start)
            return Image.open(io.BytesIO(self._file.read(len(span))))

    def remove(self, id: int) -> None:
        with self.lock:
            entry = self._entries.pop(id, None)
            if not self._entries:
                self.clear()
            elif entry and self._file:
                self._file.seek(entry.span.start)
                self._file.write(bytes(len(entry.span)))
                self._file.flush()

    def clear(self) -> None:
        with self.lock:
            self._entries.clear()
            self.batches.free_names()
            if self._file:
                self._file.close()
                self._file = None


class Workspaces:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_key: dict[str, Workspace] = {}

    def get(self, key: str, create: bool) -> Workspace:
        """Without `create`, an unknown key gets an empty one that is not remembered."""
        with self._lock:
            workspace = self._by_key.get(key) or Workspace()
            if create and key not in self._by_key:
                if len(self._by_key) >= MOST_WORKSPACES:
                    raise GlunumError(f"{MOST_WORKSPACES} browsers are at work here already")
                self._by_key[key] = workspace
            workspace.last_used = time.monotonic()
            return workspace

    def forget_idle(self, now: float) -> None:
        with self._lock:
            for key, workspace in list(self._by_key.items()):
                patience = IDLE_SECONDS if workspace.entries() else 600
                if now - workspace.last_used > patience:
                    self._by_key.pop(key).clear()

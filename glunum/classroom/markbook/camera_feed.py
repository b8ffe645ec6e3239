"""The server's own camera, which adds each page that comes to rest under it to one assignment."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import cv2
import numpy as np

from glunum.classroom.markbook import uploads
from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.marker import Marker
from glunum.classroom.markbook.store import ConflictError
from glunum.errors import GlunumError
from glunum.io.camera import Frame
from glunum.io.pictures import open_picture
from glunum.marking.results import MarkedPage
from glunum.marking.steadiness import steady_pages
from glunum.vision.resizing import resized

_UNWATCHED_SECONDS = 10.0  # after which it turns itself off
_PREVIEW_WIDTH = 960
_PHOTO = (cv2.IMWRITE_JPEG_QUALITY, 95)
_FAULT = "the camera has stopped on a fault, which the server has printed: start it again"


@dataclass
class _Sitting:
    """From when the camera is turned on until it is off again."""

    book: Book
    assignment: int
    watched: float = field(default_factory=time.monotonic)
    is_wanted: bool = True
    latest: np.ndarray | None = None
    state: str = "starting"  # and then "moving", "reading", "added", "nothing new" or "off"
    added: int = 0
    error: str | None = None


class CameraFeed:
    """Only the markbook that turned it on can see through it."""

    def __init__(self, marker: Marker, frames: Callable[[], Iterator[Frame]]) -> None:
        self._marker, self._frames = marker, frames
        self._lock = threading.Lock()
        self._sitting: _Sitting | None = None
        self._thread: threading.Thread | None = None

    def start(self, book: Book, assignment: int) -> None:
        book.find("assignments", assignment)
        with self._lock:
            last = self._sitting
            if last and last.book != book and last.is_wanted and last.state != "off":
                raise ConflictError("the camera is in use in another markbook: try again later")
            self.close()
            self._sitting = _Sitting(book, assignment)
            self._thread = threading.Thread(target=self._run, args=[self._sitting], daemon=True)
            self._thread.start()

    def stop(self, book: Book, assignment: int) -> None:
        if sitting := self._own(book, assignment):
            sitting.is_wanted = False

    def close(self) -> None:
        if self._sitting and self._thread:
            self._sitting.is_wanted = False
            self._thread.join()

    def status(self, book: Book, assignment: int) -> dict[str, Any]:
        """Asking for it keeps the camera on."""
        if not (sitting := self._own(book, assignment)):
            return {"state": "off", "added": 0, "error": None}
        sitting.watched = time.monotonic()
        state = sitting.state if sitting.is_wanted else "off"
        return {"state": state, "added": sitting.added, "error": sitting.error}

    def preview(self, book: Book, assignment: int) -> bytes | None:
        sitting = self._own(book, assignment)
        if not sitting or (frame := sitting.latest) is None:
            return None
        height, width = frame.shape[:2]
        scale = min(1.0, _PREVIEW_WIDTH / width)
        return cv2.imencode(".jpg", resized(frame, width * scale, height * scale))[1].tobytes()

    def _own(self, book: Book, assignment: int) -> _Sitting | None:
        sitting = self._sitting
        is_own = sitting and (sitting.book, sitting.assignment) == (book, assignment)
        return sitting if is_own else None

    def _run(self, sitting: _Sitting) -> None:
        def marked(rgb: np.ndarray) -> MarkedPage:
            # Only the marks tell a new page from the last one, or from the bare desk.
            sitting.state = "reading"
            key = self._marker.keys.of(sitting.book, sitting.assignment)
            marks = self._marker.pool.submit(key.mark, open_picture(rgb)).result()
            sitting.state = "nothing new"
            return marks.page

        def moved() -> None:
            sitting.state = "moving"

        try:
            for _ in steady_pages(self._while_watched(sitting), marked, moved):
                self._add(sitting)
        except GlunumError as error:
            sitting.error = str(error)
        except Exception:
            logging.getLogger(__name__).exception("the camera stopped")
            sitting.error = _FAULT
        sitting.state, sitting.latest = "off", None

    def _while_watched(self, sitting: _Sitting) -> Iterator[Frame]:
        for frame in self._frames():
            if not sitting.is_wanted or time.monotonic() - sitting.watched > _UNWATCHED_SECONDS:
                return
            sitting.latest = frame.bgr
            yield frame

    def _add(self, sitting: _Sitting) -> None:
        """As an upload with a camera's name, so that it is kept and dealt like any other photo."""
        assert sitting.latest is not None
        photo = cv2.imencode(".jpg", sitting.latest, _PHOTO)[1].tobytes()
        name = f"Photo {datetime.now():%Y-%m-%d %H.%M.%S}.jpg"
        with sitting.book.writing():
            chosen = [uploads.Chosen(name, len(photo))]
            (upload,) = uploads.announce(sitting.book, sitting.assignment, chosen, "auto", None)
            assert upload
            uploads.receive(sitting.book, upload["id"], 0, photo)
        sitting.state, sitting.added = "added", sitting.added + 1
        self._marker.wake()

"""What the commands print: results on standard output, all else on standard error."""

import json
import sys
from contextlib import nullcontext
from typing import Any

from glunum.io.inputs import Failure
from glunum.printable import printable


class Console:
    def __init__(self, as_json: bool, files: int) -> None:
        self.status = self._held = 0
        self._as_json = as_json
        self._ascii_only = not sys.stdout.encoding.lower().startswith("utf")
        self._bar: Any = None
        if files and sys.stderr.isatty():
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # no thread, as workers may be forked
            self._bar = tqdm(total=files, unit="page", leave=False)

    def __enter__(self) -> "Console":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def expect_more(self, pages: int) -> None:
        if self._bar is not None:
            self._bar.total += pages

    def hold_one(self) -> None:
        """A page is done, but its result will only come later."""
        self._held += 1
        if self._bar is not None:
            self._bar.update()

    def result(self, record: dict[str, Any], text: str | None) -> None:
        line = json.dumps(record, ensure_ascii=self._ascii_only) if self._as_json else text
        if line is not None:
            self._print(line, sys.stdout)
        if self._bar is not None and not self._held:
            self._bar.update()

    def failure(self, failure: Failure) -> None:
        self.status = 1
        page = f", page {failure.page}" if failure.page else ""
        self.note(f"error: {failure.name}{page}: {failure.error}")
        self.result(failure.to_json(), None)

    def warn(self, message: str) -> None:
        self.note(f"warning: {message}")

    def note(self, message: str) -> None:
        self._print(printable(message), sys.stderr)

    def _print(self, line: str, stream: Any) -> None:
        with nullcontext() if self._bar is None else self._bar.external_write_mode(stream):
            print(line, file=stream, flush=True)

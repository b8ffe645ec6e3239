"""The files in a request, and the threads that work on them."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from flask import abort, request

from glunum.io.batch import results_of
from glunum.io.inputs import Failure, Input, Warn
from glunum.io.pictures import Picture
from glunum.printable import printable
from glunum.vision.runtime import ModelChoice

Result = TypeVar("Result")
Choice = TypeVar("Choice", bound=str)

LONGEST_NAME = 200


def uploaded() -> list[Input]:
    """A form's files, or else the body as one file."""
    if request.mimetype == "multipart/form-data":
        parts = (part for _, part in request.files.items(multi=True))
        files = [Input(tidy(part.filename or "upload"), part.read()) for part in parts]
        return files or abort(400, "the form has no file")
    # Not get_data(), which would hold the body twice.
    body = request.input_stream.read(request.content_length or 0)
    return [Input(tidy(request.args.get("name") or "upload"), body)]


def chosen(parameter: str, choices: Sequence[Choice]) -> Choice:
    """A query parameter that is one of `choices`, the first by default."""
    given = request.args.get(parameter, choices[0])
    known = next((choice for choice in choices if choice == given), None)
    return known or abort(400, f"{parameter} is one of {', '.join(choices)}")


def tidy(name: str) -> str:
    return printable(name.strip()[-LONGEST_NAME:])


class Workers:
    """Shared by all requests, so that thirty uploads take no more memory than a few."""

    def __init__(self, model: ModelChoice, threads: int) -> None:
        self.model = model
        self._threads = threads
        self._pool = ThreadPoolExecutor(threads)

    def results(
        self,
        files: list[Input],
        work: Callable[[Picture], Result],
        warn: Warn,
        found_more: Callable[[int], None] = lambda _: None,
    ) -> Iterator[Result | Failure]:
        return results_of(files, work, self._threads, found_more, self._pool, warn)

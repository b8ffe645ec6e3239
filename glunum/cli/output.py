"""Showing marked pages as they come, and saving them however the run ends."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from glunum.classroom.marked_files import marked_name
from glunum.classroom.pupils import PupilOf
from glunum.cli.console import Console
from glunum.cli.tables import page_table
from glunum.files import NewFiles
from glunum.io.clutter import INCOMPLETE_SPREADSHEET, SPREADSHEET
from glunum.io.inputs import Failure
from glunum.marking.results import MarkedPage

# A page without its photo, which stays with the worker, and its drawing if that is wanted.
Marked = tuple[MarkedPage, bytes]


def show(results: Iterable[Marked | Failure], console: Console) -> None:
    for result in results:
        if isinstance(result, Failure):
            console.failure(result)
        else:
            console.result(result[0].to_json(), page_table(result[0]))


def show_and_save(
    results: Iterable[Marked | Failure],
    console: Console,
    out: Path,
    pupil_of: PupilOf,
    endless: bool = False,
) -> None:
    """`endless` results, such as a camera's, are complete wherever they stop."""
    from glunum.classroom.spreadsheet import Spreadsheet

    folder, pages, complete = NewFiles(out), 0, endless
    with Spreadsheet() as sheet:
        try:
            for result in results:
                if isinstance(result, Failure):
                    with _uninterrupted():
                        sheet.add_failure(pupil_of(result.name, result.page), result)
                    console.failure(result)
                    continue
                page, drawing = result
                pupil = pupil_of(page.file or "", page.page)
                with _uninterrupted():
                    saved = folder.save(marked_name(page, pupil), drawing)
                    sheet.add(pupil, page)
                    pages += 1
                show([result], console)
                console.note(f"saved {saved}")
            complete = True
        finally:
            with _uninterrupted():
                if pages:
                    name = SPREADSHEET if complete else INCOMPLETE_SPREADSHEET
                    console.note(f"saved {folder.save(name, sheet.content(complete))}")
                if not complete:
                    console.warn(f"stopped early, with {pages} page{'s' * (pages != 1)} saved")


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl+C and SIGTERM wait for the block's end, so that no page is half recorded."""
    caught: list[int] = []
    before = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if caught:
        signal.raise_signal(caught[0])

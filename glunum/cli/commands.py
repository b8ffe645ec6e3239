"""What `glunum mark` and `glunum read` do."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from glunum.classroom.marked_files import SPREADSHEET, marked_jpeg, marked_name
from glunum.classroom.pupils import PupilNames
from glunum.cli.console import Console
from glunum.cli.tables import page_table, printable
from glunum.errors import GlunumError
from glunum.files import NewFiles
from glunum.io.batch import results_of
from glunum.io.inputs import Failure, list_files
from glunum.io.pictures import Picture
from glunum.marking.pages import mark, mark_picture
from glunum.marking.reading import Kind, choose_model, read_picture
from glunum.marking.results import MarkedPage, Reading, no_picture
from glunum.quiet import native_logs_hidden
from glunum.vision.runtime import Model, model_for

# A page without its photo, which stays with the worker, and its drawing if that is wanted.
Marked = tuple[MarkedPage, bytes]
Naming = Callable[[str, int | None], str]


def warm_up(model: Model) -> None:
    with native_logs_hidden():
        (model.skimmer or model).run.warm_up()


def read_command(args: argparse.Namespace) -> int:
    warm_up(_reader(args.kind, args.model))
    files = list_files(args.paths)
    work = partial(_read, args.kind, args.model)
    with Console(args.json, len(files)) as console:
        for result in results_of(files, work, args.threads, console.expect_more):
            if isinstance(result, Failure):
                console.failure(result)
                continue
            name = "" if [result.file] == args.paths else f"{printable(result.file or '')}\t"
            console.result(result.to_json(), name + result.text)
        return console.status


@cache
def _reader(kind: Kind | None, model: str | None) -> Model:
    return choose_model(kind, model, 1)


def _read(kind: Kind | None, model: str | None, picture: Picture) -> Reading:
    return replace(read_picture(picture, kind, _reader(kind, model)), picture=no_picture)


def mark_command(args: argparse.Namespace) -> int:
    if args.camera:
        return _mark_from_camera(args)
    warm_up(model_for("line", args.model))
    files = list_files(args.paths)
    work = partial(_mark, args.model, bool(args.out))
    with Console(args.json, len(files)) as console:
        results = _shown(results_of(files, work, args.threads, console.expect_more), console)
        if args.out:
            names = PupilNames(files, args.name_by, several_paths=len(args.paths) > 1)
            _save(results, args.out, lambda file, page: args.pupil or names.of(file, page), console)
        for _ in results:
            pass
        return console.status


def _mark(model: str | None, drawn: bool, picture: Picture) -> Marked:
    return _parted(mark_picture(picture, model), drawn)


def _parted(page: MarkedPage, drawn: bool) -> Marked:
    return replace(page, picture=no_picture), marked_jpeg(page) if drawn else b""


def _mark_from_camera(args: argparse.Namespace) -> int:
    from glunum.io.camera import frames
    from glunum.marking.steadiness import steady_pages

    warm_up(model_for("line", args.model, args.threads))
    stopped_by: list[GlunumError] = []

    def pages() -> Iterator[Marked]:
        # However it ends, the pages so far still get their spreadsheet.
        try:
            with suppress(KeyboardInterrupt):
                marker = partial(mark, model=args.model, threads=args.threads)
                for number, page in enumerate(steady_pages(frames(args.camera), marker), 1):
                    yield _parted(replace(page, file="camera", page=number), bool(args.out))
        except GlunumError as error:
            stopped_by.append(error)

    with Console(args.json, 0) as console:
        console.note("Hold each page still under the camera. Ctrl+C ends.")
        results = _shown(pages(), console)
        if args.out:
            _save(results, args.out, lambda _, page: args.pupil or f"camera page {page}", console)
        for _ in results:
            pass
    if stopped_by:
        raise stopped_by[0]
    return 0


def _shown(results: Iterable[Marked | Failure], console: Console) -> Iterator[Marked | Failure]:
    for result in results:
        if isinstance(result, Failure):
            console.failure(result)
        else:
            console.result(result[0].to_json(), page_table(result[0]))
        yield result


def _save(
    results: Iterable[Marked | Failure], out: Path, pupil_of: Naming, console: Console
) -> None:
    from glunum.classroom.spreadsheet import Spreadsheet

    folder, any_marked = NewFiles(out), False
    with Spreadsheet() as sheet:
        for result in results:
            if isinstance(result, Failure):
                sheet.add_failure(pupil_of(result.name, result.page), result)
                continue
            page, drawing = result
            pupil = pupil_of(page.file or "", page.page)
            sheet.add(pupil, page)
            console.note(f"saved {folder.save(marked_name(page, pupil), drawing)}")
            any_marked = True
        if any_marked:
            console.note(f"saved {folder.save(SPREADSHEET, sheet.content())}")

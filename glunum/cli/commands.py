"""What `glunum mark` and `glunum read` do."""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from glunum.classroom.marked_files import marked_jpeg
from glunum.classroom.pupils import PupilNames, paths_of
from glunum.cli.console import Console
from glunum.cli.output import Marked, show, show_and_save
from glunum.io.batch import results_of
from glunum.io.inputs import Failure, list_files
from glunum.io.pictures import Picture
from glunum.marking.pages import mark, mark_picture
from glunum.marking.reading import Kind, choose_model, read_picture
from glunum.marking.results import MarkedPage, Reading, no_picture
from glunum.printable import printable
from glunum.vision.runtime import Model, model_for
from glunum.warm_up import warm_up

_WAYS_TO_SETTLE = "give --name-by folder if each folder is one pupil's, or else --name-by file"


def read_command(args: argparse.Namespace) -> int:
    warm_up(_reader(args.kind, args.model))
    files = list_files(args.paths)
    work = partial(_read, args.kind, args.model)
    with Console(args.json, len(files)) as console:
        for result in results_of(files, work, args.threads, console.expect_more, warn=console.warn):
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
    if args.sheet:
        from glunum.cli import sheets

        recipe = sheets.recipe_of(args)
        sheet, files = sheets.prepared(recipe), sheets.without_the_sheet(files, recipe)
        work = partial(sheets.mark_undrawn, recipe, bool(args.out))
    with Console(args.json, len(files)) as console:
        results = results_of(files, work, args.threads, console.expect_more, warn=console.warn)
        if args.sheet:
            sheets.show_key(sheet, console, args.out)
            results = sheets.checked_by_the_class(results, console)
        if args.out:
            names = PupilNames(paths_of(files), args.name_by)
            if names.doubt and not args.pupil:
                console.warn(f"{names.doubt}: {_WAYS_TO_SETTLE}")
            show_and_save(
                results, console, args.out, lambda file, page: args.pupil or names.of(file, page)
            )
        else:
            show(results, console)
        return console.status


def _mark(model: str | None, drawn: bool, picture: Picture) -> Marked:
    return _parted(mark_picture(picture, model), drawn)


def _parted(page: MarkedPage, drawn: bool) -> Marked:
    return replace(page, picture=no_picture), marked_jpeg(page) if drawn else b""


def _mark_from_camera(args: argparse.Namespace) -> int:
    from glunum.io.camera import frames
    from glunum.marking.steadiness import steady_pages

    warm_up(model_for("line", args.model, args.threads))
    sheet = None
    if args.sheet:
        from glunum.cli import sheets

        sheet = sheets.prepared(sheets.recipe_of(args))
        sheets.show_key(sheet, Console(args.json, 0), args.out)
    marker = partial(mark, model=args.model, threads=args.threads, sheet=sheet)

    def pages() -> Iterator[Marked]:
        for number, page in enumerate(steady_pages(frames(args.camera), marker), 1):
            yield _parted(replace(page, file="camera", page=number), bool(args.out))

    def pupil_of(_: str, page: int | None) -> str:
        return args.pupil or f"camera page {page}"

    with Console(args.json, 0) as console, suppress(KeyboardInterrupt):
        console.note("Hold each page still under the camera. Ctrl+C ends.")
        if args.out:
            show_and_save(pages(), console, args.out, pupil_of, endless=True)
        else:
            show(pages(), console)
    return 0

"""What `glunum mark --sheet` adds: showing the key, and checking it against the whole class."""

import argparse
import io
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from PIL import Image

from glunum.classroom.marked_files import marked_jpeg, marked_name
from glunum.cli.console import Console
from glunum.cli.output import Marked
from glunum.cli.tables import key_table
from glunum.files import NewFiles
from glunum.io.inputs import Failure, Input
from glunum.io.pictures import Picture
from glunum.marking.results import MarkedPage, no_picture
from glunum.marking.sheets.consensus import disputes_in, with_disputes
from glunum.marking.sheets.sheet import Sheet

# The blank's files, the key's and the model: a worker is sent these, and not the sheet itself.
Recipe = tuple[tuple[str, ...], tuple[str, ...] | None, str | None]


def recipe_of(args: argparse.Namespace) -> Recipe:
    return tuple(args.sheet), args.key and tuple(args.key), args.model


@cache
def prepared(recipe: Recipe) -> Sheet:
    """A forked worker inherits it, and any other prepares it once."""
    return Sheet(*recipe)


def without_the_sheet(files: Sequence[Input | Failure], recipe: Recipe) -> list[Input | Failure]:
    """The blank and the key may lie in the class's folder, and are no pupils."""
    own = {Path(name).resolve() for name in (*recipe[0], *(recipe[1] or ()))}
    others = [
        file
        for file in files
        if isinstance(file, Failure)
        or isinstance(file.source, bytes)
        or file.source.resolve() not in own
    ]
    return others or list(files)


def show_key(sheet: Sheet, console: Console, out: Path | None) -> None:
    pages = sheet.key_pages()
    for page in pages:
        for line in key_table(page):
            console.note(line)
        if out:
            labelled = (
                replace(p, expected=f"({p.number}) {p.expected or ''}") for p in page.problems
            )
            drawing = marked_jpeg(replace(page, problems=tuple(labelled)))
            console.note(f"saved {NewFiles(out).save(marked_name(page), drawing)}")
    for number in sheet.pages_without_key if pages else ():
        console.warn(f"page {number} of the sheet has no key, so it is marked by arithmetic alone")


def mark_undrawn(recipe: Recipe, to_be_drawn: bool, picture: Picture) -> Marked:
    """With its bare photo, since the rest of the class may yet change its marks."""
    page, photo = prepared(recipe).mark(picture), io.BytesIO()
    if to_be_drawn:
        page.picture().save(photo, "JPEG", quality=95)
    return replace(page, picture=no_picture), photo.getvalue()


def checked_by_the_class(
    results: Iterable[Marked | Failure], console: Console
) -> Iterator[Marked | Failure]:
    """Photos wait on disk until all are marked. If the run is stopped, those so far come first."""
    waiting: list[tuple[MarkedPage, int, int] | Failure] = []
    stopped = None
    with tempfile.TemporaryFile() as photos:
        try:
            for result in results:
                if isinstance(result, Failure):
                    waiting.append(result)
                else:
                    waiting.append((result[0], photos.tell(), photos.write(result[1])))
                console.hold_one()
        except (Exception, KeyboardInterrupt) as error:
            stopped = error
        disputes = disputes_in(each[0] for each in waiting if not isinstance(each, Failure))
        for each in waiting:
            if isinstance(each, Failure):
                yield each
                continue
            page, start, length = each
            page = with_disputes(page, disputes)
            photos.seek(start)
            photo = partial(Image.open, io.BytesIO(photos.read(length)))
            yield page, marked_jpeg(replace(page, picture=photo)) if length else b""
    for number, why in disputes.items():
        console.warn(f"check question {number}: {why}")
    if stopped:
        raise stopped

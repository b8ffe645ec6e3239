"""Working through many pictures: on every core, in order, and with only a few in memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from glunum.errors import PictureError
from glunum.io.inputs import Failure, Input, Warn, unpacked
from glunum.io.pictures import Picture, count_pages, open_pictures

if TYPE_CHECKING:
    from concurrent.futures import Executor

Result = TypeVar("Result")

_PAGES_IN_A_PART = 4
_BUNDLE_BYTES = 150_000
_MOST_IN_A_BUNDLE = 32


class Part(NamedTuple):
    """Some of the pages of one file, counted from 0."""

    item: Input
    pages: range
    of: int


def results_of(
    files: Sequence[Input | Failure],
    work: Callable[[Picture], Result],
    workers: int = 1,
    found_more: Callable[[int], None] = lambda _: None,
    threads: "Executor | None" = None,
    warn: Warn = lambda _: None,
) -> Iterator[Result | Failure]:
    """`work`'s result for each page. A failure takes its place, and the rest go on.

    Several workers are processes, for which `work` and its results must pickle, unless `threads`
    are given. `found_more` is told of pages beyond one for each file, as they come to light.
    """
    parts = _parts(files, found_more, warn)
    if workers > 1 or threads:
        from glunum.io.workers import in_order, in_processes

        do_all = partial(_do_all, work)
        bundles = _bundles(parts, min(_MOST_IN_A_BUNDLE, len(files) // (4 * workers)))
        if threads:
            return chain.from_iterable(in_order(threads, workers, do_all, bundles))
        first = list(islice(bundles, workers))
        if len(first) > 1:
            done = in_processes(len(first), do_all, chain(first, bundles), _crashed)
            return chain.from_iterable(done)
        parts = chain.from_iterable(first)
    return (result for part in parts for result in _do(work, part))


def _parts(
    files: Iterable[Input | Failure], found_more: Callable[[int], None], warn: Warn
) -> Iterator[Part | Failure]:
    for file in files:
        items = [file] if isinstance(file, Failure) else unpacked(file, warn)
        for number, item in enumerate(items):
            if number:
                found_more(1)
            if isinstance(item, Failure):
                yield item
                continue
            try:
                pages = count_pages(item.source)
            except PictureError as error:
                yield Failure(item.name, str(error))
                continue
            if pages > 1:
                found_more(pages - 1)
            # Each part costs a copy of the bytes, or a walk down a TIFF's pages.
            copied = len(item.source) if isinstance(item.source, bytes) else 0
            step = max(_PAGES_IN_A_PART, pages // 100, copied // 2_000_000)
            for start in range(0, pages, step):
                yield Part(item, range(start, min(start + step, pages)), pages)


def _bundles(parts: Iterable[Part | Failure], most: int) -> Iterator[list[Part | Failure]]:
    """Small pictures go to a worker together: sending one costs as much as reading it."""
    bundle: list[Part | Failure] = []
    weight = 0
    for part in parts:
        bundle.append(part)
        if isinstance(part, Part):
            source = part.item.source
            weight += source.stat().st_size if isinstance(source, Path) else len(source)
        if len(bundle) >= most or weight >= _BUNDLE_BYTES:
            yield bundle
            bundle, weight = [], 0
    if bundle:
        yield bundle


def _do_all(
    work: Callable[[Picture], Result], bundle: list[Part | Failure]
) -> list[Result | Failure]:
    return [result for part in bundle for result in _do(work, part)]


def _do(work: Callable[[Picture], Result], part: Part | Failure) -> Iterator[Result | Failure]:
    if isinstance(part, Failure):
        yield part
        return
    (name, source), at = part.item, part.pages.start
    while at < part.pages.stop:
        try:
            for picture in open_pictures(source, slice(at, part.pages.stop)):
                yield work(replace(picture, file=name))
                at += 1
            return
        except PictureError as error:
            at += 1
            yield Failure(name, str(error), at if part.of > 1 else None)


def _crashed(part: Part | Failure) -> list[Failure]:
    if isinstance(part, Failure):
        return [part]
    cause = "its decoder crashed, or memory ran out"
    return [Failure(part.item.name, cause, at + 1 if part.of > 1 else None) for at in part.pages]

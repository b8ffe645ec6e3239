"""From the files, folders and zips that a user names to the pictures in them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from glunum.errors import PictureError
from glunum.io.archives import entry_name, has_legacy_name, open_zip, read_entry
from glunum.io.clutter import is_clutter, is_own_output, sidecars_among
from glunum.io.pictures import MOST_BYTES

Warn = Callable[[str], None]

_SMALL_FILE = 100_000
_START_BYTES = 64
_ZIP_STARTS = (b"PK\3\4", b"PK\5\6")
_LEGACY_NAMES = (
    "the zip does not say how its names are encoded, so they may be garbled: "
    "unpack it on the computer that made it, or zip it again with UTF-8 names"
)


class Input(NamedTuple):
    name: str
    source: Path | bytes


class Failure(NamedTuple):
    name: str
    error: str
    page: int | None = None

    def to_json(self) -> dict[str, str | int]:
        return {
            "file": self.name,
            **({"page": self.page} if self.page else {}),
            "error": self.error,
        }


def natural_order(name: str) -> list[tuple[int, str]]:
    """Sorts 9 before 10."""
    parts = re.split(r"([0-9]{1,18})", name.casefold())
    return [(int(part), "") if at % 2 else (-1, part) for at, part in enumerate(parts)]


def list_files(paths: Iterable[str]) -> list[Input | Failure]:
    """Folders are replaced by their files, in natural order."""
    found: list[Input | Failure] = []
    for name in paths:
        if os.path.isdir(name):  # noqa: PTH112 (Path's raises for a name that is too long)
            found += list(_walk(Path(name), ())) or [Failure(name, "the folder has no pictures")]
        else:
            found.append(Input(name, Path(name)))
    # A shell's * names sidecars too. One that is given alone gets its error.
    sidecars = sidecars_among(file.name for file in found)
    return [file for file in found if file.name not in sidecars] or found


def _walk(folder: Path, above: tuple[Path, ...]) -> Iterator[Input | Failure]:
    if folder.resolve() in above:  # a link that leads back up
        return
    try:
        paths = sorted(folder.iterdir(), key=lambda path: natural_order(path.name))
    except OSError as error:
        yield Failure(str(folder), str(error.strerror))
        return
    for path in paths:
        if is_clutter(path.name):
            continue
        if path.is_dir():
            yield from _walk(path, (*above, folder.resolve()))
        elif not path.is_file():
            yield Failure(str(path), "not a regular file")
        elif not (os.access(path, os.R_OK) and is_own_output(path.name, partial(_start, path))):
            yield Input(str(path), path)


def unpacked(item: Input, warn: Warn = lambda _: None) -> Iterator[Input | Failure]:
    """The item itself or, if it is a zip, its entries, each read only when its turn comes."""
    name, source = item
    try:
        if isinstance(source, Path):
            facts = source.stat()
            # A pipe can be read only once, and a small file is quickest read so.
            if S_ISREG(facts.st_mode) and facts.st_size <= _SMALL_FILE:
                source = source.read_bytes()
            elif not S_ISREG(facts.st_mode):
                with source.open("rb") as pipe:
                    source = pipe.read(MOST_BYTES + 1)
        if _is_zip(source):
            yield from _entries(name, source, warn)
        else:
            yield Input(name, source)
    except OSError as error:
        yield Failure(name, error.strerror or str(error))
    except PictureError as error:
        yield Failure(name, str(error))


def _is_zip(source: Path | bytes) -> bool:
    return _start(source).startswith(_ZIP_STARTS)


def _start(source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        return source[:_START_BYTES]
    with source.open("rb", buffering=0) as stream:
        return stream.read(_START_BYTES)


def names_in(item: Input | Failure) -> list[str]:
    """The names that `unpacked` will give, without reading any entry."""
    if isinstance(item, Input) and (isinstance(item.source, bytes) or item.source.is_file()):
        with suppress(OSError, PictureError):
            if _is_zip(item.source):
                with open_zip(item.source) as archive:
                    return [name for name, _ in _listed(item.name, archive)]
    return [item.name]


def _entries(zip_name: str, source: Path | bytes, warn: Warn) -> Iterator[Input | Failure]:
    with open_zip(source) as archive:
        listed = _listed(zip_name, archive)
        if any(has_legacy_name(entry) for _, entry in listed):
            warn(f"{zip_name}: {_LEGACY_NAMES}")
        for name, entry in listed:
            try:
                content = read_entry(archive, entry)
                if _is_zip(content):
                    raise PictureError("a zip or document inside a zip: unpack the outer one first")
                yield Input(name, content)
            except PictureError as error:
                yield Failure(name, str(error))


def _listed(zip_name: str, archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    named = [(entry_name(entry), entry) for entry in archive.infolist()]
    sidecars = sidecars_among(name for name, _ in named)
    files = [
        (name, entry)
        for name, entry in named
        if not (name.endswith("/") or is_clutter(name) or name in sidecars)
        and not is_own_output(name, partial(_content_if_readable, archive, entry))
    ]
    if not files:
        raise PictureError("the zip has no pictures to mark")
    files.sort(key=lambda pair: natural_order(pair[0]))
    return [(f"{zip_name}/{name}", entry) for name, entry in files]


def _content_if_readable(archive: ZipFile, entry: ZipInfo) -> bytes:
    with suppress(PictureError):  # it gets its error when its turn comes
        return read_entry(archive, entry)
    return b""

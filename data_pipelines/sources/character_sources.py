"""Walking through labelled characters: .gnt files, and pictures filed by character.

Either may lie in folders or zips. One picture is held at a time.
"""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

import numpy as np

from data_pipelines.locations import DataError
from data_pipelines.sources.gnt import read_gnt
from glunum.errors import PictureError
from glunum.io.archives import entry_name
from glunum.io.inputs import is_clutter
from glunum.io.pictures import open_picture

_PICTURES = {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".heic"}

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Sample:
    character: str
    # Its .gnt file's name, or the picture's own. Both run from one writer to the next.
    origin: str
    grey: Callable[[], np.ndarray]


def samples_in(path: Path) -> Iterator[Sample]:
    for name, opener in _files(path):
        file = PurePosixPath(name)
        if file.suffix.lower() == ".gnt":
            with opener() as stream:
                for character, grey in read_gnt(stream, name):
                    yield Sample(character, file.name, partial(np.asarray, grey))
        elif file.suffix.lower() in _PICTURES:
            yield Sample(file.parent.name, file.stem, partial(_grey, name, opener))


def _files(path: Path) -> Iterator[tuple[str, Opener]]:
    if path.is_dir():
        for child in sorted(path.iterdir()):
            if not is_clutter(child.name):
                yield from _files(child)
    elif path.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile as error:
            raise DataError(f"{path} is damaged: {error}") from error
        with archive:
            for entry in archive.infolist():
                name = entry_name(entry, legacy_encoding="gb18030")
                if not is_clutter(name):
                    yield f"{path.as_posix()}/{name}", partial(archive.open, entry)
    else:
        yield path.as_posix(), lambda: path.open("rb")


def _grey(name: str, opener: Opener) -> np.ndarray:
    try:
        with opener() as stream:
            return open_picture(stream.read()).grey
    except (PictureError, zipfile.BadZipFile, zlib.error) as error:
        raise DataError(f"{name} is damaged: {error}") from error

"""Labelled pictures, filed in a folder for each class. The folders may lie in zips."""

import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeVar

from glunum.errors import PictureError
from glunum.io.archives import entry_name
from glunum.io.clutter import is_clutter
from glunum.io.inputs import natural_order
from glunum.io.pictures import Picture, open_picture

_PICTURES = {
    ".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".heic", ".heif", ".pgm",
    ".ppm",
}  # fmt: skip
_SPLITS = {
    "train": "train", "training": "train", "test": "test", "testing": "test",
    "val": "validation", "valid": "validation", "validation": "validation",
}  # fmt: skip

Opener = Callable[[], IO[bytes]]
Folders = dict[str, tuple[str, ...]]  # those that each file lies in, from the outermost
T = TypeVar("T")


def by_split_and_class(
    root: Path, prepare: Callable[[Picture], T]
) -> dict[str, dict[str, list[T]]]:
    """Prepared pictures in the order of their names. Without split folders, all are "train"."""
    if not root.exists():
        raise PictureError(f"there is no {root}")
    prepared = {
        name: prepare(opened(name, opener)) for name, opener in files_in(root) if is_picture(name)
    }
    if not prepared:
        raise PictureError(f"{root} has no pictures")
    names = sorted(prepared, key=natural_order)
    found: dict[str, dict[str, list[T]]] = {}
    for split, folders in _by_split({name: _folders(name, root) for name in names}).items():
        for name, within in _unwrapped(folders).items():
            if not within:
                raise PictureError(f"{name} lies in no class's folder")
            found.setdefault(split, {}).setdefault(within[0], []).append(prepared[name])
    return found


def _folders(name: str, root: Path) -> tuple[str, ...]:
    parts = PurePosixPath(name).parent.parts[len(PurePosixPath(root.as_posix()).parts) :]
    # macOS stores an accent apart from its letter.
    return tuple(unicodedata.normalize("NFC", part).removesuffix(".zip") for part in parts)


def _unwrapped(files: Folders) -> Folders:
    """Without the folder that holds all the rest, as a zip's often does."""
    while min(map(len, files.values())) > 1 and len({path[0] for path in files.values()}) == 1:
        files = {name: path[1:] for name, path in files.items()}
    return files


def _by_split(files: Folders) -> dict[str, Folders]:
    files = _unwrapped(files)
    # A class may be called "train" too, but then its pictures lie right in it.
    if not any(
        len(path) > 1 and _SPLITS.get(path[0].lower()) == "train" for path in files.values()
    ):
        return {"train": files}
    splits: dict[str, Folders] = {}
    for name, path in files.items():
        if not (path and path[0].lower() in _SPLITS):
            raise PictureError(f"{name} lies in none of train, validation and test")
        splits.setdefault(_SPLITS[path[0].lower()], {})[name] = path[1:]
    return splits


def is_picture(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _PICTURES


def files_in(path: Path) -> Iterator[tuple[str, Opener]]:
    """An entry of a zip can be opened only until the walk leaves that zip."""
    if path.is_dir():
        for child in sorted(path.iterdir()):
            if not is_clutter(child.name):
                yield from files_in(child)
    elif path.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile as error:
            raise PictureError(f"{path} is damaged: {error}") from error
        with archive:
            for entry in archive.infolist():
                name = entry_name(entry, legacy_encoding="gb18030")
                if not is_clutter(name):
                    yield f"{path.as_posix()}/{name}", partial(archive.open, entry)
    else:
        yield path.as_posix(), lambda: path.open("rb")


def opened(name: str, opener: Opener) -> Picture:
    try:
        with opener() as stream:
            return open_picture(stream.read())
    except (PictureError, zipfile.BadZipFile, zlib.error) as error:
        raise PictureError(f"{name} is damaged: {error}") from error

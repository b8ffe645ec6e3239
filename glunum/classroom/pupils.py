"""Whose page it is, from where its file lies."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path, PurePath
from typing import Literal

from glunum.io.inputs import Failure, Input, names_in

Naming = Literal["auto", "folder", "file", "page"]
NAMINGS: tuple[Naming, ...] = ("auto", "folder", "file", "page")
PupilOf = Callable[[str, int | None], str]  # from a file's name and a page's number
_Folders = tuple[str, ...]

_NUMBER_OR_CAMERAS_NAME = re.compile(
    r"(img(_e)?|image|dsc[fn]?|pxl|photo|scan|screenshot|whatsapp image|微信图片|page|p)?"
    r"([-_ .()0-9]|(?<=[0-9])(-wa| at |\s[ap]m|\.mp|_hdr))*",
    re.IGNORECASE,
)
_PAGES_ENDING = re.compile(
    r"\.(jpe?g|jfif|png|hei[cf]|avif|webp|tiff?|gif|bmp|p[bgp]m|jp2|pdf|zip)$", re.IGNORECASE
)


def paths_of(files: Iterable[Input | Failure]) -> list[str]:
    """With each zip's entries. A misspelt path is left out, or it would move the shared folder."""
    inputs = (file for file in files if isinstance(file, Input))
    real = (f for f in inputs if isinstance(f.source, bytes) or os.path.lexists(f.source))
    return [name for file in real for name in names_in(file)]


class PupilNames:
    """Names are paths below the folder that all the files share.

    A folder there may be a pupil's, a class's or just "late". By "auto", it is a pupil's only if
    none of its files can be named after a child. Otherwise each file is a pupil, and `doubt`
    says so.
    """

    def __init__(self, paths: Iterable[str], naming: Naming) -> None:
        split = [_parts(path) for path in paths]
        self._shared = tuple(os.path.commonprefix([parts[:-1] for parts in split]))
        zips = [at for at, folder in enumerate(self._shared) if folder.lower().endswith(".zip")]
        pages = [parts for parts in split if _PAGES_ENDING.search(parts[-1])]
        if zips and len(pages) == 1 and is_nameless(PurePath(pages[0][-1]).stem):
            self._shared = self._shared[: zips[0]]  # only the zip says whose photo it is
        self._naming = naming
        stems: dict[_Folders, set[str]] = defaultdict(set)
        # A stray note among a pupil's photos names nobody.
        with_pages = {parts[:-1] for parts in pages}
        others = [parts for parts in split if parts[:-1] not in with_pages]
        for folders, stem in map(self._below_shared, pages + others):
            if folders and naming == "auto":
                stems[folders].add(stem)
        self._pupils_folders = _pupils_folders(stems)
        self._doubtful = [
            folders
            for folders, names in stems.items()
            if len(names) > 1 and folders not in self._pupils_folders
        ]

    @property
    def doubt(self) -> str | None:
        if not self._doubtful:
            return None
        first, *others = self._doubtful
        more = f" and {len(others)} more" if others else ""
        return (
            f'the folder "{"/".join(first)}"{more} may hold one pupil\'s pages or several '
            "pupils', so each file counts as a pupil"
        )

    def of(self, file: str, page: int | None = None) -> str:
        folders, stem = self._below_shared(_parts(file))
        if folders and (self._naming == "folder" or folders in self._pupils_folders):
            return "/".join(folders)
        own = "/".join([*folders, stem])
        return f"{own} page {page or 1}" if self._naming == "page" else own

    def _below_shared(self, parts: tuple[str, ...]) -> tuple[_Folders, str]:
        inside = parts[:-1][: len(self._shared)] == self._shared and self._shared
        *folders, name = parts[len(self._shared) if inside else -1 :]
        unzipped = (
            folder[:-4] if folder.lower().endswith(".zip") else folder for folder in folders
        )
        # Ann.zip often holds one folder, Ann.
        return tuple(folder for folder, _ in groupby(unzipped)), PurePath(name).stem


def is_nameless(name: str) -> bool:
    """It ends in a mere number, or in what a camera or a scanner calls its files."""
    return bool(_NUMBER_OR_CAMERAS_NAME.fullmatch(name.rpartition("/")[2]))


def _pupils_folders(stems: dict[_Folders, set[str]]) -> set[_Folders]:
    # Cy/sums.jpg and Di/sums.jpg are named after the task. With one file each, nobody is merged.
    lone = Counter(stem for names in stems.values() if len(names) == 1 for stem in names)
    return {
        folders
        for folders, names in stems.items()
        if all(is_nameless(stem.removeprefix(folders[-1])) for stem in names)
        or (len(names) == 1 and lone[min(names)] > 1)
    }


def _parts(name: str) -> tuple[str, ...]:
    return Path(os.path.normpath(Path(name).absolute())).parts

"""Whose page it is, from where its file lies."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Literal

from glunum.io.inputs import Failure, Input, names_in

Naming = Literal["folder", "file", "page"]
NAMINGS: tuple[Naming, ...] = ("folder", "file", "page")
_NAMELESS = re.compile(r"(img|image|dsc|pxl|photo|scan|page|p)?[-_ .()0-9]*", re.IGNORECASE)


class PupilNames:
    """Names are paths below the folder that all the files share.

    By "folder", a file in a folder there is that folder's, and any other is named after itself.
    Among `several_paths`, a folder may as well be a whole class, so its files' names decide.
    """

    def __init__(
        self, files: Sequence[Input | Failure], naming: Naming, several_paths: bool = False
    ) -> None:
        # A misspelt path must not move the shared folder.
        real = (
            f
            for f in files
            if isinstance(f, Input) and (isinstance(f.source, bytes) or os.path.lexists(f.source))
        )
        paths = [_parts(name) for file in real for name in names_in(file)]
        self._shared = tuple(os.path.commonprefix([path[:-1] for path in paths]))
        self._naming = naming
        homes = defaultdict(set)
        for path in paths if several_paths else ():
            homes[PurePath(path[-1]).stem].add(path[:-1])
        # A file with a name of its own, that no other folder has, is taken for a pupil's.
        self._classes = {
            home
            for stem, folders in homes.items()
            for home in folders
            if len(folders) == 1 and not _NAMELESS.fullmatch(stem)
        }

    def of(self, file: str, page: int | None = None) -> str:
        parts = _parts(file)
        inside = parts[:-1][: len(self._shared)] == self._shared and self._shared
        *folders, name = parts[len(self._shared) if inside else -1 :]
        folders = [folder[:-4] if folder.lower().endswith(".zip") else folder for folder in folders]
        if folders and self._naming == "folder" and parts[:-1] not in self._classes:
            # Ann.zip often holds one folder, Ann.
            return "/".join(dict.fromkeys(folders))
        own = "/".join([*folders, PurePath(name).stem])
        return f"{own} page {page or 1}" if self._naming == "page" else own


def _parts(name: str) -> tuple[str, ...]:
    return Path(os.path.normpath(Path(name).absolute())).parts

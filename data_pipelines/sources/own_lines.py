"""A user's labelled lines, split by page into some to learn from and a fifth to be tested on."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from data_pipelines.locations import DataError
from data_pipelines.sources.label_table import Folder, Row, labelled_folder
from glunum.errors import GlunumError, PictureError
from glunum.io.pictures import open_picture
from glunum.io.pixels import dark_on_light
from glunum.maths.meanings import judge
from glunum.vision.resizing import resized

_TALLEST = 128
_LEAST_PAGES = 2


@dataclass(frozen=True)
class OwnLine:
    grey: np.ndarray
    text: str
    page: str
    source: str


def load_lines(paths: Sequence[Path]) -> list[OwnLine]:
    """A picture that occurs twice counts once, with its last label."""
    lines: dict[str, OwnLine] = {}
    for path in paths:
        folder, rows = labelled_folder(path)
        for row in rows:
            grey = _picture(folder, row)
            digest = hashlib.sha256(grey.tobytes()).hexdigest()
            lines[digest] = OwnLine(grey, _text(row), row.cells.get("page") or digest, path.name)
    return [lines[digest] for digest in sorted(lines)]


def _picture(folder: Folder, row: Row) -> np.ndarray:
    file = folder / row.file.replace("\\", "/")
    if not file.is_file():
        raise DataError(f"{row.place}: there is no file {row.file}")
    try:
        grey = dark_on_light(open_picture(file.read_bytes()).grey)
    except PictureError as error:
        raise DataError(f"{row.place}: {row.file}: {error}") from error
    shrink = len(grey) / _TALLEST
    return resized(grey, grey.shape[1] / shrink, _TALLEST) if shrink > 1 else grey


def _text(row: Row) -> str:
    try:
        return judge(row.text).text
    except GlunumError as error:
        raise DataError(f"{row.place}: in {row.text!r}, {error}") from error


def split_by_page(lines: Sequence[OwnLine]) -> tuple[list[OwnLine], list[OwnLine]]:
    """To train on, and held out. Lines of one page share a hand and a camera, so stay together."""
    pages = sorted({line.page for line in lines}, key=lambda p: hashlib.sha256(p.encode()).digest())
    if len(pages) < _LEAST_PAGES:
        raise DataError("lines from at least two pages are needed, as one is held out for the test")
    held_out = set(pages[: math.ceil(len(pages) / 5)])
    return (
        [line for line in lines if line.page not in held_out],
        [line for line in lines if line.page in held_out],
    )

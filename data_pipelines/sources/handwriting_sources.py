"""The open sets under `handwriting/`: letters, signs, continental digits and whole numbers."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from data_pipelines.locations import DataError, data_root
from data_pipelines.sources.mnist import Split
from data_pipelines.sources.symbol_sources import Strokes, split_of_writer

RECORDED_SYMBOLS = ("unipen_letters", "uji_one_stroke", "detexify_currency", "tomoe_units")
PICTURED_SYMBOLS = ("swiss_digits", "hasyv2_letters")
RECORDED_NUMBERS, RECORDED_WORDS = "unipen_numbers", "unipen_words"
EVERY_SET = (*RECORDED_SYMBOLS, *PICTURED_SYMBOLS, RECORDED_NUMBERS, RECORDED_WORDS)


def _path(name: str) -> Path:
    return data_root() / "handwriting" / f"{name}.zip"


def present(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in names if _path(name).exists())


def maker(name: str) -> str:
    """The set's key in `CREDITS`."""
    return name.partition("_")[0]


@contextmanager
def _opened(name: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(_path(name)) as archive:
            yield archive
    except (OSError, zipfile.BadZipFile, KeyError, ValueError, zlib.error) as error:
        raise DataError(f"cannot read {_path(name)}: {error}") from error


def recordings(name: str, split: Split) -> Iterator[tuple[str, Strokes]]:
    """(text, strokes) pairs, in the set's own units."""
    with _opened(name) as archive:
        for record in map(json.loads, archive.read("strokes.jsonl").splitlines()):
            if split_of_writer(record["writer"]) == split:
                yield record["label"], [np.array(line, np.float32) for line in record["strokes"]]


def pictures(name: str, split: Split) -> Iterator[tuple[str, np.ndarray]]:
    """(text, light-on-black picture) pairs."""
    with _opened(name) as archive:
        for row in archive.read("labels.tsv").decode().splitlines()[1:]:
            file, text, writer = row.split("\t")
            if split_of_writer(writer) == split:
                picture = Image.open(io.BytesIO(archive.read(file))).convert("L")
                yield text, np.invert(np.asarray(picture))

"""The public sets of single handwritten symbols under `symbols/`."""

import gzip
import json
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from data_pipelines.locations import DataError, data_root
from data_pipelines.sources.mnist import Split

Strokes = list[np.ndarray]

CHARACTERS = {
    **{digit: digit for digit in "0123456789"},
    "plus": "+", "minus": "-", "times": "×", "divide": "÷", "equals": "=", "lparen": "(",
    "rparen": ")", "point": ".", "comma": ",", "slash": "/", "less": "<", "greater": ">",
}  # fmt: skip

# Only these have terms that allow shipped weights.
OPEN_STROKE_SOURCES = ("unipen", "mathnote", "detexify")
OPEN_PICTURE_SOURCES = ("bhmsds", "hasyv2", "mdas")

CREDITS = {
    "mnist": "MNIST (LeCun, Cortes and Burges; CC BY-SA 3.0)",
    "unipen": "UNIPEN Train-R01/V07 (International Unipen Foundation; Guyon et al. 1994)",
    "mathnote": "mathnote-ocr (Yonatan Nemtsov; Apache-2.0)",
    "detexify": "Detexify (Daniel Kirsch and its users; ODbL 1.0)",
    "bhmsds": "Basic Handwritten Math Symbols Dataset (© 2019 wblachowski; MIT)",
    "hasyv2": "HASYv2 (Martin Thoma; ODbL 1.0)",
    "mdas": "MDAS symbols (© 2024 Jason MacLeod; MIT)",
    "swiss": "Handwritten digits from kensanata/numbers (CC0 1.0)",
    "uji": "UJI Pen Characters 2 (Prat, Castro, Llorens, Marzal and Vilar; CC BY 4.0)",
    "tomoe": "tomoe_data (Hiroyuki Komatsu; CC BY 4.0)",
    "bundled fonts": "DejaVu, STIX and BaKoMa Computer Modern fonts, as in Matplotlib",
    "generated": "glunum's own stroke generator",
    "fonts": "Open fonts from Google Fonts (SIL OFL 1.1 or Apache-2.0)",
}


def source_path(source: str) -> Path:
    has_strokes = source in (*OPEN_STROKE_SOURCES, "crohme")
    return data_root() / "symbols" / ("strokes.jsonl.gz" if has_strokes else f"{source}.zip")


def available(sources: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(source for source in sources if source_path(source).exists())


def _split_of(source: str, writer: str) -> Split:
    """CROHME is all test. Elsewhere one named writer in ten is held out for validation."""
    if source == "crohme":
        return "test"
    return split_of_writer(writer) if source in ("unipen", "hasyv2") else "train"


def split_of_writer(writer: str) -> Split:
    named = writer not in ("unknown", "tomoe")
    return "validation" if named and zlib.crc32(writer.encode()) % 10 == 0 else "train"


def load_strokes(source: str, split: Split) -> dict[str, list[tuple[str, Strokes]]]:
    """(writer, strokes) by character, with the longer side scaled to 1."""
    return _stroke_index(source_path(source))[source, split]


@cache
def _stroke_index(path: Path) -> dict[tuple[str, Split], dict[str, list[tuple[str, Strokes]]]]:
    index: dict = defaultdict(lambda: defaultdict(list))
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                source, writer = record["source"], record["writer"]
                strokes = [np.array(stroke, np.float32) / 255 for stroke in record["strokes"]]
                by_character = index[source, _split_of(source, writer)]
                by_character[CHARACTERS[record["label"]]].append((writer, strokes))
    except (OSError, EOFError, ValueError, KeyError, zlib.error) as error:
        raise DataError(f"cannot read {path}: {error}") from error
    return index


def load_pictures(source: str, split: Split) -> Iterator[tuple[str, np.ndarray]]:
    """(character, light-on-black picture) pairs."""
    path = source_path(source)
    try:
        with zipfile.ZipFile(path) as archive:
            for name in sorted(archive.namelist()):
                label, _, file = name.partition("/")
                if file.endswith(".png") and _split_of(source, file.rpartition("_")[0]) == split:
                    picture = Image.open(archive.open(name)).convert("L")
                    yield CHARACTERS[label], np.invert(np.asarray(picture))
    except (OSError, zipfile.BadZipFile, KeyError, zlib.error) as error:
        raise DataError(f"cannot read {path}: {error}") from error

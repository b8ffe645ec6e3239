"""The shape of a character, as paths, and how many of them are kept in the cache."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from data_pipelines.locations import Arrays
from data_pipelines.sources.symbol_sources import Strokes


class Glyph(NamedTuple):
    points: np.ndarray
    lengths: list[int]
    width: float
    height: float


# Where it comes from, the character, its paths and (for type) its advance.
Entry = tuple[str, str, Strokes, float]


def packed(entries: Iterable[Entry]) -> Arrays:
    origins, characters, shapes, advances = zip(*entries, strict=True)
    strokes = [stroke for shape in shapes for stroke in shape]
    return {
        "origins": np.array(origins),
        "characters": np.array(characters),
        "advances": np.array(advances),
        "counts": np.array([len(shape) for shape in shapes]),
        "lengths": np.array([len(stroke) for stroke in strokes]),
        "points": np.concatenate(strokes).astype(np.float32),
    }


def unpacked(arrays: Arrays) -> Iterator[tuple[str, str, Glyph]]:
    lengths, stroke, point = arrays["lengths"].tolist(), 0, 0
    columns = (arrays[name].tolist() for name in ("origins", "characters", "counts", "advances"))
    for origin, character, count, advance in zip(*columns, strict=True):
        own = lengths[stroke : stroke + count]
        points = arrays["points"][point : point + sum(own)]
        stroke, point = stroke + count, point + len(points)
        width, height = points.max(axis=0).tolist()
        yield origin, character, Glyph(points, own, advance or width, height)

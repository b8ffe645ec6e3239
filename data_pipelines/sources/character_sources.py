"""Walking through labelled characters: .gnt files, and pictures filed by character.

Either may lie in folders or zips. One picture is held at a time.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

import numpy as np

from data_pipelines.sources.gnt import read_gnt
from glunum.io.class_folders import Opener, files_in, is_picture, opened


@dataclass(frozen=True)
class Sample:
    character: str
    # Its .gnt file's name, or the picture's own. Both run from one writer to the next.
    origin: str
    grey: Callable[[], np.ndarray]


def samples_in(path: Path) -> Iterator[Sample]:
    for name, opener in files_in(path):
        file = PurePosixPath(name)
        if file.suffix.lower() == ".gnt":
            with opener() as stream:
                for character, grey in read_gnt(stream, name):
                    yield Sample(character, file.name, partial(np.asarray, grey))
        elif is_picture(name):
            yield Sample(file.parent.name, file.stem, partial(_grey, name, opener))


def _grey(name: str, opener: Opener) -> np.ndarray:
    return opened(name, opener).grey

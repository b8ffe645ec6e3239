"""Where data is read from, and where what is derived from it is kept."""

import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from glunum.errors import GlunumError
from glunum.files import atomic

Arrays = dict[str, np.ndarray]


class DataError(GlunumError):
    """Data is missing or damaged."""


def data_root() -> Path:
    return Path(os.environ.get("GLUNUM_DATA") or user_cache_path("glunum"))


def cache_root() -> Path:
    """Kept apart from the data, which may be read-only."""
    return Path(os.environ.get("GLUNUM_CACHE") or user_cache_path("glunum") / "prepared")


def cached(name: str, build: Callable[[], Arrays]) -> Arrays:
    path = cache_root() / f"{name}.npz"
    if not path.exists():
        arrays = build()
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic(path) as scratch:
            np.savez(scratch, **arrays)  # type: ignore[arg-type]
    with np.load(path) as stored:
        return dict(stored)

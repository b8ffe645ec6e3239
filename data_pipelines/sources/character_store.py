"""Prepared characters in one file on disk, so that memory does not grow with the data."""

import hashlib
import json
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from data_pipelines.locations import Arrays, cache_root, cached
from data_pipelines.sources.character_sources import samples_in
from glunum.files import atomic
from glunum.vision.preparations import prepare

_VERSION = 2  # raise it when a preparation changes


class CharacterStore:
    """`characters[i]` and `origins[i]` describe picture i."""

    def __init__(
        self, paths: Sequence[Path], wanted: Collection[str], preparation: dict[str, Any]
    ) -> None:
        name = f"characters-{_fingerprint(paths, sorted(wanted), preparation)}"
        self._file = cache_root() / f"{name}.bin"
        self._side = preparation["height"]
        if not self._file.exists():
            self._file.with_suffix(".npz").unlink(missing_ok=True)
        index = cached(name, lambda: self._fill(paths, set(wanted), preparation))
        self.characters, self.origins = index["characters"], index["origins"]

    def pictures(self, indices: Iterable[int]) -> np.ndarray:
        size, content = self._side**2, bytearray()
        with self._file.open("rb", buffering=0) as stream:
            for index in indices:
                stream.seek(int(index) * size)
                content += stream.read(size)
        return np.frombuffer(content, np.uint8).reshape(-1, self._side, self._side)

    def _fill(self, paths: Sequence[Path], wanted: set[str], preparation: dict[str, Any]) -> Arrays:
        characters, origins = [], []
        samples = (sample for path in paths for sample in samples_in(path))
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with atomic(self._file) as scratch, scratch.open("wb") as stream:
            for sample in tqdm(samples, "preparing characters", unit="", disable=None):
                if sample.character not in wanted:
                    continue
                picture = prepare(sample.grey(), preparation)
                if picture is not None:
                    stream.write(picture.tobytes())
                    characters.append(sample.character)
                    origins.append(sample.origin)
        return {"characters": np.array(characters, str), "origins": np.array(origins, str)}


def characters_in(paths: Sequence[Path]) -> list[str]:
    """Every class that the data holds, in Unicode order."""

    def collect() -> Arrays:
        found = {sample.character for path in paths for sample in samples_in(path)}
        return {"characters": np.array(sorted(found), str)}

    return list(map(str, cached(f"classes-{_fingerprint(paths)}", collect)["characters"]))


def _fingerprint(paths: Sequence[Path], *settings: Any) -> str:
    digest = hashlib.sha256(json.dumps([_VERSION, *settings]).encode())
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            facts = file.stat()
            digest.update(repr((file.absolute(), facts.st_size, facts.st_mtime_ns)).encode())
    return digest.hexdigest()[:16]

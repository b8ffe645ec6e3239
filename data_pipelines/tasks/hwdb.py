"""Chosen classes of CASIA-HWDB as a task, with validation on writers of its own."""

import re
from pathlib import Path
from typing import Any, Literal

import numpy as np

from data_pipelines.locations import DataError, data_root
from data_pipelines.sources.character_sources import samples_in
from data_pipelines.sources.character_store import CharacterStore, characters_in
from data_pipelines.synthetic.camera.distortion import distorted
from data_pipelines.tasks.task import Batch, Predict, as_input, shuffled_indices, top1_report
from glunum.io.inputs import natural_order
from glunum.vision.preparations import views

CREDIT = "CASIA-HWDB1.1 (Liu, Yin, Wang and Wang, ICDAR 2011; research only)"
_SHIFTS = [[1, 2], [-1, -2], [2, -1], [-2, 1]]
_PREPARATIONS: dict[str, dict[str, Any]] = {
    "paper": {"method": "box", "height": 64, "width": 64},
    "tuned": {"method": "moments", "height": 48, "width": 48, "shifts": _SHIFTS},
}
_SPLIT_NAMES = {"train": "train|trn", "test": "test|tst"}
# Pictures unpacked from HWDB1.1 carry a running number. These are its last 24 training writers.
_LAST_WRITERS = range(808_100, 897_758)
_MOST_IN_MEMORY = 8000


class Characters:
    """`classes` is a count (the first in Unicode order), "all", or the characters themselves."""

    reads = "symbol"
    licence = "research only (CASIA's terms)"

    def __init__(
        self,
        style: Literal["paper", "tuned"],
        folder: str = "",
        classes: str = "",
        distortion: float = 0.0,
    ) -> None:
        root = Path(folder) if folder else data_root() / "hwdb"
        paths = {split: split_paths(root, split) for split in _SPLIT_NAMES}
        self.labels = chosen_classes(classes or "100", characters_in(paths["train"]))
        self.preparation = _PREPARATIONS[style]
        side: int = self.preparation["height"]
        self.input_shape: tuple[int | None, ...] = (side, side, 1)
        self.sources = [CREDIT]
        self._distortion = distortion
        self._store = CharacterStore(paths["train"], self.labels, self.preparation)
        self._test = CharacterStore(paths["test"], self.labels, self.preparation)
        if not len(self._test.characters):
            raise DataError(f"the test data in {root} has none of the chosen characters")
        self._targets = self._numbered(self._store)
        held_out = validation_mask(self._store.origins)
        self._train, self._validation = np.flatnonzero(~held_out), np.flatnonzero(held_out)

    def _numbered(self, store: CharacterStore) -> np.ndarray:
        numbers = {character: number for number, character in enumerate(self.labels)}
        return np.array([numbers[character] for character in store.characters], np.int32)

    def batch(self, seed: int, step: int, size: int) -> Batch:
        chosen = self._train[shuffled_indices(seed, step, size, len(self._train))]
        pictures = self._store.pictures(chosen)
        if self._distortion:
            pictures = distorted(pictures, np.random.default_rng([seed, step, 1]), self._distortion)
        return as_input(pictures), self._targets[chosen]

    def validation(self) -> Batch:
        chosen = np.sort(np.random.default_rng(0).permutation(self._validation)[:_MOST_IN_MEMORY])
        return as_input(self._store.pictures(chosen)), self._targets[chosen]

    def report(self, predict: Predict) -> dict[str, Any]:
        targets = self._numbered(self._test)
        parts = np.array_split(np.arange(len(targets)), 1 + len(targets) // _MOST_IN_MEMORY)
        logits = np.hstack([self._logits(self._test.pictures(part), predict) for part in parts])
        report = top1_report(logits.sum(axis=0).argmax(axis=1), targets, self.labels)
        return {**report, "one_view_top1_error": float(np.mean(logits[0].argmax(1) != targets))}

    def _logits(self, pictures: np.ndarray, predict: Predict) -> np.ndarray:
        """By view, picture and class. The first view is the picture itself."""
        shifted = np.array([views(picture, self.preparation) for picture in pictures])
        return np.array([predict(as_input(view)) for view in shifted.swapaxes(0, 1)])


def holds_hwdb(root: Path) -> bool:
    """CASIA's own .gnt files, or Chinese characters that carry HWDB1.1's running numbers."""
    if not _named(root, "test"):
        return False
    for path in _named(root, "train"):
        for sample in samples_in(path):
            is_numbered = _is_chinese(sample.character) and _is_of_last_writers(sample.origin)
            if is_numbered or sample.origin.lower().endswith(".gnt"):
                return True
    return False


def _is_chinese(name: str) -> bool:
    return len(name) == 1 and "一" <= name <= "鿿"


def _is_of_last_writers(origin: str) -> bool:
    return origin.isdecimal() and int(origin) in _LAST_WRITERS


def _named(root: Path, split: str) -> list[Path]:
    named = re.compile(_SPLIT_NAMES[split], re.IGNORECASE)
    return [path for path in sorted(root.glob("*")) if named.search(path.name)]


def split_paths(root: Path, split: str) -> list[Path]:
    paths = _named(root, split)
    if not paths:
        raise DataError(
            f"{root} has no zip or folder with '{split}' in its name: "
            "docs/data.md says where to get CASIA-HWDB"
        )
    return paths


def chosen_classes(choice: str, available: list[str]) -> tuple[str, ...]:
    chinese = list(filter(_is_chinese, available))
    if choice == "all" or choice.isdecimal():
        count = len(chinese) if choice == "all" else int(choice)
        if not 2 <= count <= len(chinese):
            raise DataError(
                f"cannot take {count} classes: at least 2 are needed, and the data has "
                f"{len(chinese)}, in .gnt files or in folders named by character"
            )
        return tuple(chinese[:count])
    listed = tuple(dict.fromkeys(re.sub(r"[\s,，、]", "", choice)))
    if absent := [name for name in listed if name not in available]:
        raise DataError(f"the training data has no {' '.join(absent[:20])}")
    if len(listed) < 2:
        raise DataError("at least 2 classes are needed")
    return listed


def validation_mask(origins: np.ndarray) -> np.ndarray:
    """The last tenth of the writers."""
    names = sorted(set(map(str, origins)), key=natural_order)
    if len(names) < 2:
        raise DataError("training needs at least two writers, as one is kept for validation")
    last = list(filter(_is_of_last_writers, names))
    if not (last and last[-1] == names[-1] and len(last) < len(names)):
        last = names[-max(1, round(len(names) / 10)) :]
    held_out = set(last)
    return np.array([name in held_out for name in origins])

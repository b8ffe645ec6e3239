"""A user's own pictures, in a folder for each class, as a task."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np

from data_pipelines.locations import DataError
from data_pipelines.synthetic.camera.distortion import distorted
from data_pipelines.tasks.hwdb import chosen_classes
from data_pipelines.tasks.task import Batch, Predict, as_input, shuffled_indices, top1_report
from glunum.io.class_folders import by_split_and_class
from glunum.vision.model_card import PRIVATE_LICENCE
from glunum.vision.preparations import prepare

_HELD_OUT = 0.1  # of each class, for validation and again for the test
_SHIFT = 2  # pixels

Classes = dict[str, list[np.ndarray]]


class OwnPictures:
    """`classes` chooses among Chinese characters, as it does for HWDB."""

    reads = "symbol"
    licence = PRIVATE_LICENCE

    def __init__(self, method: str, side: int, folder: str, classes: str = "") -> None:
        self.preparation: dict[str, Any] = {"method": method, "height": side, "width": side}
        self.input_shape: tuple[int | None, ...] = (side, side, 1)
        found = by_split_and_class(Path(folder), lambda each: prepare(each.grey, self.preparation))
        self.labels = tuple(sorted({label for split in found.values() for label in split}))
        if classes not in ("", "all"):
            self.labels = chosen_classes(classes, list(self.labels))
        if len(self.labels) < 2:
            raise DataError(f"{folder} needs at least two classes, each in a folder of its own")
        splits: dict[str, Classes] = {
            name: {
                label: [picture for picture in split.get(label, ()) if picture is not None]
                for label in self.labels
            }
            for name, split in found.items()
        }
        given = sum(len(split.get(label, ())) for split in found.values() for label in self.labels)
        _hold_out(splits)
        self._splits = {name: _stacked(name, split) for name, split in splits.items()}
        counts = {name: len(targets) for name, (_, targets) in self._splits.items()}
        used = sum(counts.values())
        self.summary = (
            "{classes} classes: {train} pictures to train on, {validation} to validate on "
            "and {test} to test on.".format(classes=len(self.labels), **counts)
            + f" Left out {given - used} with no ink." * (given > used)
        )
        digest = hashlib.sha256(repr(self.labels).encode())
        for pictures, targets in self._splits.values():
            digest.update(pictures.tobytes() + targets.tobytes())
        self.sources = [f"{used} own pictures ({digest.hexdigest()[:12]})"]

    def batch(self, seed: int, step: int, size: int) -> Batch:
        pictures, targets = self._splits["train"]
        chosen = shuffled_indices(seed, step, size, len(targets))
        vary = _shifted if self.preparation["method"] == "whole" else distorted
        views = vary(pictures[chosen], np.random.default_rng([seed, step, 1]))
        return as_input(views), targets[chosen]

    def validation(self) -> Batch:
        pictures, targets = self._splits["validation"]
        return as_input(pictures), targets

    def report(self, predict: Predict) -> dict[str, Any]:
        pictures, targets = self._splits["test"]
        return top1_report(predict(as_input(pictures)).argmax(axis=1), targets, self.labels)


def _hold_out(splits: dict[str, Classes]) -> None:
    """A missing split takes each class's last names: like names are often one writer's."""
    missing = [name for name in ("test", "validation") if name not in splits]
    for label, pictures in splits["train"].items():
        if len(pictures) <= len(missing):
            raise DataError(
                f"the class {label} has {len(pictures)} usable training pictures, "
                f"and needs at least {len(missing) + 1}"
            )
        count = max(1, round(_HELD_OUT * len(pictures)))
        for name in missing:
            splits.setdefault(name, {})[label] = pictures[-count:]
            del pictures[-count:]


def _stacked(name: str, split: Classes) -> Batch:
    counts = list(map(len, split.values()))
    if not any(counts):
        raise DataError(f"the {name} folder has no usable pictures")
    pictures = np.stack([picture for pictures in split.values() for picture in pictures])
    return pictures, np.repeat(np.arange(len(counts), dtype=np.int32), counts)


def _shifted(pictures: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A whole picture has no pen to change, and no black ground to bring in."""
    side = pictures.shape[1]
    padded = np.pad(pictures, ((0, 0), (_SHIFT, _SHIFT), (_SHIFT, _SHIFT)), "edge")
    corners = rng.integers(2 * _SHIFT + 1, size=(len(pictures), 2))
    pairs = zip(padded, corners, strict=True)
    return np.stack([picture[y : y + side, x : x + side] for picture, (y, x) in pairs])

"""A classifier and its samples as the command is given them."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from glunum.io.class_folders import by_split_and_class
from glunum.vision.model_card import DRAFT_CARD
from glunum.vision.preparations import prepare_picture
from tflite.exportable import Exportable, load_network
from tflite.from_classifier import Range, from_classifier, picture_shape, preparation_for
from tflite.verify import ExportError


def from_files(
    model: Path, samples: Path, labels: Sequence[str] | None, method: str, span: Range | None
) -> Exportable:
    if model.name == "model.keras" and (model.parent / DRAFT_CARD).exists():
        raise ExportError(f"{model.parent} is a run, which has its own samples")
    network = load_network(model)
    if samples.suffix.lower() in (".npy", ".npz"):
        return from_classifier(network, *_arrays(samples), labels, method, span)
    if span is None:
        raise ExportError("with picture files, say what the model takes: --range 0 1, or 0 255")
    shape = getattr(network, "input_shape", (None,))[1:]
    preparation = preparation_for(picture_shape(shape), method)
    splits = by_split_and_class(samples, lambda picture: prepare_picture(picture, preparation))
    classes = splits.get("validation") or splits["train"]
    # The order of keras.utils.image_dataset_from_directory.
    labels = list(labels or sorted(classes))
    if unknown := sorted(set(classes) - set(labels)):
        raise ExportError(f"the folder {unknown[0]} is not among the labels")
    inked = [(each, name) for name, found in classes.items() for each in found if each is not None]
    pictures = np.reshape([each for each, _ in inked], (len(inked), *shape))
    targets = np.array([labels.index(name) for _, name in inked])
    scaled = span[0] + pictures / np.float32(255) * (span[1] - span[0])
    return from_classifier(network, scaled, targets, labels, method, span)


def _arrays(path: Path) -> tuple[np.ndarray, np.ndarray | None]:
    try:
        stored = np.load(path)
        if isinstance(stored, np.ndarray):
            return stored, None
        return stored["pictures"], stored.get("targets")
    except (ValueError, KeyError, EOFError, BadZipFile) as error:
        raise ExportError(f"{path} must hold an array, or one called pictures") from error

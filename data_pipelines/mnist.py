"""MNIST, through tensorflow-datasets."""

import contextlib
import sys
from functools import cache
from typing import Literal

import numpy as np

from data_pipelines.locations import Arrays, DataError, cache_root, cached, data_root

Split = Literal["train", "validation", "test"]
_VALIDATION_DIGITS = 5000


@cache
def load_mnist(split: Split) -> tuple[np.ndarray, np.ndarray]:
    """Images (light on black) and labels. Validation is cut from the official training set."""
    arrays = cached("mnist", _prepare)
    if split == "test":
        return arrays["test_images"], arrays["test_labels"]
    part = np.s_[:-_VALIDATION_DIGITS] if split == "train" else np.s_[-_VALIDATION_DIGITS:]
    return arrays["train_images"][part], arrays["train_labels"][part]


def _prepare() -> Arrays:
    import tensorflow_datasets as tfds

    archives = data_root() / "mnist"
    builder = tfds.builder("mnist:3.0.1", data_dir=cache_root() / "tensorflow_datasets")
    config = tfds.download.DownloadConfig(manual_dir=archives, try_download_gcs=False)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            builder.download_and_prepare(download_config=config)
    except (OSError, tfds.download.DownloadError, tfds.download.NonMatchingChecksumError) as error:
        raise DataError(
            f"MNIST's four archives are not intact in {archives}, "
            f"and could not be downloaded ({type(error).__name__})"
        ) from error
    arrays = {}
    for split in ("train", "test"):
        dataset = builder.as_dataset(split=split, batch_size=-1, as_supervised=True)
        images, labels = tfds.as_numpy(dataset)
        arrays[f"{split}_images"], arrays[f"{split}_labels"] = images[..., 0], labels
    return arrays

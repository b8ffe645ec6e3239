"""MNIST, through tensorflow-datasets."""

import contextlib
import io
from functools import cache
from typing import Literal
from urllib.request import Request, urlopen

import numpy as np

from data_pipelines.locations import Arrays, DataError, cache_root, cached, data_root
from glunum.quiet import native_logs_hidden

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
    from tensorflow_datasets.core.download import download_manager, extractor

    archives = data_root() / "mnist"
    builder = tfds.builder("mnist:3.0.1", data_dir=cache_root() / "tensorflow_datasets")
    config = tfds.download.DownloadConfig(manual_dir=archives, try_download_gcs=False)
    absent = [url for url in builder.url_infos if not (archives / url.rpartition("/")[2]).exists()]
    try:
        if absent:
            # Offline, tensorflow-datasets would retry for many minutes.
            urlopen(Request(absent[0], method="HEAD"), timeout=15).close()
        with native_logs_hidden(), contextlib.redirect_stdout(io.StringIO()):
            builder.download_and_prepare(download_config=config)
    except (download_manager.NonMatchingChecksumError, extractor.ExtractError) as error:
        raise DataError(f"one of MNIST's archives in {archives} is damaged") from error
    except (OSError, tfds.download.DownloadError) as error:
        cause = str(error).partition("\n")[0]
        raise DataError(f"MNIST is not in {archives}, and could not be fetched: {cause}") from error
    arrays = {}
    for split in ("train", "test"):
        dataset = builder.as_dataset(split=split, batch_size=-1, as_supervised=True)
        images, labels = tfds.as_numpy(dataset)
        arrays[f"{split}_images"], arrays[f"{split}_labels"] = images[..., 0], labels
    return arrays

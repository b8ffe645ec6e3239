"""What an export starts from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from glunum.vision.model_card import ModelCard
from tflite.verify import ExportError


@dataclass(frozen=True)
class Exportable:
    network: Any  # a Keras model that takes `pictures / 255`
    draft: ModelCard
    pictures: np.ndarray
    score: Callable[[np.ndarray], float]  # of the outputs for `pictures`
    labelled: bool = True  # or else the score is agreement with Keras


def load_network(path: Path) -> Any:
    import keras

    if not path.is_file():
        raise ExportError(f"{path} is missing")
    try:
        return keras.saving.load_model(path, compile=False)
    except (ValueError, KeyError, TypeError, BadZipFile) as error:
        cause = str(error).strip().partition("\n")[0][:200]
        raise ExportError(f"Keras cannot load {path}: {cause}") from error

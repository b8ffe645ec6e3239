"""`model.json`: everything about a model that its weights do not say."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from glunum.errors import ModelError
from glunum.files import read_json, write_json

MODEL_FORMAT = 2
WEIGHTS_LICENCE = "CC BY-SA 4.0"
PRIVATE_LICENCE = "private: the terms of the user's own pictures apply"

# What training leaves beside a Keras model for the exporter, which may run on another machine.
DRAFT_CARD = "card.json"
EXPORT_SAMPLES = "validation.npz"


@dataclass(frozen=True)
class ModelCard:
    name: str
    reads: str
    labels: list[str]
    preparation: dict[str, Any]
    sources: list[str]
    licence: str
    accuracy: dict[str, Any] = field(default_factory=dict)
    precision: str = "float32"
    sha256: str = ""
    format: int = MODEL_FORMAT
    # The tensors and their meaning, for programs without glunum. Format 1 lacks them.
    input: dict[str, Any] = field(default_factory=dict)
    output: dict[str, Any] = field(default_factory=dict)

    def save(self, path: Path) -> None:
        write_json(path, asdict(self))

    @classmethod
    def load(cls, path: Path) -> "ModelCard":
        try:
            fields = read_json(path)
            if fields["format"] > MODEL_FORMAT:
                raise ModelError(f"{path} has format {fields['format']}: upgrade glunum")
            return cls(**fields)
        except OSError as error:
            raise ModelError(f"cannot read the model's card {path}: {error.strerror}") from error
        except (ValueError, KeyError, TypeError) as error:
            raise ModelError(f"{path} is not a model card: {error}") from error


def are_probabilities(outputs: np.ndarray) -> bool:
    """As opposed to logits. The tolerance is for a softmax in bfloat16."""
    return bool(outputs.min() >= 0 and np.allclose(outputs.sum(axis=-1), 1, atol=0.01))

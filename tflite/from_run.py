"""A finished run, made ready for export."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from glunum.vision.model_card import DRAFT_CARD, EXPORT_SAMPLES, ModelCard
from tflite.exportable import Exportable, load_network
from tflite.verify import ExportError, accuracy

_NEVER = -1e4  # a logit


def from_run(model: Path) -> Exportable:
    folder = model.parent
    network = load_network(model)
    if not (folder / DRAFT_CARD).exists():
        raise ExportError(f"{model} is not a run's model, so it needs --samples")
    draft = ModelCard.load(folder / DRAFT_CARD)
    labels: Sequence[str] = draft.labels
    if (folder / EXPORT_SAMPLES).exists():
        try:
            with np.load(folder / EXPORT_SAMPLES) as samples:
                pictures, targets = samples["pictures"], samples["targets"]
        except (ValueError, KeyError, BadZipFile) as error:
            raise ExportError(f"the run in {folder} is damaged: {error}") from error
    else:
        from keras_models.training.catalogue import task_of_run

        task = task_of_run(folder)
        inputs, targets = task.validation()
        pictures, labels = np.round(inputs * 255).astype(np.uint8), task.labels

    def score(outputs: np.ndarray) -> float:
        return accuracy(draft.reads, _arranged(outputs, draft.labels, labels), targets)

    if draft.reads == "page":
        from tflite.folding import with_stem_folded

        network = with_stem_folded(network)
    return Exportable(network, draft, pictures, score)


def _arranged(outputs: np.ndarray, own: list[str], wanted: Sequence[str]) -> np.ndarray:
    """The data may have gained labels since the run."""
    if own == list(wanted):
        return outputs
    never = np.full_like(outputs[..., 0], _NEVER)
    return np.stack([outputs[..., own.index(x)] if x in own else never for x in wanted], axis=-1)

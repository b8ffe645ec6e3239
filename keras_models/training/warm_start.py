"""Starting from the weights of a finished run, whose labels may differ."""

from collections.abc import Sequence
from pathlib import Path

import keras
import numpy as np

from glunum.vision.model_card import DRAFT_CARD, ModelCard

_UNLIKELY = -4.0  # a logit: a new label starts out silent, and leaves the old ones as they were


def load_by_label(network: keras.Model, labels: Sequence[str], start: Path) -> None:
    """`start` is a run's Keras model. The last layer with weights must be the one that scores."""
    known = ModelCard.load(start.parent / DRAFT_CARD).labels
    if known == list(labels):
        network.load_weights(start)
        return
    *body, old_kernel, old_bias = keras.saving.load_model(start, compile=False).get_weights()
    kernel = 0.1 * network.get_weights()[-2]
    bias = np.full(len(labels), _UNLIKELY, np.float32)
    for at, label in enumerate(labels):
        if label in known:
            kernel[..., at] = old_kernel[..., known.index(label)]
            bias[at] = old_bias[known.index(label)]
    network.set_weights([*body, kernel, bias])

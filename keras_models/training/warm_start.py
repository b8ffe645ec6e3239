"""Starting from the weights of a finished run, whose labels may differ."""

from collections.abc import Sequence
from pathlib import Path

import keras
import numpy as np

from glunum.vision.model_card import DRAFT_CARD, ModelCard
from keras_models.networks.blocks import EXTRA

_UNLIKELY = -4.0  # a logit: a new label starts out silent, and leaves the old ones as they were


def load_by_label(network: keras.Model, labels: Sequence[str], start: Path) -> None:
    """`start` is a run's Keras model. Extra layers that it lacks keep their own weights."""
    known = ModelCard.load(start.parent / DRAFT_CARD).labels
    earlier = keras.saving.load_model(start, compile=False)
    names = {layer.name for layer in earlier.layers}
    shared = [
        layer for layer in network.layers if layer.name in names or not layer.name.startswith(EXTRA)
    ]
    *body, (scorer, old_scorer) = zip(_weighted(shared), _weighted(earlier.layers), strict=True)
    for layer, old in body:
        layer.set_weights(old.get_weights())
    if known == list(labels):
        scorer.set_weights(old_scorer.get_weights())
        return
    old_kernel, old_bias = old_scorer.get_weights()
    kernel, bias = 0.1 * scorer.get_weights()[0], np.full(len(labels), _UNLIKELY, np.float32)
    for at, label in enumerate(labels):
        if label in known:
            kernel[..., at] = old_kernel[..., known.index(label)]
            bias[at] = old_bias[known.index(label)]
    scorer.set_weights([kernel, bias])


def _weighted(layers: list[keras.Layer]) -> list[keras.Layer]:
    return [layer for layer in layers if layer.weights]

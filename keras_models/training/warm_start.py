"""Starting from the weights of a finished run, whose labels may differ."""

from collections.abc import Sequence
from pathlib import Path

import keras
import numpy as np

from glunum.errors import GlunumError
from glunum.vision.model_card import DRAFT_CARD, ModelCard
from keras_models.networks.blocks import EXTRA
from keras_models.networks.heads import has_tens_and_ones_head

_UNLIKELY = -4.0  # a logit: a new label starts out silent, and leaves the old ones as they were


def load_by_label(network: keras.Model, labels: Sequence[str], start: Path) -> None:
    """`start` is a run's Keras model. Extra layers that it lacks keep their own weights."""
    if list(labels) != _labels_of(start) and not has_tens_and_ones_head(network):
        scorer = _weighted(network.layers)[-1]
        kernel, bias = scorer.get_weights()
        scorer.set_weights([0.1 * kernel, np.full_like(bias, _UNLIKELY)])
    move_towards(network, labels, start, 1.0)


def move_towards(network: keras.Model, labels: Sequence[str], start: Path, share: float) -> None:
    """Take the layers and labels that `start` also has a `share` of the way to its weights."""
    earlier, known = keras.saving.load_model(start, compile=False), _labels_of(start)
    names = {layer.name for layer in earlier.layers}
    shared = [
        layer for layer in network.layers if layer.name in names or not layer.name.startswith(EXTRA)
    ]
    layers = _weighted(shared)
    old = [layer.get_weights() for layer in _weighted(earlier.layers)]
    if has_tens_and_ones_head(earlier) and not has_tens_and_ones_head(network):
        *old, (kernel, bias), (spread,) = old
        old.append([kernel @ spread, bias @ spread])
    if len(old) != len(layers) or old[-1][0].shape[:-1] != layers[-1].weights[0].shape[:-1]:
        raise GlunumError(f"the network in {start.parent} has another input size or another head")
    for layer, goals in zip(layers, old, strict=True):
        weights = layer.get_weights()
        if layer is layers[-1] and known != list(labels):
            goals = [_by_label(*pair, labels, known) for pair in zip(weights, goals, strict=True)]
        pairs = zip(weights, goals, strict=True)
        layer.set_weights([(1 - share) * own + share * goal for own, goal in pairs])


def _by_label(
    own: np.ndarray, old: np.ndarray, labels: Sequence[str], known: list[str]
) -> np.ndarray:
    columns = [
        old[..., known.index(label)] if label in known else own[..., at]
        for at, label in enumerate(labels)
    ]
    return np.stack(columns, axis=-1)


def _labels_of(start: Path) -> list[str]:
    return ModelCard.load(start.parent / DRAFT_CARD).labels


def _weighted(layers: list[keras.Layer]) -> list[keras.Layer]:
    return [layer for layer in layers if layer.weights]

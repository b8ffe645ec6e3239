"""Ends of networks that more than one of them shares."""

import keras
import numpy as np
from keras import KerasTensor as Tensor
from keras import layers

_PAPERS_CLASSES = 107


def head(features: Tensor, classes: int, pairs: bool | None) -> Tensor:
    """`pairs` says that the first classes are 0 to 99. By default, only the paper's 107 are."""
    if classes == _PAPERS_CLASSES if pairs is None else pairs:
        return tens_and_ones_head(features, classes)
    return layers.Dense(classes, dtype="float32", name="logits")(features)


def tens_and_ones_head(features: Tensor, classes: int) -> Tensor:
    """Logits of 0-99 as a tens score plus a ones score, so 37 learns from every 3x and x7.

    A single digit has "no tens". Classes past 99 have a score each.
    """
    if classes < 100:
        raise ValueError(f"a head for 0 to 99 needs at least 100 classes, not {classes}")
    spread = np.zeros((20 + classes - 100, classes), np.float32)
    for number in range(100):
        spread[number // 10, number] = spread[10 + number % 10, number] = 1
    spread[20:, 100:] = np.eye(classes - 100)
    scores = layers.Dense(len(spread), dtype="float32", name="output_scores")(features)
    adder = layers.Dense(classes, use_bias=False, trainable=False, dtype="float32", name="logits")
    logits = adder(scores)
    adder.set_weights([spread])
    return logits


def has_tens_and_ones_head(network: keras.Model) -> bool:
    last = network.layers[-1]
    return isinstance(last, layers.Dense) and not last.use_bias


def standardised(image: Tensor) -> Tensor:
    """The paper's mean and deviation (CIFAR-100's), averaged over their three channels."""
    return keras.layers.Rescaling(1 / 0.2666, -0.4781 / 0.2666)(image)

"""LeNet-5 as it is built today, with ReLU and max pooling: both digit papers' baseline."""

from collections.abc import Callable

import keras
from keras import KerasTensor as Tensor
from keras import layers

from keras_models.networks.blocks import batch_norm


def _lenet5(
    name: str,
    normalise: Callable[[Tensor], Tensor],
    input_shape: tuple[int | None, ...],
    classes: int,
) -> keras.Model:
    image = keras.Input(input_shape)
    x = image
    for filters, padding in ((6, "same"), (16, "valid")):
        x = layers.ReLU()(normalise(layers.Conv2D(filters, 5, padding=padding)(x)))
        x = layers.MaxPooling2D()(x)
    x = layers.Flatten()(x)
    for units in (120, 84):
        x = layers.ReLU()(normalise(layers.Dense(units)(x)))
    return keras.Model(image, layers.Dense(classes, dtype="float32", name="logits")(x), name=name)


def lenet5(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    return _lenet5("lenet5", lambda x: x, input_shape, classes)


def lenet5_normalised(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    return _lenet5("lenet5_normalised", batch_norm, input_shape, classes)

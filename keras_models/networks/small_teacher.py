"""Teachers of few, wide 3 × 3 convolutions, which processors run best."""

import keras
from keras import layers

from keras_models.networks.blocks import conv_bn_relu
from keras_models.networks.heads import head


def small_teacher(
    input_shape: tuple[int | None, ...], classes: int, pairs: bool | None = None
) -> keras.Model:
    """One that a CPU can train."""
    image = keras.Input(input_shape)
    x = conv_bn_relu(image, 48, kernel=5, strides=2)
    x = layers.MaxPooling2D()(conv_bn_relu(x, 64))
    for filters in (128, 160):
        x = conv_bn_relu(x, filters)
        x = layers.Add()([x, conv_bn_relu(x, filters)])
        x = layers.MaxPooling2D()(x)
    logits = head(layers.Flatten()(x), classes, pairs)
    return keras.Model(image, logits, name="small_teacher")


def wide_teacher(
    input_shape: tuple[int | None, ...], classes: int, pairs: bool | None = None
) -> keras.Model:
    """One for a GPU. It starts at full resolution, where overlapping strokes can be told apart."""
    image = keras.Input(input_shape)
    x = image
    for filters, depth in ((64, 1), (128, 2), (192, 3), (256, 1)):
        x = conv_bn_relu(x, filters)
        for _ in range(depth):
            x = layers.Add()([x, conv_bn_relu(x, filters)])
        x = layers.MaxPooling2D()(x)
    logits = head(layers.Flatten()(x), classes, pairs)
    return keras.Model(image, logits, name="wide_teacher")

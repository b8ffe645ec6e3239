"""The problem detector: a small U-shaped network that maps a page at a quarter of its size."""

import keras
from keras import layers, ops

from keras_models.networks.blocks import conv_bn_relu


def detector(input_shape: tuple[int | None, ...], channels: int) -> keras.Model:
    image = keras.Input(input_shape)
    x = conv_bn_relu(image, 16, kernel=5, strides=2)
    x = conv_bn_relu(x, 32, strides=2)
    finer = []
    for filters in (48, 64, 80):
        finer.append(x)
        x = conv_bn_relu(x, filters, strides=2)
        x = layers.Add()([x, conv_bn_relu(x, filters)])
    # An answer may stand far to the right of its question.
    x = layers.Add()([x, conv_bn_relu(x, 80, kernel=(1, 5))])
    for skip in reversed(finer):
        filters = skip.shape[-1]
        x = ops.depth_to_space(layers.Conv2D(4 * filters, 1)(x), 2)
        x = conv_bn_relu(layers.Add()([x, skip]), filters)
    maps = layers.Conv2D(channels, 1, dtype="float32", name="output_maps")(x)
    return keras.Model(image, maps, name="detector")

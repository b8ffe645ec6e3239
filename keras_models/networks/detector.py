"""The problem detector: a small U-shaped network that maps a page at a quarter of its size."""

import keras
from keras import layers, ops

from keras_models.networks.blocks import Size, conv_bn_relu, extra_context


def detector(input_shape: tuple[int | None, ...], channels: int) -> keras.Model:
    image = keras.Input(input_shape)
    x = conv_bn_relu(image, 16, kernel=5, strides=2)
    x = conv_bn_relu(x, 32, strides=2)
    finer = []
    for filters in (48, 64, 80):
        finer.append(x)
        x = conv_bn_relu(x, filters, strides=2)
        x = layers.Add()([x, conv_bn_relu(x, filters)])
        if filters == 64:
            x = extra_context(extra_context(extra_context(x, (1, 5), 1), 3, 2), 3, 7)
    # An answer may stand far to the right of its question.
    x = layers.Add()([x, conv_bn_relu(x, 80, kernel=(1, 5))])
    x = extra_context(x, 3, 3)
    # A column is tall, and a division's working both tall and wide.
    kernels: tuple[Size, ...] = ((7, 1), (1, 7), 3, 3)
    for number, kernel in enumerate(kernels, start=8):
        x = extra_context(x, kernel, number)
    for number, skip in enumerate(reversed(finer), start=4):
        filters = skip.shape[-1]
        x = ops.depth_to_space(layers.Conv2D(4 * filters, 1)(x), 2)
        x = conv_bn_relu(layers.Add()([x, skip]), filters)
        if skip is not finer[0]:
            # A number is a row or part of a line according to what stands beside it.
            x = extra_context(x, (1, 5), number)
        if skip is finer[-1]:
            x = extra_context(x, 3, 12)
    maps = layers.Conv2D(channels, 1, dtype="float32", name="output_maps")(x)
    return keras.Model(image, maps, name="detector")

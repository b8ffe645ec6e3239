"""The line readers: convolutions over a strip of any length, with a CTC head."""

import keras
from keras import KerasTensor as Tensor
from keras import layers

from keras_models.networks.blocks import batch_norm, conv_bn_relu, four_branch_block


def _look_sideways(x: Tensor, reach: int) -> Tensor:
    """Mix each frame with those `reach` frames to its left and right."""
    channels = x.shape[-1]
    around = layers.ZeroPadding2D((0, reach))(x)
    # Shifted copies do what a dilated kernel would, on operators that are fast everywhere.
    left = layers.Cropping2D(((0, 0), (0, 2 * reach)))(around)
    right = layers.Cropping2D(((0, 0), (2 * reach, 0)))(around)
    mixed = layers.Conv2D(channels, 1, use_bias=False)(layers.Concatenate()([left, x, right]))
    return layers.Add()([x, layers.ReLU()(batch_norm(mixed))])


def _along_one_row(x: Tensor, channels: int, reaches: tuple[int, ...]) -> Tensor:
    one_row = layers.Conv2D(channels, (x.shape[1], 1), use_bias=False)(x)
    x = layers.ReLU()(batch_norm(one_row))
    for reach in reaches:
        x = _look_sideways(x, reach)
    return x


def _logits(x: Tensor, classes: int) -> Tensor:
    scores = layers.Conv2D(classes, 1, dtype="float32", name="output_scores")(x)
    return layers.Reshape((-1, classes), dtype="float32", name="logits")(scores)


def line_reader(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    """The smaller reader, built from GluNumNet's blocks."""
    image = keras.Input(input_shape)
    x = conv_bn_relu(image, 32, kernel=5, strides=2)  # 16 rows, a column for 2 pixels
    x = conv_bn_relu(x, 64, strides=2)  # 8 rows, a column for 4 pixels
    x = layers.Add()([x, conv_bn_relu(x, 64)])
    x = conv_bn_relu(x, 96)
    x = layers.MaxPooling2D((2, 1))(x)
    x = conv_bn_relu(x, 128)
    x = four_branch_block(x, 128, inner=48)
    x = layers.MaxPooling2D((2, 1))(x)
    x = four_branch_block(x, 192, inner=64)
    x = _along_one_row(x, 160, (1, 2, 4, 8))
    return keras.Model(image, _logits(x, classes), name="line_reader")


def _stage(x: Tensor, filters: int, strides: tuple[int, int], depth: int) -> Tensor:
    x = conv_bn_relu(x, filters, strides=strides)
    for _ in range(depth):
        x = layers.Add()([x, conv_bn_relu(x, filters)])
    return x


def deep_reader(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    """Twice the weights in less time, as most of them work on half as many frames.

    The width must be a multiple of 8.
    """
    image = keras.Input(input_shape)
    x = conv_bn_relu(image, 32, kernel=5, strides=2)
    fine = _stage(_stage(x, 64, (2, 2), 1), 128, (2, 1), 1)  # 4 rows, a column for 4 pixels
    coarse = _along_one_row(_stage(fine, 192, (2, 2), 2), 256, (1, 2, 4, 2, 1))
    doubled = layers.Reshape((1, -1, 128))(conv_bn_relu(coarse, 256, kernel=1))
    x = _look_sideways(layers.Add()([doubled, _along_one_row(fine, 128, ())]), 1)
    return keras.Model(image, _logits(x, classes), name="deep_reader")

"""Yu and others' improved Inception network, and the plain one that they compare it with."""

from collections.abc import Callable

import keras
from keras import KerasTensor as Tensor
from keras import layers

from keras_models.networks.blocks import Size, batch_norm, conv_bn_relu

FEATURES = "features"  # the layer that the SVM takes over from


def improved_inception(x: Tensor, kernel: int, o_channels: int, depth: int) -> Tensor:
    """Figure 5, with the arguments of the paper's listing."""
    branches = []
    for size in (3, 5):
        branch = conv_bn_relu(x, kernel, 1)
        branch = layers.SeparableConv2D(
            o_channels, size, padding="same", depth_multiplier=depth, use_bias=False
        )(branch)
        branches.append(layers.ReLU()(batch_norm(branch)))
    return layers.Concatenate()([*branches, layers.MaxPooling2D(3, 1, "same")(x)])


def plain_inception(x: Tensor, kernel: int, o_channels: int, depth: int) -> Tensor:
    """The same branches with ordinary convolutions, which have no `depth`."""
    branches = [conv_bn_relu(conv_bn_relu(x, kernel, 1), o_channels, size) for size in (3, 5)]
    return layers.Concatenate()([*branches, layers.MaxPooling2D(3, 1, "same")(x)])


def _unpadded(x: Tensor, filters: int, kernel: Size, name: str | None = None) -> Tensor:
    return layers.ReLU(name=name)(batch_norm(layers.Conv2D(filters, kernel, use_bias=False)(x)))


def _figure_one(
    name: str,
    block: Callable[[Tensor, int, int, int], Tensor],
    input_shape: tuple[int | None, ...],
    classes: int,
) -> keras.Model:
    image = keras.Input(input_shape)
    x = _unpadded(_unpadded(image, 32, (1, 3)), 32, (3, 1), "stem_1")
    stem = _unpadded(_unpadded(x, 64, (1, 3)), 64, (3, 1), "stem_2")
    x = layers.MaxPooling2D(name="pooled_block")(block(stem, 32, 32, 1))

    shortcut = conv_bn_relu(stem, 32, 1)
    shortcut = conv_bn_relu(shortcut, 32, (1, 3), (1, 2))
    shortcut = conv_bn_relu(shortcut, x.shape[-1], (3, 1), (2, 1))
    x = layers.Add(name="residual")([x, shortcut])

    x = layers.MaxPooling2D(name="reduced_1")(conv_bn_relu(x, 64))
    x = layers.MaxPooling2D(name="reduced_2")(conv_bn_relu(x, 128))
    x = layers.Dropout(0.8)(layers.Flatten(name=FEATURES)(x))
    return keras.Model(image, layers.Dense(classes, dtype="float32", name="logits")(x), name=name)


def inception_paper(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    return _figure_one("inception_paper", improved_inception, input_shape, classes)


def inception_plain(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    return _figure_one("inception_plain", plain_inception, input_shape, classes)


def inception_tuned(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    """The block and its shortcut on small maps, where they cost little, between wide 3 × 3s."""
    image = keras.Input(input_shape)
    x = conv_bn_relu(image, 48, kernel=5, strides=2)
    x = layers.MaxPooling2D()(conv_bn_relu(x, 64))
    x = conv_bn_relu(conv_bn_relu(x, 96), 64)
    x = layers.Add()([improved_inception(x, 32, 32, 1), conv_bn_relu(x, 128, 1)])
    x = _unpadded(layers.MaxPooling2D(3, 2)(x), 128, 3)
    x = layers.Dropout(0.1)(layers.Flatten(name=FEATURES)(x))
    logits = layers.Dense(classes, dtype="float32", name="logits")(x)
    return keras.Model(image, logits, name="inception_tuned")

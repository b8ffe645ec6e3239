"""ResNets for 32 × 32 pictures: the paper's teacher, and its smallest baseline."""

import keras
from keras import KerasTensor as Tensor
from keras import layers

from keras_models.networks.blocks import conv_bn, conv_bn_relu
from keras_models.networks.heads import standardised


def bottleneck(x: Tensor, filters: int, strides: int) -> Tensor:
    y = conv_bn_relu(x, filters, 1)
    y = conv_bn_relu(y, filters, 3, strides)
    y = conv_bn(y, 4 * filters, 1)
    if strides > 1 or x.shape[-1] != 4 * filters:
        x = conv_bn(x, 4 * filters, 1, strides)
    return layers.ReLU()(layers.Add()([x, y]))


def resnet101(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    return _deep_resnet("resnet101", (3, 4, 23, 3), input_shape, classes)


def resnet152(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    return _deep_resnet("resnet152", (3, 8, 36, 3), input_shape, classes)


def _deep_resnet(
    name: str, depths: tuple[int, ...], input_shape: tuple[int | None, ...], classes: int
) -> keras.Model:
    """With the CIFAR stem: keras.applications' would shrink the picture to 8 × 8 at once."""
    image = keras.Input(input_shape)
    x = conv_bn_relu(standardised(image), 64)
    for filters, repeats, strides in zip((64, 128, 256, 512), depths, (1, 2, 2, 2), strict=True):
        for repeat in range(repeats):
            x = bottleneck(x, filters, 1 if repeat else strides)
    x = layers.GlobalAveragePooling2D()(x)
    logits = layers.Dense(classes, dtype="float32", name="logits")(x)
    return keras.Model(image, logits, name=name)


def resnet18(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    """A baseline that keras.applications lacks, with the same stem as the ones that it has."""
    image = keras.Input(input_shape)
    x = layers.MaxPooling2D(3, 2, "same")(conv_bn_relu(standardised(image), 64, 7, 2))
    for filters in (64, 64, 128, 128, 256, 256, 512, 512):
        strides = filters // x.shape[-1]
        y = conv_bn(conv_bn_relu(x, filters, 3, strides), filters)
        x = layers.ReLU()(layers.Add()([y, conv_bn(x, filters, 1, 2) if strides > 1 else x]))
    x = layers.GlobalAveragePooling2D()(x)
    logits = layers.Dense(classes, dtype="float32", name="logits")(x)
    return keras.Model(image, logits, name="resnet18")

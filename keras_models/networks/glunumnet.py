"""GluNumNet: three four-branch blocks, each followed by max pooling, then a dense layer."""

from collections.abc import Callable
from functools import partial

import keras
from keras import KerasTensor as Tensor
from keras import layers

from keras_models.networks.blocks import conv_bn_relu, four_branch_block, one_branch_block
from keras_models.networks.heads import head, standardised


def glunumnet_paper(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    """The paper gives no widths. These come to its 18.8 MB."""
    image = keras.Input(input_shape)
    x = standardised(image)
    for filters in (256, 512, 832):
        x = four_branch_block(x, filters)
        x = layers.MaxPooling2D()(x)
    logits = layers.Dense(classes, dtype="float32", name="logits")(layers.Flatten()(x))
    return keras.Model(image, logits, name="glunumnet_paper")


def glunumnet_tuned(
    input_shape: tuple[int | None, ...], classes: int, pairs: bool | None = None
) -> keras.Model:
    """Narrower, behind a strided stem, with a head that shares what it learns among pairs."""
    return _tuned("glunumnet_tuned", four_branch_block, input_shape, classes, pairs)


def glunumnet_without_scse(
    input_shape: tuple[int | None, ...], classes: int, pairs: bool | None = None
) -> keras.Model:
    block = partial(four_branch_block, attention=False)
    return _tuned("glunumnet_without_scse", block, input_shape, classes, pairs)


def glunumnet_one_branch(
    input_shape: tuple[int | None, ...], classes: int, pairs: bool | None = None
) -> keras.Model:
    return _tuned("glunumnet_one_branch", one_branch_block, input_shape, classes, pairs)


def _tuned(
    name: str,
    block: Callable[[Tensor, int, int], Tensor],
    input_shape: tuple[int | None, ...],
    classes: int,
    pairs: bool | None,
) -> keras.Model:
    image = keras.Input(input_shape)
    x = conv_bn_relu(image, 64, kernel=5, strides=2)
    # Multiples of 16: other widths fall off the fast CPU kernels.
    for filters, inner in ((64, 16), (128, 48), (256, 64)):
        x = block(x, filters, inner)
        x = layers.MaxPooling2D()(x)
    logits = head(layers.Flatten()(x), classes, pairs)
    return keras.Model(image, logits, name=name)

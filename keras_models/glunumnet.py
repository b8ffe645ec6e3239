"""GluNumNet: three four-branch blocks, each followed by max pooling, then a dense layer."""

import keras
from keras import layers

from keras_models.blocks import conv_bn_relu, four_branch_block
from keras_models.heads import standardised, tens_and_ones_head


def glunumnet_paper(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    """The paper gives no widths. These come to its 18.8 MB."""
    image = keras.Input(input_shape)
    x = standardised(image)
    for filters in (256, 512, 832):
        x = four_branch_block(x, filters)
        x = layers.MaxPooling2D()(x)
    logits = layers.Dense(classes, dtype="float32", name="logits")(layers.Flatten()(x))
    return keras.Model(image, logits, name="glunumnet_paper")


def glunumnet_tuned(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    """Narrower, behind a strided stem, with a head that shares what it learns among pairs."""
    image = keras.Input(input_shape)
    x = conv_bn_relu(image, 64, kernel=5, strides=2)
    # Multiples of 16: other widths fall off the fast CPU kernels.
    for filters, inner in ((64, 16), (128, 48), (256, 64)):
        x = four_branch_block(x, filters, inner)
        x = layers.MaxPooling2D()(x)
    logits = tens_and_ones_head(layers.Flatten()(x), classes)
    return keras.Model(image, logits, name="glunumnet_tuned")

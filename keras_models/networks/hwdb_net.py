"""Zhou and Zhao's VGG-style network for Chinese characters, and a small one of ours."""

import keras
from keras import layers

from keras_models.networks.blocks import batch_norm, conv_bn_relu


def hwdb_paper(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    image = keras.Input(input_shape)
    x = image
    for number, filters in enumerate((64, 128, 256, 512), 1):
        x = layers.MaxPooling2D(name=f"C{number}")(conv_bn_relu(x, filters))
    x = layers.Flatten()(x)
    for number, units in enumerate((1024, 512), 1):
        x = batch_norm(layers.Dense(units, use_bias=False, name=f"F{number}")(x))
        x = layers.Dropout(0.5)(layers.ReLU()(x))
    logits = layers.Dense(classes, dtype="float32", name="logits")(x)
    return keras.Model(image, logits, name="hwdb_paper")


def hwdb_tuned(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    """Two strided stems in place of the costly first maps, and an average for the dense layers."""
    image = keras.Input(input_shape)
    x = conv_bn_relu(conv_bn_relu(image, 32, kernel=5, strides=2), 64, strides=2)
    x = conv_bn_relu(layers.MaxPooling2D()(layers.Add()([x, conv_bn_relu(x, 64)])), 128)
    x = conv_bn_relu(layers.Add()([x, conv_bn_relu(x, 128)]), 160)
    x = conv_bn_relu(conv_bn_relu(layers.MaxPooling2D()(x), 192), 384, kernel=1)
    x = layers.Dropout(0.2)(layers.GlobalAveragePooling2D()(x))
    logits = layers.Dense(classes, dtype="float32", name="logits")(x)
    return keras.Model(image, logits, name="hwdb_tuned")


def hwdb_deep(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
    """`hwdb_tuned` with a layer at the finest scale, and two convolutions in each shortcut."""
    image = keras.Input(input_shape)
    x = conv_bn_relu(conv_bn_relu(image, 32, kernel=5, strides=2), 48)
    for filters in (96, 160):
        x = conv_bn_relu(layers.MaxPooling2D()(x), filters)
        x = layers.Add()([x, conv_bn_relu(conv_bn_relu(x, filters), filters)])
    x = conv_bn_relu(conv_bn_relu(layers.MaxPooling2D()(x), 224), 448, kernel=1)
    x = layers.Dropout(0.2)(layers.GlobalAveragePooling2D()(x))
    logits = layers.Dense(classes, dtype="float32", name="logits")(x)
    return keras.Model(image, logits, name="hwdb_deep")

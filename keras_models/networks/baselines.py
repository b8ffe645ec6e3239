"""The networks that Li and Wang compare GluNumNet with, from keras.applications, untrained."""

from collections.abc import Callable

import keras
from keras import applications, layers

from keras_models.networks.heads import standardised

Builder = Callable[[tuple[int | None, ...], int], keras.Model]


def _baseline(name: str, application: Callable[..., keras.Model], least_side: int = 0) -> Builder:
    def build(input_shape: tuple[int | None, ...], classes: int) -> keras.Model:
        image = keras.Input(input_shape)
        x = standardised(image)
        if least_side:
            x = layers.Resizing(least_side, least_side)(x)
        body = application(include_top=False, weights=None, input_shape=x.shape[1:], pooling="avg")
        logits = layers.Dense(classes, dtype="float32", name="logits")(body(x))
        return keras.Model(image, logits, name=name)

    return build


stock_vgg16 = _baseline("stock_vgg16", applications.VGG16)
stock_vgg19 = _baseline("stock_vgg19", applications.VGG19)
stock_inception_v3 = _baseline("stock_inception_v3", applications.InceptionV3, least_side=75)
stock_nasnet = _baseline("stock_nasnet", applications.NASNetMobile)
stock_mobilenet = _baseline("stock_mobilenet", applications.MobileNet)

"""Any Keras classifier of pictures, made ready for export."""

import math
from collections.abc import Sequence
from typing import Any

import keras
import numpy as np

from glunum.vision.model_card import ModelCard, are_probabilities
from glunum.vision.preparations import check_preparation
from tflite.exportable import Exportable
from tflite.verify import ExportError, accuracy

_USUAL_RANGES = ((0.0, 1.0), (-1.0, 1.0), (0.0, 255.0))

Range = tuple[float, float]


def from_classifier(
    model: keras.Model,
    pictures: np.ndarray,
    targets: np.ndarray | None = None,
    labels: Sequence[str] | None = None,
    method: str = "whole",
    value_range: Range | None = None,
) -> Exportable:
    """`pictures` are as the model takes them. `value_range` is its values for black and white."""
    pictures = np.asarray(pictures, np.float32)
    if pictures.ndim < 2 or not pictures.size or not np.isfinite(pictures).all():
        raise ExportError("the samples must be an array of pictures, with finite values")
    shape = picture_shape(pictures.shape[1:])
    preparation = preparation_for(shape, method)
    low, high = value_range or _range_of(pictures)
    if not low < high:
        raise ExportError(f"the range must rise, and {low:g} to {high:g} does not")
    network = _adapted(model, shape, pictures, (low, high))
    levels = np.clip((pictures - low) / (high - low), 0, 1).reshape(-1, *shape)
    samples = np.round(levels * 255).astype(np.uint8)

    outputs = network.predict(samples / np.float32(255), verbose=0)
    classes, answers = outputs.shape[-1], outputs.argmax(axis=-1)
    if len(set(answers)) == 1:
        raise ExportError(
            "the model gives every sample the same class, which would prove nothing: "
            "give samples of several classes, in the range that it was trained on"
        )
    labels = list(map(str, range(classes) if labels is None else labels))
    if len(labels) != classes:
        raise ExportError(f"the model has {classes} classes, but there are {len(labels)} labels")
    truths = answers if targets is None else _class_numbers(targets, len(samples), classes)
    draft = ModelCard(
        name=model.name,
        reads="symbol",
        labels=labels,
        preparation=preparation,
        sources=[],
        licence="not stated",
        output={"values": "probabilities" if are_probabilities(outputs) else "logits"},
    )
    return Exportable(
        network, draft, samples, lambda said: accuracy("symbol", said, truths), targets is not None
    )


def picture_shape(shape: Sequence[Any]) -> tuple[int, int, int]:
    """Height, width and channels of a network's input, which may also be a flattened square."""
    match tuple(shape):
        case (int(height), int(width), (1 | 3) as channels):
            return height, width, channels
        case (int(height), int(width)):
            return height, width, 1
        case (int(size),) if math.isqrt(size) ** 2 == size:
            return math.isqrt(size), math.isqrt(size), 1
    raise ExportError(f"{tuple(shape)} is not the shape of a grey or RGB picture of a fixed size")


def preparation_for(shape: tuple[int, int, int], method: str) -> dict[str, Any]:
    preparation = {"method": method, "height": shape[0], "width": shape[1], "channels": shape[2]}
    check_preparation(preparation)
    return preparation


def _range_of(pictures: np.ndarray) -> Range:
    """The usual range that the samples fill best. Standardised samples get their own."""
    least, most = float(pictures.min()), float(pictures.max())
    fitting = (
        (low, high) for low, high in _USUAL_RANGES if low <= least and high / 8 < most <= high
    )
    return next(fitting, (least, most))


def _adapted(
    model: keras.Model, shape: tuple[int, int, int], pictures: np.ndarray, span: Range
) -> keras.Model:
    """Like every exported model, it takes pictures from 0 to 1 and has an output for each class."""
    image = keras.Input(shape)
    x = keras.layers.Rescaling(span[1] - span[0], span[0])(image)
    takes = getattr(model, "input_shape", None) or pictures.shape
    try:
        scores = model(keras.layers.Reshape(shape if len(takes) == 4 else pictures.shape[1:])(x))
    except ValueError as error:
        raise ExportError(
            f"the model takes {takes}, and the samples are {pictures.shape}"
        ) from error
    if len(getattr(scores, "shape", ())) != 2:
        raise ExportError("a classifier must have one output, with a score for each class")
    network = keras.Model(image, scores)
    if scores.shape[-1] > 1:
        return network
    said = network.predict((pictures.reshape(-1, *shape) - span[0]) / np.ptp(span), verbose=0)
    is_sigmoid = said.min() >= 0 and said.max() <= 1
    other = 1 - scores if is_sigmoid else 0 * scores
    return keras.Model(image, keras.ops.concatenate([other, scores], axis=-1))


def _class_numbers(targets: np.ndarray, count: int, classes: int) -> np.ndarray:
    targets = np.asarray(targets)
    numbers = targets.argmax(axis=-1) if targets.shape[1:] == (classes,) else targets.ravel()
    if len(numbers) != count or not np.isin(numbers, range(classes)).all():
        raise ExportError(f"the targets must be {count} class numbers below {classes}, or one-hot")
    return numbers

"""MNIST's ten digits as a task."""

from typing import Any

import numpy as np

from data_pipelines.sources.mnist import load_mnist
from data_pipelines.sources.symbol_sources import CREDITS
from data_pipelines.synthetic.camera.distortion import distorted
from data_pipelines.tasks.task import Batch, Predict, as_input, shuffled_indices, top1_report
from glunum.vision.model_card import WEIGHTS_LICENCE
from glunum.vision.prepare_symbol import DIGIT_SIDE


class Digits:
    reads = "symbol"
    labels = tuple("0123456789")
    input_shape: tuple[int | None, ...] = (DIGIT_SIDE, DIGIT_SIDE, 1)
    licence = WEIGHTS_LICENCE

    def __init__(self, distortion: float = 0.0) -> None:
        self._distortion = distortion
        self.preparation: dict[str, Any] = {
            "method": "digit",
            "height": DIGIT_SIDE,
            "width": DIGIT_SIDE,
        }
        self.sources = [CREDITS["mnist"]]

    def batch(self, seed: int, step: int, size: int) -> Batch:
        images, labels = load_mnist("train")
        chosen = shuffled_indices(seed, step, size, len(labels))
        views = images[chosen]
        if self._distortion:
            views = distorted(views, np.random.default_rng([seed, step, 1]), self._distortion)
        return as_input(views), labels[chosen].astype(np.int32)

    def validation(self) -> Batch:
        images, labels = load_mnist("validation")
        return as_input(images), labels.astype(np.int32)

    def report(self, predict: Predict) -> dict[str, Any]:
        images, labels = load_mnist("test")
        return top1_report(predict(as_input(images)).argmax(axis=1), labels, self.labels)

"""Checking that a converted model is as accurate as the Keras one."""

import numpy as np

from glunum.errors import GlunumError
from glunum.vision.ctc import exact_lines
from glunum.vision.page_maps import spine_overlap

MOST_LOSS = 0.002


class ExportError(GlunumError):
    """The model cannot be exported as asked."""


def accuracy(reads: str, outputs: np.ndarray, targets: np.ndarray) -> float:
    if reads == "line":
        return exact_lines(outputs, targets)
    if reads == "page":
        return spine_overlap(outputs, targets)
    return float(np.mean(outputs.argmax(axis=-1) == targets))


def loses_too_much(in_keras: float, in_tflite: float) -> bool:
    return round(in_keras - in_tflite, 9) > MOST_LOSS


def require_no_loss(precision: str, in_keras: float, in_tflite: float) -> None:
    if loses_too_much(in_keras, in_tflite):
        raise ExportError(
            f"the {precision} model scores {in_tflite:.2%} on the samples and Keras "
            f"{in_keras:.2%}: it loses more than {MOST_LOSS * 100:g} points, and was not written"
        )

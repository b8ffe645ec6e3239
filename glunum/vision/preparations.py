"""The ways of preparing one symbol that a model's card can name."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from glunum.errors import ModelError
from glunum.vision.ink import find_ink
from glunum.vision.prepare_character import fit_box, fit_moments
from glunum.vision.prepare_symbol import fit_digit, fit_symbol, like_mnist

_METHODS: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "symbol": lambda ink, _: fit_symbol(like_mnist(ink)),
    "digit": lambda ink, _: fit_digit(ink),
    "box": fit_box,
    "moments": fit_moments,
}


def prepare(grey: np.ndarray, preparation: dict[str, Any]) -> np.ndarray | None:
    """The network's input for a grey picture of one symbol; None if the picture is empty."""
    method = preparation.get("method")
    if method not in _METHODS:
        raise ModelError(f"the model's pictures are prepared by {method!r}: upgrade glunum")
    ink = find_ink(grey)
    return None if ink is None else _METHODS[method](ink, preparation["height"])


def views(prepared: np.ndarray, preparation: dict[str, Any]) -> list[np.ndarray]:
    """The picture, and the shifted copies that the card asks for. Their logits are averaged."""
    moves = (np.array([[1, 0, x], [0, 1, y]], np.float32) for x, y in preparation.get("shifts", ()))
    return [prepared, *(cv2.warpAffine(prepared, move, prepared.shape[::-1]) for move in moves)]

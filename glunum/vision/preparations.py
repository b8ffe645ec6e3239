"""The ways of preparing one symbol that a model's card can name."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from glunum.errors import ModelError
from glunum.io.pictures import Picture
from glunum.vision import prepare_character, prepare_symbol
from glunum.vision.ink import find_ink
from glunum.vision.prepare_character import fit_box, fit_moments
from glunum.vision.prepare_symbol import fit_digit, fit_symbol, like_mnist
from glunum.vision.resizing import resized

LIGHT_INK = "light ink on black"

_FITS: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "symbol": lambda ink, _: fit_symbol(like_mnist(ink)),
    "digit": lambda ink, _: fit_digit(ink),
    "box": fit_box,
    "moments": fit_moments,
}
_FIXED_SIDES = {"symbol": prepare_symbol.SIDE, "digit": prepare_symbol.DIGIT_SIDE}
METHODS = ("whole", *_FITS)


def check_preparation(preparation: dict[str, Any]) -> None:
    method = preparation.get("method")
    if method not in METHODS:
        raise ModelError(
            f"the preparation {method!r} is none of {', '.join(METHODS)}: "
            "if it is a newer one, upgrade glunum"
        )
    side = _FIXED_SIDES.get(method, preparation["height"])
    shape = (preparation["height"], preparation["width"], preparation.get("channels", 1))
    if method != "whole" and shape != (side, side, 1):
        raise ModelError(f"the preparation {method} gives grey pictures of {side} × {side}")


def prepare(pixels: np.ndarray, preparation: dict[str, Any]) -> np.ndarray | None:
    """The network's input for a grey picture of one symbol; None if no ink is found."""
    check_preparation(preparation)
    if preparation["method"] == "whole":
        return resized(pixels, preparation["width"], preparation["height"])
    ink = find_ink(pixels)
    return None if ink is None else _FITS[preparation["method"]](ink, preparation["height"])


def prepare_picture(picture: Picture, preparation: dict[str, Any]) -> np.ndarray | None:
    """In colour, if the model takes that."""
    if preparation.get("channels") == 3:
        return prepare(np.asarray(picture.colour().convert("RGB")), preparation)
    return prepare(picture.grey, preparation)


def views(prepared: np.ndarray, preparation: dict[str, Any]) -> list[np.ndarray]:
    """The picture, and the shifted copies that the card asks for. Their logits are averaged."""
    moves = (np.array([[1, 0, x], [0, 1, y]], np.float32) for x, y in preparation.get("shifts", ()))
    return [prepared, *(cv2.warpAffine(prepared, move, prepared.shape[::-1]) for move in moves)]


def described(preparation: dict[str, Any]) -> dict[str, Any]:
    """What `prepare` does, near enough for another program to do it. Sizes are in pixels."""
    method, side = preparation["method"], preparation["height"]
    if method == "whole":
        return {
            "polarity": "as in the picture",
            "cropping": "None. The picture is resized to the input's height and width.",
        }
    box, centre, pen = {
        "symbol": (prepare_symbol.INK_BOX, "box", 3),
        "digit": ((prepare_symbol.DIGIT_INK,) * 2, "mass", 2.3),
        "box": ((side, side), "box", None),
        "moments": ((round(0.9 * side),) * 2, "mass", round(prepare_character.PEN_SHARE * side, 1)),
    }[method]
    return {
        "polarity": LIGHT_INK,
        "cropping": "The ink is cropped, brought to full contrast and scaled, with its aspect "
        "kept, to fit `ink_size`. The centre of its box or of its mass goes to the input's centre.",
        "ink_size": {"width": box[0], "height": box[1]},
        "centre": centre,
        "pen_width": pen,
    }

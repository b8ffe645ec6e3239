"""The part of a model's card that lets a program without glunum run the file."""

import hashlib
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np

from glunum.vision.model_card import MODEL_FORMAT, ModelCard
from glunum.vision.preparations import LIGHT_INK, described
from glunum.vision.runtime import runtime_package

_INPUTS = {
    "line": "One line, with its paper levelled, trimmed above and below and scaled to the input's "
    "height. Its width is scaled `stretch` times as much, and padded with black.",
    "page": "The page, with its paper levelled, scaled until its digits are about `digit_height` "
    "pixels high, and padded with black to multiples of 32.",
}
_OUTPUTS = {
    "symbol": "A score for each label. The largest is the answer.",
    "line": "A score for each label in each frame. Label 0 is CTC's blank.",
    "page": "A map for each label, with a cell for each `stride` pixels. The offset, the slope and "
    "the heights are measures, and the rest are logits.",
}


def describe(draft: ModelCard, content: bytes) -> ModelCard:
    """The card for the TFLite file `content`."""
    interpreter = import_module(f"{runtime_package()}.interpreter").Interpreter(
        model_content=content
    )
    (taken,), (given,) = interpreter.get_input_details(), interpreter.get_output_details()
    picture = (
        described(draft.preparation)
        if draft.reads == "symbol"
        else {"polarity": LIGHT_INK, "cropping": _INPUTS[draft.reads]}
    )
    values = draft.output.get("values", "logits")
    return replace(
        draft,
        input={
            **_tensor(taken),
            "axes": "batch, height, width, channel",
            "range": [0, 1],
            **picture,
        },
        output={**_tensor(given), "values": values, "meaning": _OUTPUTS[draft.reads]},
        sha256=hashlib.sha256(content).hexdigest(),
        format=MODEL_FORMAT,
    )


def _tensor(details: dict[str, Any]) -> dict[str, Any]:
    scale, zero_point = details["quantization"]
    return {
        "shape": [None if side < 0 else int(side) for side in details["shape_signature"]],
        "dtype": np.dtype(details["dtype"]).name,
        "quantisation": {"scale": scale, "zero_point": zero_point} if scale else None,
    }

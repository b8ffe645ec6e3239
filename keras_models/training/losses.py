"""The loss and metrics for each kind of model. All take logits."""

from typing import Any

import keras
from keras import ops

from glunum.vision import page_maps as maps
from keras_models.training.recipes import Recipe

_LARGEST_LOGIT = 8.0


def smoothed_cross_entropy(labels: Any, logits: Any, smoothing: float = 0.0) -> Any:
    """One value a sample, for integer labels."""
    classes = logits.shape[-1]
    targets = ops.one_hot(ops.cast(ops.reshape(labels, (-1,)), "int32"), classes)
    targets = targets * (1 - smoothing) + smoothing / classes
    return -ops.sum(targets * ops.log_softmax(logits), axis=-1)


def top_metrics() -> list[keras.Metric]:
    return [
        keras.metrics.SparseCategoricalAccuracy(name="top1"),
        keras.metrics.SparseTopKCategoricalAccuracy(k=5, name="top5"),
    ]


def ctc(tokens: Any, logits: Any) -> Any:
    """One value a line. Token 0 is both CTC's blank and the labels' padding."""
    tokens = ops.cast(tokens, "int32")
    lengths = ops.sum(ops.cast(tokens > 0, "int32"), axis=1)
    frames = ops.full_like(lengths, ops.shape(logits)[1])
    return ops.ctc_loss(tokens, logits, lengths, frames, mask_index=0)


def page_loss(targets: Any, outputs: Any) -> Any:
    """Centre lines and writing everywhere; geometry and orientation only on the centre lines."""
    weight, writing = targets[..., -1], targets[..., maps.WRITING]
    on_line = ops.maximum(writing, targets[..., maps.PROSE])
    flags = slice(0, maps.WRITING + 1)
    missed = ops.binary_crossentropy(targets[..., flags], outputs[..., flags], from_logits=True)
    # Signs, rows and brackets are small and few, but a problem is lost with any one of them.
    worth = ops.array([1.3, 2, 4, 1.5, 0.5, 4])
    spines = weight * ops.sum(missed[..., : maps.WRITING] * worth, axis=-1)
    sizes = slice(maps.OFFSET, maps.TURNS)
    error = ops.abs(targets[..., sizes] - outputs[..., sizes])
    geometry = ops.minimum(weight, 1) * ops.sum(error[..., :3] * ops.array([3.0, 3, 2]), axis=-1)
    turns = ops.one_hot(ops.cast(targets[..., maps.TURNS], "int32"), 4)
    orientation = -ops.sum(turns * ops.log_softmax(outputs[..., maps.TURNS :]), axis=-1)
    total = spines + missed[..., maps.WRITING] + writing * error[..., 3]
    total += (writing + on_line) / 2 * (geometry + orientation)
    # All channels share one int8 scale, so a huge logit would coarsen the geometry.
    total += 0.003 * ops.sum(ops.square(ops.relu(ops.abs(outputs) - _LARGEST_LOGIT)), axis=-1)
    return 10 * ops.mean(total, axis=(1, 2))


def objective(reads: str, recipe: Recipe) -> dict[str, Any]:
    """Keyword arguments for `compile`."""
    if reads == "line":
        return {"loss": ctc}
    if reads == "page":
        return {"loss": page_loss}
    return {
        "loss": lambda y, logits: smoothed_cross_entropy(y, logits, recipe.label_smoothing),
        "metrics": top_metrics(),
    }

"""What the training loop needs to know about a body of data."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

Batch = tuple[np.ndarray, np.ndarray]
Predict = Callable[[np.ndarray], np.ndarray]
BATCHES_IN_LOT = 20  # a generator may make this many at once, to sort or shuffle among them
_PREFETCH = 2 * BATCHES_IN_LOT


class Task(Protocol):
    reads: str
    labels: tuple[str, ...]
    input_shape: tuple[int | None, ...]
    preparation: dict[str, Any]
    sources: list[str]
    licence: str

    def batch(self, seed: int, step: int, size: int) -> Batch:
        """A pure function of its arguments, so that a resumed run sees the same data."""

    def validation(self) -> Batch: ...

    def report(self, predict: Predict) -> dict[str, Any]:
        """Final figures on held-out data, which nothing is chosen on."""


def as_dataset(task: Task, seed: int, steps: range, size: int) -> Any:
    """The task's batches as a prefetching `tf.data.Dataset`."""
    return dataset_of(lambda step: task.batch(seed, step, size), steps, task.input_shape)


def dataset_of(batch: Callable[[int], Batch], steps: range, shape: tuple[int | None, ...]) -> Any:
    import tensorflow as tf

    examples = batch(steps.start)
    size, dtypes = len(examples[0]), [tf.as_dtype(example.dtype) for example in examples]
    shapes = [(size, *shape), (size, *[None] * (examples[1].ndim - 1))]

    def make(step: Any) -> tuple[Any, ...]:
        tensors = tf.numpy_function(lambda at: batch(int(at)), [step], dtypes)
        return tuple(map(tf.ensure_shape, tensors, shapes))

    # There is nothing to tune, and closing the dataset would wait out the tuner's long naps.
    options = tf.data.Options()
    options.autotune.enabled = False
    dataset = tf.data.Dataset.range(steps.start, steps.stop).map(make)
    return dataset.prefetch(_PREFETCH).with_options(options)


def shuffled_indices(seed: int, step: int, size: int, count: int) -> np.ndarray:
    """This step's share of `count` samples, which come in a new order each epoch."""
    positions = (divmod(at, count) for at in range(step * size, (step + 1) * size))
    return np.array([_epoch_order(seed, epoch, count)[at] for epoch, at in positions])


@lru_cache(maxsize=2)
def _epoch_order(seed: int, epoch: int, count: int) -> np.ndarray:
    return np.random.default_rng([seed, epoch]).permutation(count)


def top1_report(answers: np.ndarray, targets: np.ndarray, labels: Sequence[str]) -> dict[str, Any]:
    missed = answers != targets
    pairs = zip(targets[missed], answers[missed], strict=True)
    confusions = Counter(f"{labels[truth]} as {labels[answer]}" for truth, answer in pairs)
    return {
        "samples": len(targets),
        "top1_error": float(missed.mean()),
        "commonest_confusions": dict(confusions.most_common(10)),
    }


def as_input(images: np.ndarray) -> np.ndarray:
    return np.divide(images[..., None], 255, dtype=np.float32)

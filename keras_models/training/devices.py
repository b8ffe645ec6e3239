"""Spreading one run over several devices."""

import os
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

import keras

from glunum.errors import GlunumError
from glunum.hardware import processor_name

_MOST_WORKERS = 8


def training_devices() -> list[Any]:
    """TensorFlow's GPUs, or else its logical CPUs. CUDA_VISIBLE_DEVICES narrows the choice."""
    if keras.backend.backend() != "tensorflow":
        return []
    import tensorflow as tf

    return list(tf.config.list_logical_devices("GPU") or tf.config.list_logical_devices("CPU"))


def on_all_devices() -> AbstractContextManager[Any]:
    """Models made inside are mirrored. Each device takes a share of the recipe's batch."""
    return _strategy().scope() if len(training_devices()) > 1 else nullcontext()


@cache
def _strategy() -> Any:
    """One for all runs: a second strategy's collective operations collide with the first's."""
    import tensorflow as tf

    return tf.distribute.MirroredStrategy(training_devices())


def replicas() -> int:
    """How many devices share each batch of a model that is made now."""
    if keras.backend.backend() != "tensorflow":
        return 1
    import tensorflow as tf

    return int(tf.distribute.get_strategy().num_replicas_in_sync)


def gpu_count() -> int:
    names = (
        keras.distribution.list_devices()
        if keras.backend.backend() == "jax"
        else [device.name for device in training_devices()]
    )
    return sum("gpu" in name.lower() for name in names)


def data_workers() -> int:
    """How many processes make batches. Without a GPU, the training needs every core itself."""
    choice = os.environ.get("GLUNUM_WORKERS")
    if choice is None:
        return min(max(0, (os.cpu_count() or 1) - 2), _MOST_WORKERS) if gpu_count() else 0
    if not choice.isdecimal():
        raise GlunumError(f"GLUNUM_WORKERS must be a number of processes, not {choice!r}")
    return int(choice)


def hardware() -> str:
    return processor_name() + f", {gpu_count()} GPU" * (gpu_count() > 0)

"""How fast each body of data is made, and how fast training takes it in."""

import hashlib
from dataclasses import replace
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from data_pipelines.tasks.task import Batch, as_dataset
from distill.fine_tune import READER_RUN
from glunum.vision.model_card import DRAFT_CARD, ModelCard
from keras_models.training.recipes import RECIPES, Recipe
from keras_models.training.startup import prepare_keras

_RECIPES = (
    "glunumnet-tuned-alone",
    "inception-tuned",
    "hwdb-tuned",
    "reader",
    "detector",
)
_STEPS = 80  # whole pools of lines, and of windows with all their uses


def step_seconds(recipe: Recipe, batches: list[Batch]) -> float:
    """A training step on batches that are ready, once it has been traced for their shapes."""
    from keras_models.training.catalogue import load_task
    from keras_models.training.cpu_kernels import native_kernels
    from keras_models.training.loop import compiled

    model = compiled(recipe, load_task(recipe))[1]
    with native_kernels():
        for batch in batches[:3]:
            model.train_on_batch(*batch)
        start = perf_counter()
        for batch in batches:
            model.train_on_batch(*batch)
    return (perf_counter() - start) / len(batches)


def measure() -> dict[str, Any]:
    """Samples a second."""
    prepare_keras()
    from keras_models.training.catalogue import load_task

    figures = {}
    for name in _RECIPES:
        recipe = RECIPES[name]
        task, size = load_task(recipe), recipe.batch_size
        # Its first batches are made while it is set up, so the timing starts after them.
        feed = as_dataset(task, 0, range(3 * _STEPS), size).as_numpy_iterator()
        batches = list(islice(feed, _STEPS))
        start = perf_counter()
        made = size * sum(1 for _ in feed) / (perf_counter() - start)
        taken = size / step_seconds(recipe, batches)
        figures[name] = {
            "made": round(made),
            "taken": round(taken),
            "ratio": round(made / taken, 1),
        }
    return figures


def reader_in_float32(folder: Path) -> Path:
    prepare_keras()
    import keras

    from tflite.convert import convert, write_saved_model

    network = keras.saving.load_model(READER_RUN / "model.keras", compile=False)
    write_saved_model(network, folder / "saved")
    content, path = convert(folder / "saved", "float32", np.empty(0)), folder / "float32.tflite"
    path.write_bytes(content)
    card = ModelCard.load(READER_RUN / DRAFT_CARD)
    replace(card, sha256=hashlib.sha256(content).hexdigest()).save(path.with_suffix(".json"))
    return path

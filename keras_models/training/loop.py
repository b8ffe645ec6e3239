"""The one training loop: it resumes after a kill, and leaves all that export needs."""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import keras
import numpy as np
from tqdm import tqdm

from data_pipelines.tasks.task import Batch, Task, dataset_of
from glunum.errors import GlunumError
from glunum.files import atomic, read_json, write_json
from glunum.vision.model_card import DRAFT_CARD, EXPORT_SAMPLES, ModelCard
from keras_models.training import runs
from keras_models.training.catalogue import build_network, load_task
from keras_models.training.cpu_kernels import fastest_policy, native_kernels
from keras_models.training.devices import data_workers, hardware, on_all_devices
from keras_models.training.losses import objective
from keras_models.training.optimisers import build_optimiser
from keras_models.training.progress import History, ProgressBar, curves
from keras_models.training.recipes import Recipe
from keras_models.training.supply import supply
from keras_models.training.warm_start import load_by_label, move_towards

_MOST_STEPS_UNSAVED = 2000

# Given the network and its optimiser, returns the compiled model to fit.
Compile = Callable[[keras.Model, keras.Optimizer], keras.Model]


def train(
    recipe: Recipe,
    out: Path,
    start_from: Path | None = None,
    compile_model: Compile | None = None,
    tested: bool = True,
) -> dict[str, Any]:
    """Train, or go on training, `recipe` in `out`. Returns its metrics.

    `start_from` is a finished run of the same network, whose weights this one starts with.
    Its labels may differ.
    """
    task = load_task(recipe)
    start = start_from and runs.finished_model(start_from)
    if start_from and read_json(start_from / runs.RECORD)["recipe"]["network"] != recipe.network:
        raise GlunumError(f"the run in {start_from} did not train a {recipe.network}")
    runs.claim(out, recipe, task.sources)
    if start:
        runs.depend_on(out, "starting point", start)
    if (out / runs.METRICS).exists():
        return dict(read_json(out / runs.METRICS))

    keras.utils.set_random_seed(recipe.seed)
    history: History = read_json(out / runs.HISTORY) if (out / runs.CHECKPOINT).exists() else []
    with supply(task, recipe, data_workers(), int(history[-1]["step"]) if history else 0) as batch:
        network, model = compiled(recipe, task, start, compile_model)
        validation = task.validation()
        with native_kernels():
            history = _fit(model, recipe, partial(_fed, batch, task), validation, history, out)

    plain = build_network(recipe.network, task)
    plain.set_weights(network.get_weights())
    if start and recipe.kept_from_start:
        move_towards(plain, task.labels, start, recipe.kept_from_start)

    def predict(pictures: np.ndarray) -> np.ndarray:
        return np.asarray(plain.predict(pictures, _even_batch(pictures, recipe), verbose=0))

    metrics = {
        "recipe": asdict(recipe),
        "sources": runs.credits_of(out, task.sources, task.licence)[0],
        "parameters": plain.count_params(),
        "hardware": hardware(),
        "training_seconds": round(sum(row["seconds"] for row in history)),
        "validation": {key[4:]: history[-1][key] for key in history[-1] if key.startswith("val_")},
        "test": task.report(predict) if tested else {},
    }
    save_for_export(plain, recipe.name, task, validation, metrics["test"], out)
    curves({recipe.name: history}).savefig(out / "curves.png")
    # Written last: its presence marks the run as finished.
    write_json(out / runs.METRICS, metrics)
    return metrics


def compiled(
    recipe: Recipe, task: Task, start: Path | None = None, compile_model: Compile | None = None
) -> tuple[keras.Model, keras.Model]:
    """The network, and the model that trains it. They are one unless `compile_model` wraps it."""
    with on_all_devices():
        network = _ready_network(recipe, task, start)
        optimiser = build_optimiser(recipe)
        if compile_model:
            model = compile_model(network, optimiser)
        else:
            model = network
            model.compile(optimiser, **objective(task.reads, recipe))
        optimiser.build(model.trainable_variables)
    return network, model


def _ready_network(recipe: Recipe, task: Task, start: Path | None) -> keras.Model:
    network = build_network(recipe.network, task, fastest_policy())
    if start:
        load_by_label(network, task.labels, start)
    # SGD's classic weight decay adds l2·w to the gradient, which is l2/2·w² in the loss.
    for variable in network.trainable_variables if recipe.l2 else ():
        variable.regularizer = keras.regularizers.L2(recipe.l2 / 2)
    for layer in _layers(network):
        if isinstance(layer, keras.layers.BatchNormalization):
            layer.momentum = recipe.norm_momentum
            layer.trainable = not recipe.frozen_norms
        if isinstance(layer, keras.layers.Dropout) and recipe.keep_probability is not None:
            layer.rate = 1 - recipe.keep_probability
    return network


def _layers(model: keras.Model) -> Iterator[keras.Layer]:
    for layer in model.layers:
        yield from _layers(layer) if isinstance(layer, keras.Model) else [layer]


def _even_batch(pictures: np.ndarray, recipe: Recipe) -> int:
    """A batch size that leaves no odd batch, if there is one: each shape is compiled anew."""
    sizes = range(2 * recipe.batch_size, recipe.batch_size // 2, -1)
    return next((size for size in sizes if len(pictures) % size == 0), sizes[0])


def _fed(batch: Callable[[int], Batch], task: Task, steps: range) -> Any:
    """The pictures become floats last, so that a quarter of the bytes travel to a GPU."""

    def scaled(pictures: Any, targets: Any) -> tuple[Any, Any]:
        return keras.ops.cast(keras.ops.convert_to_tensor(pictures), "float32") / 255, targets

    if keras.backend.backend() == "tensorflow":
        return dataset_of(batch, steps, task.input_shape).map(scaled)
    return (scaled(*batch(step)) for step in steps)


def _fit(
    model: keras.Model,
    recipe: Recipe,
    feed: Callable[[range], Any],
    validation: Batch,
    history: History,
    out: Path,
) -> History:
    if history:
        model.load_weights(out / runs.CHECKPOINT)
    done = int(model.optimizer.iterations.numpy())
    history = [row for row in history if row["step"] <= done]
    interval = min(_MOST_STEPS_UNSAVED, recipe.check_every or max(100, recipe.steps // 10))
    pause = 0.2 if sys.stderr.isatty() else 20
    with tqdm(desc=recipe.name, total=recipe.steps, initial=done, mininterval=pause) as bar:
        for start in range(done, recipe.steps, interval):
            steps = range(start, min(start + interval, recipe.steps))
            began = time.monotonic()
            logs = model.fit(
                feed(steps),
                steps_per_epoch=len(steps),
                validation_data=validation,
                validation_batch_size=_even_batch(validation[0], recipe),
                callbacks=[ProgressBar(bar)],
                shuffle=False,
                verbose=0,
            ).history
            row = {name: float(values[-1]) for name, values in logs.items()}
            history.append({"step": steps.stop, "seconds": time.monotonic() - began, **row})
            # History first: a kill in between leaves a spare row, which resuming drops.
            write_json(out / runs.HISTORY, history)
            with atomic(out / runs.CHECKPOINT) as scratch:
                model.save_weights(scratch)
    return history


def save_for_export(
    network: keras.Model, name: str, task: Task, validation: Batch, test: Any, out: Path
) -> None:
    with atomic(out / runs.MODEL) as scratch:
        network.save(scratch)
    with atomic(out / EXPORT_SAMPLES) as scratch:
        pictures = np.round(validation[0] * 255).astype(np.uint8)
        np.savez_compressed(scratch, pictures=pictures, targets=validation[1])
    sources, licence = runs.credits_of(out, task.sources, task.licence)
    ModelCard(
        name=name,
        reads=task.reads,
        labels=list(task.labels),
        preparation=task.preparation,
        sources=sources,
        licence=licence,
        accuracy={"keras_test": test},
    ).save(out / DRAFT_CARD)

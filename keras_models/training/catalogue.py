"""The networks and data that a recipe can name."""

import sys
from collections.abc import Callable
from functools import cache, partial
from inspect import signature
from pathlib import Path

import keras

import keras_models
from data_pipelines.tasks.digits import Digits
from data_pipelines.tasks.hwdb import Characters
from data_pipelines.tasks.lines import FEW_WIDTHS, GeneratedLines
from data_pipelines.tasks.overlapped import NUMBERS, OverlappedDigits
from data_pipelines.tasks.own_pictures import OwnPictures
from data_pipelines.tasks.pages import GeneratedPages
from data_pipelines.tasks.task import Task
from data_pipelines.tasks.tuning_lines import TuningLines
from data_pipelines.tasks.wanted_sources import missing_sources
from glunum.files import read_json
from glunum.vision.prepare_symbol import DIGIT_SIDE, SIDE
from keras_models.training.recipes import Recipe
from keras_models.training.runs import RECORD

NETWORKS = {name: getattr(keras_models, name) for name in keras_models.NETWORK_NAMES}

TASKS: dict[str, Callable[..., Task]] = {
    "overlapped-paper": lambda: OverlappedDigits("paper"),
    "overlapped-tuned": lambda: OverlappedDigits("tuned"),
    "overlapped-mirrored": lambda: OverlappedDigits("mirrored"),
    "lines": GeneratedLines,
    "lines-few-widths": partial(GeneratedLines, FEW_WIDTHS),
    "own-lines": TuningLines,
    "pages": GeneratedPages,
    "mnist": Digits,
    "mnist-distorted": lambda: Digits(distortion=0.9),
    "hwdb-paper": partial(Characters, "paper"),
    "hwdb-tuned": partial(Characters, "tuned", distortion=1.0),
    "hwdb-distorted": partial(Characters, "tuned", distortion=1.35),
    "own-symbols": partial(OwnPictures, "symbol", SIDE),
    "own-digits": partial(OwnPictures, "digit", DIGIT_SIDE),
    "own-boxes": partial(OwnPictures, "box", 64),
    "own-characters": partial(OwnPictures, "moments", 48),
    "own-whole": partial(OwnPictures, "whole", SIDE),
}


def load_task(recipe: Recipe) -> Task:
    return _task(recipe.data, recipe.folder, recipe.classes)


def task_of_run(run: Path) -> Task:
    recipe = read_json(run / RECORD)["recipe"]
    return _task(recipe["data"], recipe.get("folder", ""), recipe.get("classes", ""))


@cache
def _task(name: str, folder: str, classes: str) -> Task:
    choices = {"folder": folder, "classes": classes}
    task = TASKS[name](**{key: value for key, value in choices.items() if value})
    if missing := missing_sources(task):
        print(
            f"note: going on without {', '.join(missing)}, which the data folder lacks. The "
            "published figures used them; docs/data.md says where they come from.",
            file=sys.stderr,
        )
    if isinstance(task, OwnPictures):
        print(task.summary, file=sys.stderr)
    return task


def build_network(name: str, task: Task, policy: str = "float32") -> keras.Model:
    network = NETWORKS[name]
    has_choice = "pairs" in signature(network).parameters
    options = {"pairs": task.labels[: len(NUMBERS)] == NUMBERS} if has_choice else {}
    before = keras.config.dtype_policy()
    keras.config.set_dtype_policy(policy)
    try:
        return network(task.input_shape, len(task.labels), **options)
    finally:
        keras.config.set_dtype_policy(before)

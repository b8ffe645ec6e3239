"""The networks and data that a recipe can name."""

from collections.abc import Callable
from functools import cache, partial

import keras

from data_pipelines.tasks.digits import Digits
from data_pipelines.tasks.hwdb import Characters
from data_pipelines.tasks.lines import GeneratedLines
from data_pipelines.tasks.overlapped import OverlappedDigits
from data_pipelines.tasks.pages import GeneratedPages
from data_pipelines.tasks.task import Task
from data_pipelines.tasks.tuning_lines import TuningLines
from keras_models.networks.baselines import BASELINES
from keras_models.networks.detector import detector
from keras_models.networks.glunumnet import (
    glunumnet_one_branch,
    glunumnet_paper,
    glunumnet_tuned,
    glunumnet_without_scse,
)
from keras_models.networks.hwdb_net import hwdb_paper, hwdb_tuned
from keras_models.networks.inception import inception_paper, inception_plain, inception_tuned
from keras_models.networks.lenet import lenet5, lenet5_normalised
from keras_models.networks.line_reader import deep_reader, line_reader
from keras_models.networks.resnet import resnet18, resnet101, resnet152
from keras_models.networks.small_teacher import small_teacher, wide_teacher
from keras_models.training.recipes import Recipe

NETWORKS = BASELINES | {
    network.__name__: network
    for network in (
        glunumnet_paper,
        glunumnet_tuned,
        glunumnet_without_scse,
        glunumnet_one_branch,
        resnet101,
        resnet152,
        resnet18,
        small_teacher,
        wide_teacher,
        line_reader,
        deep_reader,
        detector,
        inception_paper,
        inception_plain,
        inception_tuned,
        lenet5,
        lenet5_normalised,
        hwdb_paper,
        hwdb_tuned,
    )
}

TASKS: dict[str, Callable[..., Task]] = {
    "overlapped-paper": lambda: OverlappedDigits("paper"),
    "overlapped-tuned": lambda: OverlappedDigits("tuned"),
    "overlapped-mirrored": lambda: OverlappedDigits("mirrored"),
    "lines": GeneratedLines,
    "own-lines": TuningLines,
    "pages": GeneratedPages,
    "mnist": Digits,
    "mnist-distorted": lambda: Digits(distortion=0.9),
    "hwdb-paper": partial(Characters, "paper"),
    "hwdb-tuned": partial(Characters, "tuned"),
}


def load_task(recipe: Recipe) -> Task:
    return _task(recipe.data, recipe.folder, recipe.classes)


@cache
def _task(name: str, folder: str, classes: str) -> Task:
    choices = {"folder": folder, "classes": classes}
    return TASKS[name](**{key: value for key, value in choices.items() if value})


def build_network(name: str, task: Task, policy: str = "float32") -> keras.Model:
    before = keras.config.dtype_policy()
    keras.config.set_dtype_policy(policy)
    try:
        return NETWORKS[name](task.input_shape, len(task.labels))
    finally:
        keras.config.set_dtype_policy(before)

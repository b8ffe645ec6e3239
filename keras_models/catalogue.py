"""The networks and data that a recipe can name."""

from collections.abc import Callable
from functools import cache

import keras

from data_pipelines.lines import GeneratedLines
from data_pipelines.overlapped import OverlappedDigits
from data_pipelines.pages import GeneratedPages
from data_pipelines.task import Task
from keras_models.detector import detector
from keras_models.glunumnet import glunumnet_paper, glunumnet_tuned
from keras_models.line_reader import line_reader
from keras_models.resnet import resnet101
from keras_models.small_teacher import small_teacher

NETWORKS = {
    network.__name__: network
    for network in (
        glunumnet_paper,
        glunumnet_tuned,
        resnet101,
        small_teacher,
        line_reader,
        detector,
    )
}

TASKS: dict[str, Callable[[], Task]] = {
    "overlapped-paper": lambda: OverlappedDigits("paper"),
    "overlapped-tuned": lambda: OverlappedDigits("tuned"),
    "lines": GeneratedLines,
    "pages": GeneratedPages,
}


@cache
def load_task(name: str) -> Task:
    return TASKS[name]()


def build_network(name: str, task: Task, policy: str = "float32") -> keras.Model:
    before = keras.config.dtype_policy()
    keras.config.set_dtype_policy(policy)
    try:
        return NETWORKS[name](task.input_shape, len(task.labels))
    finally:
        keras.config.set_dtype_policy(before)

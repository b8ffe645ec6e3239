"""A run's batches, made ahead by worker processes and used more than once.

A GPU learns from generated data many times faster than one core draws it.
"""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

import cv2
import numpy as np

from data_pipelines.tasks.task import BATCHES_IN_LOT, Batch, Task
from keras_models.training.recipes import Recipe

_LOTS_KEPT = 25
_LOTS_AHEAD = 4  # for each worker

Lot = list[Batch]
Promise = Callable[[], Lot]
_worker_task: Task


def batch_number(recipe: Recipe, step: int) -> int:
    """Every `uses`-th step has a new batch, and the others one of the recent ones."""
    newest, repeat = divmod(step, recipe.uses)
    if not repeat:
        return newest
    oldest = max(0, newest - _LOTS_KEPT * BATCHES_IN_LOT)
    return int(np.random.default_rng([recipe.seed, step]).integers(oldest, newest + 1))


@contextmanager
def supply(
    task: Task, recipe: Recipe, workers: int, first_step: int = 0
) -> Iterator[Callable[[int], Batch]]:
    """Each step's batch, with 8-bit pictures. It is the same for any number of workers."""
    last = (recipe.steps - 1) // recipe.uses
    promised: dict[int, Promise] = {}
    made: dict[int, Lot] = {}

    def numbers(lot: int) -> range:
        return range(lot * BATCHES_IN_LOT, min((lot + 1) * BATCHES_IN_LOT, last + 1))

    def promise(lot: int) -> Promise:
        if workers:
            return pool.submit(_made_by_worker, recipe, numbers(lot)).result
        return partial(_made, task, recipe, numbers(lot))

    def look_ahead(step: int) -> None:
        newest = step // recipe.uses // BATCHES_IN_LOT
        oldest = max(0, newest - _LOTS_KEPT) if recipe.uses > 1 else newest
        for lot in [lot for lot in made if lot < oldest]:
            del made[lot]
        for lot in range(oldest, min(newest + _LOTS_AHEAD * workers, last // BATCHES_IN_LOT) + 1):
            if lot not in made and lot not in promised:
                promised[lot] = promise(lot)

    def batch(step: int) -> Batch:
        look_ahead(step)
        lot, at = divmod(batch_number(recipe, step), BATCHES_IN_LOT)
        if lot not in made:
            made[lot] = promised.pop(lot)()
        return made[lot][at]

    with ExitStack() as stack:
        if workers:
            # A fork would copy the backend's threads and its hold on the GPU.
            context = multiprocessing.get_context("spawn")
            pool = ProcessPoolExecutor(workers, context, _start_worker, (task,))
            stack.callback(pool.shutdown, cancel_futures=True)
        look_ahead(first_step)  # the workers start while the network is built
        yield batch


def _start_worker(task: Task) -> None:
    global _worker_task
    _worker_task = task
    cv2.setNumThreads(1)
    if hasattr(os, "nice"):
        os.nice(5)  # the process that drives the GPU goes first


def _made_by_worker(recipe: Recipe, numbers: range) -> Lot:
    return _made(_worker_task, recipe, numbers)


def _made(task: Task, recipe: Recipe, numbers: range) -> Lot:
    batches = (task.batch(recipe.seed, number, recipe.batch_size) for number in numbers)
    return [(np.rint(pictures * 255).astype(np.uint8), targets) for pictures, targets in batches]

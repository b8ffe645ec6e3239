from collections import Counter
from dataclasses import replace

import numpy as np

from data_pipelines.tasks.digits import Digits
from keras_models.training.recipes import Recipe
from keras_models.training.supply import batch_number, supply

RECIPE = Recipe("reused", "lenet5", "mnist", 150, batch_size=4, uses=3)


def test_every_batch_is_used_and_none_before_it_is_made():
    numbers = [batch_number(RECIPE, step) for step in range(9000)]
    assert set(numbers) == set(range(3000))
    assert all(0 <= step // 3 - number <= 500 for step, number in enumerate(numbers))
    assert max(Counter(numbers[3000:]).values()) < 15
    assert [batch_number(replace(RECIPE, uses=1), step) for step in range(5)] == list(range(5))


def test_workers_and_resuming_change_no_batch():
    task = Digits(distortion=0.9)
    with supply(task, RECIPE, workers=1, first_step=100) as batch:
        for step in range(100, RECIPE.steps):
            pictures, targets = task.batch(RECIPE.seed, batch_number(RECIPE, step), 4)
            np.testing.assert_array_equal(batch(step)[0] / np.float32(255), pictures)
            np.testing.assert_array_equal(batch(step)[1], targets)

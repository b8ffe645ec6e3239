import os
from functools import partial

import pytest

from glunum.io.batch import results_of
from glunum.io.inputs import Input


def die_on(name, picture):
    return os._exit(1) if picture.file == name else picture.file


def test_a_file_that_kills_its_worker_costs_only_itself(example):
    files = [Input(str(number), example) for number in range(12)]
    results = list(results_of(files, partial(die_on, "3"), workers=2))
    assert "crashed" in results.pop(3).error
    assert results == [file.name for file in files if file.name != "3"]


@pytest.mark.parametrize("workers", [1, 2])
def test_only_a_few_files_are_taken_ahead(example, workers):
    taken = []

    class Watched(list):
        def __iter__(self):
            return (taken.append(item) or item for item in super().__iter__())

    results = results_of(Watched([Input("a", example)] * 1000), partial(die_on, ""), workers)
    next(results)
    assert len(taken) < 40

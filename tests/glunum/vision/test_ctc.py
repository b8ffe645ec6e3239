from itertools import groupby, product

import numpy as np
import pytest

from glunum.vision import ctc


def test_beam_search_matches_the_sum_over_all_paths():
    tokens = ("", "a", "b")
    chances = np.random.default_rng(0).dirichlet([5, 5, 5], size=3)
    expected = {}
    for path in product(range(3), repeat=3):
        text = "".join(tokens[index] for index, _ in groupby(path))
        expected[text] = expected.get(text, 0) + chances[range(3), path].prod()
    assert ctc.readings(chances, tokens) == pytest.approx(expected)


def test_best_path_keeps_a_repeat_only_across_a_blank():
    tokens, frames = ctc.best_path(np.eye(3)[[1, 1, 0, 1, 2, 2]])
    assert (tokens.tolist(), frames.tolist()) == ([1, 1, 2], [0, 3, 4])

from functools import partial
from itertools import groupby, product

import numpy as np
import pytest

from glunum.alphabet import TOKENS
from glunum.vision import ctc
from glunum.vision.fraction_parts import parts_of
from glunum.vision.readings import agreed


@pytest.mark.parametrize("seed", range(12))
def test_beam_search_matches_the_sum_over_all_paths(seed):
    tokens, rng = ("", "a", "b"), np.random.default_rng(seed)
    chances = np.eye(3)[rng.integers(3, size=7)]
    chances[rng.choice(7, 2, replace=False)] = rng.dirichlet([5, 5, 5], size=2)
    expected = {}
    for path in product(range(3), repeat=7):
        if chance := chances[range(7), path].prod():
            text = "".join(tokens[index] for index, _ in groupby(path))
            expected[text] = expected.get(text, 0) + chance
    assert ctc.readings(chances, tokens) == pytest.approx(expected)


def test_each_fraction_keeps_its_doubts_to_itself():
    seen = [{"¹": 0.6, "⁷": 0.4}, {"₅": 1}, {"": 0.7, "₅": 0.3}, {"+": 0.9, "÷": 0.1}]
    seen += [{"2": 1}, {"²": 1}, {"": 1}, {"₃": 0.8, "₈": 0.2}]
    frames = np.array([[frame.get(token, 0) for token in TOKENS] for frame in seen], float)
    outline, fractions, places = parts_of(frames, TOKENS, partial(ctc.readings, tokens=TOKENS))
    assert outline == pytest.approx({"⌿+2⌿": 0.9, "⌿÷2⌿": 0.1})
    assert fractions[0] == pytest.approx({"¹₅": 0.6, "⁷₅": 0.4})
    assert fractions[1] == pytest.approx({"²₃": 0.8, "²₈": 0.2})
    assert places == [0.5 / 8, 6 / 8]


def test_two_looks_settle_what_they_agree_on_and_nothing_else():
    assert agreed({"1": 0.5, "7": 0.45}, {"1": 0.6, "4": 0.35})["1"] > 0.85
    assert agreed({"1": 0.99}, {"7": 0.99})["1"] < 0.5
    assert agreed({"1": 0.1}, {"1": 0.1})["1"] < 0.1


def test_best_path_keeps_a_repeat_only_across_a_blank():
    tokens, frames = ctc.best_path(np.eye(3)[[1, 1, 0, 1, 2, 2]])
    assert (tokens.tolist(), frames.tolist()) == ([1, 1, 2], [0, 3, 4])

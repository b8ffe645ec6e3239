import re

import numpy as np
import pytest

from data_pipelines.synthetic.camera.line_pictures import line_picture
from data_pipelines.synthetic.camera.page_pictures import camera
from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.layout.page_layout import Sheet
from data_pipelines.synthetic.layout.typesetting import Box, Line, Style
from data_pipelines.synthetic.pen.drawing import Rng, paths
from data_pipelines.synthetic.pen.writers import Run
from data_pipelines.tasks.lines import GeneratedLines
from data_pipelines.tasks.pages import WINDOW, GeneratedPages, _targets
from glunum.alphabet import TOKENS
from glunum.maths.meanings import meaning_of
from glunum.vision import page_maps as maps
from glunum.vision.detection import Scan


def test_generated_sums_are_seldom_true():
    rng = Rng(0)
    problems = (re.sub("[{}]", "", Topic(rng).problem()) for _ in range(2000))
    verdicts = [meaning_of(problem).verdict for problem in problems]
    assert verdicts.count("right") < 0.06 * len(verdicts) < verdicts.count("wrong") / 8


@pytest.mark.fonts
def test_lines_use_the_whole_alphabet_and_nothing_else():
    rng = Rng(1)
    labels = "".join(line_picture(rng, "validation")[1] for _ in range(3000))
    assert set(labels) == set(TOKENS[1:])


@pytest.mark.fonts
def test_batches_depend_on_the_seed_and_step_alone():
    for task in (GeneratedLines(), GeneratedPages()):
        first = task.batch(0, 3, 2)
        others = [task.batch(seed, 100, 2) for seed in (1, 2, 3)]  # enough to empty the pools
        for again, before in zip(task.batch(0, 3, 2), first, strict=True):
            np.testing.assert_array_equal(again, before)
        assert not np.array_equal(others[0][0], others[1][0])


def test_a_perfect_map_decodes_to_the_line_that_it_was_made_from():
    sheet = Sheet()
    sheet.add_line(Line([paths([[(0, 0), (1, 1)]], 0.1, 1)], [Box(-5, -0.6, 5, 0.6)]), 0, 0)
    cells = _targets(sheet, camera(WINDOW, 20, 12, (0, 0)), 20, np.radians(12))
    cells[..., : maps.OFFSET] = 20 * cells[..., : maps.OFFSET] - 10
    (strip,) = Scan(cells, scale=1).strips(maps.INLINE)
    np.testing.assert_allclose((np.degrees(strip.angle), strip.height), (12, 24), atol=0.5)
    np.testing.assert_allclose(strip.width, 200, atol=4)
    np.testing.assert_allclose(strip.corners().mean(axis=0), (144, 96), atol=1.5)


@pytest.mark.fonts
def test_a_one_without_width_fits_in_a_ring(monkeypatch):
    style = Style(Rng(0), "validation", by_hand=True)
    stroke = Run(paths([[(0, -0.5), (0, 0.5)]], 0.1, 1), 0.0, [0.0])
    monkeypatch.setattr(style.hand, "write", lambda text: stroke)
    style._numbering = "ring"
    assert style.question_number(1).end == 1.4

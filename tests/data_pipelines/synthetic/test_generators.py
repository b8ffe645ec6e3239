import re

import numpy as np
import pytest

from data_pipelines.sources import handwriting_sources
from data_pipelines.synthetic.camera.line_pictures import line_picture
from data_pipelines.synthetic.kinds.column_sums import Column
from data_pipelines.synthetic.kinds.long_division import Division, Step, set_long_division
from data_pipelines.synthetic.kinds.problems import Topic
from data_pipelines.synthetic.layout.line_scenes import random_line
from data_pipelines.synthetic.layout.numbering import Numbering
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.layout.working import Habits
from data_pipelines.synthetic.pen.drawing import Rng, Run, paths
from data_pipelines.tasks.lines import GeneratedLines, generator_sources
from data_pipelines.tasks.pages import GeneratedPages
from glunum.alphabet import TOKENS
from glunum.vision import page_maps as maps


def plain_style(by_hand=False):
    style = Style(Rng(0), "validation", by_hand, tidy=True)
    style.frame = style._inner_frame = "box"
    style._signs, style.question.times = {}, "×"
    return style


def test_generated_sums_are_seldom_true():
    rng = Rng(0)
    problems = (Topic(rng).problem() for _ in range(4000))
    sums = [found for text in problems if (found := re.fullmatch(r"(\d+)\+(\d+)=\{(\d+)\}", text))]
    true = [found for found in sums if int(found[1]) + int(found[2]) == int(found[3])]
    assert len(sums) > 100 and len(true) < 0.04 * len(sums)


@pytest.mark.fonts
def test_lines_use_the_whole_alphabet_and_nothing_else():
    rng = Rng(1)
    labels = [random_line(rng, "validation")[0].label for _ in range(20_000)]
    assert set("".join(labels)) == set(TOKENS[1:])
    plain = [label for label in labels if set(label) <= set("0123456789+-×x÷:=()<>.,·/…□▣#")]
    assert len(plain) > 0.6 * len(labels)


@pytest.mark.fonts
def test_a_line_is_photographed_with_ink_on_paper():
    picture, label = line_picture(Rng(0), "validation")
    assert label and picture.dtype == np.uint8 and picture.min() < np.median(picture)


@pytest.mark.fonts
@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(
    ("problem", "label", "rows"),
    [
        ("3²+√81={⁻5}", "3²+√81=-5", []),
        ("12 500+{}={7 mL}", "12500+□=7mL", []),
        ("3 M={300}cm", "3m=▣300cm", []),
        ("1␣1/2«apples»5⟨⟩⟨4⟩", "1 1/2?5□4", []),
        ("2‹100⁄3›", "2¹⁰⁰₃", ["100", "3"]),
        ("‹x+1⁄2›=‹{}⁄12›", "⌿=⌿", ["x+1", "2", "□", "12"]),
    ],
)
def test_markup_is_labelled_by_its_shapes(problem, label, rows, by_hand):
    style = plain_style(by_hand)
    style._notation._diagonal = False
    line = style.set_problem(problem)
    assert (line.label, [row.label for row in line.rows]) == (label, rows)


@pytest.mark.fonts
def test_a_column_has_a_row_for_each_number_and_none_for_carries():
    habits = Habits(plain_style())
    habits.carries = "both"
    column = Column(habits, ["$4.70", "⁻17"], "+")
    column.close("743")
    assert [spine.label for spine in column.spines if spine.channel == maps.ROW] == [
        "$4.70",
        "-17",
        "743",
    ]
    assert [spine.channel for spine in column.spines].count(maps.SIGN) == 1


@pytest.mark.fonts
@pytest.mark.parametrize(("form", "order"), [("bracket", ("4", "85")), ("upright", ("85", "4"))])
def test_the_bracket_of_a_division_stands_between_its_numbers(form, order):
    division = Division("85", "4", "21", [Step("8", 0, True), Step("05", 1, False)])
    spines = set_long_division(Habits(plain_style()), form, division).spines
    (bracket,) = (spine.boxes[0] for spine in spines if spine.channel == maps.BRACKET)
    left, right = (next(s.boxes[0] for s in spines if s.label == text) for text in order)
    assert left.right < (bracket.left + bracket.right) / 2 < right.left


@pytest.mark.fonts
def test_batches_depend_on_the_seed_and_step_alone():
    for task in (GeneratedLines(), GeneratedPages()):
        first = task.batch(0, 3, 2)
        others = [task.batch(seed, 100, 2) for seed in (1, 2, 3)]  # enough to empty the pools
        for again, before in zip(task.batch(0, 3, 2), first, strict=True):
            np.testing.assert_array_equal(again, before)
        assert not np.array_equal(others[0][0], others[1][0])


@pytest.mark.fonts
def test_a_one_without_width_fits_in_a_ring(monkeypatch):
    hand = plain_style(by_hand=True).hand
    stroke = Run(paths([[(0, -0.5), (0, 0.5)]], 0.1, 1), 0.0, [0.0])
    monkeypatch.setattr(hand, "write", lambda text: stroke)
    assert (
        0.8 < Numbering(Rng(0), hand, "ring").set(1).end <= 1.4 * 1.6
    )  # as large as a hand draws it


def test_missing_sets_of_handwriting_are_skipped(tmp_path, monkeypatch):
    monkeypatch.setenv("GLUNUM_DATA", str(tmp_path))
    assert not handwriting_sources.present(handwriting_sources.EVERY_SET)
    assert not any("UNIPEN" in source for source in generator_sources())


def test_validation_has_its_own_recordings():
    if not handwriting_sources.present(("unipen_numbers",)):
        pytest.skip("needs handwriting/unipen_numbers.zip")
    train, validation = (
        {
            strokes[0].tobytes() + text.encode()
            for text, strokes in handwriting_sources.recordings("unipen_numbers", split)
        }
        for split in ("train", "validation")
    )
    assert len(train) > 5 * len(validation) > 0 and not train & validation

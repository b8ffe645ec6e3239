import numpy as np
import pytest

from data_pipelines.synthetic.kinds.formulae import Formulae
from data_pipelines.synthetic.layout.formula_setting import FormulaSetter
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import Rng
from data_pipelines.synthetic.pen.fonts import typefaces
from data_pipelines.synthetic.pen.gestures import hooked
from data_pipelines.synthetic.pen.handwriting import handwriting
from glunum.maths.meanings import judge, meaning_of


def set_formula(text, by_hand, seed=0):
    return FormulaSetter(Style(Rng(seed), "validation", by_hand, tidy=True)).set(text)


@pytest.mark.fonts
@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(
    ("formula", "label"),
    [
        ("2⌈64⌉-1", "2⁶⁴-1"),
        ("10⌈⁻3⌉+2⌈n⌉", "10?+2?"),
        ("101⌊2⌋=5", "101₂=5"),
        ("3⟦60⟧=⟦y⟧+‹1⁄2›", "3√60=√y+¹₂"),
    ],
)
def test_a_formula_is_labelled_by_its_shapes(formula, label, by_hand):
    assert set_formula(formula, by_hand).label == label


@pytest.mark.fonts
def test_powers_stand_above_the_line_and_subscripts_below_it():
    for seed in range(100):
        base, power, _, subscript = set_formula("8⌈8⌉+8⌊8⌋", True, seed).boxes
        assert power.bottom < base.bottom - 0.15 and subscript.top > base.top + 0.3


@pytest.mark.parametrize("label", ["101₂=5", "101₂+1=102", "10?=10"])
def test_what_has_a_subscript_or_an_unread_power_gets_no_mark(label):
    assert meaning_of(label).verdict not in ("right", "wrong")


def test_formulae_are_seldom_true():
    rng = Rng(0)
    formulae = (Formulae(rng, True).formula() for _ in range(4000))
    sums = [text for text in formulae if "=" in text and set(text) <= set("0123456789+-×=")]
    assert len(sums) > 100 and sum(judge(text).verdict == "right" for text in sums) < 0.06 * len(
        sums
    )


@pytest.mark.fonts
def test_the_ones_of_mnist_do_not_lean_like_slashes():
    widths = [glyph.width for glyph in handwriting("validation")["1"]["mnist"]]
    assert np.mean(np.array(widths) > 0.35) < 0.1


def test_a_hook_points_to_the_next_path_unless_the_order_is_unknown():
    points = np.array([(0, 0), (0, 1), (2, 1), (2, 0)], float)
    assert hooked(points, [2, 2], [True, False], 0.1, 0.2).tolist() == [
        [0, 0],
        [0.2, 1],
        [2, 1],
        [2, 0],
    ]


@pytest.mark.fonts
def test_no_face_has_a_minus_so_fine_that_a_photo_would_lose_it():
    minuses = [face[sign] for face in typefaces().values() for sign in "-−" if sign in face]
    assert min(np.ptp(glyph.points[:, 1]) for glyph in minuses) > 0.03

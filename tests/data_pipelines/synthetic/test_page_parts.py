import numpy as np
import pytest

from data_pipelines.synthetic.camera.page_pictures import camera, page_picture
from data_pipelines.synthetic.kinds.column_sums import Column
from data_pipelines.synthetic.kinds.numbers import Numbers
from data_pipelines.synthetic.kinds.prose import plain_word
from data_pipelines.synthetic.kinds.worded import Worded
from data_pipelines.synthetic.layout.bending import bent
from data_pipelines.synthetic.layout.page_layout import random_sheet
from data_pipelines.synthetic.layout.rules import dark_panel
from data_pipelines.synthetic.layout.sheet import Box, Line, Sheet, Spine, union
from data_pipelines.synthetic.layout.tabs import Tabs
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.layout.working import Habits
from data_pipelines.synthetic.pen.drawing import Rng, paths, rectangle
from glunum.alphabet import TOKENS
from glunum.maths.sign_words import with_signs
from glunum.vision import page_maps as maps


@pytest.fixture
def style():
    style = Style(Rng(0), "validation", by_hand=False, tidy=True)
    style.frame = style._inner_frame = "box"
    style._signs, style.question.times = {}, "×"
    return style


@pytest.mark.fonts
def test_every_centre_line_has_a_size_and_a_label_in_the_alphabet():
    rng, channels = Rng(0), set()
    for _ in range(200):
        for spine in random_sheet(rng, "validation", Box(-9, -6, 9, 6)).spines:
            assert set(spine.label) <= set(TOKENS)
            assert all(box.height > 0 and box.width >= 0 for box in spine.boxes)
            channels.add(spine.channel)
    assert channels == set(range(maps.WRITING))


@pytest.mark.fonts
@pytest.mark.parametrize(
    ("problem", "label"),
    [("8% of 50 is {4}", "8%of50is4"), ("3 lots of 4 equals {}", "3lotsof4equals□")],
)
def test_a_word_for_equals_leads_to_the_answer_as_the_sign_does(style, problem, label):
    assert style.set_problem(problem).label == label


def test_the_grammar_knows_every_generated_word_for_a_sign():
    rng = Rng(0)
    for _ in range(300):
        worded = Worded(Numbers(rng, simple=True))
        text = f"{worded.question()}{worded.equals}1".replace(" ", "").replace("›", "}")
        assert not any(map(str.isalpha, with_signs(text))), text
        assert with_signs(other := f"1{plain_word(rng).lower()}2") == other


@pytest.mark.fonts
def test_tab_stops_keep_the_label_and_shapes_count_as_filled_places(style):
    style._tabs = Tabs(style.rng)
    assert style.set_problem("12+{}={7}").label == "12+□=7"
    style._term_frame = "ring"
    assert style.set_problem("12+{3}={}").label == "▣12+▣3=□"


@pytest.mark.fonts
def test_a_long_empty_answer_line_takes_room_but_has_a_short_centre_line(style):
    style.slots._line_width, sheet = 15, Sheet()
    sheet.add_line(style.slots.framed(Line(), "line", last=True), 0, 0)
    assert (sheet.box.width, union(sheet.spines[0].boxes).width) == (15, 4.5)


@pytest.mark.fonts
def test_digits_in_cells_line_up_and_their_headings_are_no_rows(style):
    habits = Habits(style)
    habits.in_cells, habits.pitch, habits.step, habits.point_has_a_cell = True, 2.0, 2.0, False
    habits.place_names, habits.carry_frame = ["H", "T", "O"], "box"
    column = Column(habits, ["41.7", "3.5"], "+")
    assert [centres for _, centres in column._operands] == [[-5, -3, -1], [-3, -1]]
    found = [(spine.channel, spine.label) for spine in column.spines]
    assert found == [(maps.ROW, "41.7"), (maps.ROW, "3.5"), (maps.SIGN, "+"), (maps.PROSE, "")]


def test_a_centre_line_bends_with_its_ink():
    ink = paths([np.linspace((0, 0), (12, 0), 25)], 0.1, 1)
    sheet = bent(Sheet([ink], [Spine(maps.INLINE, [Box(0, -0.5, 12, 0.5)])]), 0.1, 0.01)
    left, top, right, bottom = np.array(sheet.spines[0].boxes).T
    on_the_ink = np.interp((left + right) / 2, *sheet.marks[0].points.T)
    np.testing.assert_allclose((top + bottom) / 2, on_the_ink, atol=0.01)
    assert on_the_ink[-1] > 2 and not ink.points[:, 1].any()


def test_ink_on_a_dark_panel_is_lighter_than_the_panel():
    marks = [
        dark_panel(rectangle(-2, -1, 2, 1), 0.9),
        paths([rectangle(-0.5, -0.5, 0.5, 0.5)], 0, 1),
    ]
    shape = (64, 128)
    picture = page_picture(marks, camera(shape, 20, 0, (0, 0)), 20, shape, Rng(0))
    assert picture[32, 64] > 1.5 * picture[32, 40]

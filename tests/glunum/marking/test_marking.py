import io
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

import glunum
from benchmarks import accuracy
from benchmarks.generated_pages import KINDS, worksheet
from benchmarks.real_sets import load_set
from benchmarks.scores import paired, score_marks
from glunum.cli.tables import page_table
from glunum.kinds.proposals import Proposal
from glunum.kinds.weighing import weigh
from glunum.marking.arbiter import is_problem
from glunum.vision import detection
from glunum.vision.runtime import model_for
from glunum.vision.strips import Strip

EXAMPLE = [
    ("36+27=63", "right", None), ("7×8=54", "wrong", "56"),
    ("91-45=46", "right", None), ("72÷9=8", "right", None),
    ("2.5×4=10", "right", None), ("15+7=23", "wrong", "8"),
    ("(6+3)×5=45", "right", None), ("48+19=", "blank", "67"),
    ("1/5+2/5=3/5", "right", None), ("23÷4=5……3", "right", None),
    ("487+256=743", "right", None), ("602-178=534", "wrong", "424"),
]  # fmt: skip


def marks(image):
    return [(p.text, p.verdict, p.expected) for p in glunum.mark(image).problems]


def typed(*lines, size=28):
    """Lines of (x, y, text) in a font that nothing was trained on."""
    page = Image.new("L", (900, 700), 245)
    for x, y, text in lines:
        ImageDraw.Draw(page).text((x, y), text, 20, ImageFont.load_default(size))
    return page


def test_the_example_from_every_kind_of_source(example):
    image = Image.open(example)
    for source in (example, str(example), example.read_bytes(), image, np.asarray(image)):
        assert marks(source) == EXAMPLE


@pytest.mark.parametrize("degrees", [90, 180, 270, -13, 15, 105])
def test_any_orientation_and_tilt(example, degrees):
    turned = Image.open(example).rotate(degrees, Image.BICUBIC, expand=True, fillcolor="#554433")
    assert marks(turned) == EXAMPLE


@pytest.mark.parametrize("turns", range(4))
def test_boxes_are_in_the_pixels_of_the_picture_as_given(turns):
    page = np.rot90(ImageOps.scale(typed((500, 100, "12 + 30 = 42")), 5), turns)
    encoded = io.BytesIO()
    Image.fromarray(page).save(encoded, "JPEG")
    (problem,) = glunum.mark(encoded.getvalue()).problems
    rows, columns = np.nonzero(page < 100)
    ink = columns.min(), rows.min(), columns.max(), rows.max()
    np.testing.assert_allclose(problem.box, ink, atol=50)


def test_a_single_crop_is_one_problem_however_it_is_turned():
    crop = typed((6, 2, "36 + 27 = 53")).crop((0, 0, 180, 40))
    for turns in range(4):
        assert marks(np.rot90(crop, turns)) == [("36+27=53", "wrong", "63")]


def test_question_numbers_headings_and_dates_are_left_out():
    sums = [(60, 160 + 70 * n, f"{n + 1}. {n + 20} + 5 = {n + 25}") for n in range(6)]
    page = typed((60, 20, "Week 3: adding up"), (60, 80, "Date 12/03/2026    Score 5/6"), *sums)
    assert marks(page) == [(f"{n + 20}+5={n + 25}", "right", None) for n in range(6)]


def test_an_answer_far_from_its_sum_belongs_to_it():
    page = typed(
        (40, 100, "18 + 5 ="), (290, 100, "24"), (40, 200, "6 + 6 ="), (290, 200, "9 - 4 = 5")
    )
    assert marks(page) == [
        ("18+5=24", "wrong", "23"),
        ("6+6=", "blank", "12"),
        ("9-4=5", "right", None),
    ]


@pytest.mark.parametrize("gap", [60, 160, 240])
def test_a_distant_answer_box_is_not_blank(gap):
    questions = [(40, 60 + 90 * n, f"{n + 20} + 5 =") for n in range(6)]
    page = typed(
        *questions, *((165 + gap, y, str(n + 25)) for n, (_, y, _) in enumerate(questions))
    )
    for _, y, _ in questions:
        ImageDraw.Draw(page).rectangle((145 + gap, y - 10, 235 + gap, y + 44), None, 30, 2)
    assert marks(page) == [(f"{n + 20}+5={n + 25}", "right", None) for n in range(6)]


def test_steps_down_the_page_are_one_problem_and_stay_in_their_column():
    left, right = ("4 + 6 + 15", "= 10 + 15", "= 25"), ("30 - 8 - 2", "= 22 - 2", "= 19")
    page = typed(
        *(
            (x, 100 + 50 * row, text)
            for x, steps in ((60, left), (330, right))
            for row, text in enumerate(steps)
        )
    )
    assert marks(page) == [("4+6+15=10+15=25", "right", None), ("30-8-2=22-2=19", "wrong", "20")]


def test_what_cannot_be_judged_is_unsure_and_not_dropped():
    page = typed((60, 100, "25% of 80 = 20"), (60, 200, "3y + 2 = 11"), (60, 300, "8 / 0 = 0"))
    assert [verdict for _, verdict, _ in marks(page)] == ["right", "blank", "unsure"]


def test_writing_with_digits_that_no_problem_claims_is_skipped_and_counted():
    story = "Ann has 12 apples and gives 5 of them to her friend."
    page = glunum.mark(typed((60, 100, "20 + 5 = 25"), (60, 300, story), (60, 500, "Name")))
    (box,) = page.skipped
    assert page.score == (1, 1) and box[1] < 315 < box[3]
    assert "1 of 1 right; 1 piece of writing skipped" in page_table(page)


@pytest.mark.parametrize("turns", [0, 2])
def test_a_page_of_bare_numbers_is_turned_upright(printed_page, turns):
    numbers = printed_page("347", "7438", "473", "3774", "434", "737", "843", "374")
    page = glunum.mark(np.rot90(np.asarray(numbers), -turns))
    assert (page.turns, len(page.problems), len(page.skipped)) == (turns, 0, 8)


def test_a_red_answer_among_pencil_ones_earns_no_tick_but_a_red_key_does():
    def verdicts(red_rows):
        page = typed(*((60, 60 + 90 * n, f"{n + 20} + 5 =") for n in range(4))).convert("RGB")
        for n in range(4):
            ink = "#d02020" if n in red_rows else "#303030"
            ImageDraw.Draw(page).text((180, 60 + 90 * n), str(n + 25), ink, font_size=28)
        return [verdict for _, verdict, _ in marks(page)]

    assert verdicts([2]) == ["right", "right", "unsure", "right"]
    assert verdicts(range(4)) == ["right"] * 4


def test_a_hopelessly_blurred_photo_gets_a_message_and_no_crosses(example):
    page = glunum.mark(Image.open(example).filter(ImageFilter.GaussianBlur(5)))
    assert page.note and not page.counts["wrong"]


@pytest.mark.parametrize("shape", [(1, 1), (9, 9), (3, 4000), (4000, 30), (60, 400), (800, 600)])
def test_paper_and_noise_hold_no_problems(shape):
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    assert marks(noise) == marks(np.full(shape, 240, np.uint8)) == []


def test_several_threads_each_get_their_own_marks():
    pages = [typed((100, 100, f"{n} + 20 = {n + 20}")) for n in range(30, 46)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(marks, pages)) == [
            [(f"{n}+20={n + 20}", "right", None)] for n in range(30, 46)
        ]


def test_each_verdict_is_drawn_in_its_own_shape():
    paper = Image.new("RGB", (300, 100), "white")
    drawn = set()
    for verdict in ("right", "wrong", "unsure", "blank", "none"):
        problem = glunum.Problem("1+1=2", verdict, None, 1.0, (10, 30, 200, 70))
        page = glunum.MarkedPage((problem,), None, 1, 0, paper.size, lambda: paper)
        drawn.add((np.asarray(page.draw().convert("L")) < 160).tobytes())
    assert len(drawn) == 5
    assert page._repr_png_().startswith(b"\x89PNG")


@pytest.mark.fonts
@pytest.mark.parametrize("kind", [*KINDS, "column"])
def test_generated_pages_half_of_them_wrong(kind):
    pages = [worksheet(kind, seed) for seed in range(2000, 2006)]
    score = score_marks(
        p for photo, labels in pages for p in paired(labels, glunum.mark(photo).problems)
    )
    # Young children's hands write some of these pages, and fractions and rows suffer most.
    exact, caught = (
        (0.55, 0.08) if kind in ("fractions", "mixed numbers", "column") else (0.75, 0.2)
    )
    assert score["read exactly"] >= exact * score["problems"]
    assert score["wrong -> wrong"] >= caught * score["problems"]
    assert score.get("wrong -> right", 0) + score.get("right -> wrong", 0) <= 2


@pytest.mark.fonts
def test_pages_of_prose_give_no_problems():
    assert [marks(worksheet("prose", seed)[0]) for seed in range(2000, 2010)] == [[]] * 10


@pytest.mark.needs("pages")
class TestRealHomework:
    def test_crops(self):
        score = accuracy.marks("problem_crops", "report")
        unsure = score.get("right -> unsure", 0) + score.get("wrong -> unsure", 0)
        assert score["read exactly"] >= 0.96 * score["problems"]
        assert score.get("right -> wrong", 0) <= 0.01 * score["right -> right"]
        assert unsure <= 0.06 * score["problems"]

    def test_wrong_answers_are_not_forgiven(self):
        wrong = [crop for crop in load_set("problem_crops") if crop.labels[0].verdict == "wrong"]
        verdicts = [p.verdict for crop in wrong for p in glunum.mark(crop.content).problems]
        assert len(wrong) == 95
        assert verdicts.count("right") <= 1
        assert verdicts.count("wrong") >= 0.8 * 95

    def test_photos(self):
        scores = accuracy.photos("report", with_rival=False)
        for group in ("inline, workbook", "inline, other pages"):
            assert scores[group]["read and marked"] >= 0.95 * scores[group]["problems"]

    def test_a_childs_chains_get_no_false_mark(self):
        score = accuracy.photos("study", with_rival=False)["multi-step"]
        assert not {"right -> wrong", "wrong -> right", "right -> missed"} & set(score)

    def test_column_sums(self):
        score = accuracy.marks("column_sums", "report")
        assert score["read and marked"] >= 0.85 * score["problems"]


@pytest.mark.parametrize(("x", "drop"), [(300, 18), (380, 0), (440, 8)])
def test_a_blank_does_not_take_the_next_columns_question_for_its_answer(x, drop):
    left = [(40, 60 + 90 * n, f"{n + 2} + 5 =") for n in range(6)]
    right = [(x, y + drop, f"{n + 12} - 4 =") for n, (_, y, _) in enumerate(left)]
    assert [verdict for _, verdict, _ in marks(typed(*left, *right))] == ["blank"] * 12


@pytest.mark.needs("pages")
def test_a_borrow_mark_beside_a_digit_does_not_make_a_column_wrong():
    (sample,) = (each for each in load_set("column_sums", "study") if each.name == "280.jpg")
    assert sample.labels[0].verdict == "right"
    assert [verdict for _, verdict, _ in marks(sample.content)] in (["right"], ["unsure"])


def test_a_date_is_not_a_comparison_just_because_that_would_be_true():
    reading = weigh({"10?4": 0.1, "104": 0.07, "1034": 0.05, "10?34": 0.6, "5+5=10": 0.06})
    assert reading.verdict == "right"
    assert not is_problem(Proposal.line(Strip(0, 0, 0, 100, 30, sureness=0.6), reading))
    assert is_problem(Proposal.line(Strip(0, 0, 0, 100, 30, sureness=0.9), reading))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "PDF"])
def test_a_large_photo_gets_the_same_marks_in_its_own_pixels(kind, example):
    small, content = Image.open(example), io.BytesIO()
    ImageOps.scale(small, 4).save(content, kind, compress_level=1)
    assert marks(content.getvalue()) == marks(example)
    if kind != "PDF":
        boxes = [glunum.mark(each).problems[0].box for each in (content.getvalue(), example)]
        np.testing.assert_allclose(np.divide(boxes[0], 4), boxes[1], atol=10)


def test_a_dense_page_is_scanned_in_bands_without_a_seam(monkeypatch):
    sheet = Image.new("L", (1100, 1500), 255)
    for place in range(200):
        corner = (30 + 210 * (place % 5), 20 + 36.5 * (place // 5))
        ImageDraw.Draw(sheet).text(corner, f"{place + 10} + 20 = {place + 30}", 0, font_size=18)
    bands = mock.Mock(wraps=detection._in_bands)
    monkeypatch.setattr(detection, "_in_bands", bands)
    assert glunum.mark(sheet).score == (200, 200)
    assert max(call.args[0].size for call in bands.call_args_list) > detection._MOST_AT_ONCE


def test_a_clearly_right_sum_takes_one_look_and_a_wrong_one_four(monkeypatch):
    reader = model_for("line", None)
    for network in (reader, reader.second):
        monkeypatch.setattr(network, "run", mock.Mock(wraps=network.run))
    sums = [(60, 60 + 80 * n, f"{n + 20} + 5 = {n + 25}") for n in range(6)]
    assert marks(typed(*sums, (60, 600, "20 + 5 = 26")))[-1] == ("20+5=26", "wrong", "25")
    assert (reader.run.call_count, reader.second.run.call_count) == (6 + 2, 2)


@pytest.mark.parametrize(
    ("rest", "text"), [("+ 1 = 51", "20+31=50+1=51"), ("- 1 = 51", "20+31=50-1=51")]
)
@pytest.mark.parametrize("gap", [30, 45])
def test_a_wide_gap_does_not_cut_a_chain_short(rest, text, gap):
    page = typed((60, 100, "20 + 31 = 50"), (218 + gap, 100, rest), (60, 300, "4 + 4 = 8"))
    assert [found for found, _, _ in marks(page)] == [text, "4+4=8"]


@pytest.mark.fonts
def test_nor_does_a_break_in_the_detectors_line():
    photo, labels = worksheet("chain", 1)
    assert len(marks(photo)) == len(labels)


def test_a_problem_that_the_frame_cuts_is_never_crossed():
    page = typed(*((200, 100 + 120 * n, f"12{n} + 134 = {254 + n}") for n in range(3)))
    boxes = [(left, 0, 900, 700) for left in range(204, 260, 7)]
    boxes += [(0, 0, right, 700) for right in range(360, 415, 7)]
    verdicts = {verdict for box in boxes for _, verdict, _ in marks(page.crop(box))}
    assert "unsure" in verdicts and "wrong" not in verdicts

import pytest

from benchmarks.real_sets import Label, load_set
from benchmarks.scores import paired, score_marks
from glunum import Problem


def test_misread_missed_and_invented_problems_all_count():
    labels = [
        Label("12+5=17", "right"),
        Label("12+5=17", "right"),
        Label("40×3=100", "wrong"),
        Label("9-9=0", "right"),
    ]
    said = [("40×3=120", "right"), ("12+5=17", "right"), ("12+5=17", "unsure"), ("888888", "none")]
    problems = [Problem(text, verdict, None, 1, (0, 0, 1, 1)) for text, verdict in said]
    assert score_marks(paired(labels, problems)) == {
        "problems": 4, "read exactly": 2, "read and marked": 1, "right -> right": 1,
        "right -> unsure": 1, "wrong -> right": 1, "right -> missed": 1, "nothing -> none": 1,
    }  # fmt: skip


@pytest.mark.needs("pages")
def test_no_page_is_in_both_halves_as_crops_or_as_a_photo():
    study, report = (load_set("problem_crops", half) for half in ("study", "report"))
    assert not {crop.name[:5] for crop in study} & {crop.name[:5] for crop in report}
    for photo in load_set("photos", "report"):
        sums = {label.text for label in photo.labels}
        pages = [crop.name[:5] for crop in study if crop.labels[0].text in sums]
        assert max(map(pages.count, pages), default=0) < 5

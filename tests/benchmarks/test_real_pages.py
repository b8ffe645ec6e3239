import pytest

from benchmarks import typed_pages
from benchmarks.makers import homework, worksheets
from benchmarks.real_pages import homework_counts, worksheet_counts


def page(*problems, skipped=0):
    records = [{"text": text, "verdict": verdict} for text, verdict in problems]
    return {"problems": records, "skipped": [[0, 0, 1, 1]] * skipped}


def test_a_blank_sheet_may_have_only_its_worked_examples_ticked():
    sheet = {"state": "blank", "problems": "8", "worked": "1", "self_contained": "yes"}
    marks = page(*[("", v) for v in ("right", "right", "blank", "wrong", "unsure")], skipped=1)
    counts = worksheet_counts(sheet, marks)
    assert (counts["true"], counts["false"], counts["not shown"]) == (2, 2, 2)


def test_homework_is_matched_by_its_digits_and_a_stray_cross_is_false():
    labels = [{"problem": "5²=25", "verdict": "right"}, {"problem": "17+4=20", "verdict": "wrong"}]
    counts = homework_counts(labels, page(("5^2=25", "right"), ("999=8", "wrong")))
    assert (counts["true"], counts["missed"], counts["false"], counts["crossed"]) == (1, 1, 1, 0)


@pytest.mark.needs("worksheets")
@pytest.mark.needs("homework")
def test_no_maker_is_in_both_halves():
    study, report = ({row["maker"] for row in worksheets(h).values()} for h in ("study", "report"))
    assert study and report and not study & report
    assert len(homework("study")) + len(homework("report")) == len(homework()) == 180


def test_typed_pages_in_a_sample_of_the_notations():
    notations = list(typed_pages.all_notations())
    supported = [each for each in notations if each.group != "unsupported"]
    found = (each for notation in supported[::6] for each in typed_pages.outcomes(notation, 0))
    outcomes = [typed_pages.outcome(verdict, problems) for verdict, problems, _ in found]
    assert len(supported) >= 150
    assert "false" not in outcomes
    assert outcomes.count("true") >= 0.88 * len(outcomes)

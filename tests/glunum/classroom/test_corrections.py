import io
from dataclasses import replace

import openpyxl
import pytest

import glunum
from glunum import Problem
from glunum.classroom.corrections import Correction, corrected, with_text, with_verdict
from glunum.classroom.spreadsheet import Spreadsheet
from glunum.io.inputs import Failure
from glunum.maths.meanings import meaning_of

UNSURE = Problem("?", "unsure", None, 0.1, (0, 0, 1, 1))


@pytest.mark.parametrize(
    ("typed", "text", "verdict"),
    [
        ("3 x 4 = 12", "3×4=12", "right"),
        ("12 : 4 = 3", "12÷4=3", "right"),
        ("12/4=3", "12÷4=3", "right"),
        ("1/2 + 1/4 = 3/4", "1/2+1/4=3/4", "right"),
        ("1,5+1=2,5", "1.5+1=2.5", "right"),
        ("23÷3=7 R 2", "23÷3=7……2", "right"),
        ("23÷3=7……2", "23÷3=7……2", "right"),
        ("３＋_=7", "3+□=7", "blank"),
        ("6+5=17", "6+5=17", "wrong"),  # a person can tell 1 from 7
    ],
)
def test_a_typed_reading_is_judged(typed, text, verdict):
    problem = with_text(UNSURE, typed)
    assert (problem.text, problem.verdict, problem.corrected) == (text, verdict, True)


def test_a_verdict_keeps_only_an_answer_that_fits_it(example):
    boxed = glunum.mark(example).problems[5]
    assert (boxed.text, boxed.expected) == ("15+7=23", "8")
    overruled = with_verdict(boxed, "right")
    assert overruled.expected is None
    assert with_verdict(overruled, "wrong").expected == "8"


@pytest.mark.parametrize(
    ("seen", "typed", "verdict", "expected"),
    [
        ("15+▣7=23", "15+9=23", "wrong", "8"),
        ("15+▣7=23", "15+8=23", "right", None),
        ("15+□=23", "15+9=23", "wrong", "8"),
        ("6▣+3=2", "6-3=2", "wrong", "÷"),
        ("15+7=23", "15+9=23", "wrong", "24"),
        ("15+▣7=23", "4×5×2=30", "wrong", "40"),
    ],
)
def test_a_retyped_line_keeps_the_box_that_was_seen(seen, typed, verdict, expected):
    problem = with_text(replace(UNSURE, tree=meaning_of(seen).tree), typed)
    assert (problem.text, problem.verdict, problem.expected) == (typed, verdict, expected)


def retyped(problem, text, key=None):
    problem = corrected(problem, Correction().amended(problem, text, None), key)
    return problem.text, problem.verdict


@pytest.mark.parametrize(
    ("seen", "typed", "text", "verdict"),
    [
        ("36+27=68", "63", "36+27=63", "right"),
        ("36+27=", "= 53", "36+27=53", "wrong"),
        ("16+25=(6+20+5=76+5?", "41", "16+25=41", "right"),
        ("15+▣7=23", "8", "15+8=23", "right"),
        ("15+□=23", "9", "15+9=23", "wrong"),
        ("3>5", "<", "3<5", "right"),
        ("38+41≈", "80", "38+41≈80", "right"),
        ("23÷3=", "7 r 2", "23÷3=7……2", "right"),
        ("2x+5=15", "x = 5", "2x+5=15;x=5", "right"),
        ("2x+5=15", "6", "2x+5=15;x=6", "wrong"),
        ("?", "63", "63", "unsure"),
        ("36+27=63", "7×8", "7×8", "unsure"),
    ],
)
def test_a_typed_answer_joins_its_question_and_never_leaves_the_score(seen, typed, text, verdict):
    meaning = meaning_of(seen)
    problem = replace(UNSURE, text=meaning.text, tree=meaning.tree)
    assert retyped(problem, typed) == (text, verdict)


@pytest.mark.parametrize(
    ("seen", "key", "typed", "text", "verdict"),
    [
        ("28", "23", "23", "23", "right"),
        ("23", "23", "28", "28", "wrong"),
        ("?", "1/2", "0,5", "0.5", "right"),
        ("?", "3:30", "3:30", "3:30", "right"),
        ("?", "<", ">", ">", "wrong"),
        ("?", "23", "14+9=23", "14+9=23", "right"),
        ("36+27=68", "63", "63", "36+27=63", "right"),
        ("36+27=68", None, "63", "36+27=63", "right"),
        ("?", "8", "15+8=23", "15+8=23", "unsure"),
        ("?", None, "23", "23", "unsure"),
    ],
)
def test_a_typed_answer_is_compared_with_the_key(seen, key, typed, text, verdict):
    assert retyped(replace(UNSURE, text=seen, kind="keyed"), typed, key) == (text, verdict)


def test_the_spreadsheet_has_kinds_notes_and_skipped_writing():
    problem = with_text(UNSURE, "36+27=53")
    page = glunum.MarkedPage((problem,), "a.jpg", 1, 0, (9, 9), None, skipped=((0, 0, 2, 2),) * 3)
    with Spreadsheet() as sheet:
        sheet.add("Ann", page)
        book = openpyxl.load_workbook(io.BytesIO(sheet.content()))
    rows = {name: dict(zip(*book[name].values, strict=True)) for name in book.sheetnames}
    assert (rows["Problems"]["Kind"], rows["Problems"]["Note"]) == (
        "inline",
        "the carry was left out",
    )
    assert rows["Pages"]["Skipped"] == rows["Pupils"]["Skipped"] == 3
    assert rows["Most missed"]["Question"] == "36+27"


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "@a", "3/4", "007", "{=A1}", "<r>a&</r>", "http://a.example", "_x0041_"]
)
def test_a_name_stays_text_in_the_spreadsheet(name):
    with Spreadsheet() as sheet:
        sheet.add_failure(name, Failure("a\x00\udce9.jpg", "empty"))
        pupil, file, *_ = openpyxl.load_workbook(io.BytesIO(sheet.content()))["Pages"][2]
    shown = openpyxl.utils.escape.unescape(pupil.value).strip()
    assert (shown, pupil.data_type, pupil.hyperlink) == (name, "s", None)
    assert file.value == r"a\x00\udce9.jpg"

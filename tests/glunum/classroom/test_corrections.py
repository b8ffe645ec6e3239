import io

import openpyxl
import pytest

import glunum
from glunum import Problem
from glunum.classroom.corrections import with_text, with_verdict
from glunum.classroom.questions import question_of
from glunum.classroom.spreadsheet import Spreadsheet
from glunum.io.inputs import Failure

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
    ("question", "answers"),
    [
        ("7×8", [("7×8=56", None), ("7×8=54", "56"), ("7×8=", "56"), ("7×8=7×8", None)]),
        ("15+8", [("15+8=23", None), ("15+7=23", "8"), ("15+□=23", "8")]),
        ("9-4", [("9-4=5", None), ("9-3=5", "4")]),
        ("3+4<9", [("3+4<9", None), ("3+4>9", "<"), ("3+4□9", "<")]),
        ("56=7×8", [("56=7×8", None), ("56=7×9", "8")]),
        ("23÷4", [("23÷4=5……3", None), ("23÷4=5……2", "5……3")]),
    ],
)
def test_answers_to_one_question_are_counted_together(question, answers):
    problems = [Problem(text, "wrong", expected, 1, (0, 0, 1, 1)) for text, expected in answers]
    assert {question_of(problem) for problem in problems} == {question}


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

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.real_sets import load_set
from glunum.maths.arithmetic import judge


@pytest.mark.parametrize(
    ("text", "verdict", "expected"),
    [
        ("36+27=63", "right", None),
        ("36+27=53", "wrong", "63"),
        ("0.1+0.2=0.3", "right", None),
        ("9.6×80=76.8", "wrong", "768"),
        ("2+3×4=20", "wrong", "14"),
        ("3-25=-22", "right", None),
        ("522-468=054", "right", None),
        ("3-25=", "blank", "-22"),
        ("3+5=()", "blank", "8"),
        ("3+□=7", "blank", "4"),
        ("12÷□=3", "blank", "4"),
        ("□×0=0", "blank", None),
        ("□+□=7", "blank", None),
        ("6□3=2", "blank", "÷"),
        ("3+4□9", "blank", "<"),
        ("3+(4)=7", "right", None),
        ("3+(5)=7", "wrong", "4"),
        ("3+▣5=7", "wrong", "4"),
        ("10=▣3+6", "wrong", "4"),
        ("3+4>8", "wrong", "<"),
        ("3<5", "right", None),
        ("3+4(>)5", "right", None),
        ("3+4=(8)", "wrong", "7"),
        ("15=15", "right", None),
        ("15▣=16", "wrong", "<"),
        ("358=43", "unsure", None),
        ("23÷3=7……2", "right", None),
        ("23÷3=6……5", "wrong", "7……2"),
        ("23÷3=□……□", "blank", "7……2"),
        ("372÷184=3", "wrong", "2……4"),
        ("16+25=16+20+5=36+5=41", "right", None),
        ("12+48=12+40+8=52-8=60", "wrong", "60"),
        ("1/4+1/4=2/4", "right", None),
        ("1/2+1/3=2/5", "wrong", "5/6"),
        ("1/2÷1/4=2", "right", None),
        ("2+3=2+3", "unsure", None),
        ("2+3=3+2", "right", None),
        ("10÷3=3.33", "unsure", "3……1"),
        ("2÷3=0.67", "unsure", "0……2"),
        ("10÷4=2.6", "wrong", "2.5"),
        ("5÷0=0", "unsure", None),
        ("5÷0=0……5", "unsure", None),
        ("3?+4=7", "unsure", None),
        ("555-66+88", "none", None),
        ("9" * 5000 + "+1=2", "unsure", None),
    ],
    ids=lambda value: str(value)[:24],
)
def test_verdicts(text, verdict, expected):
    assert judge(text)[:2] == (verdict, expected)


@given(
    st.lists(st.sampled_from([*"0123456789+-×÷=<>()./□▣?", "……"]), max_size=14).map("".join)
    | st.text()
)
def test_any_text_gets_a_verdict_and_only_a_statement_is_marked(text):
    verdict = judge(text).verdict
    assert verdict in ("right", "wrong", "blank", "unsure", "none")
    assert verdict not in ("right", "wrong") or set(text) & set("=<>")


@given(st.integers(1, 999), st.sampled_from("+-×÷"), st.integers(1, 99))
def test_the_expected_answer_is_marked_right(a, sign, b):
    expected = judge(f"{a}{sign}{b}=").expected
    assert judge(f"{a}{sign}{b}={expected}").verdict == "right"


@given(st.integers(1, 99), st.sampled_from("+-×÷"), st.integers(1, 99), st.booleans())
def test_a_missing_operand_is_solved(unknown, sign, known, first):
    question = f"□{sign}{known}" if first else f"{known}{sign}□"
    result = judge(question.replace("□", f"{unknown}/1") + "=").expected
    assert judge(f"{question}={result}").expected == str(unknown)


@pytest.mark.needs("pages")
@pytest.mark.parametrize("name", ["photos", "problem_crops", "column_sums"])
def test_the_real_labels_get_their_own_verdicts(name):
    labels = [label for sample in load_set(name) for label in sample.labels]
    differing = {
        judge(label.text).verdict for label in labels if judge(label.text).verdict != label.verdict
    }
    assert differing <= {"unsure"}
    assert sum(judge(label.text).verdict == "unsure" for label in labels) <= 0.002 * len(labels)

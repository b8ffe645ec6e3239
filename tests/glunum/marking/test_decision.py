import pytest

from glunum.marking.decision import decide as decision_on


def decide(readings, **options):
    return decision_on(readings, **options).judgement


@pytest.mark.parametrize(
    ("readings", "text", "verdict"),
    [
        ({"3+4=7": 0.99}, "3+4=7", "right"),
        ({"3+4=8": 0.999}, "3+4=8", "wrong"),
        ({"3+4=1": 0.999}, "3+4=1", "unsure"),
        ({"3+4=1": 0.5, "3+4=7": 0.5}, "3+4=7", "right"),
        ({"3+4=2": 0.93, "3+4=7": 0.07}, "3+4=2", "unsure"),
        ({"9.6×80=76.8": 0.96, "9.6×80=768": 0.04}, "9.6×80=76.8", "unsure"),
        ({"3+4=2": 0.2, "3+4=9": 0.15, "3+4=4": 0.1}, "3+4=2", "unsure"),
        ({"3+4=)": 0.7, "3+4=7": 0.3}, "3+4=7", "right"),
        ({"3+4=7": 0.02}, "3+4=7", "unsure"),
        ({"3+4=": 0.99}, "3+4=", "blank"),
    ],
)
def test_doubt_becomes_unsure(readings, text, verdict):
    assert decide(readings)[:2] == (text, verdict)


def test_a_faint_point_does_not_excuse_a_slipped_one():
    assert decide({"5.5×5=275": 0.7, "5.5×5=27.5": 0.29}).verdict == "unsure"
    assert decide({"9.6×80=76.8": 0.7, "9.6×80=768": 0.29}).verdict == "unsure"
    assert decide({"5.5×5=275": 0.1, "5.5×5=27.5": 0.89}).verdict == "right"
    assert decide({"55×5=27.5": 0.6, "55×5=275": 0.39}).verdict == "right"


def test_a_true_reading_must_hold_its_own_against_a_false_one_and_not_against_nonsense():
    assert decide({"48+8=58": 0.7, "48+8=56": 0.29}).verdict == "unsure"
    assert decide({"48+8=5)": 0.3, "48+8=56": 0.12}).verdict == "right"


def test_twin_digits_cast_doubt_on_an_equation_but_not_on_a_comparison():
    assert decide({"10+7=11": 0.99}).verdict == "unsure"
    assert decide({"7+15>23": 0.99})[1:3] == ("wrong", "<")


def test_a_comparison_gains_nothing_by_being_true():
    assert decide({"19+5<22": 0.6, "19÷5<22": 0.35})[:2] == ("19+5<22", "unsure")


def test_a_speck_in_a_whole_answer_does_not_make_it_wrong():
    assert decide({"63-9=5.4": 0.99}).verdict == "unsure"
    assert decide({"53-9=5.4": 0.75, "63-9=5.4": 0.24}).verdict == "unsure"
    assert decide({"9.6×80=76.8": 0.99}).verdict == "wrong"
    assert decide({"540÷10=5.4": 0.99}).verdict == "wrong"


def test_every_unsure_says_why():
    cases = ({"3+4=1": 1}, {"3+4=2": 0.9, "3+4=7": 0.1}, {"3?=4": 1}, {"3+4=": 0.3}, {"3+=)": 1})
    assert all(decide(case).verdict == "unsure" and decide(case).note for case in cases)


def test_working_that_cannot_be_read_does_not_spoil_a_clear_answer():
    working = {f"16+25=3{token}+5=41": 0.24 for token in "?(-)"}
    assert decide(working)[1:4] == ("right", None, "the working was not checked")
    assert decide({"16+25=38+5=41": 0.7, "16+25=3?+5=41": 0.29}).verdict != "right"


def test_a_clearly_false_final_answer_is_crossed_only_if_the_steps_have_their_own_lines():
    readings = {"16+25=3?+5=43": 0.99}
    assert decide(readings, in_steps=True)[1:3] == ("wrong", "41")
    assert decide(readings).verdict == "unsure"


def test_a_blank_needs_a_question_that_can_be_asked():
    assert decide({"25+□4=59": 0.99}).verdict == "blank"
    assert decide({"25+□39=59": 0.99}).verdict == "unsure"
    assert decide({"□=15": 0.99}).verdict == "unsure"


def test_a_likelier_blank_stops_a_tick():
    assert decide({"5+0=□": 0.6, "5+0=5": 0.2}).verdict == "unsure"


@pytest.mark.parametrize(("chance", "verdict"), [(0.45, "unsure"), (0.9, "right")])
def test_a_true_comparison_needs_most_of_the_vote(chance, verdict):
    assert decide({"29+5>31": chance, "29+5>34": 0.9 - chance + 0.05}).verdict == verdict

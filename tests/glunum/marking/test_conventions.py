import pytest

from glunum.marking.conventions import settle
from glunum.marking.decision import decide


def page(*rows):
    readings = [{tokens: 0.99} for tokens in rows]
    conventions = settle(readings)
    return [decide(each, conventions).judgement[:2] for each in readings]


def test_a_run_with_gaps_is_question_numbers():
    assert page("1.#3+4=7", "2.5+6=12", "3.#9-2=", "4.1.5+2=3.5") == [
        ("3+4=7", "right"),
        ("5+6=12", "wrong"),
        ("9-2=", "blank"),
        ("1.5+2=3.5", "right"),
    ]


@pytest.mark.parametrize("label", ["{}.", "{}:", "{}-", "-"])
def test_labels_without_a_gap_show_by_making_the_page_true(label):
    sums = ["13+4=17", "25+6=31", "19-2=17", "30+30=50"]
    marks = page(*(label.format(number) + text for number, text in enumerate(sums, 1)))
    assert marks == list(zip(sums, ["right"] * 3 + ["wrong"], strict=True))


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        (["1.5+2=3.5", "2.5+1=3.5", "3.1×2=6.2"], "right"),
        (["1.5+1.7=2.12", "2.6+2.5=4.11", "3.5+3=8"], "wrong"),
        (["3.5+1.2=", "2.6+2.1=", "4.8+1.3="], "blank"),
        (["1.5+2=", "7.5+1=", "4.1×2=", "1.2×3="], "blank"),
    ],
)
def test_decimals_stay_decimals_even_in_a_run(rows, verdict):
    assert page(*rows) == [(text, verdict) for text in rows]


@pytest.mark.parametrize(
    ("others", "mark"),
    [
        ([], ("6.125+8=6.133", "unsure")),
        (["2.5+1=3.5"], ("6.125+8=6.133", "wrong")),
        (["1.200.000+1=1.200.001"], ("6125+8=6133", "right")),
        (["1.200+300=1.500"], ("6125+8=6133", "right")),
    ],
)
def test_only_the_page_can_make_a_point_group_thousands(others, mark):
    assert page("6.125+8=6.133", *others)[0] == mark


def test_a_page_of_decimal_commas_has_no_thousands_commas():
    assert page("6,125+8=14,125", "0,5+1=1,5")[0] == ("6.125+8=14.125", "right")
    assert page("6,125+8=6,133", "0,5+1=1,5")[0][1] != "right"


def test_the_page_says_what_an_x_and_a_raised_dot_are():
    assert page("7x-8=-56", "3x4=12")[0] == ("7×-8=-56", "right")
    assert page("7x-8=55", "x+2=5")[0] == ("7x-8=55", "blank")
    assert page("2·5+1·5=4", "3·2+1=4·2", "1·1+1·1=2·2")[0] == ("2.5+1.5=4", "right")


def test_a_lost_minus_is_a_mistake_where_nothing_has_bullets():
    assert page("-5+3=8", "2-6=-4", "4+-1=3", "7×2=14")[0] == ("-5+3=8", "wrong")

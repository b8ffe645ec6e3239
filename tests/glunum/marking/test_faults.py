"""Small pictures that an earlier release marked falsely. Each stands for a whole kind of fault."""

import pytest

import glunum
from data_pipelines.locations import data_root

pytestmark = pytest.mark.needs("faults")

# "?" also allows `unsure`.
MARKS = """
01_decimals_blank 3.5+1.2= blank, 2.6+2.1= blank, 4.8+1.3= blank
01_decimals_wrong 1.5+1.7=2.12 wrong, 2.6+2.5=4.11 wrong, 3.5+3=8 wrong
02_thousandths 6.125+8=6.133 wrong?
02_thousandths_b 2.375-1=2.374 wrong?
03_div_fraction_right 6÷1/5=30 right
03_div_fraction_wrong 10÷1/5=2 wrong
04_struck_above 60+36=96 right
04_struck_joined 80+18=98 right
04_struck_right 50+58=118 wrong
04_struck_wrong 70+48=118 right
05_column4 94+82+98+27=301 right
05_column5 515+678+31+82+7=1313 right
05_column6 71+64+88+36+12+55=326 right
05_column_gap 5□5+470=1045 blank
05_longmul_unfinished 38×59= blank
05_partial_sums 85+73=158 right
06_below 83+45=128 right
06_wrapped 64+75+12+15+3=169 right
07_approx 397×4≈1600 right
07_leq 60+46≤106 right
07_neq 63+25≠88 wrong
08_french_division 288÷6=48 right
08_grams 18+61=79g right
08_half 13÷2=6 1/2 right
08_letter 7x-8=55 blank
08_letter_b 2+b=8 blank
08_litres 25+13=38L right
08_mixed 22/7=3 1/7 right
08_of 1/2×8=4 right
08_power 3^2+2^2=13 right
08_ratio 10:8:4=5:4:2 right
08_recurring 7÷3=2.33… right
08_root √81+8=17 right
08_time 1:15+3:30=4:45 right
09_box_question 5+□=8 blank
09_digit_gap 2□+13=36 blank
09_empty_numerator 1/6=□/12 blank
09_question_mark 9+□=11 blank
10_bullet 50+44=94 right
10_next_number 6+9= blank, 9+4= blank
10_number_colon 30+63=93 right
10_number_dash 34+41=75 right
"""


def fault(name):
    return next((data_root() / "faults").glob(f"{name}.*"))


@pytest.mark.parametrize("case", MARKS.strip().splitlines(), ids=lambda case: case.split()[0])
def test_marks(case):
    name, _, wanted = case.partition(" ")
    problems = glunum.mark(fault(name)).problems
    if not (wanted.endswith("?") and [each.verdict for each in problems] == ["unsure"]):
        assert ", ".join(f"{p.text} {p.verdict}" for p in problems) == wanted.rstrip("?")


def test_a_teachers_ticks_are_no_digits():
    assert glunum.mark(fault("10_red_tick")).score == (8, 8)


def test_a_mirrored_photo_gets_a_message_and_no_marks():
    page = glunum.mark(fault("11_mirrored"))
    assert "mirrored" in page.note
    assert set(page.counts) <= {"unsure"}


def test_a_shift_of_one_pixel_does_not_tick_a_wrong_answer():
    problems = glunum.mark(fault("11_real_shifted_1px")).problems
    (sum_of_15,) = (each for each in problems if each.text.startswith("15+"))
    assert sum_of_15.verdict in ("wrong", "unsure")


def test_read_drops_no_second_line():
    assert glunum.read(fault("14_two_lines")).text == "36+27=63;91-45=46"

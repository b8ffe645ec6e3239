from unittest import mock

import pytest

from glunum.marking.sheets.answers import answer_of, same, vote_on
from glunum.marking.sheets.keys import _true_answer


@pytest.mark.parametrize(
    ("key", "given", "agrees"),
    [
        ("0.5", "1/2", True),
        ("1¹₂", "1,50", True),
        ("-5", "5", False),
        ("3:30", "03:30", True),
        ("3:30", "6:60", None),
        ("2:10", "4:20", False),
        ("60cm", "0.6m", True),
        ("60cm", "60", True),
        ("60cm", "60m", False),
        ("60cm", "60kg", None),
        ("$3.50", "3.5", True),
        ("7…2", "7r2", True),
        ("7…2", "7…3", False),
        ("<", "▣<", True),
        ("<", ">", False),
        ("<", "7", None),
        ("23", "14+9=23", True),
        ("23", "14+9", None),
        ("23", "~23", True),
        ("23", "23apples", True),
        ("5", "x=5", True),
    ],
)
def test_answers_are_compared_by_value(key, given, agrees):
    answer = answer_of(given)
    assert (answer and same(answer_of(key), answer)) is agrees


@pytest.mark.parametrize("tokens", ["", "?", "~", "odd", "3,4,5", "□", "1/0"])
def test_words_and_nonsense_are_no_answer(tokens):
    assert answer_of(tokens) is None


def test_a_sum_settles_a_1_against_a_7_in_the_key_but_no_other_digit():
    def confirmed(tokens):
        writing = mock.Mock(vote=vote_on({tokens: 1.0}))
        key = _true_answer(mock.Mock(), answer_of("148"), writing)
        return key and key.text

    assert (confirmed("748"), confirmed("248")) == ("148", None)

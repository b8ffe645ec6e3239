from glunum.marking.decision import decide
from glunum.marking.numbering import without_question_numbers


def texts(*readings):
    decisions = without_question_numbers([decide({tokens: 0.99}) for tokens in readings])
    return [(decision.text, decision.verdict) for decision in decisions]


def test_a_sequence_is_question_numbers():
    assert texts("1.#3+4=7", "2.5+6=12", "3.9-2=", "4.1.5+2=3.5") == [
        ("3+4=7", "right"),
        ("5+6=12", "wrong"),
        ("9-2=", "blank"),
        ("1.5+2=3.5", "right"),
    ]


def test_decimals_in_sequence_stay_decimals():
    sums = ["1.5+2=3.5", "2.5+1=3.5", "3.1×2=6.2"]
    assert texts(*sums) == [(text, "right") for text in sums]


def test_decimals_out_of_sequence_stay_even_when_blank():
    sums = ["1.5+2=", "7.5+1=", "4.1×2=", "1.2×3="]
    assert texts(*sums) == [(text, "blank") for text in sums]


def test_a_doubt_from_elsewhere_survives():
    decisions = [decide({f"{n}.#3+4=8": 0.99}) for n in (1, 2, 3)]
    decisions[1] = decisions[1].doubted()
    verdicts = [decision.verdict for decision in without_question_numbers(decisions)]
    assert verdicts == ["wrong", "unsure", "wrong"]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glunum.alphabet import TOKENS
from glunum.maths.notation import interpret


@pytest.mark.parametrize(
    ("tokens", "text", "verdict"),
    [
        ("12.#3+4=7", "3+4=7", "right"),
        ("(2)#3+4=7", "3+4=7", "right"),
        ("(2)3+4=7", "3+4=7", "right"),
        ("#3+4=7.", "3+4=7", "right"),
        ("(2)+3=5", "(2)+3=5", "right"),
        ("1.3+4=7", "1.3+4=7", "unsure"),
        ("1,5+2,5=4", "1.5+2.5=4", "right"),
        ("3·4=12", "3×4=12", "right"),
        ("3.4=12", "3×4=12", "right"),
        ("15.3÷3=5·1", "15.3÷3=5.1", "right"),
        ("12=3·4", "12=3×4", "right"),
        ("12/4=3", "12÷4=3", "right"),
        ("1/2+1/4=3/4", "1/2+1/4=3/4", "right"),
        ("¹₂+¹₄=³₄", "1/2+1/4=3/4", "right"),
        ("1¹₂+1=⁵₂", "1(1/2)+1=5/2", "unsure"),
        ("23÷3=7…2", "23÷3=7……2", "right"),
        ("3?÷126", "126÷3=?", "unsure"),
        ("728-99=679", "728-99=679", "unsure"),
        ("3+▣4=7", "3+4=7", "right"),
        ("3+4=□", "3+4=", "blank"),
        ("3,456+789=4,245", "3456+789=4245", "right"),
        ("3,456+789=4,235", "3456+789=4235", "wrong"),
        ("1.200+300=1.500", "1200+300=1500", "right"),
        ("1.125×8=9000", "1.125×8=9000", "unsure"),
        ("0.125×8=1000", "0.125×8=1000", "wrong"),
        ("9.6×80=76.8", "9.6×80=76.8", "wrong"),
    ],
)
def test_plain_form(tokens, text, verdict):
    statement = interpret(tokens)
    assert (statement.text, statement.judgement.verdict) == (text, verdict)


@given(st.lists(st.sampled_from(TOKENS), max_size=16).map("".join))
def test_the_readers_private_tokens_never_reach_the_text(tokens):
    assert set(interpret(tokens).text) <= set("0123456789+-×÷=<>()./…□?")

"""What a reader says, with all its ambiguity."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glunum import GlunumError, alphabet
from glunum.maths.meanings import judge, meaning_of
from glunum.maths.parses import parses

EVERY_TOKEN = sorted(
    {
        *alphabet.TOKENS,
        *":%≈≤≥≠√xmghrLof$€元分时;",
        alphabet.FRACTION,
        alphabet.GAP,
        alphabet.STRUCK,
    }
)
# Mostly digits and equals signs, or next to nothing would parse.
rows = st.lists(st.sampled_from(EVERY_TOKEN) | st.sampled_from("0123=+□"), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("tokens", "text", "verdict"),
    [
        ("12.#3+4=7", "3+4=7", "right"),
        ("8%of50is4.00", "8%×50=4.00", "right"),
        ("75.4dividedby2make3", "75.4÷2=3", "wrong"),
        ("5takeaway2is", "5-2=", "blank"),
        ("3times", "3times", "none"),
        ("(2)#3+4=7", "3+4=7", "right"),
        ("(2)3+4=7", "3+4=7", "right"),
        ("7:#30+63=93", "30+63=93", "right"),
        ("-#50+44=94", "50+44=94", "right"),
        ("4.#8,4+2,6=11", "8.4+2.6=11", "right"),
        ("4.1.5+2=3.5", "1.5+2=3.5", "right"),
        ("1.#6+9=#2.#", "6+9=", "blank"),
        ("#3+4=7.", "3+4=7", "right"),
        ("(2)+3=5", "(2)+3=5", "right"),
        ("1.3+4=7", "1.3+4=7", "unsure"),
        ("7:30+63=93", "7÷30+63=93", "unsure"),
        ("-50+44=94", "-50+44=94", "unsure"),
        ("3+4=7(2)", "3+4=7(2)", "unsure"),
        ("1,5+2,5=4", "1.5+2.5=4", "right"),
        ("3·4=12", "3×4=12", "right"),
        ("3.4=12", "3×4=12", "right"),
        ("15.3÷3=5·1", "15.3÷3=5.1", "right"),
        ("12=3·4", "12=3×4", "right"),
        ("2·5+1·5=4", "2×5+1×5=4", "unsure"),
        ("¹₂+¹₄=³₄", "1/2+1/4=3/4", "right"),
        ("1¹₂+1=⁵₂", "1 1/2+1=5/2", "right"),
        ("{3×4|5}=¹²₅", "(3×4)/5=12/5", "right"),
        ("¹₆={□|12}", "1/6=□/12", "blank"),
        ("⌿+1=2", "?+1=2", "unsure"),
        ("22/7=31/7", "22/7=31/7", "unsure"),
        ("3²+2²=13", "3^2+2^2=13", "right"),
        ("23÷3=7…2", "23÷3=7……2", "right"),
        ("3?÷126", "126÷3=?", "unsure"),
        ("3+▣4=7", "3+4=7", "right"),
        ("2▣3+13=36", "23+13=36", "right"),
        ("3+4=□", "3+4=", "blank"),
        ("3+4=…", "3+4=", "blank"),
        ("80+18=~98", "80+18=98", "right"),
        ("80+18=~", "80+18=", "unsure"),
        ("7×-8=55", "7×-8=55", "unsure"),
        ("7×-8=-56", "7×-8=-56", "right"),
        ("2×+5=15", "2x+5=15", "blank"),
        ("?3+4=7?", "?3+4=7?", "right"),
        ("3+4=8?", "3+4=8?", "unsure"),
        ("3+4=?", "3+4=?", "unsure"),
        ("3,456+789=4,235", "3456+789=4235", "wrong"),
        ("1.200+300=1.500", "1.200+300=1.500", "unsure"),
        ("1.125×8=9", "1.125×8=9", "right"),
        ("1.125×8=9000", "1.125×8=9000", "unsure"),
        ("9" * 5000 + "+1=2", "9" * 600, "unsure"),
    ],
    ids=lambda value: value[:20],
)
def test_plain_form(tokens, text, verdict):
    assert (meaning_of(tokens).text, meaning_of(tokens).verdict) == (text, verdict)


def test_each_plausible_parse_is_given_with_the_remote_ones_marked():
    found = parses("10:8:4=5:4:2")
    forms = [(parse.tree.lines[0].parts[0].form, bool(parse.doubt)) for parse in found]
    assert forms[:2] == [("ratio", False), ("operations", True)]


@settings(max_examples=3000)
@given(rows)
def test_any_row_is_explained_and_its_private_tokens_stay_private(tokens):
    text, verdict, _, note, _ = meaning_of(tokens).explained()
    assert not set(text) & set("#▣~⌿{|}§_,·⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉")
    assert verdict != "unsure" or note
    assert verdict not in ("right", "wrong") or set(text) & set("=<>≈≤≥≠")


@settings(max_examples=1500)
@given(rows | st.text(max_size=20))
def test_any_typed_text_is_judged_or_refused(text):
    try:
        judgement = judge(text)
    except GlunumError as error:
        assert "\n" not in str(error)
    else:
        assert judgement.verdict != "unsure" or judgement.note

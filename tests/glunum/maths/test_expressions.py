import operator
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glunum.maths.expressions import MalformedError, as_decimal, evaluate

OPERATIONS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "÷": operator.truediv}
BINDING = {"+": 1, "-": 1, "×": 2, "÷": 2}

# Text, value, and how tightly the text's outermost operator binds.
numbers = st.one_of(
    st.integers(-999, 999).map(lambda n: (str(n), Fraction(n), 3)),
    st.integers(0, 9999).map(lambda n: (f"{n // 100}.{n % 100:02}", Fraction(n, 100), 3)),
    st.tuples(st.integers(0, 20), st.integers(1, 20)).map(
        lambda pair: (f"{pair[0]}/{pair[1]}", Fraction(*pair), 3)
    ),
)


def combined(parts):
    (left, a, left_binding), sign, (right, b, right_binding) = parts
    sign = "+" if sign == "÷" and b == 0 else sign
    left = f"({left})" if left_binding < BINDING[sign] else left
    right = f"({right})" if right_binding <= BINDING[sign] else right
    return left + sign + right, OPERATIONS[sign](a, b), BINDING[sign]


expressions = st.recursive(
    numbers,
    lambda inner: st.tuples(inner, st.sampled_from("+-×÷"), inner).map(combined),
    max_leaves=8,
)


@given(expressions)
def test_a_tree_written_with_the_fewest_brackets_keeps_its_value(expression):
    text, value, _ = expression
    assert evaluate(text) == value


@pytest.mark.parametrize(
    "text", ["", "1+", "(1", "1)", "1..2", ".5", "2(3)", "1/2/3", "1e5", "²", "٣", "(" * 999 + "1"]
)
def test_malformed_text_is_refused(text):
    with pytest.raises(MalformedError):
        evaluate(text)


@given(st.integers(-(10**9), 10**9), st.integers(0, 8), st.integers(0, 8))
def test_decimals_are_exact_and_have_no_spare_zeros(numerator, twos, fives):
    value = Fraction(numerator, 2**twos * 5**fives)
    text = as_decimal(value)
    assert Fraction(text) == value
    assert "." not in text or text[-1] not in "0."


def test_a_third_has_no_decimal_form():
    assert as_decimal(Fraction(1, 3)) is None

"""Random problems, written as a pupil would, and worked out independently by SymPy."""

import sympy
from hypothesis import assume, given
from hypothesis import strategies as st
from sympy import Rational
from sympy.physics import units

from glunum.maths.meanings import judge

BINDING = {"+": 1, "-": 1, "×": 2, "÷": 2}
IN_SYMPY = str.maketrans("×÷", "*/")
small = st.integers(1, 20)

# As it is typed, as SymPy reads it, and how tightly its outermost operator binds.
numbers = st.one_of(
    st.integers(-999, 999).map(lambda n: (str(n), f"({n})", 3)),
    st.integers(0, 9999).map(lambda n: (f"{n // 100}.{n % 100:02}", f"({n}/100)", 3)),
    st.builds(lambda a, b: (f"{a}/{a + b}", f"({a}/{a + b})", 3), small, small),
    st.builds(lambda w, a, b: (f"{w} {a}/{a + b}", f"({w}+{a}/{a + b})", 3), small, small, small),
    st.builds(lambda a, b: (f"{a}^{b}", f"({a}**{b})", 3), small, st.integers(0, 3)),
    small.map(lambda n: (f"√{n * n}", f"sqrt({n * n})", 3)),
    st.builds(lambda a, b: (f"{a}% of {b}", f"({a}*{b}/100)", 2), small, small),
)


def combined(left, sign, right):
    first = f"({left[0]})" if left[2] < BINDING[sign] else left[0]
    second = f"({right[0]})" if right[2] <= BINDING[sign] else right[0]
    return first + sign + second, f"({left[1]}{sign.translate(IN_SYMPY)}{right[1]})", BINDING[sign]


signs = st.sampled_from("+-×÷")
terms = st.recursive(numbers, lambda inner: st.builds(combined, inner, signs, inner), max_leaves=4)
questions = st.builds(combined, terms, signs, terms)


def worth(source):
    number = sympy.sympify(source, evaluate=False)
    assume(all(part.doit().is_rational for part in sympy.preorder_traversal(number)))
    return number.doit()


def shown(text):
    """The value of an expected answer."""
    sign = -1 if text.startswith("-") else 1
    return sign * sum(map(Rational, text.lstrip("-").split()))


@given(questions)
def test_the_true_answer_is_right_and_any_other_is_not(question):
    text, true = question[0], worth(question[1])
    assume(text != str(true))
    assert judge(f"{text}={true}").verdict == "right"
    assert judge(f"{text}={true + Rational(1, 7)}").verdict != "right"


@given(questions)
def test_the_expected_answer_is_the_true_one(question):
    text, true = question[0], worth(question[1])
    judgement = judge(f"{text}=")
    assume("……" not in judgement.expected)
    assert (judgement.verdict, shown(judgement.expected)) == ("blank", true)


@given(questions, st.sampled_from(["<", ">", "<=", ">=", "!="]), st.integers(-1, 1))
def test_comparisons(question, relation, offset):
    true = worth(question[1])
    holds = sympy.Rel(true, true + offset, relation)
    assert (judge(f"{question[0]}{relation}{true + offset}").verdict == "right") == holds


@given(questions, signs, small, st.booleans())
def test_a_missing_operand_is_solved(known, sign, unknown, first):
    assume(worth(known[1]) != 0)
    pair = ("□", str(unknown), 3), (f"({known[0]})", *known[1:])
    text, source, _ = combined(pair[not first], sign, pair[first])
    assert judge(f"{text}={worth(source)}").expected == str(unknown)


@given(st.integers(10, 9999), st.sampled_from("+-×"), st.integers(1, 999), st.data())
def test_a_missing_digit_is_solved(a, sign, b, data):
    at, digits = data.draw(st.integers(0, len(str(a)) - 1)), str(a)
    result = worth(f"{a}{sign.translate(IN_SYMPY)}{b}")
    judgement = judge(f"{digits[:at]}_{digits[at + 1 :]}{sign}{b}={result}")
    assert judgement.verdict == "blank"
    # In 1□1+1=2 a sign would fit too, and then nothing is claimed.
    assert judgement.expected == digits[at] or (0 < at < len(digits) - 1 and not judgement.expected)


UNITS = [
    {"mm": units.mm, "cm": units.cm, "dm": units.dm, "m": units.m, "km": units.km, "米": units.m},
    {"mg": units.mg, "g": units.g, "kg": units.kg, "t": units.tonne, "千克": units.kg},
    {"s": units.s, "min": units.minute, "h": units.hour, "days": units.day, "时": units.hour},
    {"mL": units.ml, "cl": units.cl, "L": units.liter, "cm³": units.cm**3, "立方米": units.m**3},
    {"ha": units.hectare, "m²": units.m**2, "km²": units.km**2, "平方厘米": units.cm**2},
    {"in": units.inch, "ft": units.foot, "yd": units.yard, "mi": units.mile},
]


@given(st.sampled_from(UNITS), small, small, st.data())
def test_units_convert(family, a, b, data):
    first, second, wanted = data.draw(st.permutations(list(family)))[:3]
    ratios = [
        units.convert_to(family[n] / family[wanted], [units.m, units.kg, units.s])
        for n in (first, second)
    ]
    true = a * sympy.nsimplify(ratios[0], rational=True) + b * sympy.nsimplify(
        ratios[1], rational=True
    )
    assert shown(judge(f"{a} {first} + {b} {second} = _ {wanted}").expected) == true


coefficients = st.integers(-12, 12)


@given(coefficients, coefficients, coefficients, coefficients, st.sampled_from("=<>≤≥"))
def test_an_equation_is_followed_line_by_line(a, b, c, d, relation):
    assume(a != c)
    y = sympy.Symbol("y", real=True)
    in_sympy = {"=": "==", "≤": "<=", "≥": ">="}
    wanted = sympy.solveset(
        sympy.Rel(a * y + b, c * y + d, in_sympy.get(relation, relation)), y, sympy.Reals
    )
    root = Rational(d - b, a - c)
    lines = f"{a}y{b:+}{relation}{c}y{d:+};{a - c}y{relation}{d - b}"
    for last in "=<>≤≥":
        given_set = sympy.solveset(sympy.Rel(y, root, in_sympy.get(last, last)), y, sympy.Reals)
        assert judge(f"{lines};y{last}{root}").verdict == (
            "right" if given_set == wanted else "wrong"
        )


@given(st.integers(1, 12), st.integers(0, 59), st.integers(1, 300))
def test_a_clock_time_moves_on(hours, minutes, later):
    total = 60 * hours + minutes + later
    true = f"{total // 60}:{total % 60:02}"
    assert judge(f"{hours}:{minutes:02} + {later} min =").expected == true
    assert judge(f"{hours}:{minutes:02} + {later} min = {true}").verdict == "right"
    assert judge(f"{hours}:{minutes:02} + {later + 1} min = {true}").verdict == "wrong"


@given(st.lists(small, min_size=2, max_size=4), st.integers(2, 9))
def test_a_ratio_is_simplified(terms, factor):
    ratio = ":".join(str(term * factor) for term in terms)
    simplest = ":".join(str(term // sympy.gcd_list(terms)) for term in terms)
    assert judge(f"{ratio}={simplest}").verdict == "right"
    false = judge(f"{ratio}=1{simplest}")
    assert false.verdict == "unsure" or (false.verdict, false.expected) == ("wrong", simplest)

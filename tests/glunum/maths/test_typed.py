"""School notations, as a person types them."""

import pytest

from benchmarks.makers import homework
from benchmarks.real_sets import load_set
from glunum import GlunumError
from glunum.maths.meanings import judge

# What is typed | its verdict | the expected answer | its plain form, if not the same without spaces
CASES = """
36+27=63 | right
36+27=53 | wrong | 63
0.1+0.2=0.3 | right
9.6×80=76.8 | wrong | 768
2+3×4=20 | wrong | 14
3-25=-22 | right
875+-17=858 | right
(+704)÷(-11)= | blank | -64
522-468=054 | right
3-25= | blank | -22
3+5=() | blank | 8
3+□=7 | blank | 4
3 + _ = 7 | blank | 4 | 3+□=7
9 + ? = 11 | blank | 2 | 9+□=11
3 + ... = 7 | blank | 4 | 3+□=7
12÷□=3 | blank | 4
□=8+6 | blank | 14
□×0=0 | blank
□+□=7 | blank
6□3=2 | blank | ÷
8□2□3=7 | blank | +, -
3+4□9 | blank | <
3+4□-9 | blank | >
1/2□1/3 | blank | >
3+(4)=7 | right
3+(5)=7 | wrong | 4
15+[7]=23 | wrong | 8 | 15+7=23
10=[3]+6 | wrong | 4 | 10=3+6
6[+]3=2 | wrong | ÷ | 6+3=2
3+4>8 | wrong | <
3<5 | right
2<9/4+0.1<3 | right | | 2<9÷4+0.1<3
3+4(>)5 | right
3+4=(8) | wrong | 7
15=15 | right
0.5=0.50 | right
15[=]16 | wrong | < | 15=16
358=43 | unsure
60+46≤106 | right
60+46 >= 107 | wrong | < | 60+46≥107
63+25≠88 | wrong | =
63+25 != 89 | right | | 63+25≠89
23÷3=7……2 | right
23 : 3 = 7 R 2 | right | | 23÷3=7……2
23/3 = 7 r 2 | right | | 23÷3=7……2
23÷3=7余2 | right | | 23÷3=7……2
23÷3=6……5 | wrong | 7……2
23÷3=□……□ | blank | 7……2
23÷3=7……□ | blank | 2
□÷3=7……2 | blank | 23
372÷184=3 | wrong | 2……4
16+25=16+20+5=36+5=41 | right
12+48=12+40+8=52-8=60 | wrong | 60
1/4+1/4=2/4 | right
1/2+1/3=2/5 | wrong | 5/6
1/2÷1/4=2 | right
6 ÷ 1/5 = 30 | right
10 ÷ 1/5 = 2 | wrong | 50
12/4=3 | right | | 12÷4=3
24/4/2=3 | right | | 24÷4÷2=3
1/6=□/12 | blank | 2
6/8= | blank | 3/4
1/4=0.4 | wrong | 0.25
1 1/2 + 1/2 = 2 | right | | 1 1/2+1/2=2
13 ÷ 2 = 6½ | right | | 13÷2=6 1/2
22/7 = 3 2/7 | wrong | 3 1/7 | 22/7=3 2/7
-1 1/2 - 1 = -2 1/2 | right | | -1 1/2-1=-2 1/2
3 ÷ 1 1/2 = | blank | 2 | 3÷1 1/2=
1/2 of 8 = 4 | right | | 1/2×8=4
3/2 of 8 = 12 | right | | 3÷2×8=12
25% of 80 = 25 | wrong | 20 | 25%×80=25
□% of 80 = 20 | blank | 25 | □%×80=20
1/4=25% | right
0.3=3% | wrong | 30%
23%= | blank | 0.23
80+10%=88 | unsure | 80.1
0.25×100=25% | unsure | 2500%
3²+1=10 | right | | 3^2+1=10
2^3=6 | wrong | 8
-3^2=-9 | right
(-3)^2=9 | right
10^-2=0.01 | right
□^2=49 | blank | 7
9^99^99=1 | unsure
9^9999=1 | unsure
√81+8=17 | right
sqrt(9+16) = 7 | wrong | 5 | √(9+16)=7
√2=1.41 | unsure
√2≈1.41 | right
√2=3 | wrong
2(3+4)=14 | right
397×4≈1600 | right
397×4≈1590 | right
397×4≈1500 | unsure
397×4≈160 | wrong | 1600
397×4≈400×4=1600 | right
512+289≈ | blank | 800
346÷9≈38.44 | right
2÷3≈0.66 | right
4567≈4600 | right
4567≈4500 | wrong
7÷3=2.33... | right | | 7÷3=2.33…
7÷3=2.44... | wrong | 7/3 | 7÷3=2.44…
10÷3=3.33 | unsure | 3……1
2÷3=0.67 | unsure | 0……2
10÷4=2.6 | wrong | 2.5
3,456 + 789 = 4,245 | right | | 3456+789=4245
3,456 + 789 = 4,235 | wrong | 4245 | 3456+789=4235
1,200,000 + 1 = 1,200,001 | right | | 1200000+1=1200001
1.234,5 + 1 = 1.235,5 | right | | 1234.5+1=1235.5
12 500 + 500 = 13 000 | right
1,5+1=2,5 | right | | 1.5+1=2.5
1,125+0,5=1,625 | right | | 1.125+0.5=1.625
6.125+8=14.125 | right
6.125+8=6.133 | unsure
0.125×8=1000 | wrong | 1
.5+.25=.75 | right
3.5+3=8 | wrong | 6.5
2. 7x8=56 | right | | 7×8=56
b) 7 * 8 = 54 | wrong | 56 | 7×8=54
(3) + 4 = 7 | right
7: 30 + 63 = 93 | right | | 30+63=93
1- 34 + 41 = 75 | right | | 34+41=75
- 50 + 44 = 94 | unsure
3·4=12 | right | | 3×4=12
３＋４＝７ | right | | 3+4=7
$6.32-$3.58=$2.74 | right
$6.32-3.58=$2.84 | wrong | $2.74
$1.25×2= | blank | $2.50
75¢+50¢=$1.25 | right
£2-45p=£1.55 | right
3,50 € + 1,25 € = 4,75 € | right | | 3.50€+1.25€=4.75€
3元5角=35角 | right
37角=□元□分 | blank | 3元70分
3m=300cm | right
3m=30cm | wrong | 300cm
3m=□cm | blank | 300
3m□299cm | blank | >
2km+300m= | blank | 2300m
83cm=83÷100m=0.83m | right
3m=3×100=300cm | right
25+13=38 L | right
18+61=78 g | wrong | 79g
12cm+5cm=17 | right
3cm x 4cm = 12cm² | right | | 3cm×4cm=12cm^2
3cm×4cm= | blank | 12cm^2
3cm×4cm=12cm | unsure
1L=1000cm^3 | right
120km÷2h=60km/h | right
3kg+2m=5kg | unsure
1in=2.54cm | unsure
2 ft 3 in = 27 in | right
3 lbs = 46 oz | wrong | 48oz
2 gal = 16 pints | right
0.65平方千米=65公顷 | right
5000克=(5)千克 | right
12×3=36(元) | right
2时21分=81分 | wrong | 141分
4min14s=254s | right
135 min = 2 h 25 min | wrong | 2h15min
1h45+30min=2h15 | right
1:15+3:30=4:45 | right
1:45+2:30=3:75 | unsure
11:30+2:00=1:30 | right
3:45 + 30 min = 4:05 | wrong | 4:15
11:30am+2h= | blank | 1:30pm
11:30am+2h=1:30am | wrong | 1:30pm
40:20+30:10=5 | right | | 40÷20+30÷10=5
14:38=7:19 | right
10:8:4=5:4:2 | right
10:8:4=5:4:3 | wrong | 5:4:2
3:4=□:12 | blank | 9
48:4:2=12:2=6 | right | | 48÷4÷2=12÷2=6
2□+13=36 | blank | 3
5□5+470=1045 | blank | 7
12+2□=□8 | blank | 6, 3
23-13=□□ | blank | 10 | 23-13=
2x+5=15 | blank | x=5
7x-8=55 | blank | x=9
2+b=8 | blank | b=6
48÷u=6 | blank | u=8
2m+3=11 | blank | m=4
4 x d = 12 | blank | d=3 | 4×d=12
2x+5=15;2x=10;x=5 | right
2x+5=15;2x=15-5=10;x=10÷2=5 | right
2x+5=15;2x=20;x=10 | wrong | x=5
2x+5=15;2x=20;x=5 | wrong | x=5
2x+5=15;2x=10 | blank | x=5
2x+5=15;x=5;2×5+5=15 | right
3(y-2)=y+4;2y=10;5=y | right
3x-7<2;3x<9;x<3 | right
-2x<6;x<-3 | wrong | x>-3
3x=5;x=1.67 | unsure | x=5/3
3x=5;x=5/3 | right
2x+3x=5x | right
2x+3x= | blank | 5x
x^2=9;x=3 | unsure
x+y=5 | unsure
x=5 | none
2+3=2+3 | unsure
2+3=3+2 | right
5÷0=0 | unsure
5÷0=0……5 | unsure
555-66+88 | none
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_verdict_answer_and_text(case):
    typed, verdict, expected, text = ([cell.strip() for cell in case.split("|")] + ["", ""])[:4]
    judgement = judge(typed)
    assert judgement[:3] == (text or typed.replace(" ", ""), verdict, expected or None)
    assert judgement.note or verdict != "unsure"


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("36+27=53", "the carry was left out"),
        ("4.75+1.5=5.25", "the carry was left out"),
        ("27×3=61", "the carry was left out"),
        ("602-178=576", "the smaller digit was taken from the larger"),
        ("7×8=15", "the numbers were added, not multiplied"),
        ("2+3×4=20", "it was worked from left to right"),
        ("9.6×80=76.8", "the point is misplaced"),
        ("1/2+1/3=2/5", "the denominators were added"),
        ("7×8=54", None),
        ("15+15=0", "the numbers were subtracted, not added"),
        ("55+55=0", None),  # two slips lead there
        ("15+[7]=105", None),
        ("12+48=12+40+8=52-8=60", "the first false step is 12+40+8=52-8"),
        ("6×6+27=36+27=53", "the first false step is 36+27=53; the carry was left out"),
        ("2x+5=15;2x=20;x=10", "the first false step is 2x=20"),
    ],
)
def test_a_wrong_answer_names_its_step_and_its_slip(typed, note):
    assert (judge(typed).verdict, judge(typed).note) == ("wrong", note)


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("7×8", ["7×8=56", "7×8=54", "7×8=", "7×8=7×8"]),
        ("15+8", ["15+8=23", "15+[7]=23", "15+□=23"]),
        ("3+4<9", ["3+4<9", "3+4>9", "3+4□9"]),
        ("56=7×8", ["56=7×8", "56=7×[9]"]),
        ("23÷4", ["23÷4=5……3", "23÷4=5……2"]),
        ("2x=10", ["2x=10", "2x=10;x=8", "2x=10;x=5"]),
    ],
)
def test_answers_to_one_question_are_counted_together(question, answers):
    assert {judge(answer).question for answer in answers} == {question}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("3 apples = 3", "'apples'"), ("3 & 4", "'&'"), (" ", "from 1 to"), ("1" * 301, "300")],
)
def test_what_is_not_arithmetic_is_refused_by_name(typed, cause):
    with pytest.raises(GlunumError, match=cause):
        judge(typed)


@pytest.mark.needs("pages")
@pytest.mark.parametrize("name", ["photos", "problem_crops", "column_sums"])
def test_the_real_labels_get_their_own_verdicts(name):
    labels = [label for sample in load_set(name) for label in sample.labels]
    differing = [v for label in labels if (v := judge(label.text).verdict) != label.verdict]
    assert set(differing) <= {"unsure"}
    assert len(differing) <= 0.002 * len(labels)


@pytest.mark.needs("homework")
def test_so_does_the_studied_homework():
    labels = [row for rows in homework("study").values() for row in rows if row["kind"] != "word"]
    differing = [v for row in labels if (v := judge(row["problem"]).verdict) != row["verdict"]]
    assert set(differing) <= {"unsure"}
    assert len(differing) <= 0.01 * len(labels)

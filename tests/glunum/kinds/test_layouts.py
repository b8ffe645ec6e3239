import pytest

# A drawing, and under >>> what is found on it.
CASES = """
   71
   64
   88
   36
   12
    9
    8
+  55
-----
  343
>>> column | 71+64+88+36+12+9+8+55=343 | right

   -17
+  -25
------
   -42
>>> column | -17+-25=-42 | right

   $6.32
-   3.58
--------
   $2.84
>>> column | $6.32-3.58=$2.84 | wrong

   50
+  20
-   5
-----
   65
>>> column | 50+20-5=65 | right

   12
  225
×   4
-----
  900
>>> column | 225×4=900 | right

   11
  478
+ 345
-----
  823
>>> column | 478+345=823 | right

   12
  478
+ 345
-----
  823
>>> column | 12+478+345=823 | unsure | its top row may be carries, or belong to something else

   ??
   67
+  35
-----
>>> column | 67+35= | blank

3x-7<2
3x<9
x<3
>>> equation | 3x-7<2;3x<9;x<3 | right

   5□5
+  470
------
  1045
>>> column | 5□5+470=1045 | blank

   36
+  27
   53
>>> column | 36+27=53 | wrong | the carry was left out

   12
×  13
-----
.
   25
+  36
-----
>>> column | 12×13= | blank
>>> column | 25+36= | blank

   12
×   3
-----
   36
.
   25
+  36
-----
   61
>>> column | 12×3=36 | right
>>> column | 25+36=61 | right

   85
+  73
-----
  150
    8
-----
  158
>>> column | 85+73=158 | right

     123
×    456
--------
     738
    6150
+  49200
--------
   56088
>>> long_mul | 123×456=56088 | right

    34
×   12
------
    58
   34
------
   398
>>> long_mul | 34×12=398 | wrong | the first false step is the partial product 58

    34
×   12
------
    55
   340
------
   408
>>> long_mul | 34×12=408 | wrong | the first false step is the partial product 55

    34
×   12
------
    6?
   340
------
   408
>>> long_mul | 34×12=408 | right | the working was not checked

    38
×   59
------
   342
  1900
------
>>> long_mul | 38×59= | blank

      268
-   - 160
---------
      428
>>> column | 268--160=428 | right

    38
×   59
------
   342
>>> long_mul | 38×59=342 | unsure | its last row may be a partial product

   21
  ---
4 |85
   8
   ---
   05
    4
   ---
    1
>>> long_div | 85÷4=21……1 | right

   21  r1
  ---
4 |85
>>> long_div | 85÷4=21……1 | right

    ----
12 |288
>>> long_div | 288÷12= | blank

     26
    ----
12 |288
    24
    48
    72
>>> long_div | 288÷12=26 | wrong

288 |6
     ---
-24  48
 48
-48
  0
>>> long_div | 288÷6=48 | right

289 |6
     ---
 49  48
  1
>>> long_div | 289÷6=48……1 | right

289 |6
     ---
 49  48
  3
>>> long_div | 289÷6=48……3 | wrong | the first false step is the row 3

288 : 6 = 48
24
 48
 48
  0
>>> long_div | 288÷6=48 | right

83 + 45 =
128
>>> inline | 83+45=128 | right

83 + 45 =
2026
>>> inline | 83+45=2026 | unsure | the answer is so far off that it may belong to something else

64 + 75 + 12 +      1 + 2 +
15 + 3 = 169        3 = 6
>>> inline | 64+75+12+15+3=169 | right
>>> inline | 1+2+3=6 | right

2 + 3 × 4 - 1
2 + 12 - 1
15 - 1
14
>>> steps | 2+3×4-1=2+12-1=15-1=14 | wrong | the first false step is 2+12-1=15-1

15 - 6
7 × 3
12 ÷ 4
>>> inline | 15-6= | blank
>>> inline | 7×3= | blank
>>> inline | 12÷4= | blank

555 - 66 + 88
>>> inline | 555-66+88 | none

7 × 3    21
>>> inline | 7×3=21 | right

            96
60 + 36 = ~
>>> inline | 60+36=96 | right

             96
60 + 36 = 106
>>> inline | 60+36=106 | unsure | there is more writing beside it
>>> skipped | 96

2x + 5 = 15
2x = 20
x = 10
>>> equation | 2x+5=15;2x=20;x=10 | wrong | the first false step is 2x=20

2x + 5 = 15
3x = 12
x + 1 = 9
>>> equation | 2x+5=15 | blank
>>> equation | 3x=12 | blank
>>> equation | x+1=9 | blank

2x = 10
201 = 15 - 5
>>> equation | 2x=10 | unsure | there is more writing beside it
>>> inline | 201=15-5 | unsure | a letter in it may have been read as a digit

2x + 5 = 15
2x = 10
□x = 5
>>> equation | 2x+5=15;2x=10;□x=5 | unsure | its last line has an answer, but also a gap

5 ) 3 ( - 60
27 × 25 - 61
675 - 61
614
>>> steps | 27×25-61=675-61=614 | unsure | it may start in the line above
>>> skipped | 5)3(-60

8% of 50 is
4.00
>>> inline | 8%×50=4.00 | right

8% of 50
.
25% of 8
.
10% of 70
>>> inline | 8%×50= | blank
>>> inline | 25%×8= | blank
>>> inline | 10%×70= | blank

Solve for it  2x + 5 = 15
2x = 20
x = 10
>>> equation | 2x+5=15;2x=20;x=10 | wrong | the first false step is 2x=20

3y = 12      y = 4
>>> equation | 3y=12;y=4 | right

3x < 9
x < □
4x < 8
x < 2
>>> equation | 3x<9;x<□ | blank
>>> equation | 4x<8;x<2 | right

3 + 4 = 7
.
.
.
12    14
>>> inline | 3+4=7 | right
>>> skipped | 12
>>> skipped | 14
"""


@pytest.mark.parametrize(
    "case", CASES.strip("\n").split("\n\n"), ids=lambda c: c.split(">>> ")[1][:40]
)
def test_what_is_found(case, marks):
    drawing, *found = case.split("\n>>> ")
    assert marks(drawing.replace(".\n", "\n")) == found

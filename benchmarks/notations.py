"""School notations, written apart from the training generators.

Each is a question and its true answer. `@` is where the answer goes, and {braces} hold Python
expressions in a and b (13 to 99, a > b), c and d (2 to 9, c > d) and n (the question's number).
`/` between spaces starts a new line. `$…$` is TeX. In a column, `---` is a rule.
"""

INLINE = r"""
{a} + {b} = @ | {a+b}
{a}+{b}=@ | {a+b}
{a} - {b} = @ | {a-b}
{a} − {c} = @ | {a-c}
{a} – {c} = @ | {a-c}
{a} × {c} = @ | {a*c}
{a} x {c} = @ | {a*c}
{a} X {c} = @ | {a*c}
{a}x{c}=@ | {a*c}
{a} * {c} = @ | {a*c}
{a} · {c} = @ | {a*c}
{a*c} ÷ {c} = @ | {a}
{a*c} : {c} = @ | {a}
{a*c}/{c} = @ | {a}
{a} + {b} + {c} + {d} = @ | {a+b+c+d}
{a} + {c} × {d} = @ | {a+c*d}
({a} + {b}) × {c} = @ | {(a+b)*c}
[{a} − ({c} + {d})] × 2 = @ | {(a-c-d)*2}
{c}({a} + {d}) = @ | {c*(a+d)}
{a}    +    {b}    =    @ | {a+b}
{n}. {a} + {b} = @ | {a+b}
{n}) {a} − {b} = @ | {a-b}
({n}) {a} × {c} = @ | {a*c}
{n}: {a} + {b} = @ | {a+b}
{n}- {a} + {b} = @ | {a+b}
{n}.    {a} + {b} = @ | {a+b}
{"abcdefgh"[n]}) {a} + {b} = @ | {a+b}
{"abcdefgh"[n]}. {a} − {b} = @ | {a-b}
Q{n}. {a} + {b} = @ | {a+b}
• {a} + {b} = @ | {a+b}
- {a} + {b} = @ | {a+b}
{n}. {c}.{d} + {d} = @ | {c+d}.{d}
{a} + {b} = @. | {a+b}
{a} + {b} = (@) | {a+b}
{a} + @ = {a+b} | {b}
@ − {b} = {a} | {a+b}
{c} × @ = {c*a} | {a}
{a} + (@) = {a+b} | {b}
{a+b} = {a} + @ | {b}
@ = {a} + {b} | {a+b}
{a} + {c} = {c+1} + @ | {a-1}
{a*c+1} ÷ {c} = @ | {a} R 1
{a*c+1} ÷ {c} = @ | {a} r1
{a*c+1} : {c} = @ | {a} R1
{a*c+1} ÷ {c} = @ | {a}……1
{b} − {a} = @ | -{a-b}
−{a} + {b} = @ | −{a-b}
{a} + (−{b}) = @ | {a-b}
{a} + -{b} = @ | {a-b}
(+{a}) − (−{b}) = @ | {a+b}
(−{c}) × (−{a}) = @ | {a*c}
{c}.{d} + {d}.{c} = @ | {(11*c+11*d)/10:g}
{a/10} × {c} = @ | {a*c/10:g}
{a/100} + {b/100} = @ | {(a+b)/100:g}
{c},{d} + {a} = @ | {a+c},{d}
{a} : 100 = @ | 0,{a}
{c}.{a}5 + {d} = @ | {c+d}.{a}5
{a*1001:,} + {b} = @ | {a*1001+b:,}
{a*10001:,} − {b*100:,} = @ | {a*10001-b*100:,}
{c} {a}0 + {d} 000 = @ | {c+d} {a}0
{c}.{a}0.000 + 1.000 = @ | {c}.{a}1.000
.{a} + .01 = @ | {(a+1)/100:g}
{a} + {b} > @ | {a}
{a} − {c} < @ | 1{a}
{a} + {b} ≤ @ | 9{a+b}
{a} × {c} ≥ @ | {c}
{a} + {b} = {a+10} + {b-10} = @ | {a+b}
{a} × 11 = {a*10} + {a} = @ | {a*11}
{d}/11 + {c}/11 = @ | {c+d}/11
{c} ÷ 1/{d} = @ | {c*d}
1/{c} of {a*c} = @ | {a}
{c} 1/2 + {d} 1/2 = @ | {c+d+1}
{c*7+1}/7 = @ | {c} 1/7
{2*c+1} ÷ 2 = @ | {c}½
{c}¼ + {d}¾ = @ | {c+d+1}
$\frac{{{d}}}{{11}} + \frac{{{c}}}{{11}} =$ @ | $\frac{{{c+d}}}{{11}}$
$\dfrac{{{c}}}{{13}} - \dfrac{{{d}}}{{13}} =$ @ | $\dfrac{{{c-d}}}{{13}}$
$\dfrac{{{d}}}{{{c}}} \times \dfrac{{2}}{{5}} =$ @ | $\dfrac{{{2*d}}}{{{5*c}}}$
$\dfrac{{{d}}}{{{c}}} \div \dfrac{{1}}{{3}} =$ @ | $\dfrac{{{3*d}}}{{{c}}}$
$\dfrac{{{a*d}}}{{{a*c}}} =$ @ | $\dfrac{{{d}}}{{{c}}}$
$\dfrac{{{a}}}{{100}} =$ @ | {a/100}
${c}\frac{{1}}{{3}} + {d}\frac{{2}}{{3}} =$ @ | {c+d+1}
$\dfrac{{1}}{{{c}}}$ of {a*c} = @ | {a}
$\dfrac{{{a} + {2*b-a}}}{{2}} =$ @ | {b}
{c}0% of {a}0 = @ | {a*c}
{c}0% × {a}0 = @ | {a*c}
{c}0 % de {a}0 = @ | {a*c}
{a}% = @ | {a/100}
{a/100} = @% | {a}
{c}² = @ | {c*c}
{c}² + {d}² = @ | {c*c+d*d}
{d}³ − {c} = @ | {d**3-c}
${d}^4 + {a} =$ @ | {d**4+a}
√{c*c} + {a} = @ | {a+c}
$\sqrt{{{a*a}}} =$ @ | {a}
{c}98 × {d} ≈ @ | {(c+1)*100*d}
{c}03 + {d}97 ≈ @ | {(c+d+1)*100}
\${c}.{a} + \${d}.00 = \$@ | {c+d}.{a}
£{a} − £{c} = £@ | {a-c}
{a} € + {b} € = @ € | {a+b}
{c},{a} € × 10 = @ € | {c}{a//10},{a%10}0
{a}p + {b}p = @p | {a+b}
{a}¢ + {b}¢ = @¢ | {a+b}
{a} m = @ cm | {a*100}
{a}00 cm = @ m | {a}
{c} km = @ m | {c*1000}
{c} cm {d} mm = @ mm | {c}{d}
{c} kg = @ g | {c*1000}
{c} L = @ mL | {c*1000}
{a} cm + {b} cm = @ cm | {a+b}
{a} + {b} = @ L | {a+b}
{a} + {b} = @ g | {a+b}
{c} m × {d} m = @ m² | {c*d}
{c} h = @ min | {c*60}
{c} min {b//2+10} s = @ s | {c*60+b//2+10}
{c} ft = @ in | {c*12}
{c} lb = @ oz | {c*16}
{d}:15 + {c}:30 = @ | {c+d}:45
{c}:10 + 25 min = @ | {c}:35
{c*3} : {d*3} = {c} : @ | {d}
{c*2} : {d*2} : 4 = {c} : {d} : @ | 2
"""

LINES = r"""
{a} + {b} = / @ | {a+b}
{a} + {b} + {c} + / {d} + 10 = @ | {a+b+c+d+10}
{a} + {c} × {d} / = {a} + {c*d} / = @ | {a+c*d}
({a} − {b}) × {c} = {a-b} × {c} / = @ | {(a-b)*c}
{c}x + {d} = {c*a+d} / {c}x = {c*a} / x = @ | {a}
y − {c} = {a} / y = @ | {a+c}
{c}n = {c*a} / n = @ | {a}
{d}(a + {c}) = {d*(b+c)} / a + {c} = {b+c} / a = @ | {b}
{c} + b = {a+c} / b = @ | {a}
{c}x − {d} < {c*a-d} / {c}x < {c*a} / x < @ | {a}
"""

COLUMNS = r"""
{c} / + {d} / --- / @ | {c+d}
{a} / + {b} / --- / @ | {a+b}
{a}{c} / − {b} / --- / @ | {a*10+c-b}
{a} / × {c} / --- / @ | {a*c}
{a} / x {c} / --- / @ | {a*c}
{a*c} / ÷ {c} / --- / @ | {a}
{a} / {b} / + {c}{d} / --- / @ | {a+b+c*10+d}
{a} / {b} / {a+7} / + {c} / --- / @ | {2*a+b+7+c}
{a} / {b} / {c} / {d} / {a-c} / + {b-d} / --- / @ | {2*a+2*b}
{a} / + {b} / + {c} / --- / @ | {a+b+c}
{c}.{a} / + {d}.{b} / --- / @ | {c+d+(a+b)/100:.2f}
\${c}.{a} / − \${d}.{b} / --- / @ | {c-d+(a-b)/100:.2f}
{a*101:,} / + {b*101:,} / --- / @ | {(a+b)*101:,}
−{a} / + {b} / --- / @ | −{a-b}
{a} / + −{b} / --- / @ | {a-b}
{a} / × {c}{d} / --- / {a*d} / {a*c*10} / --- / @ | {a*(10*c+d)}
{a} / × {c}{d} / --- / {a*d} / + {a*c*10} / --- / @ | {a*(10*c+d)}
{a}{d} / × 2{c}{d} / --- / {(10*a+d)*d} / {(10*a+d)*c*10} / {(10*a+d)*200} / --- / @ | {(10*a+d)*(200+10*c+d)}
{c}{d} / + {d}{c} / --- / {(c+d)*10} / {c+d} / --- / @ | {(c+d)*11}
"""

# Dividend, divisor and quotient.
DIVISIONS = r"""
{a*c} / {c} / @ | {a}
{a*b} / {b} / @ | {a}
{a*c+1} / {c} / @ | {a} R 1
"""

# glunum need not judge these, but must not mark them falsely.
UNSUPPORTED = r"""
|−{a}| + {c} = @ | {a+c}
{c}! ÷ {c-1}! = @ | {c}
{a}° + {b}° = @° | {a+b}
Half of {2*a} = @ | {a}
Double {a} = @ | {2*a}
{c} tens + {d} ones = @ | {c}{d}
{c} dozen = @ | {12*c}
{a} mod {c} = @ | {a%c+0}
gcd({c*2}, {c*3}) = @ | {c}
log 1{"0"*c} = @ | {c}
∛{c**3} = @ | {c}
{c}π + {d}π = @π | {c+d}
XII + {"IV" if c%2 else "IX"} = @ | {16 if c%2 else 21}
101₂ + {c} = @ | {c+5}
{c} weeks = @ days | {7*c}
{a}, {a+c}, {a+2*c}, @ | {a+3*c}
{a} → +{c} → @ | {a+c}
{a}{c} rounded = @ | {(10*a+c+5)//10*10}
x + y = {a}, x − y = {a-2*c}, y = @ | {c}
{c} million = @ thousand | {c*1000}
"""

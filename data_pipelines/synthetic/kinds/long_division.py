"""Setting a long division. It cannot be marked, but must not pass for a column sum either."""

from data_pipelines.synthetic.kinds.problems import whole
from data_pipelines.synthetic.layout.scribbles import by
from data_pipelines.synthetic.layout.typesetting import Line, Style, written
from data_pipelines.synthetic.pen.drawing import Mark, moved, paths
from glunum.alphabet import LONG_DIVISION


def long_division(style: Style) -> tuple[Line, float]:
    """A line whose boxes and label cover the divisor and dividend alone; and how deep it goes."""
    rng, hand = style.rng, style.hand
    divisor, dividend = whole(rng, rng.randint(1, 2)), whole(rng, rng.randint(2, 4))
    line = written(style.question, divisor, divisor + LONG_DIVISION)
    x = line.end + rng.uniform(0.15, 0.4)
    line.append(written(style.question, dividend, dividend), x - line.end + rng.uniform(0.4, 0.7))
    bow, roof, end = rng.uniform(0, 0.25), -rng.uniform(0.7, 0.95), line.end + rng.uniform(0, 0.5)
    foot = (x - rng.uniform(0, 0.2), 0.65)
    bracket = [foot, (x + bow, 0.2), (x + bow, -0.3), (x, roof), (end, roof)]
    line.marks.append(paths([bracket], 0.07, style.question.darkness))
    if rng.chance(0.2):
        return line, 1.0

    def row(right: float, y: float, sign: str = "") -> list[Mark]:
        run = hand.write(sign + whole(rng, rng.randint(1, min(3, len(dividend)))))
        return moved([run.mark], right - run.width, y)

    line.marks += row(line.end, roof - rng.uniform(0.7, 0.95))
    y, step, sign = 0.0, rng.uniform(1.3, 1.6), rng.choice(("", "-"))
    for remaining in reversed(range(rng.randint(0, 2))):
        line.marks += row(line.end - 0.8 * remaining, y + step, sign)
        line.marks.append(by(hand, [[(x, y + step + 0.75), (end, y + step + 0.75)]]))
        y += 2 * step + 0.2
        line.marks += row(line.end, y)
    return line, y + 1

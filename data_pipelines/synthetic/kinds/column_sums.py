"""Setting a column sum, with its sign, its bar and the pupil's carry marks."""

from dataclasses import dataclass

from data_pipelines.synthetic.kinds.problems import whole
from data_pipelines.synthetic.layout.scribbles import by
from data_pipelines.synthetic.layout.typesetting import Box, Style, union, written
from data_pipelines.synthetic.pen.drawing import Mark, moved, paths
from data_pipelines.synthetic.pen.writers import Hand, Writer


@dataclass
class ColumnSum:
    marks: list[Mark]
    rows: list[tuple[str, Box]]
    sign: tuple[str, Box]
    bars: list[Box]

    @property
    def box(self) -> Box:
        return union([*(box for _, box in self.rows), self.sign[1], *self.bars])


def random_column_sum(style: Style, unanswered: float = 0.05) -> ColumnSum:
    rng = style.rng
    length = rng.choice((1, 2, 2, 3, 3, 3, 4, 5))
    count = 2 if rng.chance(0.88) else 3
    operands = [
        whole(rng, max(1, length - rng.chance(0.25) - rng.chance(0.08))) for _ in range(count)
    ]
    answer = "0" * rng.chance(0.1) + whole(rng, length + rng.chance(0.25))
    if length > 1 and rng.chance(0.1):
        point, places = rng.choice(".,"), rng.randint(1, length - 1)
        *operands, answer = (
            f"{row[:-places] or 0}{point}{row[-places:]}" for row in (*operands, answer)
        )
    sign = rng.choices("+-×", (46, 44, 10))[0]
    below = [] if rng.chance(unanswered) else [answer]
    if below and sign == "×" and rng.chance(0.5):
        below = [whole(rng, length), whole(rng, length + 1), answer]
    return set_column_sum(style, operands, sign, below)


def set_column_sum(style: Style, operands: list[str], sign: str, below: list[str]) -> ColumnSum:
    """`below` is the answer, or the partial products and then the answer, or nothing."""
    rng, hand = style.rng, style.hand
    by_hand = style.question is hand
    pitch = rng.triangular(0.65, 1.55, 0.85) if by_hand or rng.chance(0.4) else 0.0
    step = rng.triangular(1.25, 2.3, 1.5)
    carries = rng.choice(("", "above", "above", "above", "both", "both", "bar", "borrow"))
    mark_size = rng.uniform(0.33, 0.62)
    marks: list[Mark] = []
    rows: list[tuple[str, Box]] = []

    def add_row(text: str, writer: Writer, y: float, size: float = 1.0) -> list[float]:
        usual, writer.pitch = writer.pitch, pitch
        mark, width, centres = writer.write(text)
        writer.pitch = usual
        x = -width * size + rng.gauss(0, 0.12) * isinstance(writer, Hand)
        marks.extend(moved([mark], x, y, size))
        (left, top), (right, bottom) = marks[-1].points.min(axis=0), marks[-1].points.max(axis=0)
        rows.append((text, Box(left, max(top, y - 0.7 * size), right, min(bottom, y + 0.7 * size))))
        return [x + centre * size for centre in centres]

    def add_small(text: str, x: float, y: float) -> None:
        run, size = hand.write(text), mark_size * rng.uniform(0.9, 1.1)
        small = run.mark._replace(pen=run.mark.pen * 0.85 / size)
        marks.extend(moved([small], x - size * run.width / 2, y, size))

    for at, operand in enumerate(operands):
        y = at * step
        centres = add_row(operand, style.question, y)
        last = at == len(operands) - 1
        if not below or not (
            (at == 0 and carries not in ("", "bar")) or (last and carries in ("both", "bar"))
        ):
            continue
        rise, lean = (
            rng.uniform(0.5, 1.25) if at == 0 else rng.uniform(0.4, 0.7),
            rng.uniform(0, 0.45),
        )
        for x in [centres[0] - max(pitch, 0.8) + lean / 2, *centres]:
            if not rng.chance(0.55):
                continue
            if carries == "borrow" and x in centres:
                marks.append(by(hand, [[(x - 0.3, y + 0.45), (x + 0.35, y - 0.5)]]))
                add_small(str(rng.randint(0, 17)), x, y - rng.uniform(0.9, 1.1))
            elif carries == "bar":
                add_small("1", x + 0.42, y + rng.uniform(0.4, 0.6))
            else:
                text = rng.choices(("1", "2", "-1", "."), (80, 5, 11, 4 * (at == 0)))[0]
                # A mark that sits low must stand beside its digit, not in it.
                shift = lean if rise > 0.75 else rng.uniform(0.3, 0.5)
                add_small(text, x - shift, y - rise + rng.gauss(0, 0.06))

    last_row = (len(operands) - 1) * step
    left = min(box.left for _, box in rows)
    symbol = written(style.question, sign, sign)
    x = left - symbol.end - rng.triangular(0.1, 1.5, 0.35)
    if rng.chance(0.25):
        x = rows[-1][1].left - symbol.end - rng.uniform(0.2, 0.7)
        y = last_row
    else:
        y = (
            last_row
            - rng.choice((0, 0, 0, rng.uniform(-0.25, 0.25), rng.uniform(0, 0.55))) * step * by_hand
        )
    bar_start = min(x, left)
    if rng.chance(0.07):
        # In Italy the sign follows the first row, and = the last.
        x, y, bar_start = rng.uniform(0.55, 0.9), 0, left
        marks += moved([style.question.write("=").mark], x, last_row) * rng.chance(0.7)
    marks += moved(symbol.marks, x, y)
    middle = float(marks[-1].points[:, 1].mean())
    sign_box = Box(x, middle - 0.5, x + symbol.end, middle + 0.5)

    bars: list[Box] = []

    def add_bar(y: float) -> None:
        start, end = bar_start + rng.uniform(-0.4, 0.7), rng.triangular(0, 1.5, 0.3)
        lean = rng.gauss(0, 0.08) * by_hand
        points = [
            (start, y - lean),
            ((start + end) / 2, y + rng.gauss(0, 0.04) * by_hand),
            (end, y + lean),
        ]
        marks.append(
            by(hand, [points])
            if by_hand
            else paths([points], rng.uniform(0.04, 0.12), style.question.darkness)
        )
        bars.append(Box(start, y - 0.5, end, y + 0.5))

    y = last_row + rng.triangular(0.65, 1.6, 0.85) + 0.15 * (carries == "bar")
    add_bar(y)
    size = min(style.answer_size, 1.45)
    for at, text in enumerate(below):
        if at == 2:
            y += 0.2
            add_bar(y)
        y += size / 2 + rng.triangular(0.05, 1, 0.35)
        add_row(text, style.answer, y, size)
        y += size / 2
    if below and rng.chance(0.15):
        for drop in (0.3, 0.5)[: rng.randint(1, 2)]:
            line = [(bars[0].left, y + drop), (bars[0].right, y + drop)]
            marks.append(paths([line], 0.06, style.question.darkness))
    return ColumnSum(marks, rows, (sign, sign_box), bars)

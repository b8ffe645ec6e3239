"""Notation that leaves the line: stacked fractions, powers and roots."""

from data_pipelines.synthetic.layout.rules import rule
from data_pipelines.synthetic.layout.scribbles import slash, small_note
from data_pipelines.synthetic.layout.sheet import Box, Line, heightened, union, written
from data_pipelines.synthetic.pen.drawing import Rng, moved, paths
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.writers import Writer
from glunum.alphabet import DIGITS, FRACTION, RAISED_DIGITS, stacked

_LEVEL = str.maketrans(RAISED_DIGITS, DIGITS)


class Notation:
    """How one page sets it."""

    def __init__(self, rng: Rng, hand: Hand, tidy: bool) -> None:
        self._rng, self._hand = rng, hand
        self._size = rng.choice((1.0, 1.0, rng.uniform(0.62, 0.8), rng.uniform(0.72, 1)))
        self._clearance, self._overhang = rng.uniform(0.12, 0.6), rng.uniform(0.02, 0.5)
        if not tidy and rng.chance(0.2):
            self._clearance, self._overhang = rng.uniform(0.2, 0.85), rng.uniform(0.4, 1.6)
        self._weight = rng.uniform(1, 2) if rng.chance(0.25) else 1.0
        self._diagonal = rng.chance(0.12)
        self._cancelling = 0.0 if tidy else 0.35 * rng.chance(0.12)
        self._power = rng.uniform(0.55, 0.75), rng.uniform(0.35, 0.62)
        self._bracket_height = max(1, self._size * rng.uniform(1.0, 2.1))
        self._vinculum = rng.chance(0.65)

    def fraction(self, above: Line, below: Line, writer: Writer) -> Line:
        rng, by_hand = self._rng, isinstance(writer, Hand)
        plain = above.label.isdecimal() and below.label.isdecimal()
        label = stacked(above.label, below.label) if plain else FRACTION
        if plain and self._diagonal and not by_hand and len(label) < 4:
            return self._one_glyph(above, below, writer, label)
        size = max(self._size, 0.75) * rng.uniform(0.9, 1.1) if by_hand else self._size
        overhang = rng.uniform(-0.05, 0.7) if by_hand else self._overhang
        width = max(size * max(above.end, below.end) + overhang, 0.5)
        if not (above.boxes or below.boxes):
            width += 1
        bar = rule(writer, rng, (0, 0), (width, 0))
        line = Line(
            [bar if by_hand else bar._replace(pen=bar.pen * self._weight)], [], label, width
        )
        boxes = [Box(0, -size, width, size)]
        for row, side in ((above, -1), (below, 1)):
            if not row.boxes:
                continue
            box, x = union(row.boxes), (width - size * row.end) / 2
            clearance = self._clearance
            if by_hand:
                x, clearance = x + rng.gauss(0, 0.1), rng.triangular(-0.03, 0.45, 0.15)
            y = side * clearance - size * (box.top if side > 0 else box.bottom)
            line.add_row(row, x, y, size)
            boxes.append(box.moved(x, y, size))
            if plain and rng.chance(self._cancelling):
                line.marks.append(slash(self._hand, rng, boxes[-1]))
                beside = boxes[-1].right + rng.uniform(-0.5, 0.3)
                note = str(rng.randint(1, 12))
                line.marks += small_note(self._hand, note, beside, y + side * size, 0.6)
        line.boxes.append(union(boxes))
        return line

    def tall_bracket(self, bracket: str, writer: Writer) -> Line:
        return heightened(written(writer, bracket), self._bracket_height)

    def _one_glyph(self, above: Line, below: Line, writer: Writer, label: str) -> Line:
        """As in ½."""
        line = Line()
        line.append(above, y=-0.22, scale=0.6)
        line.marks.append(rule(writer, self._rng, (line.end - 0.25, 0.5), (line.end + 0.4, -0.5)))
        line.append(below, 0.15, 0.22, 0.6)
        return Line(line.marks, [union(line.boxes)], label, line.end)

    def power(self, raised: str, writer: Writer) -> Line:
        size, rise = self._power
        if isinstance(writer, Hand):
            size, rise = self._rng.uniform(0.42, 0.85), self._rng.uniform(0.45, 1.0)
        line = Line()
        line.append(written(writer, raised.translate(_LEVEL), raised), y=-rise, scale=size)
        line.marks = [mark._replace(pen=mark.pen / size) for mark in line.marks]
        line.boxes = [box._replace(bottom=0.45) for box in line.boxes]
        return line

    def root(self, radicand: Line, writer: Writer) -> Line:
        rng, by_hand = self._rng, isinstance(writer, Hand)
        if not (self._vinculum or (by_hand and rng.chance(0.8))):
            line = written(writer, "√")
            line.append(radicand, 0.05)
            return line
        start, roof = (
            rng.uniform(0.6, 1.0 + 0.5 * by_hand),
            union(radicand.boxes).top - rng.uniform(0.15, 0.35),
        )
        end = start + radicand.end + rng.uniform(-0.3 * by_hand, 0.3)
        hook = rng.uniform(-0.1 - 0.35 * by_hand, 0.2)
        points = [
            (0, hook + rng.uniform(-0.1, 0.1 + 0.4 * by_hand)),
            (0.18 * start, hook),
            (0.45 * start, rng.uniform(0.5, 0.75)),
        ]
        points += [
            (rng.uniform(0.6, 0.95) * start, roof),
            (end, roof + rng.gauss(0, 0.07) * by_hand),
        ]
        sign = paths([points], writer.pen, writer.darkness, by_hand)
        marks = [sign, *moved(radicand.marks, start, 0)]
        end = max(end, start + radicand.end)
        return Line(marks, [Box(0, roof, end, 0.65)], "√" + radicand.label, end)

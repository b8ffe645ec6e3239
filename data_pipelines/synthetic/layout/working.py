"""The parts of working that is set out down the page: rows, signs, bars and carry marks."""

from data_pipelines.synthetic.layout.rules import dashed, rule
from data_pipelines.synthetic.layout.scribbles import small_note
from data_pipelines.synthetic.layout.sheet import Box, Sheet, Spine, as_line, union, written
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.spelling import tokens_of
from data_pipelines.synthetic.pen.writers import Writer
from glunum.alphabet import REMAINDER
from glunum.vision.page_maps import BAR, BRACKET, ROW, SIGN


class Habits:
    """What the columns and divisions of one page have in common."""

    def __init__(self, style: Style) -> None:
        rng, by_hand = style.rng, style.by_hand
        self.style = style
        self.pitch = rng.triangular(0.65, 1.55, 0.85) if by_hand or rng.chance(0.4) else 0.0
        self.step = rng.triangular(1.25, 2.3 + 0.5 * by_hand, 1.5)
        self.answer_size = min(style.answer_size, 1.45)
        self.sign_gap = (
            rng.triangular(0.05, 1.5, 0.25) if rng.chance(0.9) else rng.uniform(1.5, 3.5)
        )
        self.sign_place = rng.choices(("left", "close", "between", "right"), (55, 28, 11, 6))[0]
        self.bar_drop = rng.triangular(0.6, 1.6, 0.75)
        self.bar_ends = rng.uniform(-0.5, 0.3), rng.triangular(0, 1.5, 0.1)
        self.bar = rng.choices(("solid", "dashed", "double", "box", "none"), (76, 7, 4, 9, 4))[0]
        if style.tidy or (by_hand and rng.chance(0.8)):
            self.bar = "solid"
        self.dash_period = rng.uniform(0.3, 0.9)
        self.faintness = rng.uniform(0.35, 1) if rng.chance(0.3) else 1.0
        self.boxed_digits = not (by_hand or style.tidy) and rng.chance(0.07)
        self.carries = rng.choice(("", "", "above", "above", "above", "both", "bar", "borrow"))
        self.unsteadiness = 0.2 if not style.tidy and rng.chance(0.25) else 0.08
        self.note_size = rng.uniform(0.33, 0.7)


class Working(Sheet):
    def __init__(self, habits: Habits) -> None:
        super().__init__()
        self.habits, self.style, self.rng = habits, habits.style, habits.style.rng

    def row(
        self, text: str, writer: Writer, x: float, y: float, size: float = 1, align: float = 1
    ) -> tuple[Box, list[float]]:
        """Its box, and its digits' centres if it is plain. `align` 1 ends it at x; 0 starts it."""
        usual, writer.pitch = writer.pitch, self.habits.pitch
        centres: list[float] = []
        if "⟨" in text or REMAINDER in text:
            line = self.style.set_text(text, writer)
        else:
            mark, width, centres = writer.write(text)
            line = as_line(mark, width, tokens_of(text))
        writer.pitch = usual
        x += self.rng.gauss(0, 0.12) * isinstance(writer, Hand) - align * line.end * size
        left, top, right, bottom = union(line.boxes)
        line.boxes = [Box(left, max(top, -0.7), right, min(bottom, 0.7))]
        self.add_line(line, x, y, ROW, size)
        return self.spines[-1].boxes[0], [x + centre * size for centre in centres]

    def sign(self, text: str, writer: Writer, right: float, y: float) -> Box:
        line = written(writer, text)
        points = line.marks[0].points
        middle = float(points[:, 1].min() + points[:, 1].max()) / 2
        line.boxes = [Box(0, middle - 0.5, line.end, middle + 0.5)]
        self.add_line(line, right - line.end, y, SIGN)
        return self.spines[-1].boxes[0]

    def bar(self, writer: Writer, start: float, end: float, y: float, form: str = "solid") -> None:
        lean = self.rng.gauss(0, self.habits.unsteadiness) * isinstance(writer, Hand)
        for drop in (0, 0.2) if form == "double" else (0,):
            mark = rule(writer, self.rng, (start, y + drop - lean), (end, y + drop + lean))
            if form == "dashed":
                mark = dashed(mark.points, self.habits.dash_period, 0.6, mark.pen, mark.darkness)
            self.marks.append(mark._replace(darkness=mark.darkness * self.habits.faintness))
        self.add_bar_spine(start, end, y)

    def add_bar_spine(self, start: float, end: float, y: float) -> None:
        self.spines.append(Spine(BAR, [Box(start, y - 0.5, end, y + 0.5)]))

    def add_bracket_spine(self, x: float, y: float) -> None:
        self.spines.append(Spine(BRACKET, [Box(x - 0.4, y - 0.5, x + 0.4, y + 0.5)]))

    def note(self, text: str, x: float, y: float) -> None:
        """A carry or a borrow, which is not a row."""
        size = self.habits.note_size * self.rng.uniform(0.9, 1.1)
        self.marks += small_note(self.style.answer, text, x, y, size)

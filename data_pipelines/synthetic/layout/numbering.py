"""Question numbers and bullets."""

from data_pipelines.synthetic.layout.sheet import Box, Line, Sheet, Spine, written, written_close
from data_pipelines.synthetic.pen.drawing import Rng, arc, moved, paths, rectangle
from data_pipelines.synthetic.pen.writers import Typeface, Writer
from glunum.alphabet import BOUNDARY
from glunum.vision.page_maps import ROW

_SPELLED = {"{}.": 30, "{})": 13, "({})": 10, "{}:": 4, "{}-": 4, "{}": 4, "-": 3, "{}.)": 1}
_UNSPELLED = {
    "ring": 9, "box": 4, "dot": 3, "{letter})": 5, "{letter}.": 4, "({letter})": 3,
    "Q{}": 1, "Q{}.": 1, "{}{letter}.": 1, "{} {letter})": 0.5, "#{}": 0.5,
}  # fmt: skip
_LOOK_LIKE_ARITHMETIC = ("{}:", "{}-", "{}", "-")


class Numbering:
    """One page's way of numbering. Each label ends with a boundary; only plain ones have digits."""

    def __init__(self, rng: Rng, question: Writer, form: str = "") -> None:
        forms = _SPELLED | _UNSPELLED
        self._form = form or rng.choices(list(forms), list(forms.values()))[0]
        self._writer, self._size = question, 1.0
        self._letters = "ABCDEF" if rng.chance(0.15) else "abcdefgh"
        if self._form == "#{}" or (isinstance(question, Typeface) and rng.chance(0.35)):
            self._writer = Typeface(rng)
            self._writer.darkness = rng.uniform(0.4, 1)
        if rng.chance(0.4):
            self._size = rng.uniform(0.5, 1)
        self.gap = rng.log_uniform(0.27 if isinstance(question, Typeface) else 0.6, 1.6)
        if self._form == "{}":
            self.gap = rng.uniform(1.1, 2.2) + question.gap
        elif self._form in _LOOK_LIKE_ARITHMETIC:
            self.gap = max(self.gap, 0.3 + 0.5 * question.gap + 0.2 * (self._form == "-"))

    def set(self, number: int) -> Line:
        line = Line()
        line.append(self._full_size(number), scale=self._size)
        return line

    def apart(self, number: Line) -> Sheet:
        """A number that is on no problem's line. If it is bare, it is a row like any other."""
        bare = self._form == "{}"
        return Sheet(list(number.marks), [Spine(ROW, number.boxes, number.label[:-1])] * bare)

    def _full_size(self, number: int) -> Line:
        writer = self._writer
        if self._form == "dot":
            dot = paths([arc(0.2, 0, 0.2, 0.2)], 0, writer.darkness)
            return Line([dot], [Box(0, -0.5, 0.4, 0.5)], BOUNDARY, 0.4)
        if self._form in ("ring", "box"):
            run = writer.write(str(number))
            size = 0.95 / max(run.width, 1.27)
            ring = self._form == "ring"
            frame = arc(0.7, 0, 0.7, 0.7) if ring else rectangle(0, -0.65, 1.4, 0.65)
            marks = [paths([frame], 0.06, writer.darkness)]
            marks += moved([run.mark], 0.7 - size * run.width / 2, 0, size)
            return Line(marks, [Box(0, -0.7, 1.4, 0.7)], BOUNDARY, 1.4)
        text = self._form.format(number, letter=self._letters[number % len(self._letters)])
        if self._form in _SPELLED:
            return written_close(writer, text, text + BOUNDARY)
        return written(writer, text, BOUNDARY)

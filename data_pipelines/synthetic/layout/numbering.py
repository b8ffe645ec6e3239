"""Question numbers and bullets."""

from data_pipelines.synthetic.layout.clip_art import fancy_shape, fitted
from data_pipelines.synthetic.layout.rules import knocked_out, rounded
from data_pipelines.synthetic.layout.sheet import Box, Line, Sheet, Spine, written, written_close
from data_pipelines.synthetic.pen.drawing import Rng, arc, moved, paths
from data_pipelines.synthetic.pen.spelling import tokens_of
from data_pipelines.synthetic.pen.writers import Typeface, Writer
from glunum.alphabet import BOUNDARY
from glunum.vision.page_maps import ROW

_SPELLED = {
    "{}.": 28, "{})": 16, "({})": 10, "{}:": 4, "{}-": 3, "{}": 4, "-": 2, "{}.)": 1.5,
    "{} -": 2, "{} )": 2, "{} .": 1, "( {} )": 1.5, "[{}]": 1.5, "{:02}.": 1, "{:02})": 1,
}  # fmt: skip
_UNSPELLED = {
    "ring": 9, "box": 4, "dot": 3, "{letter})": 5, "{letter}.": 4, "({letter})": 3,
    "Q{}": 1, "Q{}.": 1, "{}{letter}.": 1, "{} {letter})": 0.5, "#{}": 0.5,
}  # fmt: skip
_ONLY_IN_PRINT = {
    "fancy": 2, "{roman})": 0.7, "({roman})": 0.7, "{roman}.": 0.5, "No. {}": 0.5, "Q{})": 0.7,
    "Q{}:": 0.5, "Ex {}.": 0.5, "{}°)": 0.5, "{}{letter})": 0.7, "{letter} )": 0.5,
}  # fmt: skip
_ROMAN = "i ii iii iv v vi vii viii ix".split()
_FRAMED = ("ring", "box", "fancy")
_LOOK_LIKE_ARITHMETIC = ("{}:", "{}-", "{} -", "{}", "-")


class Numbering:
    """One page's way of numbering. Each label ends with a boundary; only plain ones have digits."""

    def __init__(self, rng: Rng, question: Writer, form: str = "") -> None:
        printed = isinstance(question, Typeface)
        forms = _SPELLED | _UNSPELLED | (_ONLY_IN_PRINT if printed else {})
        self._form = form or rng.choices(list(forms), list(forms.values()))[0]
        self._writer, self._size = question, 1.0
        self._letters = "ABCDEF" if rng.chance(0.15) else "abcdefgh"
        if self._form == "#{}" or (printed and rng.chance(0.35)):
            self._writer = Typeface(rng)
            self._writer.darkness = rng.uniform(0.3, 1)
        if rng.chance(0.4):
            self._size = rng.uniform(0.5, 1)
        if self._form in _FRAMED and not printed:
            self._size = rng.uniform(0.9, 1.6)
        self._after_frame = rng.choice("--.)") * rng.chance(0.03 if printed else 0.3)
        self._rise = rng.uniform(0.1, 0.5) * (self._size < 0.8 and rng.chance(0.35))
        self._most = rng.choice((9, 25, 25, 25, 60, 100))
        self._rng, self._dark = rng, printed and rng.chance(0.35)
        self._lettered = rng.chance(0.15)
        if self._form == "fancy":
            self._frame = fitted(fancy_shape(rng), Box(-0.15, -0.85, 1.55, 0.85))
        elif self._form == "box":
            self._frame = rounded(Box(0, -0.65, 1.4, 0.65), 0.3 * rng.chance(0.4))
        else:
            self._frame = arc(0.7, 0, 0.7, 0.7)
        self.gap = rng.log_uniform(0.27 if printed else 0.6, 1.6)
        if self._form == "{}":
            self.gap = rng.uniform(1.1, 2.2) + question.gap
        elif self._form in _LOOK_LIKE_ARITHMETIC:
            self.gap = max(self.gap, 0.3 + 0.5 * question.gap + 0.2 * (self._form == "-"))
            self.gap += (0.6 + question.gap) * (self._form == "{} -")

    def set(self, number: int) -> Line:
        line = Line()
        line.append(self._full_size(number), y=-self._rise, scale=self._size)
        return line

    def any(self) -> Line:
        return self.set(self._rng.randint(1, self._most))

    def apart(self, number: Line) -> Sheet:
        """A number that is on no problem's line. If it is bare, it is a row like any other."""
        bare = self._form == "{}"
        return Sheet(list(number.marks), [Spine(ROW, number.boxes, number.label[:-1])] * bare)

    def _full_size(self, number: int) -> Line:
        writer, letter = self._writer, self._letters[number % len(self._letters)]
        if self._form == "dot":
            dot = paths([arc(0.2, 0, 0.2, 0.2)], 0, writer.darkness)
            return Line([dot], [Box(0, -0.5, 0.4, 0.5)], BOUNDARY, 0.4)
        if self._form in _FRAMED:
            run = writer.write(letter if self._lettered else str(number))
            size = 0.95 / max(run.width, 1.27)
            (inside,) = moved([run.mark], 0.7 - size * run.width / 2, 0, size)
            marks = [paths([self._frame], 0.06, writer.darkness), inside]
            if self._dark and not inside.pen:
                marks = [knocked_out(self._frame, inside, writer.darkness)]
            line = Line(marks, [Box(0, -0.7, 1.4, 0.7)], BOUNDARY, 1.4)
            if self._after_frame:
                line.append(written(writer, self._after_frame, ""), 0.15, scale=1 / self._size)
            return line
        text = self._form.format(number, letter=letter, roman=_ROMAN[number % len(_ROMAN)])
        if self._form in _SPELLED:
            return written_close(writer, text, tokens_of(text) + BOUNDARY)
        return written(writer, text, BOUNDARY)

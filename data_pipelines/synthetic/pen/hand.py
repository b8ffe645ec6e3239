"""A hand: one writer's habits, which turn text into a mark."""

import math
from typing import NamedTuple

import numpy as np

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.pen.drawing import Mark, Rng, Run, arc
from data_pipelines.synthetic.pen.gestures import bent, hooked
from data_pipelines.synthetic.pen.glyphs import Glyph
from data_pipelines.synthetic.pen.handwriting import handwriting
from data_pipelines.synthetic.pen.spelling import SPACED, UNSPACED_SHAPES
from glunum.alphabet import DIGITS

# The longer side of a sign, in digit heights.
_SIGN_SIZES = {
    "+": (0.45, 0.95), "-": (0.3, 0.9), "×": (0.4, 0.9), "÷": (0.55, 1.05), "=": (0.3, 1.0),
    "<": (0.55, 1.1), ">": (0.55, 1.1), "(": (1.0, 1.55), ")": (1.0, 1.55), "[": (1.1, 1.5),
    "]": (1.1, 1.5), "/": (1.0, 1.5), "≈": (0.6, 1.05), "≤": (0.7, 1.2), "≥": (0.7, 1.2),
    "≠": (0.75, 1.25), "√": (1.1, 1.5), "%": (0.85, 1.35), "$": (1.1, 1.5), "|": (1.2, 1.6),
    "°": (0.25, 0.4), "π": (0.7, 1.0), "→": (0.9, 1.6), "∠": (0.8, 1.1),
}  # fmt: skip
_ORIGIN_WEIGHTS = {
    "recorded": 30, "mnist": 32, "generated": 20, "bhmsds": 8, "fonts": 4, "hasyv2": 3,
    "swiss": 13, "child": 5,
}  # fmt: skip
_YOUNG_ORIGIN_WEIGHTS = {
    "child": 35, "mnist": 28, "recorded": 15, "generated": 10, "swiss": 8, "hasyv2": 4,
}  # fmt: skip
_SIGN_AND_LETTER_WEIGHTS = {
    "recorded": 10, "generated": 6, "hurried": 6, "bhmsds": 2, "hasyv2": 2, "fonts": 2,
}  # fmt: skip
_IN_WRITTEN_ORDER = ("recorded", "generated", "hurried", "child", "continental")
_SHORT_LETTERS, _HANGING_LETTERS = "acemnorsuvwxz", "gjpqy"


class _Shape(NamedTuple):
    points: np.ndarray
    lengths: list[int]
    ordered: bool = False  # its paths run as they were written


class Hand:
    """One writer's habits, over shapes that come mostly from one source."""

    times = "×"
    space = 0.6  # the most between words

    def __init__(self, rng: Rng, split: Split, hurried: bool = False, young: bool = False) -> None:
        self._rng = rng
        self._bank = handwriting(split)
        self._origins = _YOUNG_ORIGIN_WEIGHTS if young else _ORIGIN_WEIGHTS
        self._origin = self._any_origin()
        self._haste = rng.uniform(0, 0.45) if hurried else rng.uniform(0, 0.2)
        self._slant = rng.gauss(0.24, 0.24) if hurried else rng.gauss(0.13, 0.17)
        self._aspect = rng.log_uniform(0.65, 1.7) if hurried else rng.log_uniform(0.55, 1.35)
        self._spacing = rng.uniform(-0.11, 0.23) if rng.chance(0.85) else rng.uniform(0.2, 0.6)
        self._mess = rng.uniform(0.2, 1.3)
        self._zero = rng.uniform(0.45, 0.9) if rng.chance(0.45) else 1.0
        self._tails = rng.uniform(0.1, 0.7) if rng.chance(0.4) else 0.0
        self._joining = rng.uniform(0.1, 0.7) if rng.chance(0.45 if hurried else 0.15) else 0.0
        self._joins_zeros = rng.chance(0.5 if hurried else 0.25)
        self._crowding = rng.uniform(0.2, 0.6) * rng.chance(0.25)
        self._sign_place = rng.random()
        self.gap = rng.uniform(0, 0.35) if rng.chance(0.7) else rng.log_uniform(0.3, 1.7)
        self.pitch = 0.0
        self.pen = rng.log_uniform(0.035, 0.15) * min(1, 0.3 + self._aspect * 0.8)
        self.darkness = rng.uniform(0.22, 0.65) if rng.chance(0.45) else rng.uniform(0.6, 1)
        self._short_letter = rng.triangular(0.5, 1.1, 0.7)
        self._letter_aspect = self._aspect**0.5 * rng.uniform(0.85, 1.25)
        self._cursive = rng.chance(0.3)
        self._continental = rng.chance(0.14)
        self._forms: dict[str, tuple[Glyph, bool]] = {}
        self._constancy = rng.uniform(0.2, 0.95)
        self._hooks = (rng.uniform(0, 0.14), rng.uniform(0, 0.22)) if rng.chance(0.35) else None
        self._nesting = rng.uniform(0.3, 0.9) * rng.chance(0.4)
        self._restlessness = rng.uniform(0, 0.13) * rng.chance(0.5)
        self._retracing = 0.2 * (self.pen < 0.1 and rng.chance(0.1))
        self._twice = rng.uniform(0.03, 0.07) * (self.pen < 0.08 and rng.chance(0.06))
        self._tremor, self._wobble = 0.0, 0.05 * self._mess
        if young:
            self._haste = self._joining = 0.0
            self._joins_zeros = self._cursive = False
            self._slant, self._aspect = rng.gauss(0, 0.1), rng.log_uniform(0.7, 1.35)
            self._spacing, self._mess = rng.uniform(0, 0.45), rng.uniform(0.9, 2.1)
            self._tremor, self._wobble = rng.uniform(0.004, 0.022), rng.uniform(0.04, 0.16)
            self.pen = rng.log_uniform(0.035, 0.11)

    def neaten(self, only_origin: str = "") -> None:
        """Write so that a person could read every digit, as on pages that are to be scored."""
        self._haste = self._joining = self._crowding = 0.0
        self._nesting = self._restlessness = self._retracing = self._twice = 0.0
        self._hooks, self._continental = None, False
        self._spacing, self._mess = max(self._spacing, 0.1), min(self._mess, 0.7)
        self._aspect = max(self._aspect, 0.8)
        self.pen, self.darkness = min(max(self.pen, 0.06), 0.1), max(self.darkness, 0.5)
        if only_origin:
            self._origins = {only_origin: 1}
            self._origin = only_origin

    def _any_origin(self) -> str:
        return self._rng.choices(list(self._origins), list(self._origins.values()))[0]

    def _glyph(self, character: str) -> tuple[Glyph, bool]:
        """A shape, and whether its paths are in the order that they were written."""
        if character not in self._forms or not self._rng.chance(self._constancy):
            origins = self._bank[character]
            origin = self._origin_of(character)
            self._forms[character] = self._rng.choice(origins[origin]), origin in _IN_WRITTEN_ORDER
        return self._forms[character]

    def _origin_of(self, character: str) -> str:
        rng, origins = self._rng, self._bank[character]
        if character in DIGITS:
            if self._continental and "continental" in origins and rng.chance(0.8):
                return "continental"
            if rng.chance(self._haste):
                return "hurried"
            origin = self._origin if rng.chance(0.8) else self._any_origin()
            return origin if origin in origins else "generated"
        if len(self._origins) == 1 and self._origin in origins:
            return self._origin
        return rng.choices(list(origins), [_SIGN_AND_LETTER_WEIGHTS[name] for name in origins])[0]

    def _digit(self, character: str) -> _Shape:
        rng = self._rng
        glyph, ordered = self._glyph(character)
        height = math.exp(rng.gauss(0, 0.09 * self._mess))
        y = rng.gauss(0, 0.07 * self._mess)
        if character == "0":
            height *= self._zero
            y += (1 - self._zero) * rng.triangular(-0.45, 0.45, 0.25)
        across = height * self._aspect * math.exp(rng.gauss(0, 0.11))
        if character == "0" and self._zero < 1:
            across *= rng.uniform(1, 1.3)
        turn, size = rng.gauss(0, self._wobble), (across / glyph.height, height / glyph.height)
        tilt = turn if rng.chance(0.5) else 0
        points = glyph.points @ ((size[0], tilt * size[0]), (-turn * size[1], size[1]))
        points[:, 1] += y - (height + tilt * size[0] * glyph.width) / 2
        if self._tails and character in "79416":
            tail = self._tails * rng.uniform(0.3, 1)
            if character in "79":
                points[:, 1] += rng.uniform(0, 0.25) + tail * np.maximum(points[:, 1] + 0.15, 0)
            elif character == "6":
                points[:, 1] += 0.7 * tail * np.minimum(points[:, 1], 0)
            else:
                points[:, 1] *= 1 + 0.5 * tail
        lengths = glyph.lengths
        if ordered and len(lengths) == 1 and character in "0689" and rng.chance(0.15):
            # A quick pen lands late or lifts early, and leaves the loop open.
            skipped = round(len(points) * rng.uniform(0.05, 0.3 if character == "0" else 0.14))
            points = points[skipped:] if character != "6" else points[: len(points) - skipped]
            lengths = [len(points)]
        if ordered and len(lengths) == 2 and character in "45" and rng.chance(self._joining):
            lengths = [len(points)]
        return _Shape(points, lengths, ordered)

    def _retraced(self, shape: _Shape) -> _Shape:
        """Gone over until it is bold, perhaps on top of another digit, which it must outweigh."""
        rng, layers = self._rng, [shape]
        for _ in range(rng.randint(2, 3)):
            layers.append(shape._replace(points=bent(shape.points, rng, 0.03 + self.pen / 3, 4)))
        if rng.chance(0.4):
            layers.append(self._digit(rng.choice(DIGITS)))
        lengths = [length for layer in layers for length in layer.lengths]
        return _Shape(np.concatenate([layer.points for layer in layers]), lengths)

    def _dots(self, character: str) -> _Shape:
        rng = self._rng
        if character == ",":
            length, y = rng.uniform(0.22, 0.5), rng.uniform(0.3, 0.5)
            lean = rng.uniform(0.1, 0.6) * length
            return _Shape(np.array([(lean, y), (0.8 * lean, y + length / 2), (0, y + length)]), [3])
        if character == "." and rng.chance(0.06):
            radius = rng.uniform(0.04, 0.09)
            return _Shape(arc(0, rng.uniform(0.3, 0.5), radius, radius), [17])
        heights = {".": [rng.triangular(0.12, 0.6, 0.42)], "·": [rng.gauss(-0.02, 0.06)]}
        points = []
        for y in heights.get(character) or (rng.uniform(-0.32, -0.15), rng.uniform(0.18, 0.35)):
            # A quick dot is a tick, mostly down and to the right.
            length = rng.uniform(0.03, 0.11) if rng.chance(0.6) else rng.uniform(0.08, 0.28)
            length = max(length, 0.13 - self.pen)
            angle = rng.gauss(0.9, 0.55)
            dx, dy = length * math.cos(angle), length * math.sin(angle)
            points += [(0, y - dy / 2), (dx, y + dy / 2), (dx - 0.025, y + dy / 2 + 0.02)]
        return _Shape(np.array(points), [3] * (len(points) // 3))

    def _sign(self, character: str) -> _Shape:
        rng = self._rng
        glyph, ordered = self._glyph(character)
        low, high = _SIGN_SIZES[character]
        size = low + (high - low) * (self._sign_place + rng.random()) / 2
        y = rng.gauss(0.04, 0.09 * self._mess) - 0.45 * (character == "°")
        if character == "-" and rng.chance(0.08):
            y += 0.3
        if character == "-" and rng.chance(0.05):
            size *= rng.uniform(1.3, 2.2)
        across = size * (rng.uniform(0.85, 1.3) if character in "=+×≠" else 1)
        if character in "=÷≈":
            size = max(size, self.pen * (3.8 if character == "÷" else 2.2) / max(glyph.height, 0.2))
        points = glyph.points * (across, size) + (0, y - size * glyph.height / 2)
        return _Shape(points, glyph.lengths, ordered and character in "+×=")

    def _letter(self, character: str) -> _Shape:
        """A letter, a currency or a Chinese character. Recordings do not say where it sits."""
        rng = self._rng
        glyph, ordered = self._glyph(character)
        short = self._short_letter * rng.uniform(0.9, 1.1)
        top, bottom = -0.5 - rng.uniform(-0.08, 0.15), 0.5
        if character in _SHORT_LETTERS + _HANGING_LETTERS:
            top = 0.5 - short
        if character in _HANGING_LETTERS:
            top, bottom = max(top, -0.15), rng.uniform(0.85, 1.15)
            if character == "y" and rng.chance(0.3):
                lift = rng.uniform(0.1, 0.45)
                top, bottom = top - lift, bottom - lift
        elif character > "\u3000":
            top, bottom = top - 0.1, 0.6
        down = (bottom - top) / max(glyph.height, 0.45)
        across = min(down * self._letter_aspect, 1.5 / max(glyph.width, 0.1))
        y = bottom - down * glyph.height + rng.gauss(0, 0.04 * self._mess)
        return _Shape(glyph.points * (across, down) + (0, y), glyph.lengths, ordered)

    def _other(self, character: str) -> _Shape:
        shape = UNSPACED_SHAPES.get(character, character)
        if shape in ".,·:":
            return self._dots(shape)
        return self._sign(shape) if shape in _SIGN_SIZES else self._letter(shape)

    def _shape(self, character: str) -> _Shape:
        if character not in DIGITS:
            return self._other(character)
        shape = self._digit(character)
        return self._retraced(shape) if self._rng.chance(self._retracing) else shape

    def write(self, text: str) -> Run:
        rng = self._rng
        shapes: list[_Shape] = []
        links = []
        centres = []
        x, previous, last_width, size, level = 0.0, "", 0.0, 1.0, 0.0
        for character in text:
            if character == " ":
                x, previous = x + rng.uniform(0.25, self.space), ""
                continue
            points, lengths, ordered = self._shape(character)
            if self._restlessness and character in SPACED:
                # Each term is begun afresh, at its own size and level.
                size, level = (rng.gauss(mean, self._restlessness) for mean in (1, 0))
            across = points[:, 0].tolist()  # for so few, Python's min is quicker than NumPy's
            left, right = size * min(across), size * max(across)
            width = right - left
            if shapes:
                x += self._space(previous, character, width)
                x -= self._overlap(previous, last_width, character, width)
            room = max(0, self.pitch - width) / 2 if character in DIGITS else 0
            shape = _Shape(points * size + (x + room - left, level), lengths, ordered)
            if previous and (link := self._link(previous, shapes[-1], character, shape)):
                links.append(link)
            shapes.append(shape)
            if character in DIGITS:
                centres.append(x + room + width / 2)
            x, previous, last_width = x + width + 2 * room, character, width
        points = np.concatenate([shape.points for shape in shapes + links])
        lengths = [length for shape in shapes + links for length in shape.lengths]
        if self._hooks:
            known = [shape.ordered for shape in shapes + links for _ in shape.lengths]
            points = hooked(points, lengths, known, *self._hooks)
        points = self._unsteady(points, x)
        if self._twice:
            points, lengths = np.vstack([points, bent(points, rng, self._twice, 6)]), lengths * 2
        mark = Mark(points, lengths, self.pen, self.darkness, True)
        return Run(mark, x, centres)

    def _overlap(self, previous: str, last_width: float, character: str, width: float) -> float:
        """A 5's flag passes over the next digit, and a 1's upstroke starts under the last."""
        if not (self._nesting and previous.isdecimal() and character in DIGITS):
            return 0.0
        flag = max(0, last_width - 0.55 * self._aspect) * (previous == "5")
        upstroke = max(0, width - 0.35 * self._aspect) * (character == "1")
        return self._nesting * min(max(flag, upstroke), 0.3)

    def _space(self, previous: str, character: str, width: float) -> float:
        rng = self._rng
        space = self._spacing + self.pen + rng.gauss(0, 0.05 * self._mess)
        if previous in (".", ",") or character in ".,":
            # A point that ran into its neighbour would be in the label and not in the picture.
            clear = self.pen * (1 if rng.chance(0.1) else 1.4) + 0.03
            return max(space * 0.7, clear) + rng.uniform(0, 0.16 if rng.chance(0.9) else 0.5)
        if character == previous == "0" and self._joins_zeros:
            return space - rng.uniform(0, 0.15)
        if previous in ("2", "4", "5") and character in DIGITS and rng.chance(self._crowding):
            return rng.uniform(-0.1, 0.04)  # its last stroke runs into the next digit
        if character in SPACED or (previous and previous in SPACED):
            if "+" in (character, previous) and rng.chance(self._crowding):
                return rng.uniform(-0.1, 0.04)
            return max(space, self.pen) + self.gap * rng.uniform(0.5, 1.3)
        if character in "()" or previous in ("(", ")"):
            return max(space, 0.03) + self.gap * rng.uniform(0, 0.4)
        if character.isalpha() or previous.isalpha() or previous in UNSPACED_SHAPES:
            return max(space, self.pen + 0.03)
        # Two bare strokes that touch would be one.
        return max(space, self.pen + 0.07) if width < 0.25 or previous == "1" else space

    def _link(self, previous: str, before: _Shape, character: str, shape: _Shape) -> _Shape | None:
        """The stroke that joins two characters, if the pen stays down between them."""
        rng = self._rng
        if character == "0" and previous in "05" and self._joins_zeros and rng.chance(0.8):
            start, end = (each.points[each.points[:, 1].argmin()] for each in (before, shape))
        elif not (before.ordered and shape.ordered):
            return None
        elif (previous in "02458ax" and character in DIGITS and rng.chance(self._joining)) or (
            self._cursive and (previous + character).isalpha() and character.isascii()
        ):
            start, end = before.points[-1], shape.points[0]
        else:
            return None
        middle = (start + end) / 2 + (0, rng.uniform(-0.03, 0.12))
        return _Shape(np.array([start, middle, end]), [3])

    def _unsteady(self, points: np.ndarray, width: float) -> np.ndarray:
        rng = self._rng
        points = bent(bent(points, rng, 0.04 * self._mess, 5), rng, 0.022, 9)
        if self._tremor:
            points = bent(points, rng, self._tremor, 22)
        drift = rng.gauss(0, 0.06 * self._mess) * min(1, 2.5 / max(width, 0.1))
        points = points @ ((1, drift), (-self._slant, 1)) - (0, drift * width / 2)
        return np.asarray(points, np.float32)

"""A hand: one writer's habits, which turn text into a mark."""

import math

import numpy as np

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.pen.drawing import Mark, Rng, Run, arc
from data_pipelines.synthetic.pen.glyphs import Glyph
from data_pipelines.synthetic.pen.handwriting import handwriting
from data_pipelines.synthetic.pen.spelling import SPACED, UNSPACED_SHAPES
from glunum.alphabet import DIGITS

# The longer side of a sign, in digit heights.
_SIGN_SIZES = {
    "+": (0.45, 0.95), "-": (0.3, 0.9), "×": (0.4, 0.9), "÷": (0.55, 1.05), "=": (0.4, 0.9),
    "<": (0.55, 1.1), ">": (0.55, 1.1), "(": (1.0, 1.55), ")": (1.0, 1.55), "[": (1.1, 1.5),
    "]": (1.1, 1.5), "/": (1.0, 1.5), "≈": (0.6, 1.05), "≤": (0.7, 1.2), "≥": (0.7, 1.2),
    "≠": (0.75, 1.25), "√": (1.1, 1.5), "%": (0.85, 1.35), "$": (1.1, 1.5), "|": (1.2, 1.6),
    "°": (0.25, 0.4), "π": (0.7, 1.0), "→": (0.9, 1.6), "∠": (0.8, 1.1),
}  # fmt: skip
_ORIGIN_WEIGHTS = {
    "recorded": 24, "mnist": 28, "generated": 30, "bhmsds": 11, "fonts": 5, "hasyv2": 2,
    "swiss": 12, "child": 5,
}  # fmt: skip
_YOUNG_ORIGIN_WEIGHTS = {"child": 45, "mnist": 25, "recorded": 12, "generated": 10, "swiss": 8}
_IN_WRITTEN_ORDER = ("recorded", "generated", "hurried", "child")
_SHORT_LETTERS, _HANGING_LETTERS = "acemnorsuvwxz", "gjpqy"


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
        self._slant = rng.gauss(0.18, 0.22) if hurried else rng.gauss(0.09, 0.15)
        self._aspect = rng.log_uniform(0.65, 1.7) if hurried else rng.log_uniform(0.47, 1.2)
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
        self.pen = rng.log_uniform(0.04, 0.15)
        self.darkness = rng.uniform(0.22, 0.65) if rng.chance(0.45) else rng.uniform(0.6, 1)
        self._short_letter = rng.triangular(0.5, 1.0, 0.65)
        self._tremor = self._wobble = 0.0
        if young:
            self._haste = self._joining = 0.0
            self._joins_zeros = False
            self._slant, self._aspect = rng.gauss(0, 0.1), rng.log_uniform(0.7, 1.35)
            self._spacing, self._mess = rng.uniform(0, 0.45), rng.uniform(0.9, 2.1)
            self._tremor, self._wobble = rng.uniform(0.004, 0.022), rng.uniform(0.04, 0.16)
            self.pen = rng.log_uniform(0.035, 0.11)

    def neaten(self, only_origin: str = "") -> None:
        """Write so that a person could read every digit, as on pages that are to be scored."""
        self._haste = self._joining = self._crowding = 0.0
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
        rng, origins = self._rng, self._bank[character]
        origin = self._origin if rng.chance(0.7) else self._any_origin()
        if rng.chance(self._haste):
            origin = "hurried"
        if origin not in origins:
            recorded = "recorded" in origins and "recorded" in self._origins
            origin = "recorded" if recorded and rng.chance(0.7) else "generated"
        if origin not in origins or (character.isalpha() and rng.chance(0.3)):
            origin = rng.choice(list(origins))
        return rng.choice(origins[origin]), origin in _IN_WRITTEN_ORDER

    def _digit(self, character: str) -> tuple[np.ndarray, list[int], bool]:
        rng = self._rng
        glyph, ordered = self._glyph(character)
        height = math.exp(rng.gauss(0, 0.09 * self._mess))
        y = rng.gauss(0, 0.07 * self._mess)
        if character == "0":
            height *= self._zero
            y += (1 - self._zero) * rng.uniform(-0.15, 0.4)
        across = height * self._aspect * math.exp(rng.gauss(0, 0.11))
        if character == "0" and self._zero < 1:
            across *= rng.uniform(1, 1.3)
        points = glyph.points * (across / glyph.height, height / glyph.height) + (0, y - height / 2)
        if self._tails and character in "79416":
            tail = self._tails * rng.uniform(0.3, 1)
            if character in "79":
                points[:, 1] += rng.uniform(0, 0.25) + tail * np.maximum(points[:, 1] + 0.15, 0)
            elif character == "6":
                points[:, 1] += 0.7 * tail * np.minimum(points[:, 1], 0)
            else:
                points[:, 1] *= 1 + 0.5 * tail
        if self._wobble:
            turn = rng.gauss(0, self._wobble)
            points = points @ ((1, turn), (-turn, 1)) - (0, turn * across / 2)
        lengths = glyph.lengths
        if ordered and len(lengths) == 1 and character in "0689" and rng.chance(0.15):
            # A quick pen lands late or lifts early, and leaves the loop open.
            skipped = round(len(points) * rng.uniform(0.05, 0.3 if character == "0" else 0.14))
            points = points[skipped:] if character != "6" else points[: len(points) - skipped]
            lengths = [len(points)]
        if ordered and len(lengths) == 2 and character in "45" and rng.chance(self._joining):
            lengths = [len(points)]
        return points, lengths, ordered

    def _dots(self, character: str) -> tuple[np.ndarray, list[int]]:
        rng = self._rng
        if character == ",":
            length, y = rng.uniform(0.22, 0.5), rng.uniform(0.3, 0.5)
            lean = rng.uniform(0.1, 0.6) * length
            return np.array([(lean, y), (0.8 * lean, y + length / 2), (0, y + length)]), [3]
        if character == "." and rng.chance(0.06):
            radius = rng.uniform(0.04, 0.09)
            return arc(0, rng.uniform(0.3, 0.5), radius, radius), [17]
        heights = {".": [rng.triangular(0.12, 0.6, 0.42)], "·": [rng.gauss(-0.02, 0.06)]}
        points = []
        for y in heights.get(character) or (rng.uniform(-0.32, -0.15), rng.uniform(0.18, 0.35)):
            # A quick dot is a tick, mostly down and to the right.
            length = rng.uniform(0.03, 0.11) if rng.chance(0.6) else rng.uniform(0.08, 0.28)
            angle = rng.gauss(0.9, 0.55)
            dx, dy = length * math.cos(angle), length * math.sin(angle)
            points += [(0, y - dy / 2), (dx, y + dy / 2), (dx - 0.025, y + dy / 2 + 0.02)]
        return np.array(points), [3] * (len(points) // 3)

    def _sign(self, character: str) -> tuple[np.ndarray, list[int]]:
        rng = self._rng
        glyph, _ = self._glyph(character)
        low, high = _SIGN_SIZES[character]
        size = low + (high - low) * (self._sign_place + rng.random()) / 2
        y = rng.gauss(0.04, 0.09 * self._mess) - 0.45 * (character == "°")
        if character == "-" and rng.chance(0.08):
            y += 0.3
        if character == "-" and rng.chance(0.05):
            size *= rng.uniform(1.3, 2.2)
        return (glyph.points - (0, glyph.height / 2)) * size + (0, y), glyph.lengths

    def _letter(self, character: str) -> tuple[np.ndarray, list[int]]:
        """A letter, a currency or a Chinese character. Recordings do not say where it sits."""
        rng = self._rng
        glyph, _ = self._glyph("×" if character == "x" and rng.chance(0.15) else character)
        short = self._short_letter * rng.uniform(0.9, 1.1)
        top, bottom = -0.5 - rng.uniform(-0.08, 0.15), 0.5
        if character in _SHORT_LETTERS + _HANGING_LETTERS:
            top = 0.5 - short
        if character in _HANGING_LETTERS:
            top, bottom = max(top, -0.15), rng.uniform(0.85, 1.15)
        elif character > "\u3000":
            top, bottom = top - 0.1, 0.6
        down = (bottom - top) / max(glyph.height, 0.45)
        across = min(down * self._aspect**0.5, 1.35 / max(glyph.width, 0.1))
        y = bottom - down * glyph.height + rng.gauss(0, 0.04 * self._mess)
        return glyph.points * (across, down) + (0, y), glyph.lengths

    def _other(self, character: str) -> tuple[np.ndarray, list[int]]:
        shape = UNSPACED_SHAPES.get(character, character)
        if shape in ".,·:":
            return self._dots(shape)
        return self._sign(shape) if shape in _SIGN_SIZES else self._letter(shape)

    def write(self, text: str) -> Run:
        rng = self._rng
        shapes: list[np.ndarray] = []
        lengths: list[int] = []
        links = []
        centres = []
        x, previous, pen_left_at = 0.0, "", None
        for character in text:
            if character == " ":
                x, previous, pen_left_at = x + rng.uniform(0.25, self.space), "", None
                continue
            ordered = False
            if character in DIGITS:
                points, own, ordered = self._digit(character)
            else:
                points, own = self._other(character)
            left, right = float(points[:, 0].min()), float(points[:, 0].max())
            if shapes:
                x += self._space(previous, character, right - left)
            room = max(0, self.pitch - (right - left)) / 2 if character in DIGITS else 0
            points = points + (x + room - left, 0)
            if (
                character == "0"
                and previous in ("0", "5")
                and self._joins_zeros
                and rng.chance(0.8)
            ):
                start, end = (shape[shape[:, 1].argmin()] for shape in (shapes[-1], points))
                links.append(self._link(start, end))
            elif ordered and pen_left_at is not None and rng.chance(self._joining):
                links.append(self._link(pen_left_at, points[0]))
            pen_left_at = points[-1] if ordered and character in "02458" else None
            shapes.append(points)
            lengths += own
            if character in DIGITS:
                centres.append(x + room + (right - left) / 2)
            x, previous = x + right - left + 2 * room, character
        points = self._unsteady(np.concatenate(shapes + links), x)
        mark = Mark(points, lengths + [3] * len(links), self.pen, self.darkness, True)
        return Run(mark, x, centres)

    def _space(self, previous: str, character: str, width: float) -> float:
        rng = self._rng
        space = self._spacing + self.pen + rng.gauss(0, 0.05 * self._mess)
        if previous in (".", ",") or character in ".,":
            if rng.chance(0.12):
                return rng.uniform(0, 0.1)
            return max(space * 0.7, self.pen) + rng.uniform(0, 0.16 if rng.chance(0.9) else 0.5)
        if character == previous == "0" and self._joins_zeros:
            return space - rng.uniform(0, 0.15)
        if previous in ("2", "4", "5") and character in DIGITS and rng.chance(self._crowding):
            return rng.uniform(-0.1, 0.04)  # its last stroke runs into the next digit
        if character in SPACED or (previous and previous in SPACED):
            if "+" in (character, previous) and rng.chance(self._crowding):
                return rng.uniform(-0.1, 0.04)
            return max(space, self.pen) + self.gap * rng.uniform(0.5, 1.3)
        if character.isalpha() or previous.isalpha() or previous in UNSPACED_SHAPES:
            return max(space, self.pen + 0.03)
        # Two bare strokes that touch would be one.
        return max(space, self.pen + 0.07) if width < 0.25 or previous == "1" else space

    def _link(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        return np.array([start, (start + end) / 2 + (0, self._rng.uniform(-0.03, 0.12)), end])

    def _unsteady(self, points: np.ndarray, width: float) -> np.ndarray:
        rng = self._rng
        waves = np.array([[rng.uniform(-5, 5) for _ in range(2)] for _ in range(2)])
        phases = (rng.uniform(0, 7), rng.uniform(0, 7))
        points = points + 0.04 * self._mess * np.sin(points @ waves + phases)
        if self._tremor:
            points = points + self._tremor * np.sin(4.5 * points @ waves.T + phases)
        drift = rng.gauss(0, 0.06 * self._mess) * min(1, 2.5 / max(width, 0.1))
        points = points @ ((1, drift), (-self._slant, 1)) - (0, drift * width / 2)
        return np.asarray(points, np.float32)

"""A typeface, which turns text into a mark as a hand does."""

from functools import cache

import numpy as np

from data_pipelines.sources.font_list import BUNDLED, CHINESE, HAND, ITALIC, WITH_ITALICS
from data_pipelines.synthetic.pen.drawing import Mark, Rng, Run
from data_pipelines.synthetic.pen.fonts import typefaces
from data_pipelines.synthetic.pen.glyphs import Glyph
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.spelling import SPACED, UNSPACED_SHAPES
from glunum.alphabet import DIGITS

_COMMONEST = (
    *(f"{family}-latin-400" for family in "arimo arimo tinos tinos stix-two-text".split()),
    *(f"{family}-latin-400" for family in "carlito caladea comic-relief".split()),
    "cmr10", "cmr10", "DejaVuSans",
)  # fmt: skip
_ITALICS = (*ITALIC, "cmmi10", "cmmi10", *(f"{name}-latin-400-italic" for name in WITH_ITALICS))


@cache
def _faces(by_hand: bool) -> list[str]:
    fetched = [
        face
        for face in typefaces()
        if "-latin-" in face and (face.partition("-latin-")[0] in HAND) == by_hand
    ]
    return fetched if by_hand else fetched + BUNDLED


@cache
def _fallback(signs: str, chinese: str, weight: int) -> dict[str, Glyph]:
    faces = typefaces()
    return {
        **faces[f"{chinese}-chinese-simplified-{weight}"],
        **faces["DejaVuSans"],
        **faces[signs],
    }


class Typeface:
    def __init__(self, rng: Rng, by_hand: bool = False) -> None:
        face = rng.choice(_faces(by_hand))
        if not by_hand and rng.chance(0.4):
            face = rng.choice(_COMMONEST)
        elif rng.chance(0.5):
            face = face.replace("700", "400")
        self._glyphs = typefaces()[face]
        signs = rng.choice(("STIXGeneral", "DejaVuSans", "arimo-latin-400", "DejaVuSerif"))
        self._fallback = _fallback(
            "STIXGeneral" if face[:2] == "cm" else signs,
            rng.choice(CHINESE),
            rng.choice((400, 400, 700)),
        )
        self._lone_letters = typefaces()[rng.choice(_ITALICS)] if rng.chance(0.5) else self._glyphs
        self._by_hand = by_hand
        self._aspect = rng.uniform(0.85, 1.15)
        self._slant = 0.2 if rng.chance(0.03) else 0.0
        self._tracking = rng.uniform(-0.03, 0.08)
        self.space = rng.uniform(0.27, 0.55) if rng.chance(0.72) else rng.uniform(0.55, 1.05)
        self._sign_size = rng.uniform(1.0, 1.45) if rng.chance(0.35) else 1.0
        self._hanzi_size, self._hanzi_room = rng.uniform(0.9, 1.25), rng.uniform(0, 0.4)
        self._colon_lift = 0.14 * rng.chance(0.4)
        self.times = rng.choices("×xX*", (82, 12, 3, 3))[0]
        minus = "−" if rng.chance(0.7) else "-"
        self._shapes = {**UNSPACED_SHAPES, "×": self.times, "-": minus}
        if rng.chance(0.6):
            self._shapes["⁻"] = minus
        if rng.chance(0.1):
            self._shapes |= {"[": "{", "]": "}"}
        self.gap = rng.choice((0.0, 0.05, 0.2, 0.35, 0.35, rng.uniform(0.2, 0.9)))
        if rng.chance(0.04):
            self.gap = rng.uniform(0.9, 2.4)
        self.pitch = 0.0
        self.pen = rng.uniform(0.04, 0.1)  # for the rules that go with it
        self.darkness = rng.uniform(0.6, 1)

    def _glyph(self, text: str, at: int) -> Glyph:
        character = text[at]
        alone = character.isalpha() and not (
            text[at - 1 : at].isalpha() or text[at + 1 : at + 2].isalpha()
        )
        shape = self._shapes.get(character, character)
        return (self._lone_letters if alone else self._glyphs).get(shape) or self._fallback[shape]

    def write(self, text: str) -> Run:
        shapes: list[np.ndarray] = []
        lengths: list[int] = []
        centres = []
        x = 0.0
        for at, character in enumerate(text):
            if character == " ":
                x += self.space
                continue
            glyph = self._glyph(text, at)
            spaced = character in SPACED
            size = self._sign_size if character in "+×÷=<>" else 1.0
            if character > "\u3000":
                size = self._hanzi_size
            if at and (character > "\u3000") != (text[at - 1] > "\u3000"):
                x += self._hanzi_room
            x += self.gap * (spaced and at > 0)
            advance = glyph.width * size + self._tracking
            room = max(0, self.pitch - advance) / 2 if character in DIGITS else 0
            lift = self._colon_lift * (character == ":")
            shapes.append(glyph.points * size + (x + room, -lift))
            lengths += glyph.lengths
            if character in DIGITS:
                centres.append((x + room + advance / 2) * self._aspect)
            x += advance + 2 * room + self.gap * (spaced and at < len(text) - 1)
        points = np.concatenate(shapes) @ ((self._aspect, 0), (-self._slant, 1))
        mark = Mark(points.astype(np.float32), lengths, 0, self.darkness, self._by_hand)
        return Run(mark, x * self._aspect, centres)


Writer = Typeface | Hand

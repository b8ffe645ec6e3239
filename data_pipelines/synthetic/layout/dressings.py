"""What a page draws round each of its problems: tables, cards, shapes, shading and pictures."""

import numpy as np

from data_pipelines.synthetic.layout.clip_art import clip_art, fancy_shape, fitted
from data_pipelines.synthetic.layout.rules import dark_panel, dashed, rounded
from data_pipelines.synthetic.layout.sheet import Box
from data_pipelines.synthetic.pen.drawing import Mark, Rng, moved, paths, rectangle

_FORMS = {
    "": 48, "table": 18, "card": 7, "oval": 3, "dividers": 5, "underlined": 4, "shaded": 3,
    "shared bar": 3, "pictures": 4, "stripes": 3, "fancy": 3, "dark": 1.5, "tabbed": 2,
    "puzzle": 2,
}  # fmt: skip
_NEED_A_MARGIN = ("card", "oval", "pictures", "fancy", "dark", "tabbed", "puzzle")


class Dressing:
    def __init__(self, rng: Rng, by_hand: bool) -> None:
        self._rng = rng
        self.form = rng.choices(list(_FORMS), list(_FORMS.values()))[0]
        if by_hand:
            self.form = rng.choices(("", "dividers", "underlined", "table"), (85, 6, 5, 4))[0]
        self.margin = (self.form in _NEED_A_MARGIN) * (2 if self.form == "fancy" else 1)
        self.pen = rng.uniform(0.03, 0.2 if rng.chance(0.2) else 0.1), rng.uniform(0.2, 1)
        self._dashes = rng.uniform(0.2, 1.2) * rng.chance(0.22)
        self._dash_share = rng.uniform(0.15, 0.7)
        self._radius = rng.uniform(0, 0.9)
        self._fill = rng.uniform(0.05, 0.2) * rng.chance(0.3)
        self._shadow = rng.chance(0.25)
        self._shape = fancy_shape(rng) if self.form == "fancy" else np.empty(0)
        self._picture = clip_art(rng, 1.7) if self.form == "pictures" else []

    def round(self, cell: Box, row: int) -> list[Mark]:
        left, top, right, bottom = cell
        inner = Box(left + 0.4, top + 0.25, right - 0.4, bottom - 0.25)
        match self.form:
            case "table":
                return [self._outline(rectangle(*cell))]
            case "card" | "oval":
                return self._card(rounded(inner, 2.5 if self.form == "oval" else self._radius))
            case "tabbed":
                tab = rectangle(inner.left, inner.top, inner.left + 0.45, inner.bottom)
                return [*self._card(rectangle(*inner)), paths([tab], 0, self.pen[1])]
            case "fancy":
                return self._card(fitted(self._shape, cell))
            case "dark":
                return [dark_panel(rounded(inner, self._radius), 0.4 + 0.6 * self.pen[1])]
            case "puzzle":
                # The outlines of a picture to colour by its answers.
                rim = rounded(cell, 1.5)
                rim += [(self._rng.gauss(0, 0.35), self._rng.gauss(0, 0.25)) for _ in rim]
                return [paths([rim[: self._rng.randint(9, 17)]], *self.pen)]
            case "dividers":
                return [self._outline(np.array([(right, top), (right, bottom)]))]
            case "underlined":
                return [self._outline(np.array([(left, bottom), (right, bottom)]))]
            case "shaded":
                return [paths([rounded(inner, self._radius)], 0, 0.22 * self.pen[1])]
            case "stripes" if row % 2:
                return [paths([rectangle(*cell)], 0, 0.2 * self.pen[1])]
            case "pictures":
                picture = self._picture if self._shadow else clip_art(self._rng, 1.7)
                return moved(picture, right - 0.85, top + 0.2)
        return []

    def _card(self, outline: np.ndarray) -> list[Mark]:
        marks = [self._outline(outline)]
        if self._fill:
            marks.append(paths([outline], 0, self._fill))
        if self._shadow:
            marks.append(paths([outline[: len(outline) // 2] + 0.1], 0.18, self.pen[1] / 2))
        return marks

    def _outline(self, points: np.ndarray) -> Mark:
        if self._dashes:
            return dashed(points, self._dashes, self._dash_share, *self.pen)
        return paths([points], *self.pen)

"""Setting the texts of `kinds.formulae`, as loosely as people write them."""

import re

import numpy as np

from data_pipelines.synthetic.layout.sheet import Box, Line, union, written_close
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import moved, paths
from data_pipelines.synthetic.pen.gestures import bent
from data_pipelines.synthetic.pen.spelling import SPACED
from glunum.alphabet import OTHER_WRITING, stacked

_PIECES = re.compile("(⌈[^⌉]*⌉|⌊[^⌋]*⌋|⟦[^⟧]*⟧)")


class FormulaSetter:
    def __init__(self, style: Style) -> None:
        rng = self._rng = style.rng
        self._style, self._writer, self._by_hand = style, style.question, style.by_hand
        # A raised digit's size, the level of its foot, and the room before it.
        self._script = rng.uniform(0.55, 0.78), rng.uniform(-0.25, 0), rng.uniform(0, 0.1)
        if self._by_hand:
            room = rng.triangular(-0.08, 0.7, 0.1)
            self._script = rng.triangular(0.35, 1.05, 0.65), rng.triangular(-0.7, 0.12, -0.2), room

    def set(self, text: str) -> Line:
        line, before = Line(), ""
        for piece in filter(None, _PIECES.split(text)):
            if piece[0] in "⌈⌊":
                line.append(self._off_the_line(piece[1:-1], piece[0] == "⌈"), self._script[2])
            else:
                spaced = piece[0] in SPACED or before.endswith(tuple(SPACED))
                gap = self._writer.gap * spaced + self._rng.uniform(0.05, 0.3 if spaced else 0.2)
                line.append(self._root(piece[1:-1]) if piece[0] == "⟦" else self._plain(piece), gap)
            before = piece
        return line

    def _plain(self, text: str) -> Line:
        return self._style.set_text(text, self._writer)

    def _off_the_line(self, text: str, raised: bool) -> Line:
        """A power or a subscript. Only digits have tokens there."""
        rng, (size, foot, _) = self._rng, self._script
        if self._by_hand:
            size, foot = size * rng.uniform(0.88, 1.12), foot + rng.gauss(0, 0.06)
        # The larger it is, the higher it must be, or it would pass for an uneven digit.
        y, label = min(foot, 0.55 - 0.75 * size) - size / 2, stacked(text, "")
        if not raised:
            size, y, label = min(size, 0.65), rng.uniform(0.5, 0.68), stacked("", text)
        pitch, self._writer.pitch = self._writer.pitch, 0
        script = written_close(self._writer, text, label if text.isdecimal() else OTHER_WRITING)
        self._writer.pitch = pitch
        line = Line()
        line.append(script, y=y, scale=size)
        line.marks = [mark._replace(pen=mark.pen / size**0.8) for mark in line.marks]
        return line

    def _root(self, text: str) -> Line:
        if text.isdecimal() and not self._by_hand:
            return self._plain(f"√{text}")
        radicand = self._plain(text)
        rng, loose = self._rng, float(self._by_hand)
        roof = union(radicand.boxes).top - rng.uniform(0.12, 0.3 + 0.3 * loose)
        foot, hook = rng.uniform(0.45, 0.65 + 0.3 * loose), rng.uniform(-0.1 - 0.4 * loose, 0.25)
        valley = rng.uniform(0.15, 0.5)
        corner = valley + rng.uniform(0.25 - 0.27 * loose, 0.45)
        start = corner + rng.uniform(0.05, 0.15 + 0.3 * loose)
        end = (
            start
            + radicand.end * rng.uniform(1 - 0.3 * loose, 1)
            + rng.uniform(0, 0.1 + 0.7 * loose)
        )
        eaves = roof + loose * rng.gauss(-0.03, 0.09)
        points = [
            (0, hook),
            (valley, foot),
            (corner, roof),
            ((corner + end) / 2, roof),
            (end, eaves),
        ]
        if rng.chance(0.5):
            points.insert(0, (-rng.uniform(0.1, 0.3), hook + rng.uniform(0, 0.2)))
        if rng.chance(0.15 * loose):
            points.append((end + 0.02, eaves + 0.2))
        corners = np.array(points) - (points[0][0], 0)
        path = np.linspace(corners[:-1], corners[1:], 4, axis=1).reshape(-1, 2)
        sign = paths(
            [bent(path, rng, 0.05 * loose, 4)],
            self._writer.pen,
            self._writer.darkness,
            self._by_hand,
        )
        start -= points[0][0]
        end = max(end - points[0][0], start + radicand.end)
        marks = [sign, *moved(radicand.marks, start, 0)]
        return Line(marks, [Box(0, min(roof, eaves), end, foot)], "√" + radicand.label, end)

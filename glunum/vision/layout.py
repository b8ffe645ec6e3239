"""What the detector finds on a page."""

from typing import NamedTuple

from glunum.vision.strips import Strip


class Layout(NamedTuple):
    lines: list[Strip]  # of mathematics, with an operator or a relation
    rows: list[Strip]  # bare numbers, which include numerators and denominators
    signs: list[Strip]  # beside a column
    bars: list[Strip]
    brackets: list[Strip]  # the upright stroke of a long division
    prose: list[Strip]

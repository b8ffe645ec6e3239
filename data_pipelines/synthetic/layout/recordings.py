"""Whole numbers and words as real people wrote them."""

from data_pipelines.sources.handwriting_sources import RECORDED_WORDS
from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.layout.sheet import Line, as_line
from data_pipelines.synthetic.pen.drawing import Mark, Rng
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.handwriting import whole_lines
from data_pipelines.synthetic.pen.spelling import tokens_of
from glunum.alphabet import OTHER_WRITING


def recorded_line(name: str, hand: Hand, rng: Rng, split: Split) -> Line | None:
    """One of the set `name`, in this hand's pen; None if the set is missing."""
    if not (lines := whole_lines(name, split)):
        return None
    text, glyph = rng.choice(lines)
    size, aspect = rng.uniform(1.1, 1.4), rng.uniform(0.75, 1.15)
    points = (glyph.points - (0, glyph.height / 2)) @ (
        (size * aspect, 0),
        (rng.gauss(0, 0.12), size),
    )
    mark = Mark(points, glyph.lengths, min(hand.pen, 0.1), hand.darkness, True)
    label = OTHER_WRITING if name == RECORDED_WORDS else tokens_of(text.replace("x", "×"))
    return as_line(mark, glyph.width * size * aspect, label)

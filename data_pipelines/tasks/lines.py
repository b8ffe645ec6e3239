"""The line reader's task: generated lines, in batches of like width."""

from bisect import bisect_right
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from data_pipelines.sources.handwriting_sources import EVERY_SET, maker, present
from data_pipelines.sources.mnist import Split
from data_pipelines.sources.symbol_sources import CREDITS, OPEN_STROKE_SOURCES, available
from data_pipelines.synthetic.camera.line_pictures import line_picture
from data_pipelines.synthetic.pen.drawing import Rng
from data_pipelines.synthetic.pen.handwriting import TRACED_SOURCES
from data_pipelines.tasks.task import BATCHES_IN_LOT, Batch, Predict, as_input
from glunum.alphabet import STACKED_FRACTION, TOKENS
from glunum.vision.ctc import exact_lines
from glunum.vision.model_card import WEIGHTS_LICENCE
from glunum.vision.prepare_line import (
    LEAST_WIDTH,
    LINE_HEIGHT,
    LINE_STRETCH,
    WIDTH_STEP,
    padded,
    prepare_line,
)

_INDEX = {token: index for index, token in enumerate(TOKENS)}
WIDEST = 576
# A CPU pays for padding, and a GPU for each shape, as it compiles the training step anew.
CLOSE_WIDTHS = tuple(range(LEAST_WIDTH, WIDEST + 1, WIDTH_STEP))
FEW_WIDTHS = (LEAST_WIDTH, 160, 288, WIDEST)
_MOST_TOKENS = 56
_VALIDATION_WIDTH = 320
_STRETCHES = (0.8, 1.1)
_WIDE_STRETCHES = (1.15, 1.8)  # small digits get too few frames unless their line is widened

Sample = tuple[np.ndarray, str]


def generator_sources() -> list[str]:
    names = (
        "mnist",
        *available(OPEN_STROKE_SOURCES + TRACED_SOURCES),
        *map(maker, present(EVERY_SET)),
    )
    return [
        CREDITS[name] for name in dict.fromkeys((*names, "fonts", "bundled fonts", "generated"))
    ]


def line_sample(rng: Rng, split: Split, widest: int) -> Sample:
    while True:
        picture, label = line_picture(rng, split)
        wide = rng.chance(0.6 if STACKED_FRACTION.search(label) else 0.14)
        for stretches in [_WIDE_STRETCHES] * wide + [_STRETCHES]:
            line = prepare_line(picture, trim=rng.chance(0.9), stretch=rng.uniform(*stretches))
            if fits(label, line) and len(label) <= _MOST_TOKENS and line.shape[1] <= widest - 8:
                return line, label


def fits(label: str, line: np.ndarray) -> bool:
    """CTC needs a frame for each token, and another between equal neighbours."""
    return bool(4.5 * (2 * len(label) - len(list(groupby(label)))) <= line.shape[1])


def stacked(samples: list[Sample], width: int, least_tokens: int = 0) -> Batch:
    longest = max(least_tokens, *(len(label) for _, label in samples))
    tokens = np.zeros((len(samples), longest), np.int32)
    for row, (_, label) in zip(tokens, samples, strict=True):
        row[: len(label)] = [_INDEX[token] for token in label]
    return as_input(np.stack([padded(line, width) for line, _ in samples])), tokens


@lru_cache(maxsize=2)
def _lot(
    seed: int, number: int, size: int, widths: tuple[int, ...]
) -> list[tuple[list[Sample], int]]:
    """Batches with their widths. Lines that do not fill a batch go into wider ones."""
    rng = Rng(f"lines {seed} {number}")
    samples = [line_sample(rng, "train", WIDEST) for _ in range(size * BATCHES_IN_LOT)]
    samples.sort(key=lambda sample: sample[0].shape[1])
    batches = []
    for width in widths:
        count = bisect_right(samples, width - 8, key=lambda sample: sample[0].shape[1])
        count -= count % size
        fitting = [(_shifted(line, width, rng), label) for line, label in samples[:count]]
        del samples[:count]
        rng.shuffle(fitting)
        batches += [(fitting[start : start + size], width) for start in range(0, count, size)]
    rng.shuffle(batches)
    return batches


def _shifted(line: np.ndarray, width: int, rng: Rng) -> np.ndarray:
    """Some go to the right, as a line that is being read ends near its picture's edge."""
    spare = width - 8 - line.shape[1]
    shift = max(0, spare - rng.randrange(24)) if rng.chance(0.4) else 0
    return np.pad(line, ((0, 0), (shift, 0))) if shift else line


class GeneratedLines:
    reads = "line"
    licence = WEIGHTS_LICENCE
    labels = TOKENS
    input_shape: tuple[int | None, ...] = (LINE_HEIGHT, None, 1)

    def __init__(self, widths: tuple[int, ...] = CLOSE_WIDTHS) -> None:
        self._widths = widths
        self.preparation: dict[str, Any] = {
            "method": "line", "height": LINE_HEIGHT, "stretch": LINE_STRETCH,
        }  # fmt: skip
        self.sources = generator_sources()

    def batch(self, seed: int, step: int, size: int) -> Batch:
        number, at = divmod(step, BATCHES_IN_LOT)
        samples, width = _lot(seed, number, size, self._widths)[at]
        return stacked(samples, width, min(width // 4, _MOST_TOKENS))

    def validation(self) -> Batch:
        return self._held_out("validation", 1500)

    def _held_out(self, seed: str, count: int) -> Batch:
        rng = Rng(seed)
        samples = [line_sample(rng, "validation", _VALIDATION_WIDTH) for _ in range(count)]
        return stacked(samples, _VALIDATION_WIDTH)

    def report(self, predict: Predict) -> dict[str, Any]:
        pictures, tokens = self._held_out("test", 2000)
        return {
            "samples": len(tokens),
            "generated_lines_exact": exact_lines(predict(pictures), tokens),
        }

"""Single symbols in MNIST's format, drawn from every source that a split may use."""

from collections import defaultdict

import cv2
import numpy as np

from data_pipelines.sources.mnist import Split, load_mnist
from data_pipelines.sources.symbol_sources import (
    OPEN_PICTURE_SOURCES,
    OPEN_STROKE_SOURCES,
    Strokes,
    available,
    load_pictures,
    load_strokes,
)
from data_pipelines.synthetic.pen.stroke_shapes import FORMS, generate_strokes

_GENERATED_PER_CHARACTER = 600


class SymbolBank:
    """MNIST's digits and, apart from them, the other sources' digits and operators."""

    def __init__(self, split: Split) -> None:
        images, labels = load_mnist(split)
        self.mnist = {str(digit): images[labels == digit] for digit in range(10)}
        self.sources = available(
            ("crohme",) if split == "test" else OPEN_STROKE_SOURCES + OPEN_PICTURE_SOURCES
        )
        self.specimens: dict[str, list[np.ndarray | Strokes]] = defaultdict(list)
        for source in self.sources:
            if source in OPEN_PICTURE_SOURCES:
                for character, picture in load_pictures(source, split):
                    self.specimens[character].append(picture)
            else:
                for character, samples in load_strokes(source, split).items():
                    self.specimens[character] += [strokes for _, strokes in samples]
        self._generated = _GENERATED_PER_CHARACTER if split == "train" else 0

    def other(self, character: str, rng: np.random.Generator) -> np.ndarray:
        """A symbol from outside MNIST; generated ones fill in where real ones are few."""
        specimens = self.specimens[character]
        index = rng.integers(len(specimens) + self._generated or 1)
        specimen = (
            specimens[index] if index < len(specimens) else generate_strokes(FORMS[character], rng)
        )
        if isinstance(specimen, np.ndarray):
            return _framed(_repenned(specimen, rng))
        return _framed(_drawn(specimen, rng))


def _drawn(strokes: Strokes, rng: np.random.Generator) -> np.ndarray:
    canvas = np.zeros((76, 76), np.uint8)
    # Doubling the first point makes a one-point stroke a dot.
    lines = [np.vstack([stroke[:1], stroke]) * 60 + 8 for stroke in strokes]
    pen = int(rng.integers(2, 9))
    cv2.polylines(canvas, [line.round().astype(np.int32) for line in lines], False, (255,), pen)
    return canvas


def _repenned(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    scale = 60 / max(picture.shape)
    large = np.pad(cv2.resize(picture, None, fx=scale, fy=scale), 3)
    pen = int(rng.integers(1, 4))
    return cv2.dilate(large, np.ones((pen, pen), np.uint8))


def _framed(ink: np.ndarray) -> np.ndarray:
    """As MNIST was made: ink within 20 × 20, in the middle of 28 × 28."""
    x, y, width, height = cv2.boundingRect((ink > 48).view(np.uint8))
    scale = 20 / max(width, height)
    new_width, new_height = max(1, round(width * scale)), max(1, round(height * scale))
    frame = np.zeros((28, 28), np.uint8)
    left, top = (28 - new_width) // 2, (28 - new_height) // 2
    frame[top : top + new_height, left : left + new_width] = cv2.resize(
        ink[y : y + height, x : x + width], (new_width, new_height), interpolation=cv2.INTER_AREA
    )
    return frame

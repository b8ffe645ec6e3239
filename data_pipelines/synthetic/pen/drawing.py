"""Lines and pages are composed as vector marks, in units of one digit's height, then drawn."""

import math
import random
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import cv2
import numpy as np


class Rng(random.Random):
    """The standard generator: for single numbers it is ten times faster than NumPy's."""

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))


class Mark(NamedTuple):
    """Paths of one pen, end to end in `points`. With no pen they are outlines to fill."""

    points: np.ndarray
    lengths: Sequence[int]
    pen: float
    darkness: float
    by_hand: bool = False


class Run(NamedTuple):
    """Some text, centred on y = 0 and starting at x = 0."""

    mark: Mark
    width: float
    digit_centres: list[float]


def paths(
    lines: Iterable[Sequence[Sequence[float]] | np.ndarray],
    pen: float,
    darkness: float,
    by_hand: bool = False,
) -> Mark:
    arrays = [np.asarray(line, np.float32) for line in lines]
    return Mark(np.concatenate(arrays), [len(line) for line in arrays], pen, darkness, by_hand)


def moved(marks: Iterable[Mark], x: float, y: float, scale: float = 1.0) -> list[Mark]:
    offset = np.array((x, y), np.float32)
    return [
        Mark(mark.points * scale + offset, mark.lengths, mark.pen * scale, *mark[3:])
        for mark in marks
    ]


def rectangle(left: float, top: float, right: float, bottom: float) -> np.ndarray:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


def arc(
    x: float, y: float, across: float, down: float, start: float = 0, end: float = math.tau
) -> np.ndarray:
    angles = np.linspace(start, end, 17)
    return np.stack([x + across * np.cos(angles), y + down * np.sin(angles)], axis=1)


def projected(points: np.ndarray, view: np.ndarray) -> np.ndarray:
    return cv2.perspectiveTransform(np.asarray(points, np.float32)[None], view)[0]


def rasterise(
    marks: Iterable[Mark], view: np.ndarray, scale: float, shape: tuple[int, int]
) -> tuple[np.ndarray, np.ndarray]:
    """The darkness of print and of handwriting. `view` maps to pixels at about `scale` a unit."""
    layers = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
    sixteenths = np.diag([16.0, 16.0, 1.0]) @ view
    for mark in sorted(marks, key=lambda mark: mark.darkness):
        points = projected(mark.points, sixteenths).astype(np.int32)
        pieces = [points[start:end] for start, end in pairwise(accumulate(mark.lengths, initial=0))]
        if mark.pen:
            # OpenCV draws lines of 1, 3, 5... pixels when asked for 1, 2, 4...
            pen = mark.pen * scale
            thickness = 1 if pen < 2 else max(2, round(pen - 1))
            shade = 255 * mark.darkness * (min(1, max(pen, 0.6)) if pen < 2 else 1)
            cv2.polylines(layers[mark.by_hand], pieces, False, (shade,), thickness, cv2.LINE_8, 4)
        else:
            cv2.fillPoly(layers[mark.by_hand], pieces, (255 * mark.darkness,), cv2.LINE_8, 4)
    return layers

"""Photographing a generated sheet."""

import math

import cv2
import numpy as np

from data_pipelines.synthetic.camera import photography
from data_pipelines.synthetic.pen.drawing import Mark, Rng, rasterise

_LARGEST_ENLARGED = 17  # the detector enlarges a small picture until its digits are about 14 pixels


def camera(
    shape: tuple[int, int], unit: float, degrees: float, keystone: tuple[float, float]
) -> np.ndarray:
    """The view that puts the sheet's origin in the middle, at `unit` pixels to a digit's height."""
    cos, sin = unit * math.cos(math.radians(degrees)), unit * math.sin(math.radians(degrees))
    turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    lean = np.array([[1, 0, 0], [0, 1, 0], [*np.divide(keystone, max(shape)), 1]])
    centre = np.array([[1, 0, shape[1] / 2], [0, 1, shape[0] / 2], [0, 0, 1]])
    return np.asarray(centre @ lean @ turn)


def page_picture(
    marks: list[Mark], view: np.ndarray, unit: float, shape: tuple[int, int], rng: Rng
) -> np.ndarray:
    if 11 < unit < _LARGEST_ENLARGED and rng.chance(0.14):
        share = rng.uniform(7, 0.8 * unit) / unit
        width, height = round(share * shape[1]), round(share * shape[0])
        smaller = np.diag([width / shape[1], height / shape[0], 1]) @ view
        small = _picture(marks, smaller, share * unit, (height, width), rng)
        return cv2.resize(small, shape[::-1], interpolation=cv2.INTER_LINEAR)
    return _picture(marks, view, unit, shape, rng)


def _picture(
    marks: list[Mark], view: np.ndarray, unit: float, shape: tuple[int, int], rng: Rng
) -> np.ndarray:
    panels = [mark._replace(darkness=-mark.darkness) for mark in marks if mark.darkness < 0]
    marks = [mark for mark in marks if mark.darkness > 0]
    shrink = 4 if unit < 10 else 3 if unit < 14 else 2
    large = (shape[0] * shrink, shape[1] * shrink)
    layers = rasterise(marks, np.diag([shrink, shrink, 1.0]) @ view, shrink * unit, large)
    blur = min(unit, 20) * rng.uniform(0.005, 0.065)
    ink = photography.inked(layers, shrink, unit, blur, rng)
    if panels:
        ground = rasterise(panels, view, unit, shape)[0] / np.float32(255)
        ink = np.where(ground > 0, ground * (1 - np.minimum(1.5 * ink, 1)), ink)
    if rng.chance(0.3):
        return photography.rendered(ink, rng)
    if rng.chance(0.1):
        return photography.scanned(ink, rng)
    if rng.chance(0.35):
        ink = np.maximum(ink, photography.show_through(ink, min(unit, 25), rng))
    return photography.photographed(ink, unit, rng, blur)


def with_desk(grey: np.ndarray, rng: Rng) -> tuple[np.ndarray, np.ndarray]:
    """The picture with a desk, with a finger, or tightly cropped; and what is hidden."""
    height, width = grey.shape
    hidden = np.zeros(grey.shape, np.uint8)
    if rng.chance(0.25):
        # The detector sees blank paper beyond the edges of a crop.
        rows, columns = (round(side * rng.uniform(0.05, 0.4)) for side in grey.shape)
        columns //= 2
        hidden[:] = 1
        hidden[rows:-rows, columns:-columns] = 0
        paper = cv2.dilate(grey[rows:-rows, columns:-columns], np.ones((13, 13), np.uint8))
        around = cv2.copyMakeBorder(paper, rows, rows, columns, columns, cv2.BORDER_REPLICATE)
        return np.where(hidden, around, grey), hidden.view(bool)
    if rng.chance(0.7):
        angle = rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.15)
        y, x = np.ogrid[:height, :width]
        reach = (x / width - 0.5) * math.cos(angle) + (y / height - 0.5) * math.sin(angle)
        hidden[reach > rng.uniform(0, 0.45)] = 1
    else:
        tip = (rng.randrange(width), rng.choice((0, height)))
        axes = (rng.randint(12, 35), rng.randint(40, 100))
        cv2.ellipse(hidden, tip, axes, rng.gauss(0, 25), 0, 360, (1,), -1)
    grain = photography.noise(rng, grey.shape, rng.choice((0.6, 2, 4)))
    if rng.chance(0.5):
        grain = 3 * cv2.blur(grain, rng.choice(((25, 1), (1, 25))))
    desk = rng.uniform(10, 220) * (1 + rng.uniform(0, 0.3) * grain)
    if rng.chance(0.3):
        desk *= 1 - 0.6 * photography.security_pattern(rng, grey.shape, rng.uniform(20, 120))
    return np.where(hidden, desk.clip(0, 255), grey).astype(np.uint8), hidden.view(bool)

"""Photographing one generated line, cropped as the detector would crop it."""

import cv2
import numpy as np

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.camera import photography
from data_pipelines.synthetic.layout.line_scenes import random_line
from data_pipelines.synthetic.layout.sheet import Box, union
from data_pipelines.synthetic.pen.drawing import Mark, Rng, paths, rasterise
from glunum.alphabet import LOWERED_DIGITS, RAISED_DIGITS

_SMALL_DIGITS = frozenset(RAISED_DIGITS + LOWERED_DIGITS)
_RENDERED = {"amount": 0.03, "formula": 0.3}  # as on a screen or a tablet


def line_picture(rng: Rng, split: Split) -> tuple[np.ndarray, str]:
    line, kind = random_line(rng, split)
    tall = bool(line.rows) or not _SMALL_DIGITS.isdisjoint(line.label)
    picture = _photograph(line.marks, union(line.boxes), kind, tall, rng)
    if len(picture) < 32 and rng.chance(0.5):
        picture = cv2.resize(picture, None, fx=32 / len(picture), fy=32 / len(picture))
    return picture, line.label


def _photograph(marks: list[Mark], box: Box, kind: str, tall: bool, rng: Rng) -> np.ndarray:
    """A `tall` line has fractions or powers, whose digits would not survive the worst of it."""
    height = box.bottom - box.top
    loose = 0.3 if kind == "column" or tall or rng.chance(0.7) else 0.65
    top, bottom = (height * rng.uniform(-0.03 if tall else -0.09, loose) for _ in range(2))
    if kind == "column" and rng.chance(0.12):
        # The detector's box sits too high or too low on an uneven row.
        slip = height * rng.uniform(0.1, 0.18)
        top, bottom = (-slip, bottom + slip) if rng.chance(0.5) else (top + slip, -slip)
    margin = 0.45 if kind in ("amount", "column") else 1.1 if rng.chance(0.9) else 4
    left, right = (rng.uniform(-0.03, margin) for _ in range(2))
    tilt = rng.gauss(0, 0.03 if rng.chance(0.9) else 0.09) * min(
        1, 6 / (box.right - box.left + 0.1)
    )
    spare = abs(tilt) * (box.right - box.left) / 2
    crop = Box(
        box.left - left, box.top - top - spare, box.right + right, box.bottom + bottom + spare
    )
    pixels = rng.randint(20, 32) if rng.chance(0.3) else rng.randint(32, 52)
    unit = max(pixels / (crop.bottom - crop.top), 11 if kind == "printed" else 13)
    small = kind in ("printed", "column") and rng.chance(0.14)
    if small:
        unit = rng.uniform(7.5, 12)
    unit *= 1.3 if tall else 1
    shape = round(unit * (crop.bottom - crop.top)), max(8, round(unit * (crop.right - crop.left)))
    shrink = 2 if unit > 22 else 5 if small else 3
    linear = (
        shrink * unit * np.array([[1, rng.gauss(0, 0.04 if rng.chance(0.85) else 0.16)], [tilt, 1]])
    )
    centre = ((crop.left + crop.right) / 2, (crop.top + crop.bottom) / 2)
    view, from_centre = np.eye(3), np.eye(3)
    view[:2, :2], from_centre[:2, 2] = linear, np.negative(centre)
    # One end of a line may be nearer to the lens. It must not grow out of the crop.
    view[2, 0] = rng.uniform(-0.25, 0.25) / max(crop.width, 8) * rng.chance(0.3)
    view[2, 2] += abs(view[2, 0]) * crop.width / 2
    view[:2] += np.outer(shape[::-1], view[2]) * shrink / 2
    view = view @ from_centre
    if kind == "amount" and rng.chance(0.6):
        y = (
            box.bottom + rng.uniform(-0.2, 0.3)
            if rng.chance(0.8)
            else box.top - rng.uniform(0, 0.2)
        )
        marks = [*marks, paths([[(crop.left, y), (crop.right, y)]], 0.04, rng.uniform(0.2, 0.8))]
    finest = 0.7 / unit  # of a pixel: a finer pen would be lost in the picture's grain
    marks = [m._replace(pen=finest) if m.by_hand and 0 < m.pen < finest else m for m in marks]
    blurred = not (small or tall) and rng.chance(0.2 if kind == "printed" else 0.08)
    if blurred:
        # Blur pales writing more than a bold frame, which would then set the contrast alone.
        marks = [
            m._replace(darkness=min(m.darkness, 0.4)) if m.pen > 0.06 and not m.by_hand else m
            for m in marks
        ]
    layers = rasterise(marks, view, shrink * unit, (shape[0] * shrink, shape[1] * shrink))
    worst = 0.115 if kind == "printed" else 0.09
    blur = unit * (rng.uniform(0.05, worst) if blurred else rng.uniform(0.005, 0.05))
    if rng.chance(0.25):
        layers = layers[0], photography.with_nib(layers[1], shrink * unit, rng)
    ink = photography.inked(layers, shrink, unit, blur, rng)
    if rng.chance(0.5 if small else _RENDERED.get(kind, 0.1)):
        return photography.rendered(ink, rng)
    if rng.chance(0.05 if kind == "printed" else 0.12):
        return photography.scanned(ink, rng)
    if unit > 16 and not (tall or blurred) and rng.chance(0.06):
        return photography.photocopied(ink, rng)
    if kind == "amount" and rng.chance(0.75):
        strength = rng.uniform(0.08, 0.42) * float(ink.max())
        ink = np.maximum(ink, strength * photography.security_pattern(rng, shape, unit))
    elif rng.chance(0.35):
        ink = np.maximum(ink, photography.show_through(ink, unit, rng))
    return photography.photographed(ink, unit, rng, blur)

"""Simulated copies of real blank worksheets: filled in by unseen hands, and photographed."""

import math
import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from data_pipelines.sources.handwriting_sources import pictures
from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.camera import photography
from data_pipelines.synthetic.camera.page_pictures import camera
from data_pipelines.synthetic.pen.drawing import Mark, Rng, moved, paths, rasterise
from data_pipelines.synthetic.pen.glyphs import Glyph, packed, unpacked
from data_pipelines.synthetic.pen.hand import Hand
from data_pipelines.synthetic.pen.handwriting import traced

Box = tuple[float, float, float, float]
RED, BLUE, PENCIL = (0.15, 0.9, 0.85), (0.9, 0.8, 0.35), (1.0, 1.0, 1.0)  # what each absorbs
_REAL_WRITERS = ("recorded", "mnist")  # the traced Swiss digits have broken strokes
_PHOTO = (2000, 1500)


class Slot(NamedTuple):
    """Room for an answer, whose digits are `size` pixels high if there is the space."""

    room: Box
    size: float
    answer: str
    is_sum: bool = False


class Written(NamedTuple):
    """`verdict` is the true one. `box` is where the writing is, or would be."""

    verdict: str
    text: str
    box: Box


@cache
def _adults() -> dict[str, list[Glyph]]:
    """The digits and units of the writers of DigiLeTs, which no network trains on."""
    splits: tuple[Split, ...] = ("train", "validation")
    samples = (sample for split in splits for sample in pictures("digilets", split))
    shapes = ((text, traced(picture)) for text, picture in samples if text in "0123456789ckgm")
    entries = (("", text, shape, 0.0) for text, shape in shapes if shape)
    glyphs = defaultdict(list)
    for _, character, glyph in unpacked(packed(entries)):
        glyphs[character].append(glyph)
    return dict(glyphs)


class _Adult(Hand):
    def __init__(self, rng: Rng) -> None:
        super().__init__(rng, "validation")
        self._writer = rng.randrange(min(map(len, _adults().values())))

    def _glyph(self, character: str) -> tuple[Glyph, bool]:
        if character not in _adults():
            return super()._glyph(character)
        return _adults()[character][self._writer], False


def mistaken(answer: str, rng: Rng) -> str:
    """As children slip: one digit is another, or there is one more or less."""
    if answer in "<=>":
        return rng.choice([sign for sign in "<=>" if sign != answer])
    at = rng.choice([digit.start() for digit in re.finditer("[0-9]", answer)])
    if answer.isdigit() and answer != "0" and rng.chance(0.15):
        return answer[:-1] if len(answer) > 2 else answer + rng.choice("0123456789")
    allowed = (
        "12345" if ":" in answer or "/" in answer else "0123456789"[not answer[:at].strip("-") :]
    )
    return answer[:at] + rng.choice(allowed.replace(answer[at], "")) + answer[at + 1 :]


def _marks(hand: Hand, text: str, stacked: bool) -> tuple[list[Mark], float]:
    """Centred on y = 0, and their width."""
    if not (stacked and re.fullmatch("[0-9]+/[0-9]+", text)):
        run = hand.write(text)
        return [run.mark], run.width
    rows = [hand.write(row) for row in text.split("/")]
    width = max(row.width for row in rows) + 0.4
    marks = [paths([[(0, 0.03), (width, -0.03)]], hand.pen, hand.darkness, True)]
    for row, y in zip(rows, (-0.8, 0.8), strict=True):
        marks += moved([row.mark], (width - row.width) / 2, y)
    return moved(marks, 0, 0, 0.8), 0.8 * width


def _pupils_answer(slot: Slot, rng: Rng) -> tuple[str, str]:
    if rng.chance(0.05):
        return "blank", ""
    return ("wrong", mistaken(slot.answer, rng)) if rng.chance(0.35) else ("right", slot.answer)


def filled(
    blank: np.ndarray, slots: list[Slot], rng: Rng, by_teacher: bool = False
) -> tuple[np.ndarray, list[Written]]:
    """A pupil's writing is larger and less tidy, and some is corrected or follows working."""
    is_adult = by_teacher or rng.chance(0.25)
    hand = _Adult(rng) if is_adult else Hand(rng, "validation", young=rng.chance(0.5))
    hand.neaten(only_origin=rng.choice(_REAL_WRITERS))
    marks: list[Mark] = []
    written = []
    for slot in slots:
        x0, y0, x1, y1 = slot.room
        verdict, text = ("right", slot.answer) if by_teacher else _pupils_answer(slot, rng)
        written.append(Written(verdict, text, slot.room))
        if not text:
            continue
        size = slot.size * (rng.uniform(0.9, 1.05) if by_teacher else rng.uniform(0.9, 1.3))
        spare = not by_teacher and x1 - x0 > (2 * len(text) + 3) * 0.8 * size
        if spare and text.isdigit() and int(text) > 2 and not slot.is_sum and rng.chance(0.15):
            part = rng.randint(1, min(9, int(text) - 1))
            text = f"{int(text) - part}+{part}={text}"
            spare = False
        own, width = _marks(hand, text, y1 - y0 > 2.2 * size)
        if spare and text.isdigit() and rng.chance(0.12):
            struck, start = _marks(hand, mistaken(text, rng), False)
            strokes = [[(-0.15, y), (start + 0.15, rng.uniform(-0.3, 0.3))] for y in (-0.25, 0.2)]
            own = [
                *struck,
                paths(strokes, hand.pen, hand.darkness, True),
                *moved(own, start + 0.7, 0),
            ]
            width += start + 0.7
        size = min(size, (x1 - x0) / max(width, 0.5), (y1 - y0) / 1.2)
        stray = 0.05 if by_teacher else 0.13
        left = x0 + rng.uniform(0.15, 0.85) * min(x1 - x0 - width * size, 2.5 * size)
        level = (y0 + y1) / 2 + rng.gauss(0, stray) * size
        marks += moved(own, left + rng.gauss(0, stray) * size, level, size)
    height, width = blank.shape[:2]
    ink = rasterise(marks, np.diag([2.0, 2, 1]), 2, (2 * height, 2 * width))[1]
    ink = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA)
    pen = rng.choice((RED, RED, BLUE, PENCIL) if by_teacher else (PENCIL, PENCIL, BLUE))
    clear = cv2.merge([255 - cv2.convertScaleAbs(ink, alpha=share) for share in pen])
    return cv2.multiply(blank, clear, scale=1 / 255), written


class Photo(NamedTuple):
    """`sources` holds, for every eighth pixel, the point of the page that it shows."""

    jpeg: bytes
    sources: np.ndarray

    def on_page(self, box: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
        x0, y0, x1, y1 = (max(0, side - 1) // 8 for side in box)
        x, y = self.sources[y0 : y1 + 1, x0 : x1 + 1].reshape(-1, 2).T
        return round(x.min()), round(y.min()), round(x.max()), round(y.max())


def photographed(page: np.ndarray, rng: Rng) -> Photo:
    """On a desk, any way up, with perspective, curl, a shadow, blur and noise."""
    height, width = page.shape[:2]
    turns = rng.choice((0, 0, 1, 2, 3))
    shape = _PHOTO if (height > width) == (turns % 2 == 0) else _PHOTO[::-1]
    fit = min(max(shape) / max(height, width), min(shape) / min(height, width))
    lean = (rng.uniform(-0.2, 0.2), rng.uniform(-0.2, 0.2))
    view = camera(shape, fit * rng.uniform(0.8, 0.92), 90 * turns + rng.uniform(-6, 6), lean)
    x, y = np.meshgrid(*(np.arange(3.5, side, 8) for side in shape[::-1]))
    sources = cv2.perspectiveTransform(np.dstack([x, y]), np.linalg.inv(view))
    across, down = np.moveaxis(sources / max(height, width), 2, 0)
    for axis, (along, other) in enumerate(((down, across), (across, down))):
        wave = np.sin(along * rng.uniform(3, 8) + other * rng.uniform(-3, 3) + rng.uniform(0, 7))
        sources[..., axis] += rng.uniform(0.002, 0.007) * max(height, width) * wave
    sources = (sources + (width / 2, height / 2)).astype(np.float32)
    places = cv2.resize(sources, None, fx=8, fy=8)
    desk = [rng.uniform(40, 130) * tint for tint in (1.2, 1, 0.8)]
    photo = cv2.remap(page, places, None, cv2.INTER_LINEAR, borderValue=desk)  # type: ignore[call-overload]
    angle = rng.uniform(0, math.tau)
    reach = (x - rng.uniform(0.2, 0.8) * shape[1]) * math.cos(angle)
    reach += (y - shape[0] / 2) * math.sin(angle)
    shadow = 1 - rng.uniform(0.08, 0.25) * (1 + np.tanh(reach / rng.log_uniform(12, 200)))
    light = np.dstack([shadow * rng.uniform(0.9, 1) for _ in range(3)]) * rng.uniform(170, 235)
    light = cv2.resize(light.astype(np.uint8), None, fx=8, fy=8)
    photo = cv2.multiply(photo, light, scale=0.9 / 255)
    photo = cv2.GaussianBlur(photo, (5, 5), rng.uniform(0.5, 1.1))
    grain = photography.noise(rng, photo.shape[:2], 0.6)
    grain = cv2.convertScaleAbs(grain, alpha=rng.uniform(1, 3), beta=18)
    photo = cv2.add(photo, cv2.merge([grain] * 3))
    encoded = cv2.imencode(".jpg", photo[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, 85))[1]
    return Photo(encoded.tobytes(), sources)

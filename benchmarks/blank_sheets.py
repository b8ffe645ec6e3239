"""Where to write on a real blank worksheet, and its twins with other digits.

The worksheets have no labels. A sum's answer is the one that glunum expects of the clean sheet.
Other answers are made up, and go in the sheet's empty boxes, on its lines, or under its words.
"""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

import glunum
from benchmarks.filled_sheets import Box, Slot
from data_pipelines.synthetic.pen.drawing import Rng
from glunum.vision.prepare_line import flattened

_SIDE = 1500  # of a square of the same area
_HAND = 36  # a digit's height in pixels, which is 6 mm on A4
_LEAST_HEIGHT = 22
_MOST_MADE_UP = 24
_LEAST_SLOTS = 6


def open_blank(path: Path) -> np.ndarray:
    image = Image.open(path).convert("RGBA")
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    scale = _SIDE / math.sqrt(image.width * image.height)
    size = round(image.width * scale), round(image.height * scale)
    return np.asarray(image.resize(size, Image.Resampling.LANCZOS))


def _ink(blank: np.ndarray) -> np.ndarray:
    grey = cv2.cvtColor(blank, cv2.COLOR_RGB2GRAY)
    return np.asarray((flattened(grey, 25) > 45) | (grey < 170)).view(np.uint8)


def made_up(rng: Rng) -> str:
    whole, small = rng.randint(0, rng.choice((9, 20, 99, 99, 999))), rng.randint(1, 8)
    others = (
        f"{whole % 100}.{rng.randint(1, 9)}",
        f"{small}/{rng.randint(small + 1, 9)}",
        f"{rng.randint(1, 9)}:{rng.choice(('00', '15', '30', '45'))}",
        rng.choice("<=>"),
        f"{whole % 99 + 1}{rng.choice(('cm', 'kg', 'm'))}",
    )
    return rng.choice(others) if rng.chance(0.3) else str(whole)


def _boxes_and_lines(ink: np.ndarray) -> Iterator[Box]:
    for x, y, width, height, area in cv2.connectedComponentsWithStats(1 - ink, connectivity=4)[2]:
        is_empty = not ink[y + 8 : y + height - 8, x + 12 : x + width - 12].any()
        if 36 < height < 260 and 36 < width < 420 and area > 0.75 * width * height and is_empty:
            yield x + 4, y + 3, x + width - 4, y + height - 3
    dotted = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, 9), np.uint8))
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(dotted)[2]:
        if height < 10 and width > 55 and y > len(ink) / 9:
            yield x, y - 1.15 * _HAND, x + min(width, 9 * _HAND), y - 1


def _room(taken: np.ndarray, box: Box) -> Box | None:
    """As much of the box as is clear, from its left."""
    x0, y0, x1, y1 = map(round, box)
    if min(x0, y0) < 0 or y1 > len(taken) - 20 or y1 - y0 < _LEAST_HEIGHT:
        return None
    blocked = np.append(taken[y0 + 2 : y1 - 2, x0 : min(x1, taken.shape[1] - 30)].any(axis=0), True)
    width = int(blocked.argmax())
    return (x0, y0, x0 + width, y1) if width > 1.2 * _LEAST_HEIGHT else None


def _rooms_of_sum(problem: glunum.Problem, glyphs: np.ndarray, gaps: list[Box]) -> Iterator[Box]:
    x0, y0, x1, y1 = problem.box
    x, y = (glyphs[:, :2] + glyphs[:, 2:]).T / 2
    own = glyphs[(x > x0) & (x < x1) & (y > y0) & (y < y1)]
    if not len(own):
        return
    size = max(_HAND, np.median(own[:, 3] - own[:, 1]))
    if problem.kind in ("column", "long_mul"):
        bar = own[(own[:, 2] - own[:, 0]).argmax()]
        for high in (1.4, 1.1, 0.8):
            yield bar[0] - 8, bar[3] + 5, bar[2] + 12, bar[3] + 5 + high * size
        return
    reach = 0 if "□" in problem.text else 2 * size
    yield from (g for g in gaps if x0 - size < g[0] < x1 + reach and y0 < (g[1] + g[3]) / 2 < y1)
    if problem.text.endswith("="):
        left, level = own[:, 2].max() + 8, (y0 + y1) / 2
        for high in (1.2, 0.7, 0.5)["/" not in (problem.expected or "") :]:
            yield left, level - high * size, left + 4 * size, level + high * size


def slots_of(blank: np.ndarray, problems: Sequence[glunum.Problem], rng: Rng) -> list[Slot]:
    ink = _ink(blank)
    stats = cv2.connectedComponentsWithStats(ink)[2][1:]
    glyphs = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]])
    gaps, taken = list(_boxes_and_lines(ink)), ink.copy()
    slots: list[Slot] = []

    def take(box: Box, margin: int) -> None:
        x0, y0, x1, y1 = map(round, box)
        cv2.rectangle(taken, (x0 - margin, y0 - margin), (x1 + margin, y1 + margin), (1,), -1)

    def add(box: Box, answer: str, is_sum: bool = False) -> bool:
        room = _room(taken, box)
        if not room or room[2] - room[0] < 0.7 * _LEAST_HEIGHT * len(answer):
            return False
        slots.append(Slot(room, max(_HAND, min(60, 0.55 * (room[3] - room[1]))), answer, is_sum))
        take(room, 2)
        return True

    for problem in problems:
        answer = problem.expected or ""
        if problem.verdict == "blank" and re.fullmatch("-?[0-9]+([./][0-9]+)?|[<=>]", answer):
            any(add(box, answer, True) for box in _rooms_of_sum(problem, glyphs, gaps))
    for problem in problems:  # a made-up answer beside a sum would be a false key
        take(problem.box, 2 * _HAND)
    wanted = len(slots) + _MOST_MADE_UP
    for box in rng.sample(gaps, len(gaps)):
        if len(slots) < wanted:
            add(box, made_up(rng))
    for x0, _, _, y1 in rng.sample(glyphs.tolist(), len(glyphs)):
        below = x0, y1 + 25, x0 + 7 * _HAND, y1 + 25 + 2.4 * _HAND
        if len(slots) < _LEAST_SLOTS and y1 > len(ink) / 7 and add(below, made_up(rng)):
            take(slots[-1].room, 2 * _HAND)
    return slots


def with_other_digits(
    blank: np.ndarray, boxes: list[Box], share: float, rng: Rng
) -> np.ndarray | None:
    """A share of the digits in these boxes, and at least five, replaced by others of the sheet.

    Digits are told by their shape: upright, and of the commonest height among such characters.
    """
    ink = _ink(blank)
    stats = cv2.connectedComponentsWithStats(ink)[2][1:, :4]
    x, y, width, height = stats.T
    inside = np.any([(x >= a - 4) & (x < c) & (y >= b - 4) & (y < d) for a, b, c, d in boxes], 0)
    upright = stats[inside & (height > 12) & (width < 0.85 * height) & (width > 0.4 * height)]
    if not len(upright):
        return None
    digits = upright[abs(upright[:, 3] - np.bincount(upright[:, 3]).argmax()) <= 1].tolist()
    twin, changed = blank.copy(), 0

    def shape(picture: np.ndarray, box: list[int], like: list[int]) -> np.ndarray:
        cut = picture[box[1] - 1 : box[1] + box[3] + 1, box[0] - 1 : box[0] + box[2] + 1]
        return cv2.resize(cut, (like[2] + 2, like[3] + 2))

    digits = [
        box for box in digits if 1 < box[0] < ink.shape[1] - 99 and 1 < box[1] < len(ink) - 99
    ]
    for old in rng.sample(digits, len(digits)):
        for new in rng.sample(digits, min(8, len(digits))):
            ours, theirs = (shape(blank, box, old) for box in (old, new))
            likeness = cv2.matchTemplate(ours, theirs, cv2.TM_CCOEFF_NORMED)[0, 0]
            if likeness < 0.75 and changed < max(5, share * len(digits)):
                twin[old[1] - 1 : old[1] + old[3] + 1, old[0] - 1 : old[0] + old[2] + 1] = theirs
                changed += 1
                break
    return twin if changed >= 5 else None

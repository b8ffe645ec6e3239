"""Laying stacked fractions out flat. Stacked, their digits are a third of the reader's height."""

import re

import cv2
import numpy as np

from glunum.alphabet import BOUNDARY, STACKED_FRACTION, stacked
from glunum.vision.prepare_line import at_full_contrast, flattened
from glunum.vision.readings import Readings, respelled
from glunum.vision.resizing import resized_exactly

_DIGIT_HEIGHT, _LINE_HEIGHT = 30, 46


def laid_flat(grey: np.ndarray, tokens: str) -> np.ndarray | None:
    """The line redrawn with 3/4 for each fraction; None unless its bars match `tokens`."""
    if re.search(f"[0-9]{STACKED_FRACTION.pattern}", tokens):
        return None  # flat, 1½ would be 11/2
    ink = at_full_contrast(flattened(grey, max(5, len(grey) // 4) | 1), 0.004)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 50).view(np.uint8))
    # What touches the top or bottom edge belongs to a neighbour.
    blots: dict[int, tuple[int, ...]] = {
        label: (x, y, x + width, y + height)
        for label, (x, y, width, height, area) in enumerate(stats.tolist())
        if label and area > 3 and y > 0 and y + height < len(ink)
    }

    def picture(members: list[int]) -> np.ndarray:
        mask = cv2.dilate(np.isin(labels, members).view(np.uint8), np.ones((3, 3), np.uint8))
        x, y, width, height = cv2.boundingRect(mask)
        return np.asarray((ink * mask)[y : y + height, x : x + width])

    parts, sizes = [], []
    for bar in sorted(blots, key=lambda label: blots[label][0] - blots[label][2]):
        rows = _rows_of(bar, blots) if bar in blots else None
        if rows and all(len(picture(row)) > 0.17 * len(ink) for row in rows):
            above, below = map(picture, rows)
            sizes += [len(above), len(below)]
            flat = [_fitted(above, len(above)), _slash(), _fitted(below, len(below))]
            parts.append((blots[bar][0], np.hstack(flat)))
            for label in (bar, *rows[0], *rows[1]):
                del blots[label]
    if not parts or len(parts) != len(STACKED_FRACTION.findall(tokens)):
        return None
    # Without its gap, a question number would run into the first numerator.
    start = (
        min(parts, key=lambda part: part[0])[0]
        if STACKED_FRACTION.match(tokens.rpartition(BOUNDARY)[2])
        else 0
    )
    for left, members in _side_by_side(blots):
        if left < start:
            continue
        sign = picture(members)
        parts.append((left, np.pad(_fitted(sign, max(min(sizes), len(sign))), ((0, 0), (4, 4)))))
    return np.invert(np.hstack([part for _, part in sorted(parts, key=lambda part: part[0])]))


def restacked(readings: Readings) -> Readings:
    """A flattened line's readings, in the tokens of the line as it was written."""
    slashed = re.compile("([0-9]+)/([0-9]+)")
    return respelled(readings, lambda tokens: slashed.sub(lambda p: stacked(*p.groups()), tokens))


def _rows_of(bar: int, blots: dict[int, tuple[int, ...]]) -> tuple[list[int], list[int]] | None:
    left, top, right, bottom = blots[bar]
    if right - left < 2.5 * (bottom - top):
        return None
    reach = 0.15 * (right - left)
    over = [
        (label, (y0 + y1 - top - bottom))
        for label, (x0, y0, x1, y1) in blots.items()
        if label != bar and left - reach < (x0 + x1) / 2 < right + reach
    ]
    above, below = [k for k, side in over if side < 0], [k for k, side in over if side > 0]
    return (above, below) if above and below else None


def _side_by_side(blots: dict[int, tuple[int, ...]]) -> list[tuple[int, list[int]]]:
    """Blots over each other, as in = and ÷, are one sign."""
    signs: list[tuple[int, list[int]]] = []
    reached = -1
    for label, (left, _, right, _) in sorted(blots.items(), key=lambda blot: blot[1]):
        if left >= reached:
            signs.append((left, []))
        signs[-1][1].append(label)
        reached = max(reached, right)
    return signs


def _fitted(ink: np.ndarray, digit_height: int) -> np.ndarray:
    scale = _DIGIT_HEIGHT / digit_height
    ink = resized_exactly(ink, ink.shape[1] * scale, len(ink) * scale)
    ink = cv2.convertScaleAbs(ink, alpha=220 / max(1, int(ink.max())))
    spare = _LINE_HEIGHT - len(ink)
    return np.pad(ink, ((spare // 2, spare - spare // 2), (3, 3)))


def _slash() -> np.ndarray:
    canvas = np.zeros((_LINE_HEIGHT, 24), np.uint8)
    return cv2.line(canvas, (21, 3), (3, _LINE_HEIGHT - 4), (220,), 2, cv2.LINE_AA)

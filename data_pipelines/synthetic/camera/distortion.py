"""Small changes of shape and pen that keep a symbol's class."""

from functools import cache

import cv2
import numpy as np

_FIELDS = 512


@cache
def _wobbles(side: int) -> np.ndarray:
    """Smooth random displacements, made once: drawing one for each picture is slow."""
    coarse = np.random.default_rng(0).normal(size=(_FIELDS, 5, 5, 2)).astype(np.float32)
    return np.stack([cv2.resize(c, (side, side), interpolation=cv2.INTER_CUBIC) for c in coarse])


@cache
def _grid(side: int) -> np.ndarray:
    return np.dstack(np.meshgrid(*[np.arange(side, dtype=np.float32) - (side - 1) / 2] * 2))


def distorted(pictures: np.ndarray, rng: np.random.Generator, strength: float = 1.0) -> np.ndarray:
    """Square light-on-black pictures, each turned, slanted, stretched, bent and re-inked."""
    count, side = pictures.shape[:2]
    amounts = strength * rng.uniform(0.3, 1.2, (count, 1, 1))
    warps = np.eye(2, 3) + amounts * rng.normal(
        0, [[0.09, 0.15, 0.03 * side], [0.09, 0.08, 0.03 * side]], (count, 2, 3)
    )
    warps[:, :, 2] += (side - 1) / 2
    bends = 0.03 * side * amounts.ravel() * rng.choice([-1, 1], count)
    fields = np.asarray(rng.integers(_FIELDS, size=count))
    pens = np.asarray(strength * rng.normal(0, 0.3, count))
    views = np.empty_like(pictures)
    for index, picture in enumerate(pictures):
        places = cv2.transform(_grid(side), warps[index])
        places = cv2.scaleAdd(_wobbles(side)[fields[index]], bends[index], places)
        view = cv2.remap(picture, places, None, cv2.INTER_LINEAR)  # type: ignore[call-overload]
        extreme = (cv2.dilate if pens[index] > 0 else cv2.erode)(view, None)  # type: ignore[call-overload]
        share = min(0.8, abs(pens[index]))
        view = cv2.addWeighted(view, 1 - share, extreme, share, 0)
        views[index] = cv2.normalize(view, view, 255, 0, cv2.NORM_INF)
    return views

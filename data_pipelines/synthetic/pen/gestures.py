"""What a moving hand does to the shapes that it means to write."""

import numpy as np

from data_pipelines.synthetic.pen.drawing import Rng


def hooked(
    points: np.ndarray, lengths: list[int], ordered: list[bool], landing: float, lifting: float
) -> np.ndarray:
    """The pen touches down early and lifts late, on its way from one path to the next.

    Only the `ordered` paths, which run as they were written, gain hooks of these lengths.
    """
    starts = np.cumsum(lengths[:-1], dtype=int)
    flights = points[starts] - points[starts - 1]
    flights /= np.maximum(np.hypot(*flights.T), 0.5)[:, None]
    known = np.array(ordered)[:, None]
    points = points.copy()
    points[starts - 1] += lifting * flights * known[:-1]
    points[starts] -= landing * flights * known[1:]
    return points


def bent(points: np.ndarray, rng: Rng, reach: float, frequency: float) -> np.ndarray:
    """Moved by up to `reach`, in waves of up to `frequency` radians to a digit's height."""
    waves = np.array([2 * rng.random() - 1 for _ in range(6)], np.float32).reshape(3, 2)
    angles = points.astype(np.float32) @ (frequency * waves[:2]) + np.pi * waves[2]
    return np.asarray(points + reach * np.sin(angles), np.float32)

"""A tilted rectangle round one line of writing."""

import cmath
import math
from typing import NamedTuple

import cv2
import numpy as np

from glunum.vision.resizing import resized_exactly

_LONGEST_SIDE = 32_000  # remap counts in 16 bits


class Strip(NamedTuple):
    """Its edges are measured along axes that are turned by `angle` about the picture's origin."""

    angle: float
    left: float
    top: float
    right: float
    bottom: float
    sureness: float = 1.0  # the detector's

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> complex:
        """As x + iy in the picture."""
        return complex((self.left + self.right) / 2, self.middle) * cmath.rect(1, self.angle)

    def corners(self) -> np.ndarray:
        along = [(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]
        return np.asarray(along @ axes(self.angle))

    def seen_from(self, other: "Strip") -> "Strip":
        """The same size and centre, along the other's axes, so that their edges compare."""
        centre = complex((self.left + self.right) / 2, self.middle)
        centre *= cmath.rect(1, self.angle - other.angle)
        x, y = centre.real, centre.imag
        across, down = self.width / 2, self.height / 2
        return Strip(other.angle, x - across, y - down, x + across, y + down, self.sureness)

    def joined(self, other: "Strip") -> "Strip":
        other = other.seen_from(self)
        left, top = min(self.left, other.left), min(self.top, other.top)
        right, bottom = max(self.right, other.right), max(self.bottom, other.bottom)
        return Strip(self.angle, left, top, right, bottom, max(self.sureness, other.sureness))

    def grown(self, sideways: float, up_and_down: float) -> "Strip":
        """By shares of its height."""
        x, y = sideways * self.height, up_and_down * self.height
        return Strip(
            self.angle, self.left - x, self.top - y, self.right + x, self.bottom + y, self.sureness
        )

    def between(self, left: float, right: float) -> "Strip":
        return self._replace(left=left, right=right)

    def cut_from(self, grey: np.ndarray, in_detail: bool = False) -> np.ndarray:
        """Its pixels, level, and no larger than the reader can use."""
        if max(grey.shape) > _LONGEST_SIDE:
            half = Strip(self.angle, self.left / 2, self.top / 2, self.right / 2, self.bottom / 2)
            smaller = resized_exactly(grey, grey.shape[1] // 2, len(grey) // 2)
            return half.cut_from(smaller, in_detail)
        # Sampling at up to twice the wanted size, then averaging, keeps thin strokes whole.
        scale = min(1.0, 128 / self.height) if self.height >= 32 else 32 / self.height
        cut = self._sampled(grey, min(scale, _LONGEST_SIDE / max(self.width, 1)))
        height, width = cut.shape[:2]
        return resized_exactly(cut, width / 2, height / 2) if height > 80 and not in_detail else cut

    def _sampled(self, grey: np.ndarray, scale: float) -> np.ndarray:
        """By fixed-point maps: warpAffine's pixels differ between processors and releases."""
        width, height = max(1, round(self.width * scale)), max(1, round(self.height * scale))
        step = cmath.rect(1 / scale, self.angle)  # points are x + iy
        first = step * (complex(self.left, self.top) * scale + 0.5 + 0.5j) - 0.5 - 0.5j
        down, across = first + 1j * step * np.arange(height), step * np.arange(width)
        points = np.add.outer(down, across, dtype=np.complex64).view(np.float32)
        whole, parts = cv2.convertMaps(points.reshape(height, width, 2), None, cv2.CV_16SC2)  # type: ignore[call-overload]
        return cv2.remap(grey, whole, parts, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def axes(angle: float) -> np.ndarray:
    """Rows: the direction of writing, and down the page."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([(cos, sin), (-sin, cos)])

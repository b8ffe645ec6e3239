"""A tilted rectangle round one line of writing."""

import cmath
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from glunum.prepare_line import resized


@dataclass(frozen=True)
class Strip:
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
        return replace(self, left=left, right=right)

    def cut_from(self, grey: np.ndarray, in_detail: bool = False) -> np.ndarray:
        """Its pixels, level, and no larger than the reader can use."""
        # Sampling at up to twice the wanted size, then averaging, keeps thin strokes whole.
        scale = min(1.0, 128 / self.height) if self.height >= 32 else 32 / self.height
        turn = axes(self.angle).T
        origin = turn @ (self.left, self.top) + turn.sum(axis=1) / (2 * scale) - 0.5
        size = (max(1, round(self.width * scale)), max(1, round(self.height * scale)))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        view = np.column_stack([turn / scale, origin])
        cut = cv2.warpAffine(grey, view, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return resized(cut, size[0] / 2, size[1] / 2) if size[1] > 80 and not in_detail else cut


def axes(angle: float) -> np.ndarray:
    """Rows: the direction of writing, and down the page."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([(cos, sin), (-sin, cos)])

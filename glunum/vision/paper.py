"""Taking the paper, and the light on it, out of a picture of one symbol."""

import cv2
import numpy as np

from glunum.vision.prepare_line import middle
from glunum.vision.resizing import resized

_SMALLEST_PHOTO = 48  # pixels; anything less is a crop
_SURVEY_SIDE = 256
_DIMMEST = 0.4  # share of the light; making up for less would turn grain into ink
_SHADOW = 0.12  # the least unevenness that counts, as a share of the contrast


def against_paper(grey: np.ndarray) -> np.ndarray:
    """How far each pixel is from its paper, with ink of either polarity above 0."""
    plane = _plane(grey)
    if min(grey.shape) >= _SMALLEST_PHOTO and (shaded := _in_shadow(grey, plane)) is not None:
        return shaded
    ink = grey.astype(np.float32) - plane
    return -ink if np.sum(ink**3) < 0 else ink


def _rim(shape: tuple[int, ...]) -> np.ndarray:
    rim = np.ones(shape, bool)
    rim[1:-1, 1:-1] = False
    return rim


def _plane(grey: np.ndarray) -> np.ndarray:
    """The paper's brightness in even light: a plane through the picture's rim."""
    rim = _rim(grey.shape)
    rows, columns = np.nonzero(rim)
    values = grey[rim].astype(np.float32)
    median = middle(values)
    # Ink may touch the rim of a tight crop.
    is_paper = np.abs(values - median) <= 3 * middle(np.abs(values - median))
    basis = np.stack([np.ones(len(rows)), rows, columns], axis=1)[is_paper]
    offset, down, across = np.linalg.lstsq(basis, values[is_paper] - median, rcond=None)[0]
    y, x = np.ogrid[: grey.shape[0], : grey.shape[1]]
    return np.asarray(median + offset + down * y + across * x, np.float32)


def _in_shadow(grey: np.ndarray, plane: np.ndarray) -> np.ndarray | None:
    """The ink against the paper close round it, or None if the plane describes the paper."""
    shrink = max(1.0, max(grey.shape) / _SURVEY_SIDE)
    small = cv2.blur(resized(grey, grey.shape[1] / shrink, grey.shape[0] / shrink), (2, 2))
    plane, rim = cv2.resize(plane, small.shape[::-1]), _rim(small.shape)
    least = _SHADOW * np.abs(small - plane).max()
    # A shadow comes in over the rim. So does the ink of a tight crop, but that is narrow.
    off = np.abs(small - plane) > least
    sides = sum(side.any() for side in (off[0], off[-1], off[:, 0], off[:, -1]))
    if not sides:
        return None
    reach = _reach(small)
    narrow = max(reach, max(small.shape) // 3) if sides == 4 else reach
    for dark in (True, False):
        if np.abs(_painted_over(small, narrow, dark) - plane)[rim].max() <= least:
            return None
    detail = small.astype(np.float32) - cv2.medianBlur(small, 4 * reach + 1)
    dark = bool(np.sum(detail**3) < 0)
    smooth = cv2.blur(grey, (3, 3))
    paper = _local_paper(smooth, round(reach * shrink), dark).astype(np.float32)
    # A shadow dims ink and paper by one factor. A board is too dark to measure that on.
    ink = (
        (paper - smooth) / np.maximum(paper / max(1, paper.max()), _DIMMEST)
        if dark
        else smooth - paper
    )
    return np.asarray(ink - np.median(ink))


def _reach(grey: np.ndarray) -> int:
    """About the pen's width: twice the least reach at which the strokes stand out in full."""
    reaches = [reach for reach in (2, 4, 8, 16, 32) if reach <= max(grey.shape) / 8]
    contrasts = [
        max(cv2.absdiff(grey, _local_paper(grey, reach, dark)).max() for dark in (True, False))
        for reach in reaches
    ]
    for reach, contrast, wider in zip(reaches, contrasts, contrasts[1:], strict=False):
        if contrast >= max(0.85 * wider, 0.45 * contrasts[-1]):
            return 2 * reach
    return 2 * reaches[-1]


def _painted_over(grey: np.ndarray, reach: int, dark: bool) -> np.ndarray:
    """Without the dark, or light, marks that are narrower than twice `reach`."""
    kernel = np.ones((2 * reach + 1,) * 2, np.uint8)
    return cv2.morphologyEx(grey, cv2.MORPH_CLOSE if dark else cv2.MORPH_OPEN, kernel)


def _local_paper(grey: np.ndarray, reach: int, dark: bool) -> np.ndarray:
    """A shadow goes on past the rim, however narrow its corner is there."""
    wider = cv2.copyMakeBorder(grey, reach, reach, reach, reach, cv2.BORDER_REPLICATE)
    return _painted_over(wider, reach, dark)[reach:-reach, reach:-reach]

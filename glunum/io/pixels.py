"""From a decoded picture of any kind to upright 8-bit pixels, no larger than marking needs."""

import cv2
import numpy as np
from PIL import Image

from glunum.errors import PictureError

_ENOUGH_PIXELS = 1600 * 1200
MOST_UNREDUCED_PIXELS = 4 * _ENOUGH_PIXELS - 1
_ORIENTATION = 0x0112
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def reduction(size: tuple[int, int]) -> int:
    """A power of two, as JPEG can decode at those: every format then gives the same pixels."""
    pixels = size[0] * size[1]
    return max((f for f in (2, 4, 8) if pixels >= _ENOUGH_PIXELS * f * f), default=1)


def plain(image: Image.Image) -> Image.Image:
    """Grey or RGB, reduced, and turned as its EXIF says."""
    image.load()
    turn = _TO_UPRIGHT.get(image.getexif().get(_ORIENTATION, 1))
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_eight_bit(np.asarray(image)))
    elif image.mode == "LAB":
        image = image.getchannel("L")
    elif image.mode not in ("L", "RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if (factor := reduction(image.size)) > 1:
        image = image.reduce(factor)
    if image.mode == "RGBA":
        image = _on_backdrop(image)
    return image if turn is None else image.transpose(turn)


def from_array(array: np.ndarray) -> Image.Image:
    """Grey, RGB or RGBA; floats from 0 to 1 or from 0 to 255."""
    array = array[..., 0] if array.ndim == 3 and array.shape[2] == 1 else array
    if array.size == 0 or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))):
        raise PictureError(f"an array of shape {array.shape} is not a grey, RGB or RGBA picture")
    return Image.fromarray(_eight_bit(array))


def _eight_bit(array: np.ndarray) -> np.ndarray:
    if array.dtype == np.uint8:
        return array
    if array.dtype != np.uint16:
        array = np.nan_to_num(array.astype(np.float32), copy=False)
        np.maximum(array, 0, out=array)
    peak = float(array.max())
    white = 1 if peak <= 1 else 255 if peak <= 255 else max(peak, 4095)
    return cv2.convertScaleAbs(array, alpha=255 / white)


def _on_backdrop(image: Image.Image) -> Image.Image:
    alpha = image.getchannel("A")
    shades = image.convert("L").histogram(alpha)
    # White writing on nothing needs a dark backdrop; a white page with clear corners does not.
    light_ink = sum(shades[:128]) == 0 and sum(shades) < alpha.width * alpha.height * 0.7
    backdrop = Image.new("RGB", image.size, "black" if light_ink else "white")
    backdrop.paste(image, mask=alpha)
    return backdrop


def dark_on_light(grey: np.ndarray) -> np.ndarray:
    """Invert chalk on a board, and the like: a dark ground whose details are all lighter."""
    shrink = max(1, max(grey.shape) // 400)
    small = np.ascontiguousarray(grey[::shrink, ::shrink])
    if np.count_nonzero(small < 110) < small.size / 2:
        return grey
    detail = (small.astype(np.float32) - cv2.medianBlur(small, 21)) ** 3
    return np.invert(grey) if detail[detail > 0].sum() > -6 * detail[detail < 0].sum() else grey

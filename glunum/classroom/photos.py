"""Pictures of a page and of its parts. All are drawn anew, without the photo's metadata."""

import io
import threading

import numpy as np
from PIL import Image, ImageDraw

from glunum.vision.strips import Strip

_SCREEN = (2000, 2000)
_TOP_SHARE, _TOP_WIDTH = 0.18, 1000
_CROP = (1400, 500)
_VEIL = 0.62
_POINTER = "#2456d6"

# Held while a photo is decoded for a person. A browser asks for six at once, of 30 MB each.
one_at_a_time = threading.Lock()


def encoded(picture: Image.Image, kind: str = "JPEG", quality: int = 90) -> bytes:
    content = io.BytesIO()
    picture.info = {}  # Pillow would carry a JPEG's comment over
    picture.save(content, kind, quality=quality)
    return content.getvalue()


def for_screen(upright: Image.Image) -> bytes:
    upright.thumbnail(_SCREEN)
    return encoded(upright, quality=85)


def top_of(upright: Image.Image) -> bytes:
    """Where the pupil's name is written."""
    height = min(upright.height, round(_TOP_SHARE * max(upright.size)) or 1)
    top = upright.crop((0, 0, upright.width, height))
    top.thumbnail((_TOP_WIDTH, _TOP_WIDTH))
    return encoded(top, quality=80)


def crop(upright: Image.Image, strip: Strip) -> bytes:
    """With its surroundings, where a missed digit may stand. They are faded, as they are not it."""
    line = max(4.0, min(strip.height, strip.width / 2))
    x, y = 0.7 * line, 0.35 * line
    around = Strip(strip.angle, strip.left - x, strip.top - y, strip.right + x, strip.bottom + y)
    scale = min(2.0, _CROP[0] / around.width, _CROP[1] / around.height)
    width, height = (max(1, round(side * scale)) for side in (around.width, around.height))
    corners = np.asarray(around.corners()[[0, 1, 3, 2]]).ravel().tolist()
    cut = upright.transform(
        (width, height), Image.Transform.QUAD, corners, Image.Resampling.BICUBIC, fillcolor="white"
    )
    left, top = round(0.45 * x * scale), round(y * scale)
    own = left, top, width - left, height - top
    faded = Image.blend(cut, Image.new("RGB", cut.size, "white"), _VEIL)
    faded.paste(cut.crop(own), own[:2])
    # Arrowheads, since a bar would read as a 1.
    size, middle = 0.8 * left, height / 2
    for edge, tip in ((0, size), (width, width - size)):
        head = (edge, middle - 0.7 * size), (tip, middle), (edge, middle + 0.7 * size)
        ImageDraw.Draw(faded).polygon(head, _POINTER)
    return encoded(faded, quality=85)

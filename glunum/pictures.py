"""Opening pictures and PDFs as people really save them."""

import io
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from glunum.errors import PictureError
from glunum.prepare_line import resized

Source = str | os.PathLike[str] | bytes | np.ndarray | Image.Image

MOST_PIXELS = 80_000_000
MOST_BYTES = 400_000_000
MOST_PAGES = 2_000
_ENOUGH_SIDE = 1600  # a JPEG may be decoded at a half or less, as long as it keeps this size
_PDF_SIDE = 2000
# Named, because Pillow would hand some other formats to outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "PPM", "JPEG2000", "AVIF")
_pdfium_lock = threading.Lock()  # PDFium is not thread-safe


@dataclass(frozen=True)
class Picture:
    """One upright page. `grey` may be smaller than `size`, which boxes are given in."""

    grey: np.ndarray
    size: tuple[int, int]
    colour: Callable[[], Image.Image]
    file: str | None = None
    page: int = 1
    pages: int = 1


def open_pictures(source: Source) -> Iterator[Picture]:
    """Each page of a PDF or TIFF, or the one picture. Raises PictureError."""
    if isinstance(source, np.ndarray):
        source = _from_array(source)
    if isinstance(source, Image.Image):
        with _explained():
            yield _decoded(_upright(source))
        return
    file = None if isinstance(source, bytes) else os.fspath(source)
    with _explained():
        content = source if isinstance(source, bytes) else _content(Path(source))
        if not content:
            raise PictureError("the file is empty")
        is_pdf = content[:1024].lstrip().startswith(b"%PDF-")
        yield from (_pdf_pages if is_pdf else _image_pages)(content, file)


def open_picture(source: Source) -> Picture:
    picture = next(open_pictures(source))
    if picture.pages > 1:
        raise PictureError(f"the file has {picture.pages} pages: use mark_pages or read_pages")
    return picture


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError as error:
        raise PictureError("not a picture or PDF, or its start is damaged") from error
    except Image.DecompressionBombError as error:
        raise PictureError(f"more than {MOST_PIXELS // 10**6} megapixels") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or f"damaged: {error}"
        raise PictureError(" ".join(cause.split())) from error


def _content(path: Path) -> bytes:
    if path.stat().st_size > MOST_BYTES:
        raise PictureError(f"larger than {MOST_BYTES // 10**6} MB")
    with path.open("rb") as file:
        return file.read(MOST_BYTES if not path.is_file() else -1)


def _from_array(array: np.ndarray) -> Image.Image:
    """Grey, RGB or RGBA; floats from 0 to 1 or from 0 to 255."""
    array = array[..., 0] if array.ndim == 3 and array.shape[2] == 1 else array
    if array.size == 0 or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))):
        raise PictureError(f"an array of shape {array.shape} is not a grey, RGB or RGBA picture")
    return Image.fromarray(_eight_bit(array))


def _eight_bit(array: np.ndarray) -> np.ndarray:
    if array.dtype == np.uint8:
        return array
    levels = np.nan_to_num(array.astype(np.float32), copy=False)
    peak = float(levels.max())
    levels *= 255 / (1 if peak <= 1 else 255 if peak <= 255 else max(peak, 4095))
    return np.asarray(levels.clip(0, 255).round(), np.uint8)


@cache
def _heif_format() -> str:
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return "HEIF"


def _opened(content: bytes) -> Image.Image:
    # HEIF's library is slow to load, so only its own kind of container wakes it.
    formats = (*_FORMATS, _heif_format()) if content[4:8] == b"ftyp" else _FORMATS
    return Image.open(io.BytesIO(content), formats=formats)


def _image_pages(content: bytes, file: str | None) -> Iterator[Picture]:
    image = _opened(content)
    pages = _counted(getattr(image, "n_frames", 1) if image.format == "TIFF" else 1)
    for index in range(pages):
        image.seek(index)
        width, height = image.size
        if width * height > MOST_PIXELS:
            raise PictureError(f"{width} × {height} is more than {MOST_PIXELS // 10**6} megapixels")
        shrink = max(1, max(image.size) / _ENOUGH_SIDE)
        image.draft("L", (max(1, int(width / shrink)), max(1, int(height / shrink))))
        grey = _grey(_upright(image))
        if (grey.shape[1] > grey.shape[0]) != (width > height):
            width, height = height, width

        def colour(index: int = index) -> Image.Image:
            again = _opened(content)
            again.seek(index)
            return _upright(again).convert("RGB")

        yield Picture(grey, (width, height), colour, file, index + 1, pages)


def _pdf_pages(content: bytes, file: str | None) -> Iterator[Picture]:
    import pypdfium2

    with _pdfium_lock:
        document = pypdfium2.PdfDocument(content)
    try:
        pages = _counted(len(document))
        for index in range(pages):
            with _pdfium_lock:
                page = document[index]
                bitmap = page.render(scale=_PDF_SIDE / max(page.get_size()))
                image = bitmap.to_pil().copy()
                bitmap.close()
                page.close()
            yield _decoded(image, file, index + 1, pages)
    finally:
        with _pdfium_lock:
            document.close()


def _counted(pages: int) -> int:
    if not 1 <= pages <= MOST_PAGES:
        raise PictureError(f"{pages} pages: a file may have from 1 to {MOST_PAGES}")
    return pages


def _decoded(image: Image.Image, file: str | None = None, page: int = 1, pages: int = 1) -> Picture:
    return Picture(_grey(image), image.size, lambda: image.convert("RGB"), file, page, pages)


def _grey(image: Image.Image) -> np.ndarray:
    grey = np.asarray(image if image.mode == "L" else image.convert("L"))
    if grey.size == 0:
        raise PictureError("the picture has no pixels")
    shrink = max(1.0, (grey.size / (4 * _ENOUGH_SIDE**2)) ** 0.5)
    return grey if shrink == 1 else resized(grey, grey.shape[1] / shrink, grey.shape[0] / shrink)


def _upright(image: Image.Image) -> Image.Image:
    """Turned as its EXIF says, with 8 bits a channel and no transparency."""
    if image.getexif().get(0x0112, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        return Image.fromarray(_eight_bit(np.asarray(image)))
    if image.mode == "LAB":
        return image.getchannel("L")
    if not image.has_transparency_data:
        return image
    image = image.convert("RGBA")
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

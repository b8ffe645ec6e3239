"""Opening pictures and PDFs as people really save them."""

import io
import math
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import IO, Any

import numpy as np
from PIL import Image, UnidentifiedImageError, features

from glunum.errors import PictureError
from glunum.io.jpeg_ending import with_its_end
from glunum.io.pixels import MOST_UNREDUCED_PIXELS, from_array, plain, reduction

Source = str | os.PathLike[str] | bytes | np.ndarray | Image.Image

MOST_PIXELS = 80_000_000
MOST_BYTES = 400_000_000
MOST_PAGES = 2_000
TOO_LARGE = f"larger than {MOST_BYTES // 10**6} MB"
EVERY_PAGE = slice(None)
_PDF_LONG_SIDE, _PDF_SHORT_SIDE = 2000, 1000
_PRINT_SCALE = 300 / 72  # pixels to a point
# Named, because Pillow would hand some other formats to outside programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "PPM", "JPEG2000")
_TIFF_STARTS = (b"II", b"MM")
_TIFF_SUBFILE_FLAGS, _PREVIEW_OR_MASK = 254, 0b101
_TIFF_OLD_SUBFILE_TYPE, _OLD_PREVIEW = 255, 2
_MOST_FRAMES_A_PAGE = 4
_pdfium_lock = threading.Lock()  # PDFium is not thread-safe


@dataclass(frozen=True)
class Picture:
    """One upright page. `grey` and `colour` may be smaller than `size`, which boxes are in."""

    grey: np.ndarray
    size: tuple[int, int]
    colour: Callable[[], Image.Image]
    file: str | None = None
    page: int = 1
    pages: int = 1


def open_pictures(source: Source, part: slice = EVERY_PAGE) -> Iterator[Picture]:
    """Each page of a PDF or TIFF, or the one picture. Raises PictureError."""
    with _explained():
        if isinstance(source, np.ndarray | Image.Image):
            yield _held(from_array(source) if isinstance(source, np.ndarray) else source)
            return
        file = None if isinstance(source, bytes) else os.fspath(source)
        with _stream(source) as stream:
            pages = _pdf_pages if _is_pdf(stream) else _image_pages
            for picture in pages(stream, part):
                yield replace(picture, file=file)


def open_picture(source: Source) -> Picture:
    picture = next(open_pictures(source))
    if picture.pages > 1:
        raise PictureError(f"the file has {picture.pages} pages: use mark_pages or read_pages")
    return picture


def count_pages(source: Path | bytes) -> int:
    """Without decoding any."""
    with _explained(), _stream(source) as stream:
        if _is_pdf(stream):
            with _pdf(stream) as document:
                return _counted(len(document))
        return len(_page_frames(_opened(stream))) if _head(stream).startswith(_TIFF_STARTS) else 1


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError as error:
        raise PictureError("not a picture or PDF, or its start is damaged") from error
    except Image.DecompressionBombError as error:
        raise PictureError(f"more than {MOST_PIXELS // 10**6} megapixels") from error
    except MemoryError as error:
        raise PictureError("there is not enough memory to open it") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError) as error:
        cause = getattr(error, "strerror", None) or f"damaged: {error}"
        raise PictureError(" ".join(cause.split())) from error


@contextmanager
def _stream(source: str | os.PathLike[str] | bytes) -> Iterator[IO[bytes]]:
    with io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as opened:
        stream: IO[bytes] = opened if opened.seekable() else io.BytesIO(opened.read(MOST_BYTES + 1))
        size = stream.seek(0, os.SEEK_END)
        if not 0 < size <= MOST_BYTES:
            raise PictureError(TOO_LARGE if size else "the file is empty")
        yield stream


def _head(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    return stream.read(1024)


def _is_pdf(stream: IO[bytes]) -> bool:
    """PDFium allows other bytes before the header. A picture or a zip may only quote it."""
    head = _head(stream)
    if b"%PDF-" not in head or head.startswith(b"PK"):
        return False
    with suppress(UnidentifiedImageError):
        _opened(stream)
        return False
    return True


@cache
def _heif_format() -> str:
    if not find_spec("pillow_heif"):  # it has no wheel for 32-bit Arm
        raise PictureError("HEIC needs the package pillow-heif: install it, or save as JPEG")
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return "HEIF"


def _opened(stream: IO[bytes]) -> Image.Image:
    head = _head(stream)
    # HEIF's library is slow to load, so only its own kind of container wakes it.
    if head[4:8] != b"ftyp":
        return Image.open(stream, formats=_FORMATS)
    brands = head[8 : int.from_bytes(head[:4], "big")]
    if b"avif" not in brands and b"avis" not in brands:
        return Image.open(stream, formats=[_heif_format()])
    if "avif" not in features.get_supported_modules():
        raise PictureError("this Pillow cannot open AVIF: install 11.3 or later, or save as JPEG")
    return Image.open(stream, formats=["AVIF"])


def _page_frames(image: Image.Image) -> list[int]:
    """The frames that are pages. A TIFF's are a linked list, so the walk stops at a limit."""
    if image.format != "TIFF":
        return [0]
    pages = []
    with suppress(EOFError):
        for frame in count():
            image.seek(frame)
            if not _is_preview(image):
                pages.append(frame)
            _counted(max(len(pages), 1 + frame // _MOST_FRAMES_A_PAGE))
    return pages or [0]  # a camera's raw file shows Pillow only its preview


def _is_preview(tiff: Any) -> bool:
    flagged = tiff.tag_v2.get(_TIFF_SUBFILE_FLAGS, 0) & _PREVIEW_OR_MASK
    return bool(flagged) or tiff.tag_v2.get(_TIFF_OLD_SUBFILE_TYPE) == _OLD_PREVIEW


def _counted(pages: int) -> int:
    if not 1 <= pages <= MOST_PAGES:
        raise PictureError(f"more than {MOST_PAGES} pages" if pages else "it has no pages")
    return pages


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise PictureError(f"{width} × {height} is more than {MOST_PIXELS // 10**6} megapixels")


def _image_pages(stream: IO[bytes], part: slice) -> Iterator[Picture]:
    image = _opened(stream)
    frames = _page_frames(image)
    pages = len(frames)
    for index in range(pages)[part]:
        image.seek(frames[index])
        _check_size(*image.size)
        if image.format in ("JPEG", "MPO"):
            stream.seek(0)
            yield _jpeg_picture(stream.read(), image.size)
        else:
            picture = _held(image.copy() if pages > 1 else image)
            if pages == 1:
                del image  # its full size is not needed while the page is marked
            yield replace(picture, page=index + 1, pages=pages)


def _jpeg_picture(content: bytes, size: tuple[int, int]) -> Picture:
    # Grey alone is far quicker to decode, and the colours are seldom asked for.
    try:
        grey = _jpeg(content, "L")
    except OSError:
        if not (mended := with_its_end(content, partial(_jpeg, mode="RGB"))):
            raise
        content = mended
        grey = _jpeg(content, "L")
    return _picture(grey, size, lambda: _jpeg(content, "RGB").convert("RGB"))


def _jpeg(content: bytes, mode: str) -> Image.Image:
    image = _opened(io.BytesIO(content))
    factor = reduction(image.size)
    image.draft(mode, (max(1, image.width // factor), max(1, image.height // factor)))
    return plain(image)


@contextmanager
def _pdf(stream: IO[bytes]) -> Iterator[Any]:
    import pypdfium2

    with _pdfium_lock:
        try:
            document = pypdfium2.PdfDocument(stream)
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise PictureError("the PDF is locked with a password") from error
            raise
        try:
            document.init_forms()  # or answers typed into a form are not drawn
            yield document
        finally:
            document.close()


def _pdf_pages(stream: IO[bytes], part: slice) -> Iterator[Picture]:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    with _pdf(stream) as document:
        pages = _counted(len(document))
    for index in range(pages)[part]:
        # Opened afresh for each page: a document keeps every picture that it has drawn.
        with _pdf(stream) as document:
            page = document[index]
            for embedded in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
                _check_size(*embedded.get_px_size())
            bitmap = page.render(scale=_pdf_scale(*page.get_size()))
            image = bitmap.to_pil().copy()
            bitmap.close()
        yield replace(_held(image), page=index + 1, pages=pages)


def _pdf_scale(width: float, height: float) -> float:
    """A long scroll is drawn wide enough to read, as far as memory allows."""
    legible = min(_PDF_SHORT_SIDE / min(width, height), _PRINT_SCALE)
    # Each side is rounded up, and one pixel too many would halve the page.
    largest = 0.98 * math.sqrt(MOST_UNREDUCED_PIXELS / (width * height))
    return max(_PDF_LONG_SIDE / max(width, height), min(legible, largest))


def _held(image: Image.Image) -> Picture:
    size, reduced = image.size, plain(image)
    return _picture(reduced, size, partial(reduced.convert, "RGB"))


def _picture(
    image: Image.Image, stored_size: tuple[int, int], colour: Callable[[], Image.Image]
) -> Picture:
    grey = np.asarray(image if image.mode == "L" else image.convert("L"))
    if grey.size == 0:
        raise PictureError("the picture has no pixels")
    short, long = sorted(stored_size)
    return Picture(grey, (long, short) if image.width > image.height else (short, long), colour)

import io
import re

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw, TiffImagePlugin

from glunum import PictureError
from glunum.io import pictures
from glunum.io.pictures import count_pages, open_picture, open_pictures

pillow_heif.register_heif_opener()
PAGE = Image.new("L", (120, 80), 255)
ImageDraw.Draw(PAGE).rectangle((10, 10, 50, 30), 0)


def saved(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def on_nothing(colour):
    image = Image.new("RGBA", PAGE.size, colour)
    image.putalpha(Image.fromarray(np.invert(PAGE)))
    return image


def stored_turned(orientation, turn):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return saved(PAGE.transpose(turn), "JPEG", exif=exif)


SIXTEEN = np.asarray(PAGE).astype(np.uint16) * 257
SAME_PAGE = {
    **{
        kind: saved(PAGE.convert("RGB"), kind)
        for kind in ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "HEIF", "AVIF", "PPM", "JPEG2000")
    },
    "cmyk": saved(PAGE.convert("CMYK"), "JPEG"),
    "progressive": saved(PAGE, "JPEG", progressive=True),
    "palette": saved(PAGE.convert("P"), "PNG"),
    "one bit": saved(PAGE.convert("1"), "PNG"),
    "16-bit": saved(Image.fromarray(SIXTEEN), "PNG"),
    "transparent": saved(on_nothing("black"), "PNG"),
    "exif 3": stored_turned(3, Image.Transpose.ROTATE_180),
    "exif 5": stored_turned(5, Image.Transpose.TRANSPOSE),
    "exif 6": stored_turned(6, Image.Transpose.ROTATE_90),
    "exif 8": stored_turned(8, Image.Transpose.ROTATE_270),
    "pil": PAGE,
    "rgb array": np.asarray(PAGE.convert("RGB")),
    "float array": np.asarray(PAGE) / 255,
    "16-bit array": SIXTEEN,
}


@pytest.mark.parametrize("form", SAME_PAGE)
def test_every_form_gives_the_same_page(form):
    picture = open_picture(SAME_PAGE[form])
    assert picture.size == picture.colour().size == PAGE.size
    assert np.abs(picture.grey.astype(int) - PAGE).mean() < 2


def test_white_writing_on_nothing_stays_visible():
    np.testing.assert_array_equal(
        open_picture(saved(on_nothing("white"), "PNG")).grey, np.invert(PAGE)
    )


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_pages_come_in_order_and_none_is_dropped_unasked(kind):
    content = saved(PAGE, kind, save_all=True, append_images=[Image.new("L", PAGE.size, 255)])
    assert [(page.page, page.grey.min() < 50) for page in open_pictures(content)] == [
        (1, True),
        (2, False),
    ]
    with pytest.raises(PictureError, match="2 pages"):
        open_picture(content)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "GIF", "HEIF", "PDF"])
@pytest.mark.parametrize("share", [0.05, 0.6])
def test_a_truncated_file_is_refused_in_one_line(kind, share):
    content = saved(Image.effect_noise((200, 200), 60).convert("RGB"), kind)
    with pytest.raises(PictureError, match=r"\A[^\n]+\Z"):
        open_picture(content[: int(share * len(content))])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"3+4=7", "not a picture"),
        ("no such file.png", "No such file"),
        (".", "directory"),
        (np.zeros((4, 4, 5)), "shape"),
        (np.zeros((0, 4)), "shape"),
    ],
)
def test_the_cause_is_named(source, cause):
    with pytest.raises(PictureError, match=cause):
        open_picture(source)


@pytest.mark.parametrize("side", [9500, 20_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    header = saved(Image.new("1", (side, side)), "PNG")[:100]
    with pytest.raises(PictureError, match=f"{pictures.MOST_PIXELS // 10**6} megapixels"):
        open_picture(header)


NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (48, 48, 3), np.uint8))


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_blocks": 1}])
def test_a_jpeg_may_lack_its_end_marker_and_no_more(options):
    whole = saved(NOISE, "JPEG", **options)
    for lacking in (1, 2):
        assert open_picture(whole[:-lacking]).colour() == open_picture(whole).colour()
    restarts_and_scans = [found.start() for found in re.finditer(rb"\xff[\xd3\xda]", whole)]
    for end in (*range(700, len(whole) - 8, 37), *restarts_and_scans):
        with pytest.raises(PictureError):
            open_picture(whole[:end])


@pytest.mark.parametrize(
    "start", [b"\xef\xbb\xbf", b"\r\n", b"Content-Type: application/pdf\n" * 30]
)
def test_a_pdf_may_have_bytes_before_its_header(start):
    content = saved(PAGE, "PDF")
    assert count_pages(start + content) == 1
    np.testing.assert_array_equal(open_picture(start + content).grey, open_picture(content).grey)


def test_a_picture_that_quotes_a_pdfs_header_is_a_picture():
    assert open_picture(saved(PAGE, "JPEG", comment="from %PDF-1.4")).size == PAGE.size


@pytest.mark.parametrize("tags", [{254: 1}, {254: 3}, {254: 4}, {255: 2}])
def test_a_tiffs_previews_are_not_pages(tags):
    content = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(content) as tiff:
        for width, its_tags in ((10, tags), (100, {254: 2}), (20, tags), (200, {})):
            Image.new("L", (width, 50)).save(tiff, "TIFF", tiffinfo=its_tags)
            tiff.newFrame()
    assert count_pages(content.getvalue()) == 2
    pages = open_pictures(content.getvalue())
    assert [(page.page, page.pages, page.size[0]) for page in pages] == [(1, 2, 100), (2, 2, 200)]


@pytest.mark.parametrize(
    ("points", "pixels"),
    [
        ((595, 842), (1414, 2000)),
        ((400, 40), (2000, 200)),
        ((500, 3600), (1000, 7200)),
        ((3600, 500), (7200, 1000)),
        ((500, 14400), (506, 14575)),
    ],
)
def test_a_long_pdf_page_stays_legible_within_bounds(points, pixels):
    grey = open_picture(saved(Image.new("L", points), "PDF")).grey
    assert grey.shape[::-1] == pytest.approx(pixels, abs=2)


def test_heic_without_its_library_gets_a_message(monkeypatch):
    content = io.BytesIO()
    Image.new("RGB", (64, 64)).save(content, "HEIF")
    monkeypatch.setattr(pictures, "find_spec", lambda name: None)
    pictures._heif_format.cache_clear()
    with pytest.raises(PictureError, match="HEIC needs the package pillow-heif"):
        pictures.open_picture(content.getvalue())

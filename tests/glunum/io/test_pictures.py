import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw

from glunum import PictureError
from glunum.io import pictures
from glunum.io.pictures import open_picture, open_pictures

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
        for kind in ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "HEIF")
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

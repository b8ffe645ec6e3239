import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from glunum.alphabet import CURRENCIES, LETTERS, RAISED_DIGITS, UNIT_HANZI
from glunum.marking.drawing import Mark, draw_marks
from glunum.marking.lettering import drawable

VERDICTS = ("right", "wrong", "unsure", "blank")


def sheet(step, font_size, squared=False):
    """A page of sums, `step` apart, and their boxes in pixels."""
    page = Image.new("RGB", (600, 400), "white")
    pen, boxes = ImageDraw.Draw(page), []
    for at in range(0, 600 * squared, 15):
        pen.line([(at, 0), (at, 400)], "#b0b0b0")
        pen.line([(0, at), (600, at)], "#b0b0b0")
    for y in range(20, 360, step[1]):
        for x in range(20, 480, step[0]):
            pen.text((x, y), "12 + 34 = 46", "black", font_size=font_size)
            boxes.append(pen.textbbox((x, y), "12 + 34 = 46", font_size=font_size))
    return page, boxes


def shares(box):
    return np.divide(box, (600, 400, 600, 400)).tolist()


def added(page, marks, skipped=()):
    drawn = np.asarray(draw_marks(page, marks, skipped).crop((0, 0, *page.size)))
    return (drawn != np.asarray(page)).any(axis=2)


@pytest.mark.parametrize(("step", "font_size"), [((200, 60), 20), ((120, 50), 20), ((85, 34), 11)])
def test_marks_cover_no_writing_and_no_box(step, font_size):
    page, boxes = sheet(step, font_size)
    marks = [Mark(shares(box), VERDICTS[n % 4], "128" * (n % 2)) for n, box in enumerate(boxes)]
    changed = added(page, marks)
    for x0, y0, x1, y1 in boxes:
        assert not changed[y0:y1, x0:x1].any()
        assert changed[max(0, y0 - 20) : y1 + 20, x1 - 20 : x1 + 20].sum() > 20


@pytest.mark.parametrize("squared", [False, True])
def test_a_mark_follows_its_answer_unless_something_is_written_there(squared):
    page, (box, *_) = sheet((600, 400), 20, squared)
    marks = [Mark(shares(box), "wrong", "128")]
    rows, columns = np.nonzero(added(page, marks))
    assert box[2] <= columns.min() < box[2] + 15 and abs(rows.mean() - (box[1] + box[3]) / 2) < 10
    ImageDraw.Draw(page).text((box[2] + 4, 20), "apples and pears", "#606060", font_size=20)
    changed = added(page, marks)
    assert changed.any() and not changed[np.asarray(page.convert("L")) < 130].any()


def test_a_close_crop_grows_to_hold_its_marks():
    crop = Image.new("RGB", (120, 24), "white")
    ImageDraw.Draw(crop).text((2, 0), "12 + 34 = 47", "black", font_size=20)
    drawn = draw_marks(crop, [Mark((0, 0, 1, 1), "wrong", "46")])
    assert drawn.width > 140 and drawn.crop((0, 0, *crop.size)) == crop


def test_a_mark_with_no_room_near_it_is_led_to_its_problem():
    page = Image.fromarray(np.random.default_rng(0).integers(0, 256, (400, 600), np.uint8))
    drawn = np.asarray(draw_marks(page.convert("RGB"), [Mark((0.5, 0.2, 0.6, 0.25), "wrong")]))
    red = drawn[..., 0] != drawn[..., 1]
    assert red[:, 600:].sum() > 20 and set(red[:, 365:595].sum(axis=0)) == {1}


def test_skipped_writing_gets_a_thin_grey_outline():
    page = Image.new("RGB", (600, 400), "white")
    drawn = draw_marks(page, [], skipped=[(0.1, 0.1, 0.5, 0.2)])
    assert drawn.getpixel((60, 60)) == drawn.getpixel((200, 80)) == (128, 128, 128)
    assert drawn.getpixel((62, 60)) == (255, 255, 255)


def test_no_expected_answer_has_a_missing_glyph():
    font = ImageFont.load_default(20)
    missing = bytes(font.getmask("\uffff"))
    for sign in "≈≤≥≠√^%×÷…□·°½é" + CURRENCIES + LETTERS + RAISED_DIGITS + UNIT_HANZI:
        spelt = drawable(sign)
        assert spelt and "?" not in spelt
        assert all(bytes(font.getmask(letter)) != missing for letter in spelt)


@pytest.mark.parametrize(
    ("text", "spelt"),
    [
        ("3千米20米", "3 km 20 m"),
        ("6平方厘米", "6 sq cm"),
        ("≠", "=/="),
        ("2¹⁰", "2^10"),
        ("猫", "?"),
    ],
)
def test_spelling(text, spelt):
    assert drawable(text) == spelt

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

import glunum


def verdicts(page):
    return [problem.verdict for problem in page.problems]


@pytest.fixture(scope="module")
def sheet(stories, answers):
    return glunum.Sheet(stories.blank, stories.photo(stories.filled(*answers, pen="#c22"), 1))


def test_a_red_key_is_read_in_order(sheet, answers):
    (key,) = sheet.key_pages()
    assert [(each.number, each.text) for each in key.problems] == list(enumerate(answers, 1))


@pytest.mark.parametrize("turns", range(4))
def test_a_photo_is_marked_any_way_up(sheet, stories, turns):
    work = stories.filled("23", "3.50", "2/3", "", ">", "60", size=56, shift=(70, -12))
    photo = Image.open(io.BytesIO(stories.photo(work, 2))).rotate(90 * turns, expand=True)
    page = glunum.mark(photo, sheet=sheet)
    assert verdicts(page) == ["right", "right", "wrong", "blank", "wrong", "right"]
    assert [each.expected for each in page.problems[2:5]] == ["3/4", "3:30", "<"]
    tops = [box[1] for box in page.upright_boxes()]
    assert tops == sorted(tops) and page.to_json()["sheet_page"] == 1


def test_working_corrections_words_and_a_teachers_red(sheet, stories):
    work = stories.filled("14+9=23", "86   3.5", "some", "3:45", "", "65cm")
    x, y = stories.place(1)
    for height in (18, 27, 36):
        ImageDraw.Draw(work).line((x - 6, y + height + 4, x + 58, y + height - 4), "#556", 3)
    work = stories.filled("", "", "", "3:30", "<", on=work, pen="#d11", shift=(130, 0))
    page = glunum.mark(stories.photo(work, 3), sheet=sheet)
    assert verdicts(page) == ["right", "right", "unsure", "wrong", "blank", "wrong"]


def test_a_second_answer_beside_the_first_is_unsure(sheet, stories):
    page = glunum.mark(stories.filled("23     25", "86   3.5", "3/4   1/4"), sheet=sheet)
    assert verdicts(page)[:3] == ["unsure"] * 3


@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_a_hidden_place_is_unsure_and_not_blank(sheet, stories, answers, mode):
    work = stories.filled(*answers)
    x, y = stories.place(1)
    ImageDraw.Draw(work).ellipse((x - 150, y - 25, x + 130, y + 85), (205, 150, 125))
    page = glunum.mark(work.crop((0, 0, 1130, 1310)).convert(mode), sheet=sheet)
    assert verdicts(page) == ["right", "unsure", "right", "right", "right", "unsure"]


def test_a_drawing_in_the_key_is_for_the_teacher(stories):
    key = stories.filled("23", "many")
    house = [(420, 1120), (420, 1060), (470, 1020), (520, 1060), (420, 1060), (520, 1120)]
    ImageDraw.Draw(key).line([*house, (520, 1060), (420, 1120), (520, 1120)], "#556", 3)
    page = glunum.mark(key, sheet=stories.blank, key=key)
    first, *others = verdicts(page)
    assert first == "right" and len(others) > 1 and set(others) == {"unsure"}


def test_other_digits_are_marked_by_arithmetic_alone(worksheet, sums):
    key = sums.filled("63", "56", "33", "82", "54", "65")
    twin = worksheet(("36 + 25 =", "7 × 6 =", "52 - 14 =", "43 + 34 =", "5 × 9 =", "90 - 35 ="))
    work = twin.filled("61", "42", "38", "77", "45", "55")
    page = glunum.mark(twin.photo(work), sheet=sums.blank, key=key)
    assert "arithmetic alone" in page.note and page.sheet_page is None
    assert {each.kind for each in page.problems} == {"inline"} and "wrong" not in verdicts(page)


def test_one_other_digit_gets_no_mark_from_the_key(worksheet, sums):
    twin = worksheet(("36 + 27 =", "7 × 8 =", "52 - 14 =", "48 + 34 =", "6 × 9 =", "90 - 25 ="))
    key = sums.filled("63", "56", "33")
    page = glunum.mark(twin.filled("63", "56", "38"), sheet=sums.blank, key=key)
    assert verdicts(page) == ["right", "right", "unsure", "none", "none", "none"]


def test_a_blank_sheet_alone_gives_everyone_the_same_questions(sums):
    sheet = glunum.Sheet(sums.photo(sums.blank, 5))
    work = sums.filled("53", "56", "", "82", "54", "65")
    one, other = (glunum.mark(sums.photo(each), sheet=sheet) for each in (work, sums.blank))
    assert verdicts(one) == ["wrong", "right", "blank", "right", "right", "right"]
    assert one.problems[0].note == "the carry was left out"
    assert verdicts(other) == ["blank"] * 6
    assert [each.question for each in one.problems] == [each.question for each in other.problems]


def test_a_pupils_clear_4_shows_that_their_9_is_no_4(worksheet):
    page = worksheet(("6 × 9 =", "40 + 8 =", "52 - 19 =", "48 + 34 =", "7 × 8 =", "90 - 25 ="))
    sheet = glunum.Sheet(page.blank, page.filled("54", "48", "33", "82", "56", "65"))
    alone, beside_a_4 = (glunum.mark(page.filled(*w), sheet=sheet) for w in (["59"], ["59", "48"]))
    assert (verdicts(alone)[0], verdicts(beside_a_4)[0]) == ("unsure", "wrong")


def test_a_key_that_its_sum_contradicts_marks_nobody(sums):
    key = sums.filled("63", "58", "33", "82", "54", "65")
    page = glunum.mark(key, sheet=sums.blank, key=key)
    assert verdicts(page) == ["right", "unsure", "right", "right", "right", "right"]
    assert page.problems[1].note == "the key reads 58, but its sum gives 56"


def test_a_key_that_most_pupils_contradict_marks_nobody(sheet, stories):
    given = [("25", "3.5"), ("25", "6"), ("25", "8"), ("23", "2")]
    pages = glunum.mark_class([stories.filled(*each) for each in given], sheet=sheet)
    assert {page.problems[0].note for page in pages} == {
        "the key reads 23, but 3 of 4 pupils wrote 25"
    }
    assert [verdicts(page)[:2] for page in pages] == [["unsure", "right"]] + [
        ["unsure", "wrong"]
    ] * 3


def test_a_sheet_without_sums_is_turned_by_its_key(stories, answers):
    sheet = glunum.Sheet(stories.blank.rotate(180), stories.filled(*answers))
    assert tuple(each.text for each in sheet.key_pages()[0].problems) == answers


def test_what_cannot_be_used_is_refused(stories, sums):
    white = np.full((900, 700), 255, np.uint8)
    for sheet, key, message in [
        (None, stories.blank, "needs the blank"),
        (white, None, "is empty"),
        (white[:9], None, "too small"),
        (b"text", None, "cannot be opened"),
        (stories.blank, None, "no sums"),
        (stories.blank, stories.photo(stories.blank), "no writing"),
        (stories.blank, sums.filled("63"), "fill in a copy"),
        (stories.blank, [stories.filled("23")] * 2, "second key"),
    ]:
        with pytest.raises(glunum.SheetError, match=message):
            glunum.mark(white, sheet=sheet, key=key)


def test_gaps_equations_and_columns_are_judged_without_a_key(worksheet):
    work = worksheet(("8 + 5 =", "2y + 5 = 15", "", "", "", "9 - 4 ="))
    pen = ImageDraw.Draw(work.blank)
    pen.text((90, 660), "12 +            = 20", "black", font_size=34)
    pen.rectangle((172, 650, 244, 712), None, "black", 2)
    pen.multiline_text((120, 850), "348\n+ 275", "black", align="right", spacing=12, font_size=34)
    pen.line((110, 938, 220, 938), "black", 3)
    page = work.filled("13", "y=5")
    for corner, answer in (((195, 654), "8"), ((135, 945), "513")):
        ImageDraw.Draw(page).text(corner, answer, "#556", font_size=44)
    marked = glunum.mark(work.photo(page), sheet=work.blank)
    assert [(each.text, each.verdict) for each in marked.problems[1:4]] == [
        ("2y+5=15;y=5", "right"),
        ("12+8=20", "right"),
        ("348+275=513", "wrong"),
    ]

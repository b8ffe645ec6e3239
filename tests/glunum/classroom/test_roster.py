import csv
import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glunum import GlunumError
from glunum.classroom.roster import names_in_file, names_in_text

NAMES = ["Ann Lee", "Zoë O'Neil", "Ben Cox"]
PARTS = [name.split() for name in NAMES]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\r\n\r\n Zoë\u00a0O'Neil \r\nBen Cox",
        "1. Ann Lee\n2) Zoë O'Neil\n- Ben Cox\n",
        "Ann Lee, Zoë O'Neil, Ben Cox",
        "Name\nAnn Lee\nZoë O'Neil\nBen Cox",
        "7\tAnn\tLee\tF\n8\tZoë\tO'Neil\tF\n9\tBen\tCox\tM",
    ],
)
def test_a_pasted_list(text):
    assert names_in_text(text) == NAMES


def test_a_comma_within_each_line_is_part_of_the_name():
    assert names_in_text("Lee, Ann\nCox, Ben") == ["Lee, Ann", "Cox, Ben"]


@pytest.mark.parametrize(
    ("table", "names"),
    [
        ("ID,Parent name,Student Name\n1,Jo Lee,Ann Lee", ["Ann Lee"]),
        ('Name,Form\n"Lee, Ann",3A', ["Lee, Ann"]),
        ("Name;Klasse\nLee, Ann;3A", ["Lee, Ann"]),
        ("Nr;Name;Vorname\n1;Lee;Ann", ["Ann Lee"]),
        ("Name,First name\nAnn Lee,Ann", ["Ann Lee"]),
        ("Name,Class 3A\nNo,Legal Surname,Preferred Forename\n1,Lee,Ann", ["Ann Lee"]),
        ("学号,姓名\n1,王小明", ["王小明"]),
        ("Class 3A\n1,Ann Lee,a@b.example\n2,Ben Cox,c@d.example", ["Ann Lee", "Ben Cox"]),
    ],
)
def test_the_column_of_names_is_found(table, names):
    assert names_in_file(table.encode()) == names


@given(
    order=st.permutations(range(4)),
    separator=st.sampled_from(",;\t"),
    spelling=st.sampled_from([str, str.upper, str.lower]),
    above=st.sampled_from([[], [[]], [["Class 3A, spring"], [], ["", ""]]]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_a_table_however_it_was_saved(order, separator, spelling, above, encoding, ending):
    header = list(map(spelling, ["First name", "Last_Name", "UPN", "Teacher"]))
    rows = [header, *([*parts, at, "Jo Day"] for at, parts in enumerate(PARTS))]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=ending)
    writer.writerows([*above, *([row[at] for at in order] for row in rows), ["", ""]])
    assert names_in_file(text.getvalue().encode(encoding)) == NAMES


def test_a_workbook_with_a_cover_sheet():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Exported from the school's system"])
    sheet = book.create_sheet()
    for row in (["3A"], [], [None, "Forename", "Surname"], *([7, *parts] for parts in PARTS)):
        sheet.append(row)
    book.save(content)
    assert names_in_file(content.getvalue()) == NAMES


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("Name\nZoë".encode("cp1252"), "CSV UTF-8"),
        (b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
        (b"PK\3\4", "not an Excel workbook"),
        (b"1,2\n3,4", "no names"),
        (b"Name\n" + b"Ann\n" * 501, "at most 500"),
    ],
)
def test_what_is_no_roster_gets_its_cause(content, advice):
    with pytest.raises(GlunumError, match=advice):
        names_in_file(content)


@given(st.text('Name,;\t"\n\r\0 1.é', max_size=40))
def test_any_text_gives_names_or_an_error(text):
    for read, source in ((names_in_text, text), (names_in_file, text.encode())):
        with suppress(GlunumError):
            assert all(name and name.isprintable() for name in read(source))

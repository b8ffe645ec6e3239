import pytest
from hypothesis import given
from hypothesis import strategies as st

from glunum.classroom.names import LONGEST_NAME, pupils_in, tidy

ROSTER = ["Ann Lee", "Ann Marie Cox", "Lee", "Zoë O'Neil", "王小明", "王小", "Ben", "Ben (2)"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("山田\u3000太郎", "山田 太郎"),
        (" Ann\u00a0Lee\n", "Ann Lee"),
        ("\ufeffZoe\u0308\u200e", "Zoë"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("a\x1b[2J", r"a\x1b[2J"),
    ],
)
def test_a_name_is_kept_as_it_looks(typed, name):
    assert tidy(typed) == name


@given(st.text(st.characters(exclude_categories=()), max_size=300))
def test_any_name_can_be_stored_and_shown(text):
    name = tidy(text)
    assert len(name) <= LONGEST_NAME and name == name.strip()
    assert name.replace("\u200c", "").replace("\u200d", "").isprintable()
    assert pupils_in(text, {1: name}) in ([], [1])


@pytest.mark.parametrize(
    ("path", "names"),
    [
        ("week 3/lee_ann-2.JPG", ["Ann Lee"]),
        ("Lee.jpg", ["Lee"]),
        ("Ann.jpg", ["Ann Lee", "Ann Marie Cox"]),
        ("Marie Cox.zip/IMG_1.jpg", ["Ann Marie Cox"]),
        ("ZOE ONEIL sums.pdf", ["Zoë O'Neil"]),
        ("annlee.jpg", ["Ann Lee"]),
        ("作业王小明.jpg", ["王小明"]),
        ("Ben 2.jpg", ["Ben", "Ben (2)"]),
        ("Ben/Zoe.jpg", ["Zoë O'Neil"]),
        ("Annabel.jpg", []),
        ("IMG_2.jpg", []),
    ],
)
def test_whom_a_path_names(path, names):
    assert [ROSTER[at] for at in pupils_in(path, dict(enumerate(ROSTER)))] == names

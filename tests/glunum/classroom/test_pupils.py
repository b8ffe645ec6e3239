import pytest

from glunum.classroom.pupils import PupilNames, paths_of
from glunum.io.inputs import Input, list_files


@pytest.mark.parametrize(
    ("files", "naming", "pupils"),
    [
        ("c/Ann.jpg c/Ben.b.jpg", "auto", "Ann Ben.b"),
        ("c/Ann.jpg c/Ben/1.jpg c/Ben/2.jpg c/Cy.zip/1.jpg", "auto", "Ann Ben Ben Cy"),
        ("3a/Ann/1.jpg 3b/Ann/1.jpg", "auto", "3a/Ann 3b/Ann"),
        ("Ann.zip/Ann/1.jpg Ben.zip/1.jpg", "auto", "Ann Ben"),
        ("Ann.zip/IMG_0001.jpg", "auto", "Ann"),
        ("Ann.zip/Photos/IMG_0001.jpg", "auto", "Ann/Photos"),
        ("3a.zip/IMG_1.jpg 3a.zip/IMG_2.jpg", "auto", "IMG_1 IMG_2"),
        ("Ann/1.jpg Ann/2.jpg Ann/notes.txt Ben/1.jpg", "auto", "Ann Ann Ann Ben"),
        ("3a/Ann.jpg Ben/IMG_12.jpg Cy/sums.jpg Di/sums.jpg", "auto", "3a/Ann Ben Cy Di"),
        ("Ann.jpg Ben/Ben-1.jpg Ben/IMG-20260101-WA0001.jpg", "auto", "Ann Ben Ben"),
        ("Ann.jpg Ben/sums.jpg Ben/tables.jpg", "folder", "Ann Ben Ben"),
        ("3a/Ann.jpg 3b/Ann.jpg 3b/Cy.jpg", "file", "3a/Ann 3b/Ann 3b/Cy"),
    ],
)
def test_pupils_names(files, naming, pupils):
    names = PupilNames(files.split(), naming)
    assert [names.of(file, 2) for file in files.split()] == pupils.split()
    assert names.doubt is None


def test_each_page_may_be_a_pupil():
    assert PupilNames(["scan.pdf"], "page").of("scan.pdf", 2) == "scan page 2"


@pytest.mark.parametrize(
    "pupils",
    [
        "late/Ben late/Cy Ann",
        "3a/Ann 3a/Ben 3b/Cy 3b/Di",
        "3a/Ann 3a/Ben 3b/Ann 3b/Ben",
        "3a/Ann 3a/Ben 3b/Ann",
        "late/Ben late/IMG_1 Ann",
        "late/pupil1 late/pupil2 Ann",
        "late/Pam late/Pat Ann",
    ],
)
def test_children_are_not_merged_on_a_guess(pupils):
    files = [f"school/{pupil}.jpg" for pupil in pupils.split()]
    names = PupilNames(files, "auto")
    assert [names.of(file) for file in files] == pupils.split()
    assert f'"{pupils.partition("/")[0]}"' in names.doubt


def test_a_misspelt_path_does_not_change_the_others_names(tmp_path):
    files = [Input("class/Ann.jpg", b""), *list_files([str(tmp_path / "absent.jpg")])]
    names = PupilNames(paths_of(files), "auto")
    assert [names.of(file.name) for file in files] == ["Ann", "absent"]

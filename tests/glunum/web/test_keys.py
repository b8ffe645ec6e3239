"""An assignment's sheet and key, and what editing them does to the class's marks."""

import openpyxl
import pytest

KEY = ("23", "56", "38")


@pytest.fixture
def keyed(teacher, files):
    teacher.start("Ann", "Ben", "Cy")
    assert teacher.set_sheet(blank=files.worksheet(), key=files.worksheet(*KEY)).status_code == 200
    return teacher


def questions(teacher, field="id"):
    return [question[field] for question in teacher.view()["questions"]]


def test_an_edited_key_marks_the_class_again_and_corrections_stay(keyed, files):
    keyed.add(
        ("Ann.jpg", files.worksheet("23", "56", "38", "60")),
        ("Ben.jpg", files.worksheet("23", "83", "38", "25")),
    )
    assert questions(keyed, "answer") == list(KEY)
    assert keyed.problems("verdict") == [["right"] * 3, ["right", "wrong", "right"]]
    (_, anns, _), (bens, _, retyped) = keyed.problems()
    keyed.correct(bens, verdict="blank")
    keyed.correct(retyped, text="35")
    first, second, third = questions(keyed)

    keyed.call("PATCH", f"questions/{second}", answer="83")
    assert keyed.client.get(f"/api/marks.xlsx?assignment={keyed.work}").status_code == 409
    assert keyed.problems("verdict") == [["right", "wrong", "right"], ["blank", "right", "wrong"]]
    assert keyed.problems()[0][1] == anns

    keyed.call("PATCH", f"questions/{third}", answer="35")
    keyed.call("DELETE", f"questions/{first}")
    path = f"assignments/{keyed.work}/questions"
    keyed.call("POST", path, sheet_page=1, place=files.place(3), answer="60")
    assert keyed.problems("verdict") == [["wrong", "wrong", "right"], ["right", "right", "wrong"]]
    grid = openpyxl.load_workbook(keyed.download("marks.xlsx"))["Grid"]
    assert list(grid.values)[1] == ("Ann", "wrong", "wrong", "right")

    for _ in range(4):
        keyed.undo()
    assert keyed.problems("verdict") == [["right"] * 3, ["blank", "wrong", "wrong"]]


def test_a_moved_answer_is_looked_for_in_its_new_place(keyed, files):
    keyed.add(("Ann.jpg", files.worksheet("23", "56", "", "38")))
    assert keyed.problems("verdict")[0][2] != "right"
    keyed.call("PATCH", f"questions/{questions(keyed)[2]}", place=files.place(3))
    assert keyed.problems("verdict") == [["right"] * 3]


def test_the_class_can_doubt_the_key_until_its_answer_is_typed(keyed, files):
    keyed.add(*((f"{at}.jpg", files.worksheet("23", "83", "38")) for at in range(3)))
    assert "3 of 3 pupils wrote 83" in questions(keyed, "doubt")[1]
    assert keyed.problems("verdict") == [["right", "unsure", "right"]] * 3
    keyed.call("PATCH", f"questions/{questions(keyed)[1]}", answer="56")
    assert keyed.problems("verdict") == [["right", "wrong", "right"]] * 3
    assert not any(questions(keyed, "doubt"))


def test_a_problem_added_by_hand_is_not_counted_twice_once_the_key_comes(teacher, marker, files):
    teacher.start("Ann").add(("Ann.jpg", files.worksheet(*KEY)))
    added = teacher.call("POST", "pages/1/problems", place=files.place(1))["id"]
    teacher.correct(added, verdict="wrong")
    teacher.set_sheet(blank=files.worksheet(), key=files.worksheet(*KEY))
    marker.keys._last = None  # as after a restart
    assert teacher.problems("verdict") == [["right", "wrong", "right"]]
    teacher.call("DELETE", f"assignments/{teacher.work}/sheet")
    assert added in teacher.problems()[0] and not questions(teacher)
    assert len(list(marker.store.folder.glob("photos/*"))) == 1


def test_a_key_that_cannot_be_used_changes_nothing(keyed, files):
    before = keyed.view()
    assert "fill in a copy" in keyed.set_sheet(key=files.sum()).json["error"]
    assert "add a photo or a scan" in keyed.set_sheet(key=b"hello").json["error"]
    assert keyed.view() == before

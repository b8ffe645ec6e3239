"""Classes, dealing, checking, undoing and uploads, through the web page's own routes."""

import io
import re

import openpyxl
import pypdfium2
import pytest
from PIL import Image, ImageFilter

from glunum.classroom.markbook import intake, uploads
from glunum.classroom.markbook.marker import Marker

ROSTER = ("Cy Day", "Ann Lee", "Ben Cox", "Di Fox")


@pytest.fixture
def stack(files):
    return lambda count: ("scan.tif", files.stack(*[["3 + 5 = 8"]] * count))


def test_a_stack_is_dealt_in_order_and_dealt_on_past_an_absent_pupil(teacher, stack):
    pages = teacher.start(*ROSTER).add(stack(3))["pages"]
    assert teacher.owners() == ["Cy Day", "Ann Lee", "Ben Cox"]
    assert all(page["dealt"] for page in pages)
    teacher.call("PATCH", f"pages/{pages[1]['id']}", pupil=teacher.pupils()["Ben Cox"])
    teacher.call("POST", f"assignments/{teacher.work}/deal", after=pages[1]["id"])
    assert teacher.owners() == ["Cy Day", "Ben Cox", "Di Fox"]
    teacher.call("POST", f"assignments/{teacher.work}/deal", pages_each=2)
    assert teacher.owners() == ["Cy Day", "Cy Day", "Ann Lee"]


def test_a_file_goes_to_the_pupil_whom_it_names_and_is_not_dealt_on_a_guess(teacher, files):
    page = files.sum()
    names = ("lee_ann.png", "IMG_1.png", "Zed.png", "IMG_2.png", "IMG_3.png", "IMG_4.png")
    teacher.start(*ROSTER).add(("notes.txt", b"hello"), *((name, page) for name in names))
    assert teacher.owners() == [None, "Ann Lee", "Cy Day", None, "Ben Cox", "Di Fox", None]
    assert tuple(teacher.pupils()) == ROSTER


def test_a_damaged_photo_keeps_its_place_in_the_stack(teacher, files):
    teacher.start(*ROSTER).add(("1.png", files.sum()[:200]), ("2.png", files.sum()))
    assert teacher.owners() == ["Cy Day", "Ann Lee"]


def test_a_page_for_one_pupil_leaves_no_name_behind(teacher, files):
    teacher.start(*ROSTER).add(("image.jpg", files.sum(20)), pupil=teacher.pupils()["Di Fox"])
    teacher.add(("image.jpg", files.sum(22)))
    assert teacher.owners() == ["Di Fox", "Cy Day"]


def test_a_class_without_a_roster_knows_its_pupils_from_week_to_week(teacher, files):
    teacher.start().add(("Ann.png", files.sum()), ("IMG_1.png", files.sum()))
    assert teacher.owners() == ["Ann", None]
    teacher.assign().add(("ANN.png", files.sum()), ("Ann Lee.png", files.sum()))
    assert teacher.owners() == ["Ann", "Ann Lee"]


def test_a_new_roster_orders_the_class_and_keeps_a_leavers_work(teacher, files):
    teacher.start("Ann", "Ben", "Cy").add(("Ben.png", files.sum()))
    ann = teacher.pupils()["Ann"]
    teacher.call("PUT", f"classes/{teacher.home}/roster", pupils=["Al", "ann", "Al"])
    assert list(teacher.pupils()) == ["Al", "Ann", "Al (2)", "Ben"]
    assert teacher.pupils()["Ann"] == ann and teacher.owners() == ["Ben"]


def test_every_change_can_be_undone(teacher, files):
    other = teacher.start("Ann", "Ben").work
    page = files.page("3 + 5 = 8", "20 + 10 = 30")
    teacher.assign().add(("1.png", page), ("2.png", page), ("Zed.png", page))
    (first, second), *_ = teacher.problems()
    pupils, pages = teacher.pupils(), [page["id"] for page in teacher.view()["pages"]]
    changes = [
        ("POST", "corrections", {"problems": [first, second], "verdict": "wrong"}),
        ("POST", "corrections", {"problems": [first], "text": "6"}),
        ("POST", "corrections", {"problems": [first]}),
        ("POST", f"pages/{pages[0]}/problems", {"place": [0.1, 0.7, 0.6, 0.85]}),
        ("POST", f"assignments/{teacher.work}/names", {"pages": pages}),
        ("PATCH", f"pages/{pages[2]}", {"pupil": "Zed"}),
        ("PATCH", f"pupils/{pupils['Ann']}", {"name": "Anna"}),
        ("POST", f"pupils/{pupils['Ben']}/merge", {"into": pupils["Ann"]}),
        ("PATCH", f"pages/{pages[2]}", {"assignment": other}),
        ("PUT", f"classes/{teacher.home}/roster", {"pupils": ["Di", "Anna"]}),
        ("POST", f"assignments/{teacher.work}/deal", {"pages_each": 2}),
        ("PATCH", f"assignments/{teacher.work}", {"date": "2020-02-03"}),
    ]
    states = []
    for method, path, fields in changes:
        states.append(teacher.view())
        teacher.call(method, path, **fields)
        assert teacher.view() != states[-1]
    for state in reversed(states):
        teacher.undo()
        assert teacher.view() == state
    assert teacher.call("GET", "book")["undo"] is None


def test_an_undo_from_an_old_tab_takes_nothing_else_back(teacher, files):
    teacher.start().add(("Ann.png", files.sum()))
    teacher.correct(1, verdict="wrong")
    seen = teacher.call("GET", "book")["undo"]["id"]
    teacher.correct(1, verdict="blank")
    assert teacher.client.delete(f"/api/changes/{seen}").status_code == 409
    assert teacher.problems("verdict") == [["blank"]]


def test_a_rename_reaches_every_page_and_never_merges(teacher, stack):
    teacher.start("Ann", "Ben").add(("Ann.tif", stack(2)[1]))
    path = f"pupils/{teacher.pupils()['Ann']}"
    assert (
        "merge the two" in teacher.client.patch(f"/api/{path}", json={"name": "BEN"}).json["error"]
    )
    teacher.call("PATCH", path, name="山田\u3000花子")
    assert teacher.owners() == ["山田 花子"] * 2
    assert (
        openpyxl.load_workbook(teacher.download("marks.xlsx"))["Pupils"]["A2"].value == "山田 花子"
    )


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_an_added_problem_is_read_and_waits_for_a_mark(teacher, files, printed_page, turns):
    page = printed_page("3 + 5 = 8", "20 + 10 = 30", "6 + 2 = 8").rotate(90 * turns, expand=True)
    teacher.start().add(("Ann.png", files.saved(page)))
    teacher.call("POST", "pages/1/problems", place=[0.08, 0.3, 0.55, 0.44])
    assert teacher.problems("text")[0][3] == "20+10=30"
    assert teacher.problems("verdict") == [["right", "right", "right", "unsure"]]
    records = teacher.call("GET", f"pages?assignment={teacher.work}")["pages"][0]["problems"]
    assert records[3]["place"] == pytest.approx([0.08, 0.3, 0.55, 0.44], abs=0.005)


def test_a_page_without_problems_says_that_nothing_was_marked(teacher, files, printed_page):
    blurred = printed_page("3 + 5 = 8", "20 + 10 = 30").filter(ImageFilter.GaussianBlur(25))
    (page,) = teacher.start().add(("Ann.png", files.saved(blurred)))["pages"]
    assert re.match("nothing on this page was marked.*take a sharper", page["marks"]["warning"])
    assert "not marked" in pdf_texts(teacher.download("marked.pdf"))[0]


def pdf_texts(content):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)]


def test_what_is_unchecked_is_never_a_low_score(teacher, files):
    page = files.page("3 + 5 = 8", "20 + 10 = 30")
    teacher.start("Zoë", "Ben").add(("Ben.png", page), ("Zoe 1.png", page), ("Zoe 2.png", page))
    (unsure, _), (wrong, _), _ = teacher.problems()
    teacher.correct(unsure, verdict="unsure")
    teacher.correct(wrong, verdict="wrong")
    texts = pdf_texts(teacher.download("marked.pdf"))
    assert all("Zoë" in text and "3 of 4 right" in text for text in texts[:2])
    assert "Ben" in texts[2] and "1 to check" in texts[2] and " of " not in texts[2]
    rows = openpyxl.load_workbook(teacher.download("marks.xlsx"))["Pupils"].values
    assert [(row[0], row[7]) for row in rows][1:] == [("Ben", "to check"), ("Zoë", 0.75)]


def test_a_pupils_scores_and_repeated_slips(teacher, files):
    teacher.start("Ann")
    for date, slip in (("2027-02-01", "36+27=53"), ("2027-01-01", "48+34=72")):
        teacher.assign(date).add(("Ann.png", files.page("3 + 5 = 8", "20 + 10 = 30")))
        teacher.call("PATCH", f"assignments/{teacher.work}", date=date)
        teacher.correct(teacher.problems()[0][0], text=slip)
    teacher.correct(teacher.problems()[0][1], verdict="unsure")
    view = teacher.call("GET", f"pupils/{teacher.pupils()['Ann']}")["view"]
    assert [(work["name"], *work["score"].values()) for work in view["work"]] == [
        ("2027-01-01", 0, 2, 1),
        ("2027-02-01", 1, 2, 0),
    ]
    assert [(slip["name"], slip["count"]) for slip in view["slips"]] == [
        ("the carry was left out", 2)
    ]


def test_only_changed_pages_are_sent_again(teacher, stack):
    teacher.start(*ROSTER).add(stack(2))
    path = f"assignments/{teacher.work}?since={teacher.call('GET', 'book')['state']}"
    assert "view" not in teacher.call("GET", path)
    teacher.correct(teacher.problems()[1][0], verdict="wrong")
    assert ["marks" in page for page in teacher.call("GET", path)["view"]["pages"]] == [False, True]


def test_a_cut_upload_carries_on_and_a_repeated_one_adds_nothing(teacher, stack):
    _, content = file = stack(2)
    (upload,) = teacher.start(*ROSTER).announce([file])["uploads"]
    for offset in (0, 0, 5000):  # a piece that is sent twice, and one that comes too soon
        answer = teacher.client.put(f"/api/uploads/{upload['id']}/{offset}", data=content[:1000])
        assert answer.json == {"received": 1000}
    assert not teacher.view()["pages"]
    assert teacher.announce([file])["uploads"] == [{"id": upload["id"], "received": 1000}]
    assert not teacher.add(file)["notices"]
    view = teacher.add(file)
    assert teacher.owners() == ["Cy Day", "Ann Lee"] and not view["uploads"]
    assert "here already" in view["notices"][0]


def test_clear_all_stops_what_is_waiting(teacher, marker, stack):
    teacher.start(*ROSTER).send(stack(2))
    (upload,) = teacher.announce([("late.png", b"12345")])["uploads"]
    teacher.call("DELETE", f"pages?assignment={teacher.work}")
    assert teacher.client.put(f"/api/uploads/{upload['id']}/0", data=b"12345").status_code == 404
    assert not teacher.view()["pages"] and not list(marker.store.folder.glob("photos/*"))


def test_a_file_that_brings_the_server_down_waits_for_a_person(teacher, marker, files, monkeypatch):
    def crash_on_the_first(key, page, marked=intake._marked):
        if page.item.name == "Ann.png":
            raise KeyboardInterrupt
        return marked(key, page)

    teacher.start().send(("Ann.png", files.sum()), ("Ben.png", files.sum()))
    with monkeypatch.context() as patch:
        patch.setattr(intake, "_marked", crash_on_the_first)
        for _ in range(uploads.MOST_ATTEMPTS):
            with pytest.raises(KeyboardInterrupt):
                Marker(marker.store).catch_up()
        assert teacher.owners() == ["Ben"] and teacher.view()["uploads"][0]["given_up"]
    teacher.call("POST", f"assignments/{teacher.work}/retry")
    assert teacher.owners() == ["Ben", "Ann"]


def test_a_name_in_another_script_is_printed_from_the_browsers_picture(teacher, files):
    teacher.start("王小明").add(("1.png", files.sum()))
    form = {
        str(teacher.pupils()["王小明"]): (io.BytesIO(files.saved(Image.new("L", (200, 96)))), "a")
    }
    content = teacher.client.post(f"/api/marked.pdf?assignment={teacher.work}", data=form).data
    assert "?" not in pdf_texts(content)[0]
    assert pypdfium2.PdfDocument(content)[0].render().to_pil().getpixel((40, 40)) == (0, 0, 0)


def test_a_replaced_link_opens_nothing_even_if_its_holders_go_on_working(app, teacher):
    key = teacher.start("Ann").call("POST", "link")["link"].rpartition("/")[2]
    one, other = app.test_client(), app.test_client()
    assert one.post("/api/join", json={"key": key}).status_code == 200
    teacher.call("POST", "link?new")
    one.post("/api/classes", json={"name": "4B"})
    assert [each["name"] for each in one.get("/api/book").json["view"]["classes"]] == ["4B"]
    assert other.post("/api/join", json={"key": key}).status_code == 404
    assert list(teacher.pupils()) == ["Ann"]

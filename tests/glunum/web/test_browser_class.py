"""A parent's and a teacher's way through the page, in real Chromium."""

import base64

import openpyxl
import pypdfium2
from playwright.sync_api import expect


def test_a_parent_gets_marks_from_one_photo(visit, url, files):
    tab = visit(url, phone=True)
    expect(tab.locator("h1")).to_have_text("Mark a page of arithmetic from a photo")
    tab.pick("Take a photo", {"image.png": files.page("3 + 5 = 8", "20 + 10 = 30")})
    expect(tab.locator(".result")).to_have_text("2 of 2 right")
    assert tab.fits()

    tab.button("Add a problem").tap()
    board = tab.locator(".board")
    board.tap(position={"x": 100, "y": 0.8 * board.bounding_box()["height"]})
    tab.ready("1 of 1")
    tab.button("Wrong").tap()
    expect(tab.locator(".result")).to_have_text("2 of 3 right")
    tab.reload()
    expect(tab.locator(".result")).to_have_text("2 of 3 right")
    tab.button("Undo").tap()
    expect(tab.locator(".result")).to_have_text("2 right · 1 to check")


def test_a_teacher_marks_a_class_from_its_roster_to_the_printout(visit, url, files):
    tab = visit(url)
    tab.button("New class").click()
    tab.get_by_label("Name").fill("3A")
    roster = "Surname;First name\nLee;Ann\nCox;Ben\nDay;Cy\n;王小明\n"
    tab.pick("From a CSV or Excel file", {"3a.csv": roster.encode("utf-8-sig")})
    expect(tab.get_by_text("4 pupils")).to_be_visible()
    tab.confirm("Create")
    tab.button("New assignment").click()
    tab.confirm("Create")
    pages = (["3 + 5 = 8", f"20 + 10 = {answer}"] for answer in (30, 30, 32))
    tab.pick("Choose files", {"scan.tif": files.stack(*pages)})

    # Ben was away.
    chosen = tab.locator(".stack option:checked")
    expect(chosen).to_have_text(["Ann Lee", "Ben Cox", "Cy Day"])
    tab.get_by_label("Whose page").nth(1).select_option(label="Cy Day")
    tab.button("Deal the rest from here").click()
    expect(chosen).to_have_text(["Ann Lee", "Cy Day", "王小明"])
    tab.button("The names are right").click()
    tab.menu("More for Cy Day's page", "Rename Cy Day")
    tab.keyboard.type("Cyrus\u00a0Day\n")
    expect(chosen.nth(1)).to_have_text("Cyrus Day")

    tab.link("By question").click()
    expect(tab.locator(".group h3")).to_have_text(["3+5=8"])
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(".group h3")).to_have_text(["20+10=32", "20+10=30"])
    expect(tab.locator(".group").last.locator(".name")).to_have_text(["Ann Lee", "Cyrus Day"])
    tab.button("Blank", tab.locator(".group").last).dblclick()
    tab.button("Right", tab.locator(".group").first).click()
    tab.link("Overview").click()
    expect(tab.locator("tbody .score")).to_have_text(["1 of 2", "1 of 2", "2 of 2"])

    pdf = pypdfium2.PdfDocument(tab.download("Marked pages to print (PDF)"))
    texts = [page.get_textpage().get_text_range() for page in pdf]
    assert "Cyrus Day" in texts[1] and "2 of 2 right" in texts[2] and "?" not in texts[2]
    rows = openpyxl.load_workbook(tab.download("Spreadsheet"))["Pupils"].values
    assert [(row[0], row[2]) for row in rows][1:] == [
        ("Ann Lee", 1),
        ("Cyrus Day", 1),
        ("王小明", 2),
    ]

    tab.link("Ben Cox").click()
    tab.menu("More for this pupil", "Merge with another pupil")
    tab.confirm("Merge")
    expect(tab.locator("h1")).to_have_text("Ann Lee")
    expect(tab.locator(".score")).to_have_text("1 of 2")


def drag(tab, start, end):
    """Between two points of the picture, given as shares."""
    board = tab.locator(".board")
    tab.evaluate(
        "y => scrollBy(0, y - 400)",
        board.bounding_box()["y"] + start[1] * board.bounding_box()["height"],
    )
    box = board.bounding_box()
    for step, (x, y) in ((tab.mouse.down, start), (tab.mouse.up, end)):
        tab.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)
        step()


def test_the_key_is_shown_as_it_was_read_and_edited_on_its_picture(visit, url, files):
    tab = visit(url)
    tab.open_assignment("Ann")
    tab.link("Key").click()
    for role, answers in (("blank", ()), ("key", ("23", "56"))):
        file = {"name": role, "mimeType": "", "buffer": files.worksheet(*answers)}
        tab.set_input_files(f"[name={role}]", file)
    tab.button("Read the sheet").click()
    expect(tab.get_by_label("Answer 2", exact=True)).to_have_value("56")

    tab.get_by_label("Answer 2", exact=True).fill("38")
    tab.keyboard.press("Enter")
    drag(tab, (0.23, files.place(1)[1] + 0.02), (0.23, files.place(2)[1] + 0.02))
    expect(tab.locator(".toast")).to_contain_text("Moved")
    tab.button("Add an answer").click()
    drag(tab, files.place(3)[:2], files.place(3)[2:])
    tab.get_by_label("The right answer").fill("60")
    tab.confirm("Add")
    tab.button("Remove answer 1").click()
    expect(tab.locator(".answer")).to_have_count(2)

    tab.pick("Add pages", {"Ann.jpg": files.worksheet("", "", "38", "25")})
    expect(tab.locator(".stack .score")).to_have_text("1 of 2")


def test_dropped_files_stay_text_and_strays_are_no_pupils(visit, url, files):
    tab = visit(url)
    given = {
        "<img src=x onerror=alert(1)>.png": files.sum(),
        "notes.txt": b"hello",
        "Cy.png": files.sum(),
        "Cy.MOV": b"a live photo's film",
    }
    dropped = tab.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, content] of files) {
                const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
                transfer.items.add(new File([bytes], name));
            }
            return transfer;
        }""",
        [[name, base64.b64encode(content).decode()] for name, content in given.items()],
    )
    tab.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(tab.locator(".failed")).to_contain_text("Not a picture or PDF: add a photo")
    expect(tab.locator(".stack option:checked")).to_have_text(
        ["<img src=x onerror=alert(1)>", "Cy"]
    )
    assert tab.locator("img[src=x]").count() == 0

"""The page in real Chromium. Set GLUNUM_SCREENSHOTS to a folder to keep pictures of it."""

import base64
import io
import os
import shutil
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def url(serving):
    with serving() as (_, address):
        yield address


@pytest.fixture
def visit(browser):
    contexts, trouble = [], []

    def open_page(address, **device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", trouble.append)
        page.on("request", lambda r: r.url.startswith("http://127.0.0.1") or trouble.append(r.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not trouble


@pytest.fixture
def doubtful(printed_page, tmp_path):
    """Two of its three problems are unsure, by rule."""
    printed_page("2 + 3 = 2 + 3", "3 + 5 = 8", "6 + 5 = 17").save(tmp_path / "Ben.png")
    return tmp_path / "Ben.png"


def shoot(page, name):
    if folder := os.environ.get("GLUNUM_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def ready(page, title):
    expect(page.locator("#check-title")).to_have_text(title)
    expect(page.locator("#check")).to_have_attribute("aria-busy", "false")


def download(page, name):
    with page.expect_download() as pending:
        page.get_by_role("link", name=name).click()
    return io.BytesIO(Path(pending.value.path()).read_bytes())


def test_on_a_phone_from_photo_to_spreadsheet(visit, url, example, doubtful):
    page = visit(url, **PHONE)
    shoot(page, "phone-empty")
    page.locator("#pupil").fill("Ann")
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Take a photo").tap()
    chooser.value.set_files(example)
    expect(page.locator(".score")).to_have_text("8 of 12 right")
    page.locator("#pupil").fill("")
    page.set_input_files("#files", doubtful)
    expect(page.locator("#review")).to_have_text("Check 2 unsure")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.locator("article").first.scroll_into_view_if_needed()
    page.locator(".sheet img").first.evaluate("image => image.decode()")
    shoot(page, "phone-marked")

    page.locator("#review").tap()
    ready(page, "Ben: 1 of 2")
    assert page.locator("#crop").evaluate("image => image.naturalWidth") > 100
    page.locator("#verdicts .blank").tap()
    ready(page, "Ben: 2 of 2")
    shoot(page, "phone-check")
    page.locator("#suggestions button", has_text="6+5=17").tap()
    expect(page.locator("#check")).to_be_hidden()

    page.reload()
    expect(page.locator(".score")).to_have_text(["8 of 12 right", "1 of 3 right"])
    expect(page.get_by_label("6+5=17: wrong, expected 11")).to_be_attached()
    pupils = openpyxl.load_workbook(download(page, "Spreadsheet"))["Pupils"]
    assert [row[:6] for row in pupils.values][1:] == [
        ("Ann", 1, 8, 3, 1, 0),
        ("Ben", 1, 1, 1, 1, 0),
    ]
    names = zipfile.ZipFile(download(page, "Marked pages")).namelist()
    assert names == ["Ann-example-marked.jpg", "Ben-marked.jpg", "marks.xlsx"]

    page.get_by_text("Clear all").tap()
    expect(page.locator("article")).to_have_count(0)


def test_with_a_keyboard_and_dropped_files(visit, url, example, doubtful):
    page = visit(url, viewport={"width": 1200, "height": 900})
    files = [
        [name, base64.b64encode(content).decode()]
        for name, content in (
            ("<img src=x onerror=alert(1)>.png", doubtful.read_bytes()),
            ("notes.txt", b"not a picture"),
            ("Cy.jpg", example.read_bytes()),
            ("Cy.MOV", b"a live photo's film"),
        )
    ]
    dropped = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, content] of files)
                transfer.items.add(new File([Uint8Array.from(atob(content), c => c.charCodeAt(0))], name));
            return transfer;
        }""",  # noqa: E501
        files,
    )
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(page.locator("#summary")).to_have_text("2 pages, 1 not marked")
    expect(page.locator(".failed .score")).to_contain_text("not a picture")
    assert page.locator("img[src=x]").count() == 0
    page.locator(".sheet img").last.evaluate("image => image.decode()")
    shoot(page, "desk")

    page.locator("#review").press("Enter")
    ready(page, "<img src=x onerror=alert(1)>: 1 of 2")
    page.keyboard.press("r")
    ready(page, "<img src=x onerror=alert(1)>: 2 of 2")
    page.keyboard.press("e")
    page.keyboard.type("six\n")
    expect(page.locator("#check-message")).to_contain_text("'six' is not a digit")
    page.locator("#text").fill("6 + 5 = 11")
    page.keyboard.press("Enter")
    expect(page.get_by_text("3 of 3 right")).to_be_visible()


def test_the_printed_address_is_all_that_a_phone_needs(visit, serving, example):
    with serving("--lan") as (_, address):
        assert "open the address" in visit(address.partition("?")[0]).content()
        page = visit(address, **PHONE)
        page.set_input_files("#files", example)
        expect(page.locator(".score")).to_have_text("8 of 12 right")
        assert "token" not in page.url
        page.reload()
        expect(page.locator(".score")).to_have_text("8 of 12 right")


def test_another_sites_page_can_neither_see_nor_add_pages(visit, url, example, tmp_path):
    page = visit(url)
    page.set_input_files("#files", example)
    expect(page.locator("article")).to_have_count(1)
    (tmp_path / "index.html").write_text("<p>Another site")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        shown = page.evaluate(
            """async url => {
                const options = {method: "POST", body: "x", mode: "no-cors", credentials: "include"};
                await fetch(url + "api/pages", options).catch(() => {});
                const image = Object.assign(new Image(), {src: url + "api/pages/1/picture"});
                return image.decode().then(() => true, () => false);
            }""",  # noqa: E501
            url,
        )
        page.goto(url)
        expect(page.locator("#summary")).to_have_text("1 page")
        page.context.close()
        other.shutdown()
    assert not shown

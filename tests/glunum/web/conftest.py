import io
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import cv2
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect, sync_playwright

from glunum.classroom.markbook.marker import Marker
from glunum.classroom.markbook.store import Store
from glunum.web.app import create_app

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
STORIES = (
    "Ann has some apples and buys more. How many has she?",
    "A rope is cut in halves. How long is each part?",
    "How many legs have all the dogs in the picture?",
    "How wide are the tiles, when they lie side by side?",
)


class Files:
    """Pages in clear print, so that no test hangs on a marginal reading."""

    def __init__(self, printed_page):
        self._printed_page = printed_page

    @staticmethod
    def saved(image, kind="PNG", **options):
        content = io.BytesIO()
        image.save(content, kind, **options)
        return content.getvalue()

    def page(self, *lines):
        return self.saved(self._printed_page(*lines))

    def sum(self, number=20):
        return self.page(f"{number} + 10 = {number + 10}")

    def stack(self, *pages):
        first, *others = (self._printed_page(*lines) for lines in pages)
        return self.saved(first, "TIFF", save_all=True, append_images=others)

    @staticmethod
    def zip(entries):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name, entry in entries.items():
                archive.writestr(name, entry)
        return content.getvalue()

    def worksheet(self, *answers):
        """Four word problems, with these answers."""
        page = Image.new("RGB", (1130, 1600), "white")
        pen = ImageDraw.Draw(page)
        pen.text((90, 80), "Homework for Friday       Name:", "black", font_size=40)
        pen.text((90, 1480), "Check your work, and hand it in.", "black", font_size=30)
        for row, story in enumerate(STORIES):
            pen.text((90, 260 + 300 * row), story, "black", font_size=34)
            pen.line((200, 395 + 300 * row, 700, 395 + 300 * row), "black", 2)
        for row, answer in enumerate(answers):
            pen.text((230, 325 + 300 * row), answer, "#446", font_size=48)
        return self.saved(page, "JPEG", quality=90)

    @staticmethod
    def place(row):
        """Of a worksheet's answer."""
        return [0.19, (320 + 300 * row) / 1600, 0.28, (385 + 300 * row) / 1600]


@pytest.fixture(scope="session")
def files(printed_page):
    return Files(printed_page)


@pytest.fixture
def marker(tmp_path):
    """Its thread is not started, so a test says when it works."""
    cv2.setNumThreads(1)
    with closing(Store(tmp_path / "data")) as store:
        marker = Marker(store, threads=2)
        yield marker
        marker.stop()


@pytest.fixture
def app(marker):
    return create_app(marker, threads=2)


@pytest.fixture
def client(app):
    return app.test_client()


class Teacher:
    """Makes the web page's requests, for one class and its latest assignment."""

    def __init__(self, client, marker):
        self.client, self._marker = client, marker

    def call(self, method, path, **fields):
        answer = self.client.open(f"/api/{path}", method=method, json=fields or None)
        assert answer.status_code == 200, answer.json
        return answer.json

    def start(self, *roster):
        self.home = self.call("POST", "classes", name="3A", pupils=roster)["id"]
        return self.assign()

    def assign(self, name="Sums"):
        self.work = self.call("POST", f"classes/{self.home}/assignments", name=name)["id"]
        return self

    def announce(self, files, **options):
        listed = [{"path": path, "size": len(content)} for path, content in files]
        return self.call("POST", f"assignments/{self.work}/uploads", files=listed, **options)

    def send(self, *files, **options):
        for upload, (_, content) in zip(
            self.announce(files, **options)["uploads"], files, strict=True
        ):
            if upload:
                start = upload["received"]
                self.client.put(f"/api/uploads/{upload['id']}/{start}", data=content[start:])

    def add(self, *files, **options):
        self.send(*files, **options)
        return self.view()

    def set_sheet(self, **files):
        form = {role: (io.BytesIO(content), role) for role, content in files.items()}
        return self.client.put(f"/api/assignments/{self.work}/sheet", data=form)

    def view(self):
        self._marker.catch_up()
        answer = self.call("GET", f"assignments/{self.work}")
        assert not answer["trouble"]
        return answer["view"]

    def pupils(self):
        return {pupil["name"]: pupil["id"] for pupil in self.view()["pupils"]}

    def owners(self):
        names = {id: name for name, id in self.pupils().items()}
        return [names.get(page["pupil"]) for page in self.view()["pages"]]

    def problems(self, field="id"):
        pages = (page["marks"] for page in self.view()["pages"] if page["marks"])
        return [[problem[field] for problem in page["problems"]] for page in pages]

    def correct(self, *problems, **correction):
        self.call("POST", "corrections", problems=problems, **correction)

    def undo(self):
        self.call("DELETE", f"changes/{self.call('GET', 'book')['undo']['id']}")

    def download(self, name):
        return io.BytesIO(self.client.get(f"/api/{name}?assignment={self.work}").data)


@pytest.fixture
def teacher(client, marker):
    return Teacher(client, marker)


@pytest.fixture(scope="session")
def serving(pytestconfig, tmp_path_factory):
    """Starts `glunum serve`, and gives the process and its loopback address."""

    @contextmanager
    def start(*options, data=None, port=0, **environment):
        data = data or tmp_path_factory.mktemp("data")
        with subprocess.Popen(
            [sys.executable, "-m", "glunum", "serve", f"--port={port}", f"--data={data}", *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, "PYTHONPATH": str(pytestconfig.rootpath), **environment},
        ) as process:
            try:
                lines = (line.strip() for line in process.stdout)
                yield process, next(line for line in lines if line.startswith("http://127.0.0.1"))
            finally:
                process.terminate()
                assert "Traceback" not in process.stderr.read()

    return start


@pytest.fixture(scope="session")
def url(serving):
    with serving() as (_, address):
        yield address


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


class Tab:
    """A page of real Chromium, with what a teacher does on it."""

    def __init__(self, page, trouble):
        self.page = page
        page.on("pageerror", trouble.append)
        page.on("console", lambda note: "Security Policy" in note.text and trouble.append(note))
        page.on("request", lambda r: "http://127.0.0.1" in r.url[:21] or trouble.append(r.url))

    def __getattr__(self, name):
        return getattr(self.page, name)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name).first

    def pick(self, button, files):
        """`files` are contents by name."""
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        given = [{"name": name, "mimeType": "", "buffer": file} for name, file in files.items()]
        chooser.value.set_files(given)

    def menu(self, label, item):
        self.page.get_by_label(label).first.click()
        self.button(item).click()

    def confirm(self, name):
        self.button(name, self.page.locator(".prompt")).click()
        expect(self.page.locator(".prompt")).to_have_count(0)

    def download(self, item):
        with self.page.expect_download() as pending:
            self.menu("Download", item)
        return io.BytesIO(Path(pending.value.path()).read_bytes())

    def api(self, method, path, **fields):
        address = self.page.url.partition("#")[0]
        return self.page.request.fetch(
            f"{address}api/{path}", method=method, data=fields or None
        ).json()

    def open_assignment(self, *roster):
        home = self.api("POST", "classes", name="3A", pupils=roster)["id"]
        self.work = self.api("POST", f"classes/{home}/assignments", name="Sums")["id"]
        self.page.goto(f"{self.page.url.partition('#')[0]}#/assignment/{self.work}/pages")

    def ready(self, count):
        """The dialog for checking is at this problem, and takes a tap."""
        expect(self.page.locator(".check .count")).to_have_text(count)
        expect(self.page.locator(".check")).to_have_attribute("aria-busy", "false")

    def look_again(self):
        """As when its user comes back to it, which spares the wait for its next request."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def fits(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.fixture
def visit(browser):
    """Opens a new browser, or a tab `beside` another. Script errors and outside requests fail."""
    contexts, trouble = [], []

    def open_tab(address, phone=False, beside=None):
        if not beside:
            contexts.append(browser.new_context(**(PHONE if phone else LAPTOP)))
        tab = Tab((beside.context if beside else contexts[-1]).new_page(), trouble)
        tab.goto(address)
        tab.wait_for_selector("h1, pre")
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert not trouble

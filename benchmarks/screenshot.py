"""`python -m benchmarks.screenshot FILE`: the README's picture of the markbook. Needs Chromium."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import cv2
from playwright.sync_api import sync_playwright

from benchmarks.generated_pages import photo_of
from benchmarks.markbook_server import Server
from data_pipelines.synthetic.layout.sheet import Sheet
from data_pipelines.synthetic.layout.typesetting import Style
from data_pipelines.synthetic.pen.drawing import Rng
from data_pipelines.synthetic.pen.writers import Typeface
from glunum.errors import run_command

_PUPILS = 8
# Each question, its answer and a usual mistake.
_QUESTIONS = (
    ("36+27", "63", "53"), ("7×8", "56", "54"), ("91-45", "46", "54"), ("72÷9", "8", "6"),
    ("2.5×4", "10", "8.20"), ("48+19", "67", "57"), ("(6+3)×5", "45", "21"), ("60-28", "32", "48"),
)  # fmt: skip


def _photo(pupil: int) -> bytes:
    rng, sheet = Rng(f"pupil {pupil}"), Sheet()
    style = Style(rng, "validation", by_hand=False, tidy=True)
    style.question, style.answer, style.frame = Typeface(Rng("sheet")), style.hand, ""
    style.answer_size = 1.3
    for row, (question, answer, mistake) in enumerate(_QUESTIONS):
        written = mistake if rng.chance(0.25) else answer
        sheet.add_line(style.set_problem(f"{question}={{{written}}}"), 0, 3 * row)
    return cv2.imencode(".jpg", photo_of(sheet, style, rng.uniform(-2, 2)))[1].tobytes()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.screenshot", description=__doc__)
    parser.add_argument("file", type=Path)
    out = parser.parse_args().file
    with tempfile.TemporaryDirectory() as data, Server(Path(data)).running() as server:
        roster = [f"Pupil {number + 1}" for number in range(_PUPILS)]
        home = server.call("POST", "classes", name="A simulated class", pupils=roster)["id"]
        work = server.call("POST", f"classes/{home}/assignments", name="Monday practice")["id"]
        pages = server.add(work, list(map(_photo, range(_PUPILS))))["pages"]
        server.call("POST", f"assignments/{work}/names", pages=[page["id"] for page in pages])
        link = server.call("POST", "link")["link"]
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_page(viewport={"width": 1000, "height": 640})
            tab.goto(link)
            tab.get_by_text("Monday practice").first.click()
            tab.wait_for_selector("table")
            tab.screenshot(path=out)


if __name__ == "__main__":
    sys.exit(run_command(main))

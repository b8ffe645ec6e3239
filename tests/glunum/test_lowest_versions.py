"""The plain install, with the lowest version of each requirement that setup.cfg allows."""

import json
import os

import openpyxl
import pillow_heif
import pytest
from PIL import Image

import glunum

FORMATS = "JPEG PNG HEIF WEBP TIFF GIF BMP PPM JPEG2000 PDF".split()


@pytest.fixture
def mark(python):
    lowest = os.environ.get("GLUNUM_LOWEST_PYTHON") or pytest.skip("scripts/test sets this up")

    def run(*arguments):
        done = python("-m", "glunum", "mark", "--json", *arguments, executable=lowest)
        assert "Traceback" not in done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


def test_the_example_is_marked_and_saved(mark, example, tmp_path):
    (record,) = mark(example, "--out", tmp_path)
    marks = [(problem["text"], problem["verdict"]) for problem in record["problems"]]
    assert marks == [(problem.text, problem.verdict) for problem in glunum.mark(example).problems]
    assert Image.open(tmp_path / "example-marked.jpg").size == Image.open(example).size
    assert openpyxl.load_workbook(tmp_path / "marks.xlsx")["Problems"].max_row == 1 + len(marks)


def test_each_format_opens_or_says_why_not(mark, printed_page, tmp_path):
    pillow_heif.register_heif_opener()
    for kind in (*FORMATS, "AVIF"):
        printed_page("3 + 5 = 8").save(tmp_path / kind, kind)
    (tmp_path / "text").write_text("3 + 5 = 8")
    (tmp_path / "endless").write_bytes((tmp_path / "JPEG").read_bytes()[:-2])
    *pages, avif, text = mark(*(tmp_path / name for name in (*FORMATS, "endless", "AVIF", "text")))
    assert [page["problems"][0]["text"] for page in pages] == ["3+5=8"] * (len(FORMATS) + 1)
    assert "cannot open AVIF" in avif["error"] and "not a picture" in text["error"]

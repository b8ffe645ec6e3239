import json
import shutil
import signal
import subprocess
import sys
from functools import partial

import openpyxl
import pytest

from data_pipelines.locations import data_root
from glunum.classroom.spreadsheet import Spreadsheet
from glunum.cli import main


@pytest.fixture
def homework(printed_page, tmp_path):
    folder = tmp_path / "class"
    (folder / "Ann").mkdir(parents=True)
    printed_page("3 - 2 = 1", "8 + 5 = 12").save(folder / "Ann/2.png")
    printed_page("20 + 5 = 25").save(folder / "Ann/10.png")
    printed_page("3 - 2 = 1", "8 + 5 = 12").save(folder / "=x.jpg")
    pages = [printed_page("3 - 2 = 5", "8 + 5 = 13"), *[printed_page("20 + 5 = 25")] * 4]
    pages[0].save(folder / "Ben.pdf", save_all=True, append_images=pages[1:])
    (folder / "Cy.jpg").write_bytes(b"")
    (folder / "Ann/2.MOV").write_bytes(b"a live photo's film")
    (folder / ".DS_Store").write_bytes(b"clutter")
    return folder


def sheet(path, name):
    return list(openpyxl.load_workbook(path)[name].values)[1:]


@pytest.mark.parametrize(("zipped", "threads"), [(False, 1), (False, 2), (True, 2)])
def test_a_class_at_once(homework, tmp_path, python, zipped, threads):
    if zipped:
        homework = shutil.make_archive(homework, "zip", tmp_path, "class")
    out = tmp_path / "out"
    done = python("-m", "glunum", "mark", homework, "--json", "--out", out, "--threads", threads)
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert [(r["file"].rpartition("class/")[2], r.get("page")) for r in records] == [
        ("=x.jpg", 1), ("Ann/2.png", 1), ("Ann/10.png", 1),
        *[("Ben.pdf", page) for page in range(1, 6)], ("Cy.jpg", None),
    ]  # fmt: skip
    assert {path.name.removesuffix("-marked.jpg") for path in out.glob("*.jpg")} == {
        "=x", "Ann-2", "Ann-10", "Ben", "Ben-p2", "Ben-p3", "Ben-p4", "Ben-p5",
    }  # fmt: skip

    workbook = out / "marks.xlsx"
    assert sheet(workbook, "Pupils") == [
        ("=x", 1, 1, 1, 0, 0, 2, 0.5, 0, 0),
        ("Ann", 2, 2, 1, 0, 0, 3, pytest.approx(2 / 3), 0, 0),
        ("Ben", 5, 5, 1, 0, 0, 6, pytest.approx(5 / 6), 0, 0),
        ("Cy", 0, 0, 0, 0, 0, 0, None, 1, 0),
    ]
    assert sheet(workbook, "Pages")[-1][-2] == "the file is empty"
    assert [row[:3] + row[-1:] for row in sheet(workbook, "Most missed")] == [
        ("8+5", 2, 3, "8+5=12"),
        ("3-2", 1, 3, "3-2=5"),
    ]
    first = openpyxl.load_workbook(workbook)["Problems"][2]
    assert [(cell.value, cell.data_type) for cell in (first[0], first[4])] == [
        ("=x", "s"),
        ("3-2=1", "s"),
    ]


def test_marking_a_folder_again_leaves_out_its_marked_pages(printed_page, tmp_path, capsys):
    printed_page("3 + 5 = 8").save(tmp_path / "teacher-marked.jpg")
    for _ in range(2):
        assert main(["mark", str(tmp_path), "--out", str(tmp_path), "--json"]) == 0
        assert len(capsys.readouterr().out.splitlines()) == 1
    assert len(list(tmp_path.iterdir())) == 5


def test_a_full_disk_leaves_nothing_half_written(python, example, tmp_path):
    script = (
        "import resource, sys; from glunum.cli import main\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))\n"
        "sys.exit(main(sys.argv[1:]))"
    )
    done = python("-c", script, "mark", example, "--out", tmp_path)
    assert done.returncode == 1 and "cannot save example-marked.jpg" in done.stderr
    assert not list(tmp_path.iterdir())


def test_an_ambiguous_folder_gets_one_warning_that_an_option_settles(
    printed_page, tmp_path, capsys
):
    for name in ("3a/Ann", "3a/Ben", "3b/Cy", "3b/Di"):
        path = tmp_path / "school" / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        printed_page("3 + 5 = 8").save(path)
    for naming, pupils, warnings in (("auto", 4, 1), ("file", 4, 0), ("folder", 2, 0)):
        out = tmp_path / naming
        options = ["--out", str(out), "--threads", "1", "--name-by", naming]
        assert main(["mark", str(tmp_path / "school"), *options]) == 0
        assert len(sheet(out / "marks.xlsx", "Pupils")) == pupils
        assert capsys.readouterr().err.count("--name-by folder") == warnings


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGTERM", 130), ("pipe", 1)])
def test_a_stopped_batch_gets_a_spreadsheet_that_says_so(
    example, tmp_path, pytestconfig, stop, status, threads
):
    command = [sys.executable, "-m", "glunum", "mark", "--out", tmp_path, f"--threads={threads}"]
    with subprocess.Popen(
        [*command, *[example] * 500],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=pytestconfig.rootpath,
        # A test runner in the background ignores Ctrl+C, and its children would too.
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if stop == "pipe":
            process.stdout.close()
        else:
            process.send_signal(getattr(signal, stop))
        messages = process.stderr.read().splitlines()
    pages = len(list(tmp_path.glob("*.jpg")))
    assert process.returncode == status and 0 < pages < 500
    assert messages[-1].startswith(f"warning: stopped early, with {pages} page")
    (workbook,) = tmp_path.glob("*.xlsx")
    assert workbook.name == "marks-incomplete.xlsx"
    notice, pupil = sheet(workbook, "Pupils")
    assert notice[0].startswith("INCOMPLETE") and pupil[:3] == ("example", pages, 8 * pages)


def test_ctrl_c_waits_until_a_page_is_recorded(example, tmp_path, monkeypatch):
    add = Spreadsheet.add
    monkeypatch.setattr(
        Spreadsheet, "add", lambda *args: signal.raise_signal(signal.SIGTERM) or add(*args)
    )
    assert main(["mark", str(example), str(example), "--out", str(tmp_path), "--threads=1"]) == 130
    assert len(sheet(tmp_path / "marks-incomplete.xlsx", "Problems")) == 12


@pytest.mark.needs("faults")
@pytest.mark.parametrize(
    ("name", "pupils", "warnings"),
    [("cp850", 3, 1), ("gbk", 2, 1), ("sjis", 3, 1), ("gbk_unicode_field", 2, 0)],
)
def test_zips_from_other_countries(name, pupils, warnings, tmp_path, capsys):
    path = data_root() / "faults" / f"12_{name}.zip"
    assert main(["mark", str(path), "--out", str(tmp_path), "--threads=1"]) == 0
    assert len(sheet(tmp_path / "marks.xlsx", "Pupils")) == pupils
    assert capsys.readouterr().err.count("how its names are encoded") == warnings

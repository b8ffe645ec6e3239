import json
import os
import shutil
import struct
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import openpyxl
import pytest

from glunum.classroom.pupils import PupilNames
from glunum.cli.main import main
from glunum.files import NewFiles
from glunum.io import archives
from glunum.io.batch import results_of
from glunum.io.inputs import Failure, Input, list_files, unpacked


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
        ("=x", 1, 1, 1, 0, 0, 2, 0.5, 0),
        ("Ann", 2, 2, 1, 0, 0, 3, pytest.approx(2 / 3), 0),
        ("Ben", 5, 5, 1, 0, 0, 6, pytest.approx(5 / 6), 0),
        ("Cy", 0, 0, 0, 0, 0, 0, None, 1),
    ]
    assert sheet(workbook, "Pages")[-1][-1] == "the file is empty"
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


@pytest.mark.parametrize(
    ("files", "naming", "pupils"),
    [
        (["c/Ann.jpg", "c/Ben.b.jpg"], "folder", ["Ann", "Ben.b"]),
        (["c/Ann/1.jpg", "c/Ann/2.jpg", "c/Ben/1.jpg"], "folder", ["Ann", "Ann", "Ben"]),
        (["3a/Ann/1.jpg", "3b/Ann/1.jpg"], "folder", ["3a/Ann", "3b/Ann"]),
        (["Ann.zip/Ann/1.jpg", "Ben.zip/1.jpg"], "folder", ["Ann", "Ben"]),
        (["3a/Ann.jpg", "3b/Ann.jpg"], "file", ["3a/Ann", "3b/Ann"]),
        (["scan.pdf"], "page", ["scan page 2"]),
    ],
)
def test_pupils_names(files, naming, pupils):
    names = PupilNames([Input(file, b"") for file in files], naming)
    assert [names.of(file, 2) for file in files] == pupils


def test_among_several_paths_a_class_is_not_taken_for_one_pupil(tmp_path):
    pupils = {
        "class/Ann.jpg": "class/Ann", "class/Ben.jpg": "class/Ben", "late.pdf": "late",
        "Cy/IMG_0012.jpg": "Cy", "Cy/2.jpg": "Cy", "Di/sums.jpg": "Di", "Ed/sums.jpg": "Ed",
    }  # fmt: skip
    files = [*(Input(file, b"") for file in pupils), *list_files([str(tmp_path / "absent.jpg")])]
    names = PupilNames(files, "folder", several_paths=True)
    assert [names.of(file.name) for file in files] == [*pupils.values(), "absent"]


def zip_of(path, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in entries:
            archive.writestr(name, content)
    return path


def causes(path):
    return [getattr(item, "error", None) for item in unpacked(Input("z", path))]


def test_zips_past_the_limits_are_refused_unread(tmp_path):
    path = tmp_path / "z.zip"
    for count in (archives.MOST_ENTRIES + 1, 100_000):
        zip_of(path, ((str(number), b"") for number in range(count)), zipfile.ZIP_STORED)
        assert causes(path) == ["the zip has more than 10000 entries"]
    bomb = bytearray(zip_of(path, [("a.png", b"0" * 100)]).read_bytes())
    struct.pack_into("<I", bomb, bomb.index(b"PK\1\2") + 24, 3_000_000_000)
    assert causes(bytes(bomb)) == ["the zip would unpack to more than 400 MB"]
    assert "deflate" in causes(zip_of(path, [("a.png", b"0")], zipfile.ZIP_BZIP2))[0]


def test_a_zips_bad_entries_do_not_stop_its_good_ones(tmp_path):
    path = tmp_path / "z.zip"
    entries = [("a", b"damaged"), ("b.zip", zip_of(path, []).read_bytes()), ("../c", b"fine")]
    content = zip_of(path, [*entries, ("__MACOSX/._a", b"")], zipfile.ZIP_STORED).read_bytes()
    fine, damaged, nested = causes(content.replace(b"damaged", b"changed"))
    assert fine is None and "damaged zip" in damaged and "inside a zip" in nested
    assert "damaged zip" in causes(content[:40])[0]


def test_empty_folders_and_links_that_loop(tmp_path):
    assert list_files([str(tmp_path)]) == [Failure(str(tmp_path), "the folder has no pictures")]
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "a.png").touch()
    assert [file.name for file in list_files([str(tmp_path)])] == [str(tmp_path / "a.png")]


def die_on(name, picture):
    return os._exit(1) if picture.file == name else picture.file


def test_a_file_that_kills_its_worker_costs_only_itself(example):
    files = [Input(str(number), example) for number in range(12)]
    results = list(results_of(files, partial(die_on, "3"), workers=2))
    assert "crashed" in results.pop(3).error
    assert results == [file.name for file in files if file.name != "3"]


@pytest.mark.parametrize("workers", [1, 2])
def test_only_a_few_files_are_taken_ahead(example, workers):
    taken = []

    class Watched(list):
        def __iter__(self):
            return (taken.append(item) or item for item in super().__iter__())

    results = results_of(Watched([Input("a", example)] * 1000), partial(die_on, ""), workers)
    next(results)
    assert len(taken) < 40


def test_a_full_disk_leaves_nothing_half_written(python, example, tmp_path):
    script = (
        "import resource, sys; from glunum.cli.main import main\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))\n"
        "sys.exit(main(sys.argv[1:]))"
    )
    done = python("-c", script, "mark", example, "--out", tmp_path)
    assert done.returncode == 1 and "cannot save example-marked.jpg" in done.stderr
    assert not list(tmp_path.iterdir())


def test_savers_side_by_side_never_share_a_name(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: NewFiles(tmp_path).save("a.jpg", bytes([n])), range(40)))
    assert sorted(path.read_bytes()[0] for path in tmp_path.iterdir()) == list(range(40))

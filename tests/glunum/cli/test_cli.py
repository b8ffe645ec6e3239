import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from PIL import Image

import glunum
from glunum.cli import main


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_one_bad_file_does_not_stop_the_others(python, example, tmp_path):
    (tmp_path / "broken.jpg").write_bytes(example.read_bytes()[:3000])
    paths = [tmp_path / "missing.png", example, tmp_path / "broken.jpg"]
    done = python("-m", "glunum", "mark", "--json", *paths)
    first, second, third = records(done.stdout)
    assert done.returncode == 1
    assert [record["file"] for record in (first, second, third)] == list(map(str, paths))
    assert "No such file" in first["error"] and "truncated" in third["error"]
    assert second == glunum.mark(example).to_json()
    assert list(second["problems"][0]) == [
        "text",
        "verdict",
        "expected",
        "confidence",
        "box",
        "kind",
        "note",
    ]
    assert len(done.stderr.splitlines()) == 2


def test_the_table_gives_verdicts_and_a_score(example, capsys):
    assert main(["mark", str(example)]) == 0
    table = capsys.readouterr().out
    assert "✗ 7×8=54" in table and "expected 56" in table
    assert "Score: 8 of 12 right, 3 wrong, 1 blank" in table


def test_marked_pages_replace_nothing_and_carry_no_metadata(example, tmp_path):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[1] = "N"
    paths = [tmp_path / name for name in ("page.jpg", "page.png", "page-marked.jpg")]
    for path in paths:
        Image.open(example).save(path, exif=exif)
    before = [path.read_bytes() for path in paths]
    assert main(["mark", str(paths[0]), str(paths[1]), "--out", str(tmp_path)]) == 0
    assert [path.read_bytes() for path in paths] == before
    written = sorted(set(tmp_path.glob("*.jpg")) - set(paths))
    assert [path.name for path in written] == ["page-marked-2.jpg", "page-marked-3.jpg"]
    assert not Image.open(written[0]).getexif()


def test_each_page_of_a_pdf_gets_a_record(example, tmp_path, capsys):
    page = Image.open(example)
    page.save(
        tmp_path / "two.pdf", save_all=True, append_images=[Image.new("RGB", page.size, "white")]
    )
    assert main(["mark", "--json", str(tmp_path / "two.pdf")]) == 0
    assert [(r["page"], len(r["problems"])) for r in records(capsys.readouterr().out)] == [
        (1, 12),
        (2, 0),
    ]


def test_an_odd_file_name_and_an_ascii_terminal(python, example, tmp_path):
    path = shutil.copy(example, tmp_path / os.fsdecode(b"caf\xe9\n\x1b[2J.jpg"))
    for encoding in ("ascii", "utf-8"):
        table = python("-m", "glunum", "mark", path, "--out", tmp_path, PYTHONIOENCODING=encoding)
        assert table.returncode == 0 and "\x1b" not in table.stdout + table.stderr
        (record,) = records(
            python("-m", "glunum", "mark", "--json", path, PYTHONIOENCODING=encoding).stdout
        )
        assert record["file"] == str(path)


@pytest.mark.parametrize(
    "arguments",
    [[], ["mark"], ["read", "a.png", "--as", "word"], ["mark", "a.png", "--threads", "0"]],
)
def test_wrong_usage_exits_with_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)


def test_a_missing_model_gets_one_line(example, capsys):
    assert main(["read", str(example), "--model", "nowhere.tflite"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "nowhere.tflite" in line


def test_tflite_runtime_gives_the_same_marks(python, legacy_python, example):
    (record,) = records(
        python("-m", "glunum", "mark", "--json", example, executable=legacy_python).stdout
    )
    marks = [(problem["text"], problem["verdict"]) for problem in record["problems"]]
    assert marks == [(problem.text, problem.verdict) for problem in glunum.mark(example).problems]


def test_the_wheel_works_outside_the_checkout_without_tensorflow(
    python, example, tmp_path, pytestconfig
):
    junk = shutil.ignore_patterns(".*", "runs", "results", "build", "*.egg-info")
    source = shutil.copytree(pytestconfig.rootpath, tmp_path / "source", ignore=junk)
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, source],
        check=True,
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    script = (
        "import sys; sys.modules.update(tensorflow=None, keras=None); import glunum\n"
        "glunum.read(sys.argv[1], 'symbol')\n"
        "print(glunum.__file__, *glunum.mark(sys.argv[1]).score)"
    )
    done = python("-c", script, example, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site"))
    assert done.stdout.split() == [str(tmp_path / "site/glunum/__init__.py"), "8", "12"]


def test_bench_times_real_marking(capsys):
    assert main(["bench", "--json", "--threads", "1"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["marked right, of 30"] == 30 and figures["its peak memory, MB"] > 30


@pytest.mark.parametrize(
    "command",
    [
        "distill.run",
        "distill.sweep",
        "distill.fine_tune pictures",
        "keras_models.train hwdb-tuned",
        "keras_models.study optimisers",
        "svm_head.run",
        "tflite.export model.keras",
    ],
)
def test_training_without_its_extra_says_what_to_install(command, python):
    script = (
        "import runpy, sys\n"
        "absent = 'keras tensorflow sklearn skimage matplotlib joblib platformdirs'.split()\n"
        "sys.modules.update(dict.fromkeys(absent))\n"
        "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
    )
    done = python("-c", script, *command.split())
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1 and 'pip install ".[train]"' in done.stderr

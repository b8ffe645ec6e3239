import json
import socket
from itertools import product

import pytest

from distill.run import main


def test_the_quick_preset_learns_from_mnist_alone_and_says_so(short_run):
    out, metrics = short_run["out"], short_run["metrics"]
    for name in (
        "model.keras",
        "saved_model/saved_model.pb",
        "model.tflite",
        "model.json",
        "curves.png",
    ):
        assert (out / name).stat().st_size
    assert metrics["test"]["samples"] == 107_000
    assert metrics["test"]["top1_error"] < 0.15
    assert metrics["test"]["operator_source"] == "generated"
    assert list(metrics["comparison"]) == ["teacher", "distilled student"]
    assert len(metrics["sources"]) == 2
    assert all(source in short_run["stdout"] for source in metrics["sources"])


def test_a_teacher_can_be_reused(short_run, python, tmp_path):
    arguments = ("--teacher", short_run["out"] / "teacher", "--steps", 2, "--temperature", 7)
    done = python(
        "-m", "distill.run", *arguments, "--no-export", "--out", tmp_path,
        GLUNUM_DATA=str(short_run["data"]),
    )  # fmt: skip
    assert done.returncode == 0, done.stderr[-2000:]
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert metrics["recipe"]["temperature"] == 7
    assert metrics["comparison"]["teacher"] == short_run["metrics"]["comparison"]["teacher"]
    assert not (tmp_path / "teacher").exists()


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("temperature", "0"),
        ("temperature", "nan"),
        ("temperature", "inf"),
        ("alpha", "1.5"),
        ("alpha", "-0.1"),
    ],
)
def test_a_bad_setting_gets_one_line(option, value, tmp_path, capsys):
    assert main([f"--{option}={value}", "--out", str(tmp_path / "run")]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert option in line
    assert not (tmp_path / "run").exists()


def test_damaged_data_gets_one_line_with_its_name(python, tmp_path):
    from data_pipelines.sources.mnist import load_mnist

    load_mnist("train")
    (tmp_path / "symbols").mkdir()
    (tmp_path / "symbols/bhmsds.zip").write_bytes(b"PK and no more")
    done = python("-m", "distill.run", "--out", tmp_path / "run", GLUNUM_DATA=str(tmp_path))
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "bhmsds.zip" in line


@pytest.mark.parametrize(("content", "cause"), [(None, "could not be fetched"), (b"x", "damaged")])
def test_missing_or_damaged_mnist_gets_one_line(content, cause, python, tmp_path):
    (tmp_path / "mnist").mkdir()
    for split, part in (
        product(("train", "t10k"), ("images-idx3", "labels-idx1")) if content else ()
    ):
        (tmp_path / "mnist" / f"{split}-{part}-ubyte.gz").write_bytes(content)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        offline = {"https_proxy": f"http://127.0.0.1:{deaf.getsockname()[1]}", "no_proxy": ""}
        places = {"GLUNUM_DATA": str(tmp_path), "GLUNUM_CACHE": str(tmp_path / "cache")}
        done = python("-m", "distill.run", "--out", tmp_path / "run", **places, **offline)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "MNIST" in line and cause in line

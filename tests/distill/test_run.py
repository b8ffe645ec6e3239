import socket
from itertools import product

import pytest
from PIL import Image

import glunum
from data_pipelines.sources.mnist import load_mnist
from distill.run import main
from keras_models import train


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
    assert "going on without symbols/strokes.jsonl.gz, symbols/bhmsds.zip" in short_run["stderr"]


def test_a_folder_of_pictures_becomes_a_model_that_glunum_reads(
    pytestconfig, tmp_path, monkeypatch, capsys
):
    images, labels = load_mnist("validation")
    words = {0: "ring", 1: "straight line", 4: "Vier"}
    for digit, word in words.items():
        (tmp_path / "marks" / word).mkdir(parents=True)
        for number, image in enumerate(images[labels == digit][:12]):
            Image.fromarray(255 - image).save(tmp_path / "marks" / word / f"{word}_{number}.jpg")
    monkeypatch.chdir(tmp_path)
    results, out = (
        pytestconfig.rootpath / "results",
        tmp_path / "runs/glunumnet-quick-marks-steps12",
    )
    options = ["--data", "marks", "--steps", "12"]
    assert train.main(["teacher-quick", *options, "--start-from", f"{results}/teacher-tuned"]) == 0
    options += ["--teacher", "runs/teacher-quick-marks"]
    assert main([*options, "--start-from", f"{results}/glunumnet-polished"]) == 0
    assert "3 classes: 30 pictures to train on" in capsys.readouterr().err
    assert not (out / "teacher").exists()

    card = glunum.Model(out).card
    assert card.sources[0].startswith("36 own pictures") and "MNIST" in card.sources[1]
    assert card.licence.startswith("private") and "CC BY-SA" in card.licence
    right = [
        glunum.read(image, model=out).text == word
        for digit, word in words.items()
        for image in images[labels == digit][-20:]
    ]
    assert sum(right) > 0.8 * len(right)
    assert main([*options, "--whole", "--out", "whole"]) == 1
    assert "prepared in another way" in capsys.readouterr().err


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

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from ai_edge_litert.interpreter import Interpreter

from data_pipelines.sources.mnist import load_mnist
from glunum.vision.runtime import Model, Network
from tflite import convert
from tflite.export import main
from tflite.verify import ExportError, require_no_loss

SCORE = """
import sys, numpy as np
from glunum.vision.runtime import Model
samples, model = np.load(sys.argv[2]), Model(sys.argv[1])
said = [model.run(picture[..., 0]).argmax() for picture in samples["pictures"]]
loaded = (name in sys.modules for name in ("tflite_runtime", "tensorflow"))
print(np.mean(samples["targets"] == said), *loaded)
"""


@pytest.mark.parametrize("stem", ["model", "model_int8"])
@pytest.mark.parametrize("runtime", ["litert", "tflite-runtime"])
def test_both_files_run_in_both_runtimes(stem, runtime, short_run, python, request):
    out, legacy = short_run["out"], runtime == "tflite-runtime"
    executable = request.getfixturevalue("legacy_python") if legacy else sys.executable
    done = python(
        "-c", SCORE, out / f"{stem}.tflite", out / "validation.npz", executable=executable
    )
    accuracy, *loaded = done.stdout.split()
    card = json.loads((out / f"{stem}.json").read_text())
    assert float(accuracy) == pytest.approx(card["accuracy"]["validation"], abs=0.004)
    assert loaded == [str(legacy), "False"]


@pytest.mark.parametrize("which", ["shipped", "inception-tuned", "int8"])
def test_the_pi_guides_script_needs_only_the_card(
    which, documented, legacy_python, python, pytestconfig, request, tmp_path
):
    if which == "int8":
        model = request.getfixturevalue("short_run")["out"] / "model_int8.tflite"
    else:
        folder = "glunum/models/symbol" if which == "shipped" else f"results/{which}"
        model = pytestconfig.rootpath / folder / "model.tflite"
    (script,) = (each for each in documented("pi.md") if "Interpreter" in each)
    images, labels = (part[:100] for part in load_mnist("validation"))
    files = [tmp_path / f"{number}.png" for number in range(len(images))]
    for file, image in zip(files, images, strict=True):
        large = cv2.resize(image, None, fx=6, fy=6, interpolation=cv2.INTER_CUBIC)
        thin = cv2.erode(large, np.ones((5, 5), np.uint8))
        cv2.imwrite(str(file), 230 - np.pad(thin, ((5, 90), (120, 0))) // 2)
    done = python(
        "-c", script, model, *files, executable=legacy_python, cwd=tmp_path, PYTHONPATH=""
    )
    assert done.returncode == 0, done.stderr
    right = np.mean(np.array(done.stdout.split()) == labels.astype(str))
    assert right >= (0.8 if which == "int8" else 0.95)


def test_a_committed_run_exports_without_its_samples(pytestconfig, tmp_path):
    run = pytestconfig.rootpath / "results/inception-tuned"
    assert main([str(run), "--out", str(tmp_path), "--precision", "float32"]) == 0
    ours, committed = Model(tmp_path).card, Model(run).card
    assert ours.accuracy["validation"] == pytest.approx(committed.accuracy["validation"], abs=3e-4)
    assert replace(ours, sha256="", accuracy={}) == replace(committed, sha256="", accuracy={})


def test_int8_is_integer_throughout(short_run):
    interpreter = Interpreter(str(short_run["out"] / "model_int8.tflite"))
    assert np.float32 not in {tensor["dtype"] for tensor in interpreter.get_tensor_details()}


def test_the_documented_tflite_convert_command(short_run, tmp_path):
    out, converter = short_run["out"], Path(sys.executable).with_name("tflite_convert")
    options = [f"--saved_model_dir={out / 'saved_model'}", f"--output_file={tmp_path / 'm.tflite'}"]
    subprocess.run([converter, *options], check=True, capture_output=True)
    picture = np.load(out / "validation.npz")["pictures"][37, ..., 0]
    converted = Network((tmp_path / "m.tflite").read_bytes())
    np.testing.assert_allclose(converted(picture), Model(out).run(picture), atol=1e-4)


def test_a_conversion_that_loses_accuracy_fails_and_writes_nothing(
    short_run, tmp_path, monkeypatch, capsys
):
    for name in ("model.keras", "card.json"):
        shutil.copy(short_run["out"] / name, tmp_path)
    samples = np.load(short_run["out"] / "validation.npz")
    np.savez(tmp_path / "validation.npz", **{name: samples[name][:500] for name in samples})
    sound = convert.convert
    monkeypatch.setattr(
        convert, "convert", lambda folder, kind, pictures: sound(folder, kind, pictures // 60)
    )
    assert main([str(tmp_path), "--precision", "int8"]) == 1
    assert "loses more than 0.2 points" in capsys.readouterr().err
    assert not list(tmp_path.glob("*.tflite"))


def test_the_limit_is_a_fifth_of_a_point():
    require_no_loss("int8", 0.980, 0.978)
    with pytest.raises(ExportError):
        require_no_loss("int8", 0.980, 0.9779)


def test_a_missing_model_is_named(tmp_path, capsys):
    assert main([str(tmp_path)]) == 1
    assert "model.keras is missing" in capsys.readouterr().err


def test_folding_the_detectors_stem_changes_no_output(pytestconfig):
    import keras

    from tflite.folding import with_stem_folded

    path = pytestconfig.rootpath / "results" / "detector-varied-final" / "model.keras"
    detector = keras.saving.load_model(path, compile=False)
    page = np.random.default_rng(0).random((1, 64, 96, 1), np.float32)
    np.testing.assert_allclose(with_stem_folded(detector)(page), detector(page), atol=1e-3)

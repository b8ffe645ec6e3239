import json
import zipfile

import keras
import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC

import glunum
from data_pipelines.sources.mnist import load_mnist
from glunum.vision.runtime import Network
from svm_head.as_layers import with_svm
from svm_head.run import main
from svm_head.search import cross_validate
from tflite.convert import convert, write_saved_model

RNG = np.random.default_rng(0)


def test_the_exported_svm_predicts_as_scikit_learn_even_on_tied_votes(tmp_path):
    pictures = RNG.integers(0, 256, (1500, 2, 3), np.uint8)
    features = pictures.reshape(-1, 6) / 255
    # Random labels make the pairs disagree in circles.
    svm = SVC(C=5, gamma=3.0).fit(features[:300], RNG.integers(0, 5, 300))
    assert (svm.decision_function(features).round().max(axis=1) < 4).sum() > 20
    image = keras.Input((2, 3, 1))
    with_svm(keras.Model(image, keras.layers.Flatten()(image)), svm).save(tmp_path / "m.keras")
    write_saved_model(keras.saving.load_model(tmp_path / "m.keras"), tmp_path / "saved")
    run = Network(convert(tmp_path / "saved", "float32", pictures))
    assert [run(picture).argmax() for picture in pictures] == list(svm.predict(features))


def test_the_grid_scores_as_scikit_learns_own_cross_validation():
    labels = RNG.integers(0, 3, 200)
    features = RNG.normal(size=(200, 4)) + labels[:, None]
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    for row in cross_validate(features, labels, [0.1, 5], [0.02, 2]):
        svm = SVC(C=row["C"], gamma=row["gamma"])
        assert row["folds"] == pytest.approx(cross_val_score(svm, features, labels, cv=folds))


def test_the_command_gives_a_model_for_the_pi(pytestconfig, python, tmp_path):
    network = pytestconfig.rootpath / "results/inception-tuned"
    options = ["--images", "500", "--c", "1", "--sigma", "0.005"]
    assert main(["--network", str(network), "--out", str(tmp_path), *options]) == 0
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert metrics["test"]["svm"] > 0.99 > 0.3 > metrics["sigma_as_width"]["accuracy"]
    assert metrics["test"]["layers_agree_with_scikit_learn"] == 1
    stored = zipfile.ZipFile(tmp_path / "model.keras").namelist()
    assert sorted(stored) == ["config.json", "metadata.json", "model.weights.h5"]
    images, labels = load_mnist("test")
    assert glunum.read(images[0], model=tmp_path).text == str(labels[0])

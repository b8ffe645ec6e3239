"""From a trained digit network to an SVM on its features, scored both the paper's way and ours."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import keras
import numpy as np
from sklearn.svm import SVC

from data_pipelines.sources.mnist import load_mnist
from data_pipelines.tasks.digits import Digits
from data_pipelines.tasks.task import as_input
from glunum.errors import GlunumError
from glunum.files import read_json, write_json
from keras_models.networks.inception import FEATURES
from keras_models.training import runs
from keras_models.training.loop import save_for_export
from keras_models.training.recipes import RECIPES
from svm_head.as_layers import with_svm
from svm_head.search import cross_validate, literal_gamma

_PAPERS_BEST = {"C": 0.5, "sigma": 0.005}
_LITERAL_IMAGES = 1000  # every one becomes a support vector, which is slow


def fit_svm(
    network_run: Path, out: Path, penalties: Sequence[float], sigmas: Sequence[float], images: int
) -> dict[str, Any]:
    task = Digits()
    saved = runs.finished_model(network_run, task.labels)
    network = keras.saving.load_model(saved, compile=False)
    if FEATURES not in [layer.name for layer in network.layers]:
        raise GlunumError(f"the network in {network_run} has no layer called {FEATURES!r}")
    name = read_json(network_run / runs.RECORD)["recipe"]["name"] + "-svm"
    runs.claim(out, replace(RECIPES["inception-paper"], name=name), task.sources)
    runs.depend_on(out, "network", saved)
    extractor = keras.Model(network.input, network.get_layer(FEATURES).output)

    def features_of(pictures: np.ndarray) -> np.ndarray:
        return np.asarray(extractor.predict(pictures, batch_size=250, verbose=0))

    def softmax_accuracy(features: np.ndarray, labels: np.ndarray) -> float:
        return float(np.mean(np.argmax(network.get_layer("logits")(features), axis=1) == labels))

    pictures, labels = load_mnist("train")
    chosen = np.random.default_rng(0).permutation(len(labels))[:images]
    features, labels = features_of(as_input(pictures[chosen])), labels[chosen]
    grid = cross_validate(features, labels, penalties, sigmas)
    best = max(grid, key=lambda row: row["accuracy"])
    (literal,) = cross_validate(
        features[:_LITERAL_IMAGES],
        labels[:_LITERAL_IMAGES],
        [_PAPERS_BEST["C"]],
        [literal_gamma(_PAPERS_BEST["sigma"])],
    )
    svm = SVC(C=best["C"], gamma=best["gamma"]).fit(features, labels)
    model = with_svm(extractor, svm)

    test_pictures, test_labels = load_mnist("test")
    test_features = features_of(as_input(test_pictures))
    answers = svm.predict(test_features)
    in_layers = model.predict(as_input(test_pictures), batch_size=250, verbose=0).argmax(axis=1)
    metrics = {
        "network": name.removesuffix("-svm"),
        "images": len(labels),
        "grid": grid,
        "sigma_as_width": literal,
        "chosen": {"C": best["C"], "gamma": best["gamma"], "support_vectors": len(svm.support_)},
        "seen_images": {"svm": best["accuracy"], "softmax": softmax_accuracy(features, labels)},
        "test": {
            "svm": float(np.mean(answers == test_labels)),
            "softmax": softmax_accuracy(test_features, test_labels),
            "layers_agree_with_scikit_learn": float(np.mean(in_layers == answers)),
        },
    }
    save_for_export(model, name, task, task.validation(), metrics["test"], out)
    write_json(out / runs.METRICS, metrics)
    return metrics

import json
from dataclasses import replace

import keras
import numpy as np
import pytest

from distill.chain import train_student
from glunum.errors import GlunumError
from keras_models.networks.blocks import conv_bn_relu
from keras_models.training import catalogue, loop
from keras_models.training.cpu_kernels import native_kernels
from keras_models.training.losses import ctc
from keras_models.training.optimisers import build_optimiser, build_schedule
from keras_models.training.recipes import RECIPES, Recipe


class Brightness:
    """Which of six rows is lit."""

    reads, labels, input_shape = "symbol", tuple("abcdef"), (6, 6, 1)
    preparation, sources, licence = {"method": "whole"}, ["made up"], "none"

    def batch(self, seed, step, size):
        rng = np.random.default_rng([seed, step])
        labels = rng.integers(0, 6, size).astype("int32")
        pictures = rng.random((size, 6, 6, 1), "float32") / 2
        pictures[range(size), labels] = 1
        return pictures, labels

    def validation(self):
        return self.batch(99, 0, 64)

    def report(self, predict):
        pictures, labels = self.batch(98, 0, 64)
        return {"top1_error": float(np.mean(predict(pictures).argmax(1) != labels))}


def tiny(input_shape, classes):
    image = keras.Input(input_shape)
    x = keras.layers.Flatten()(conv_bn_relu(conv_bn_relu(image, 16), 16))
    return keras.Model(image, keras.layers.Dense(classes, dtype="float32", name="logits")(x))


@pytest.fixture
def recipe(monkeypatch):
    monkeypatch.setitem(catalogue.NETWORKS, "tiny", tiny)
    monkeypatch.setitem(catalogue.TASKS, "brightness", Brightness)
    return Recipe("tiny", "tiny", "brightness", steps=200, batch_size=16)


def weights(run):
    return keras.saving.load_model(run / "model.keras").get_weights()


def test_a_killed_run_ends_where_an_unbroken_one_does(recipe, tmp_path, monkeypatch):
    assert loop.train(recipe, tmp_path / "whole")["test"]["top1_error"] == 0
    saving = keras.Model.save_weights

    def die_while_saving_the_second_checkpoint(model, path):
        if model.optimizer.iterations.numpy() > 100:
            path.write_bytes(b"half")
            raise KeyboardInterrupt
        saving(model, path)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(keras.Model, "save_weights", die_while_saving_the_second_checkpoint)
        loop.train(recipe, tmp_path / "broken")
    first_part = json.loads((tmp_path / "broken/history.json").read_text())[0]
    loop.train(recipe, tmp_path / "broken")

    history = json.loads((tmp_path / "broken/history.json").read_text())
    assert [row["step"] for row in history] == [100, 200]
    assert history[0] == first_part
    for resumed, whole in zip(
        weights(tmp_path / "broken"), weights(tmp_path / "whole"), strict=True
    ):
        np.testing.assert_allclose(resumed, whole, atol=1e-4)


def test_a_run_can_start_from_another_and_never_overwrites_one(recipe, tmp_path):
    first = tmp_path / "first"
    loop.train(replace(recipe, steps=40), first)
    before = (first / "model.keras").read_bytes()
    with pytest.raises(GlunumError, match="another run.*steps"):
        loop.train(recipe, first)
    with pytest.raises(GlunumError, match="not empty"):
        loop.train(recipe, tmp_path)
    assert (first / "model.keras").read_bytes() == before

    loop.train(replace(recipe, steps=1, learning_rate=1e-9, seed=5), tmp_path / "next", first)
    np.testing.assert_allclose(weights(tmp_path / "next")[0], weights(first)[0], atol=1e-6)


def test_a_run_inherits_the_credits_of_its_start_and_of_its_teacher(recipe, tmp_path, monkeypatch):
    def on(source, licence):
        task = type(source, (Brightness,), {"sources": [source], "licence": licence})
        monkeypatch.setitem(catalogue.TASKS, source, task)
        return replace(recipe, data=source, steps=1, optimiser="sgd")

    loop.train(on("old", "research only"), tmp_path / "old", tested=False)
    loop.train(on("taught", "open"), tmp_path / "teacher", tmp_path / "old", tested=False)
    out = tmp_path / "student"
    metrics = train_student(on("own", "open"), out, tmp_path / "teacher", tested=False)
    card = json.loads((out / "card.json").read_text())
    assert card["sources"] == metrics["sources"] == ["own", "taught", "old"]
    assert card["licence"] == "open; and research only"


def test_native_batch_norm_trains_as_keras_does():
    x = np.random.default_rng(0).normal(2, 3, (32, 8, 8, 16)).astype("float32")
    composed, fused = (keras.layers.BatchNormalization(momentum=0.5) for _ in range(2))
    with native_kernels():
        output = fused(x, training=True)
    np.testing.assert_allclose(output, composed(x, training=True), atol=1e-4)
    np.testing.assert_allclose(fused.get_weights(), composed.get_weights(), rtol=1e-3)


def test_ctc_loss_with_either_kernel():
    # Two frames of (blank, a) at even odds: "a" has three of the four paths.
    tokens, logits = np.array([[1, 0]], "int32"), np.zeros((1, 2, 2), "float32")
    assert float(ctc(tokens, logits)[0]) == pytest.approx(-np.log(3 / 4), abs=1e-5)
    with native_kernels():
        assert float(ctc(tokens, logits)[0]) == pytest.approx(-np.log(3 / 4), abs=1e-5)


def test_the_paper_teacher_drops_its_rate_after_epochs_15_and_25():
    recipe = RECIPES["resnet101-paper"]
    rates = [
        float(build_schedule(recipe)(int(e * 1_070_000 / 128))) for e in (14.9, 15.1, 24.9, 25.1)
    ]
    assert rates == pytest.approx([0.1, 0.01, 0.01, 0.001])
    assert build_optimiser(recipe).nesterov


WITHOUT_TENSORFLOW = """
import sys
sys.modules["tensorflow"] = None
from dataclasses import replace
from pathlib import Path
from data_pipelines.tasks import overlapped
overlapped.PER_CLASS.update(validation=1, test=1)
from distill.chain import distil
from keras_models.training.recipes import RECIPES
recipe = RECIPES["glunumnet-quick"].with_steps(3)
print(distil(recipe, Path(sys.argv[1]), None, False)["validation"]["loss"])
"""


def test_distillation_runs_on_jax_without_tensorflow(python, tmp_path):
    from data_pipelines.sources.mnist import load_mnist

    load_mnist("train")  # a host without TensorFlow is given the prepared arrays
    done = python("-c", WITHOUT_TENSORFLOW, tmp_path / "run", KERAS_BACKEND="jax")
    assert done.returncode == 0, done.stderr[-2000:]
    assert np.isfinite(float(done.stdout))
    assert keras.saving.load_model(tmp_path / "run/model.keras").output_shape == (None, 107)

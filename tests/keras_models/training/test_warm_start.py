from dataclasses import replace
from pathlib import Path

import keras
import numpy as np
import pytest

from glunum.errors import GlunumError
from glunum.vision.model_card import DRAFT_CARD, ModelCard
from keras_models import small_teacher
from keras_models.networks.blocks import conv_bn_relu, extra_context
from keras_models.training.warm_start import load_by_label, move_towards

RESULTS = Path(__file__).parents[3] / "results"


def tiny(classes, deeper=False):
    image = keras.Input((4, 4, 1))
    x = conv_bn_relu(image, 8)
    x = extra_context(x, 3, 1) if deeper else x
    scores = keras.layers.Conv2D(classes, 1, bias_initializer="random_normal")(x)
    return keras.Model(image, scores)


def saved(network, labels, folder):
    network.save(folder / "model.keras")
    card = ModelCard.load(RESULTS / "reader-varied" / DRAFT_CARD)
    replace(card, labels=list(labels)).save(folder / DRAFT_CARD)
    return folder / "model.keras"


def test_shared_labels_keep_their_scores_and_new_ones_start_unlikely(tmp_path):
    keras.utils.set_random_seed(0)
    old, new = tiny(3), tiny(4)
    load_by_label(new, "cxay", saved(old, "abc", tmp_path))
    pictures = np.random.default_rng(0).random((2, 4, 4, 1), np.float32)
    before, after = np.asarray(old(pictures)), np.asarray(new(pictures))
    np.testing.assert_allclose(after[..., [2, 0]], before[..., [0, 2]], atol=1e-6)
    assert after[..., [1, 3]].max() < -3


def test_the_head_for_pairs_starts_a_plain_one():
    start = RESULTS / "teacher-tuned/model.keras"
    new = small_teacher((32, 32, 1), 3)
    load_by_label(new, ["37", "star", "+"], start)
    pictures = np.random.default_rng(0).random((2, 32, 32, 1), np.float32)
    before = np.asarray(keras.saving.load_model(start)(pictures))
    np.testing.assert_allclose(np.asarray(new(pictures))[:, ::2], before[:, [37, 100]], atol=1e-3)
    with pytest.raises(GlunumError, match="another input size"):
        load_by_label(small_teacher((64, 64, 1), 3), "abc", start)


def test_an_extra_layer_is_left_fresh_only_if_the_run_lacks_it(tmp_path):
    keras.utils.set_random_seed(0)
    old, deeper, again = tiny(3), tiny(3, deeper=True), tiny(3, deeper=True)
    load_by_label(deeper, "abc", saved(old, "abc", tmp_path))
    for at in (0, -1):
        np.testing.assert_array_equal(deeper.get_weights()[at], old.get_weights()[at])
    load_by_label(again, "abc", saved(deeper, "abc", tmp_path))
    for loaded, trained in zip(again.get_weights(), deeper.get_weights(), strict=True):
        np.testing.assert_array_equal(loaded, trained)


def test_averaging_with_the_start_leaves_new_labels_as_they_were_trained(tmp_path):
    keras.utils.set_random_seed(0)
    old, new = tiny(2), tiny(3)
    trained = new.get_weights()
    move_towards(new, "bxa", saved(old, "ab", tmp_path), 0.25)
    kernel, *_, bias = new.get_weights()
    np.testing.assert_allclose(kernel, 0.75 * trained[0] + 0.25 * old.get_weights()[0], atol=1e-6)
    old_a, old_b = old.get_weights()[-1]
    wanted = 0.75 * trained[-1] + 0.25 * np.array([old_b, trained[-1][1], old_a])
    np.testing.assert_allclose(bias, wanted, atol=1e-6)

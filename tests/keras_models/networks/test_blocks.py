import keras
import numpy as np
import pytest

from keras_models.networks.blocks import basic_conv2d, four_branch_block, scse
from keras_models.networks.heads import tens_and_ones_head

X = np.random.default_rng(0).normal(size=(2, 5, 6, 8)).astype("float32")


def built(block, shape=X.shape[1:]):
    """With random weights, so that nothing passes by being zero or one."""
    inputs = keras.Input(shape)
    model = keras.Model(inputs, block(inputs))
    rng = np.random.default_rng(1)
    for variable in model.weights:
        values = rng.normal(0, 0.4, variable.shape)
        variable.assign(abs(values) + 0.5 if "variance" in variable.path else values)
    return model


def windows(x, size):
    around = np.pad(x, ((0, 0), (size // 2,) * 2, (size // 2,) * 2, (0, 0)))
    return np.lib.stride_tricks.sliding_window_view(around, (size, size), (1, 2))


def convolved(x, kernel):
    return np.einsum("nhwcij,ijco->nhwo", windows(x, len(kernel)), kernel)


def basic(x, kernel, gamma, beta, mean, variance):
    y = convolved(x, kernel)
    y = y + x if y.shape == x.shape else y
    return np.maximum(gamma * (y - mean) / np.sqrt(variance + 1e-3) + beta, 0)


def attended(x, squeeze, squeeze_bias, excite, excite_bias, spatial, spatial_bias):
    def sigmoid(z):
        return 1 / (1 + np.exp(-z))

    hidden = np.maximum(convolved(x.mean((1, 2), keepdims=True), squeeze) + squeeze_bias, 0)
    by_channel = x * sigmoid(convolved(hidden, excite) + excite_bias)
    return by_channel + x * sigmoid(convolved(x, spatial) + spatial_bias)


def weights_in_order_made(model):
    def serial(layer):
        return int(layer.name.rpartition("_")[2]) if layer.name[-1].isdigit() else 0

    def of(kind):
        made = sorted((layer for layer in model.layers if isinstance(layer, kind)), key=serial)
        return [layer.get_weights() for layer in made]

    return of(keras.layers.Conv2D), of(keras.layers.BatchNormalization)


@pytest.mark.parametrize(("filters", "kernel"), [(8, 3), (12, 3), (8, 1)])
def test_basic_conv2d(filters, kernel):
    model = built(lambda x: basic_conv2d(x, filters, kernel))
    assert model.output_shape == (None, 5, 6, filters)
    np.testing.assert_allclose(model(X), basic(X, *model.get_weights()), atol=1e-4)


def test_scse():
    model = built(scse)
    assert model.output_shape == (None, 5, 6, 8)
    convolutions, _ = weights_in_order_made(model)
    np.testing.assert_allclose(model(X), attended(X, *sum(convolutions, [])), atol=1e-4)


@pytest.mark.parametrize("filters", [8, 16])
def test_four_branch_block(filters):
    model = built(lambda x: four_branch_block(x, filters))
    assert model.output_shape == (None, 5, 6, filters)
    convolutions, norms = weights_in_order_made(model)

    def through(x, *units):
        for unit in units:
            x = basic(x, *convolutions[unit], *norms[unit])
        return x

    pooled = windows(X, 3).sum((-1, -2)) / windows(np.ones_like(X), 3).sum((-1, -2))
    branches = [through(X, 0), through(X, 1, 2), through(X, 3, 4, 5), through(pooled, 6)]
    shortcut = X if filters == 8 else convolved(X, convolutions[10][0]) + convolutions[10][1]
    expected = attended(np.concatenate(branches, -1), *sum(convolutions[7:10], [])) + shortcut
    np.testing.assert_allclose(model(X), expected, atol=1e-4)


def test_a_pairs_logit_is_a_tens_score_plus_a_ones_score():
    features = keras.Input((4,))
    model = keras.Model(features, tens_and_ones_head(features, 107))
    kernel, bias = model.get_layer("output_scores").get_weights()
    scores, logits = X[0, 0, 0, :4] @ kernel + bias, np.array(model(X[:1, 0, 0, :4]))[0]
    expected = [scores[3] + scores[17], scores[0] + scores[15], scores[26]]
    np.testing.assert_allclose(logits[[37, 5, 106]], expected, atol=1e-5)
    assert len(model.trainable_weights) == 2

import keras
import numpy as np
import pytest
import tensorflow as tf

from keras_models.networks.hwdb_net import hwdb_paper, hwdb_tuned
from keras_models.networks.inception import improved_inception, inception_paper, inception_plain
from keras_models.networks.lenet import lenet5
from keras_models.networks.slim_inception import improved_inception_model
from keras_models.training.optimisers import build_optimiser, build_schedule
from keras_models.training.recipes import RECIPES


def branch_weights(block, size):
    """As slim has them: each batch norm folded into the kernel before it, and a bias."""

    def feeding(layer):
        return layer.input._keras_history.operation

    norms = [x for x in block.layers if isinstance(x, keras.layers.BatchNormalization)]
    last = next(norm for norm in norms if feeding(norm).kernel_size == (size, size))
    for norm in (feeding(feeding(feeding(last))), last):
        gamma, beta, mean, variance = norm.get_weights()
        scale = gamma / np.sqrt(variance + norm.epsilon)
        *depthwise, kernel = feeding(norm).get_weights()
        yield from (*depthwise, kernel * scale, beta - mean * scale)


@pytest.mark.parametrize(("kernel", "o_channels", "depth"), [(32, 32, 1), (5, 7, 3)])
def test_the_keras_block_is_the_slim_block(kernel, o_channels, depth):
    rng = np.random.default_rng(0)
    pictures = rng.normal(size=(2, 9, 9, 6)).astype("float32")
    image = keras.Input(pictures.shape[1:])
    block = keras.Model(image, improved_inception(image, kernel, o_channels, depth))
    for weight in block.weights:
        weight.assign(rng.uniform(0.5 if "variance" in weight.path else -1, 1, weight.shape))
    expected = np.array(block(pictures))
    weights = [*branch_weights(block, 3), *branch_weights(block, 5)]

    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        output = improved_inception_model(tf.constant(pictures), kernel, o_channels, depth)
        variables = tf.compat.v1.global_variables()
        session.run([v.assign(weight) for v, weight in zip(variables, weights, strict=True)])
        np.testing.assert_allclose(session.run(output), expected, rtol=1e-4, atol=1e-4)
    assert expected.shape == (2, 9, 9, 2 * o_channels + 6)
    assert (expected[..., : 2 * o_channels] > 0).mean() > 0.2


def shapes(network, *names):
    return [network.get_layer(name).output.shape[1:] for name in names]


def test_each_stage_of_the_inception_network():
    network = inception_paper((28, 28, 1), 10)
    stages = ("stem_1", "stem_2", "pooled_block", "residual", "reduced_1", "reduced_2", "features")
    assert shapes(network, *stages) == [
        (26, 26, 32), (24, 24, 64), (12, 12, 128), (12, 12, 128), (6, 6, 64), (3, 3, 128), (1152,),
    ]  # fmt: skip
    saved = (9 + 25) * 32 * 32 - (9 + 25) * 32 - 2 * 32 * 32
    assert inception_plain((28, 28, 1), 10).count_params() - network.count_params() == saved
    assert lenet5((28, 28, 1), 10).count_params() == 61_706


def test_the_hwdb_net_has_the_papers_maps_and_weights():
    network = hwdb_paper((64, 64, 1), 100)
    assert shapes(network, "C1", "C2", "C3", "C4") == [
        (32, 32, 64), (16, 16, 128), (8, 8, 256), (4, 4, 512),
    ]  # fmt: skip
    # The paper counts 2 for each batch norm, and biases only in the output layer.
    counts = [578, 73_730, 294_914, 1_179_650, 8_388_610, 524_290, 51_300 - 100 + 2]
    assert [
        layer.kernel.numpy().size + 2 for layer in network.layers if hasattr(layer, "kernel")
    ] == counts
    assert hwdb_tuned((48, 48, 1), 100).count_params() <= network.count_params() / 10


def test_the_hwdb_rate_falls_by_six_in_a_hundred_every_hundred_steps():
    recipe = RECIPES["hwdb-paper"]
    rates = [float(build_schedule(recipe)(step)) for step in (0, 99, 100, 250)]
    assert rates == pytest.approx([0.01, 0.01, 0.0094, 0.008836])
    optimiser = build_optimiser(recipe)
    assert (optimiser.momentum, optimiser.nesterov) == (0.9, False)

import keras
import numpy as np
import pytest

from glunum.runtime import Network
from keras_models.catalogue import NETWORKS, TASKS
from keras_models.recipes import RECIPES
from tflite.convert import convert, write_saved_model

# The input's shape, a picture's, the classes and the output's shape.
SYMBOL = ((32, 32, 1), (32, 32), 107, (107,))
SHAPES = {
    "line_reader": ((32, None, 1), (32, 96), 48, (24, 48)),
    "detector": ((None, None, 1), (64, 96), 13, (16, 24, 13)),
}


@pytest.mark.parametrize("name", NETWORKS)
def test_each_network_builds_saves_reloads_and_exports(name, tmp_path):
    input_shape, picture_shape, classes, output_shape = SHAPES.get(name, SYMBOL)
    picture = np.random.default_rng(0).integers(0, 256, picture_shape, np.uint8)
    batch = picture[None, ..., None] / np.float32(255)
    network = NETWORKS[name](input_shape, classes)
    output = np.array(network(batch))[0]
    assert output.shape == output_shape

    network.save(tmp_path / "model.keras")
    reloaded = keras.saving.load_model(tmp_path / "model.keras")
    np.testing.assert_array_equal(reloaded(batch)[0], output)

    write_saved_model(reloaded, tmp_path / "saved")
    content = convert(tmp_path / "saved", "float32", picture[None, ..., None])
    np.testing.assert_allclose(Network(content)(picture), output, atol=1e-3 * abs(output).max())
    if name == "glunumnet_paper":
        assert len(content) / 1e6 == pytest.approx(18.82, rel=0.03)
    if name == "resnet101":
        assert network.count_params() == pytest.approx(42.8e6, rel=0.01)


def test_every_recipe_names_a_network_and_data():
    assert all(r.network in NETWORKS and r.data in TASKS for r in RECIPES.values())

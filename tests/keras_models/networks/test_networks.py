from types import SimpleNamespace

import keras
import numpy as np
import pytest

import keras_models
from data_pipelines.tasks.overlapped import LABELS
from glunum.vision.runtime import Network
from keras_models.networks.heads import has_tens_and_ones_head
from keras_models.training.catalogue import NETWORKS, TASKS, build_network
from keras_models.training.recipes import RECIPES
from keras_models.training.studies import STUDIES
from tflite.convert import convert, write_saved_model

# The input's shape, a picture's, the classes and the output's shape.
SYMBOL = ((32, 32, 1), (32, 32), 107, (107,))
SHAPES = {
    "line_reader": ((32, None, 1), (32, 96), 48, (24, 48)),
    "deep_reader": ((32, None, 1), (32, 96), 48, (24, 48)),
    "detector": ((None, None, 1), (64, 96), 13, (16, 24, 13)),
    "hwdb_deep": ((48, 48, 1), (48, 48), 100, (100,)),
    "inception_tuned": ((28, 28, 1), (28, 28), 10, (10,)),
}


# Converting the large baselines takes minutes; `python -m benchmarks.networks` does it.
SLOW = {name for name in NETWORKS if name.startswith(("stock", "resnet1"))}
# They have no operation that another network lacks.
LIKE_ANOTHER = {
    "glunumnet_without_scse", "glunumnet_one_branch", "small_teacher", "wide_teacher",
    "inception_plain", "lenet5", "hwdb_tuned", "hwdb_paper",
}  # fmt: skip


@pytest.mark.parametrize("name", sorted(SLOW | LIKE_ANOTHER | {"glunumnet_tuned"}))
def test_a_network_imports_from_the_top_and_takes_any_number_of_classes(name):
    network = getattr(keras_models, name)((32, 32, 3), 10)
    assert network.output_shape == (None, 10)
    if name == "resnet101":
        assert network.count_params() == pytest.approx(42.6e6, rel=0.01)


def test_every_block_imports_from_the_top_and_the_commands_start_without_keras(python):
    assert all(callable(getattr(keras_models, name)) for name in keras_models.__all__)
    assert {"scse", "four_branch_block", "improved_inception"} < set(dir(keras_models))
    script = "import sys, distill.run, keras_models.train; print('keras' in sys.modules)"
    assert python("-c", script).stdout == "False\n"


def test_only_numbers_get_the_head_for_pairs():
    def has_it(labels):
        task = SimpleNamespace(input_shape=(32, 32, 1), labels=labels)
        return has_tens_and_ones_head(build_network("small_teacher", task))

    assert has_it(LABELS) and not has_it(tuple(f"word {n}" for n in range(107)))


@pytest.mark.parametrize("name", sorted(set(NETWORKS) - SLOW - LIKE_ANOTHER))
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


def test_every_recipe_names_a_network_and_data():
    variants = [recipe for study in STUDIES.values() for recipe in study.variants.values()]
    recipes = {*RECIPES.values(), *variants}
    assert all(recipe.network in NETWORKS and recipe.data in TASKS for recipe in recipes)
    assert len({recipe.name for recipe in recipes}) == len(recipes)  # a name is a run's folder

import keras
import numpy as np

import glunum
import keras_models
from data_pipelines.sources.mnist import load_mnist
from data_pipelines.tasks.task import as_input


def test_the_manuals_example_learns_and_exports(documented, tmp_path, monkeypatch):
    images, labels = load_mnist("validation")
    images = np.pad(images, ((0, 0), (2, 2), (2, 2)))
    names = {"x": as_input(images[:640]), "y": labels[:640]}
    monkeypatch.chdir(tmp_path)
    keras.utils.set_random_seed(0)
    for example in documented("library.md"):
        exec(example, names)
    read = [glunum.read(image, model="student").text for image in images[-100:]]
    assert np.mean(np.array(read) == labels[-100:].astype(str)) > 0.4
    assert (tmp_path / "distiller.keras").exists()


def test_the_manual_names_every_network_and_block(pytestconfig):
    page = (pytestconfig.rootpath / "docs/library.md").read_text("utf-8")
    assert [name for name in keras_models.__all__ if f"`{name}" not in page] == []

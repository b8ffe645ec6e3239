import keras
import numpy as np
import pytest
from keras import layers
from PIL import Image

import glunum
from tflite.export import export_classifier, main
from tflite.verify import ExportError

COLOURS = {"blue": (20, 40, 200), "green": (30, 180, 60), "red": (220, 30, 30)}


def weighted(*parts, kernel, bias):
    model = keras.Sequential(parts)
    model.set_weights([np.array(kernel), np.array(bias)])
    return model


@pytest.fixture
def colours(tmp_path):
    """As in Keras's tutorials: RGB from 0 to 255, with a softmax."""
    weighted(
        keras.Input((6, 8, 3)), layers.Rescaling(1 / 255), layers.GlobalAveragePooling2D(),
        layers.Dense(3, "softmax"), kernel=4 * np.eye(3)[::-1], bias=[0, 0.2, 0],
    ).save(tmp_path / "colours.keras")  # fmt: skip
    for name, colour in COLOURS.items():
        (tmp_path / "samples" / name).mkdir(parents=True)
        Image.new("RGB", (50, 30), colour).save(tmp_path / "samples" / name / "1.png")
    return [str(tmp_path / "colours.keras"), "--samples", str(tmp_path / "samples")]


def test_a_colour_softmax_model_reads_as_it_does_in_keras(colours, tmp_path):
    assert main([*colours, "--range", "0", "255"]) == 0
    reading = glunum.read(tmp_path / "samples/red/1.png", model=tmp_path / "colours-tflite")
    in_keras = keras.saving.load_model(colours[0])(np.full((1, 6, 8, 3), COLOURS["red"], "float32"))
    assert (reading.text, reading.confidence) == ("red", pytest.approx(np.max(in_keras), abs=1e-3))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "--range"),
        ("--range 0 1", "same class"),
        ("--range 0 255 --labels blue green pink", "red is not among"),
        ("--range 0 255 --labels blue green red pink", "3 classes"),
        ("--range 0 255 --preparation digit", "28 × 28"),
    ],
)
def test_what_cannot_be_right_gets_one_line(options, cause, colours, tmp_path, capsys):
    assert main([*colours, *options.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and not (tmp_path / "colours-tflite").exists()


def test_a_flat_standardised_yes_or_no_model_needs_no_targets(tmp_path):
    model = weighted(keras.Input((4,)), layers.Dense(1, "sigmoid"), kernel=[[1.0]] * 4, bias=[0])
    samples = np.linspace(-2, 3, 40).reshape(10, 4)
    (path,) = export_classifier(model, samples, tmp_path, labels=["dark", "light"])
    assert glunum.Model(path).card.accuracy == {"agreement_with_keras": 1}
    # The model's 0 is two fifths of the way from black to white.
    said = [glunum.read(np.full((9, 9), grey, np.uint8), model=path).text for grey in (97, 107)]
    assert said == ["dark", "light"]
    with pytest.raises(ExportError, match="10 class numbers"):
        export_classifier(model, samples, tmp_path, targets=np.arange(10))

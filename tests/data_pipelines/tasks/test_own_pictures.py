import shutil
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from data_pipelines.tasks.own_pictures import OwnPictures
from glunum.errors import GlunumError

LABELS = ("café", "train")


def write(root, pattern, counts=(10, 20), first=0):
    """A picture's shade is its number, plus 100 in the second class."""
    for place, (label, count) in enumerate(zip(LABELS, counts, strict=True)):
        for number in range(first, first + count):
            path = root / pattern.format(unicodedata.normalize("NFD", label), number)
            if label == "train":  # with folders in it, that would be a split
                path = Path(str(path).replace("Ann", ""))
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.new("L", (9, 7), 100 * place + number).save(path)
    return root


def shades(batch):
    return sorted(set(np.round(batch[0][:, 0, 0, 0] * 255).astype(int).tolist()))


@pytest.mark.parametrize("pattern", ["{}/{}.png", "all/{}/Ann/scan {}.BMP", "zipped/{}/{}.png"])
def test_every_class_gives_its_last_pictures_to_validation_and_the_test(pattern, tmp_path):
    root = write(tmp_path / "data", pattern)
    for clutter in (".DS_Store", "notes.txt", "._1.png"):
        (root / clutter).write_text("x")
    if "zip" in pattern:
        root = shutil.make_archive(tmp_path / "data", "zip", root)
    task = OwnPictures("whole", 8, str(root))
    assert task.labels == LABELS
    assert shades(task.batch(0, 0, 24)) == [*range(8), *range(100, 116)]
    assert shades(task.validation()) == [8, 116, 117]
    report = task.report(lambda pictures: np.eye(2)[(pictures[:, 0, 0, 0] > 0.465).astype(int)])
    assert (report["samples"], report["commonest_confusions"]) == (3, {"train as café": 1})


def test_a_test_folder_is_the_test_and_changed_pictures_are_another_source(tmp_path):
    write(tmp_path, "Train/{}/{}.png")
    write(tmp_path, "test/{}/{}.png", (2, 2), first=50)
    task = OwnPictures("whole", 8, str(tmp_path))
    assert shades(task.validation()) == [9, 118, 119]
    assert task.report(lambda pictures: np.ones((len(pictures), 2)))["samples"] == 4
    write(tmp_path, "test/{}/0.png", (1, 0))
    assert OwnPictures("whole", 8, str(tmp_path)).sources != task.sources


@pytest.mark.parametrize(
    ("pattern", "counts", "method", "cause"),
    [
        ("{}/{}.png", (2, 9), "whole", "café has 2 usable"),
        ("{}/{}.png", (9, 9), "box", "has 0 usable"),
        ("{}/{}.png", (0, 9), "whole", "at least two classes"),
        ("{}-{}.png", (9, 9), "whole", "lies in no class's folder"),
        ("{}/{}.png", (0, 0), "whole", "has no pictures"),
    ],
)
def test_a_folder_that_cannot_be_used_is_explained(pattern, counts, method, cause, tmp_path):
    with pytest.raises(GlunumError, match=cause):
        OwnPictures(method, 8, str(write(tmp_path, pattern, counts)))

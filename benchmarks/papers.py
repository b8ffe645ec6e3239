"""`python -m benchmarks.papers`: the digit and character models on picture files, by command."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import cv2
import numpy as np

from data_pipelines.locations import data_root
from data_pipelines.sources.character_sources import samples_in
from data_pipelines.sources.mnist import load_mnist
from data_pipelines.tasks.hwdb import split_paths, validation_mask
from glunum.errors import run_command
from glunum.files import write_json
from glunum.vision.ink import round_nib

Labelled = list[tuple[np.ndarray, str]]


def _enlarged(grey: np.ndarray, times: float) -> np.ndarray:
    grey = np.pad(grey, 4, constant_values=255)
    method = cv2.INTER_CUBIC if times > 1 else cv2.INTER_AREA
    return cv2.resize(grey, None, fx=times, fy=times, interpolation=method)


def shadowed(grey: np.ndarray) -> np.ndarray:
    """As in a phone's photo: a slanting shadow that takes 40% of the light crosses the ink."""
    grey = np.pad(_enlarged(grey, 3), 40, constant_values=255)
    rows, columns = np.indices(grey.shape) - np.reshape(grey.shape, (2, 1, 1)) / 2
    shadow = np.clip((columns + rows / 2) / 6, 0, 1)
    return np.asarray((40 + 0.75 * grey) * (1 - 0.4 * shadow)).astype(np.uint8)


# Each takes dark ink on white.
_SHARED: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "dark on light": lambda grey: grey,
    "light on dark": np.invert,
    "off-centre": lambda grey: np.pad(grey, ((5, 120), (150, 10)), constant_values=255),
    "in a shadow": shadowed,
}
DIGIT_FORMS = {**_SHARED, "5 times the size": lambda grey: _enlarged(grey, 5)}
CHARACTER_FORMS = {
    **_SHARED,
    "half the size": lambda grey: _enlarged(grey, 0.5),
    "thick pen": lambda grey: cv2.erode(_enlarged(grey, 2), round_nib(6)),
    "thin pen": lambda grey: cv2.dilate(_enlarged(grey, 3), round_nib(4)),
}


def through_command(model: Path, pictures: Iterable[tuple[np.ndarray, str]]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        labels = []
        for number, (picture, label) in enumerate(pictures):
            cv2.imwrite(f"{folder}/{number}.png", picture)
            labels.append(label)
        command = [sys.executable, "-m", "glunum", "read", "--model", str(model), "--json", folder]
        records = map(json.loads, subprocess.check_output(command).splitlines())
        right = [record["text"] == label for record, label in zip(records, labels, strict=True)]
    return round(float(np.mean(right)), 4)


def digits(validation: bool) -> Labelled:
    images, labels = load_mnist("validation" if validation else "test")
    return list(zip(np.invert(images), map(str, labels), strict=True))


def characters(validation: bool) -> Labelled:
    paths = split_paths(data_root() / "hwdb", "train" if validation else "test")
    samples = [(s.grey(), s.character, s.origin) for path in paths for s in samples_in(path)]
    kept = validation_mask(np.array([origin for *_, origin in samples])) | (not validation)
    return [sample[:2] for sample, keep in zip(samples, kept, strict=True) if keep]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.papers", description=__doc__)
    parser.add_argument("--digits", type=Path, default=Path("results/inception-tuned"))
    parser.add_argument("--characters", type=Path, default=Path("results/hwdb-tuned"))
    parser.add_argument("--only", choices=("digits", "characters"))
    parser.add_argument("--validation", action="store_true", help="in place of the test sets")
    parser.add_argument("--out", type=Path, metavar="FILE", help="also save the figures here")
    args = parser.parse_args()
    figures = {}
    for load, forms in ((digits, DIGIT_FORMS), (characters, CHARACTER_FORMS)):
        if args.only in (None, name := load.__name__):
            pictures, model = load(args.validation), getattr(args, name)
            figures[name] = {
                form: through_command(model, ((change(grey), text) for grey, text in pictures))
                for form, change in forms.items()
            }
            print(name, json.dumps(figures[name]), flush=True)
    if args.out:
        write_json(args.out, figures)


if __name__ == "__main__":
    sys.exit(run_command(main))

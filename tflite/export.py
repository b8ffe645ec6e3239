"""`python -m tflite.export MODEL`: write a trained model's TFLite files and their cards."""

import argparse
import hashlib
import sys
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from glunum.errors import run_command
from glunum.files import atomic
from glunum.quiet import native_logs_hidden
from glunum.vision.model_card import DRAFT_CARD, EXPORT_SAMPLES, ModelCard
from glunum.vision.runtime import Network
from tflite.verify import ExportError, accuracy, loses_too_much, require_no_loss

STEMS = {"float32": "model", "float16": "model_float16", "int8": "model_int8"}
_USUAL = ("float32", "int8")


def export(model: Path, precisions: Sequence[str] = _USUAL) -> Iterator[tuple[Path, ModelCard]]:
    """Convert and verify a run's model, yielding each file as it is written."""
    if find_spec("tensorflow") is None:
        raise ExportError('export needs the train extra: pip install ".[train]" in a checkout')
    model = model / "model.keras" if model.is_dir() else model
    folder = model.parent
    for needed in (model, folder / DRAFT_CARD, folder / EXPORT_SAMPLES):
        if not needed.exists():
            raise ExportError(f"{needed} is missing: export takes the folder of a finished run")
    import keras

    from tflite.convert import convert, write_saved_model

    draft = ModelCard.load(folder / DRAFT_CARD)
    try:
        network = keras.saving.load_model(model, compile=False)
        with np.load(folder / EXPORT_SAMPLES) as samples:
            pictures, targets = samples["pictures"], samples["targets"]
    except (ValueError, KeyError, zipfile.BadZipFile) as error:
        raise ExportError(f"the run in {folder} is damaged: {error}") from error
    outputs = network.predict(pictures.astype(np.float32) / 255, verbose=0)
    in_keras = accuracy(draft.reads, outputs, targets)
    write_saved_model(network, folder / "saved_model")

    for precision in precisions:
        for calibration in _calibrations(pictures) if precision == "int8" else [pictures]:
            content = convert(folder / "saved_model", precision, calibration)
            run = Network(content)
            outputs = np.stack([run(picture[..., 0]) for picture in pictures])
            in_tflite = accuracy(draft.reads, outputs, targets)
            if not loses_too_much(in_keras, in_tflite):
                break
        require_no_loss(precision, in_keras, in_tflite)
        card = replace(
            draft,
            precision=precision,
            sha256=hashlib.sha256(content).hexdigest(),
            accuracy={"validation": in_tflite, "keras_validation": in_keras, **draft.accuracy},
        )
        path = folder / f"{STEMS[precision]}.tflite"
        with atomic(path) as scratch:
            scratch.write_bytes(content)
        card.save(path.with_suffix(".json"))
        yield path, card


def _calibrations(pictures: np.ndarray) -> Iterator[np.ndarray]:
    """Samples to set the integer ranges on, each tried only if the last one lost too much.

    They are small, because rare peaks widen the ranges and so coarsen every step.
    """
    yield pictures[:64]
    rng = np.random.default_rng(0)
    for count in (256, 128, 64, 32, 256, 128, 64):
        yield rng.choice(pictures, count)


def export_and_tell(model: Path, precisions: Sequence[str] = _USUAL) -> None:
    with native_logs_hidden():
        for path, card in export(model, precisions):
            print(
                f"{path}: {path.stat().st_size / 1e6:.2f} MB, validation accuracy "
                f"{card.accuracy['validation']:.2%} (Keras {card.accuracy['keras_validation']:.2%})"
            )


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tflite.export", description=__doc__)
    parser.add_argument("model", type=Path, metavar="MODEL", help="a run's folder or model.keras")
    parser.add_argument("--precision", nargs="+", choices=STEMS, default=_USUAL)
    args = parser.parse_args(argv)
    return run_command(lambda: export_and_tell(args.model, args.precision))


if __name__ == "__main__":
    sys.exit(main())

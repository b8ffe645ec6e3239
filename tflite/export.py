"""`python -m tflite.export MODEL`: write a trained model's TFLite files and their cards."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from glunum.errors import run_command
from glunum.files import atomic
from glunum.quiet import native_logs_hidden
from glunum.vision.model_card import ModelCard
from glunum.vision.preparations import METHODS
from glunum.vision.runtime import Network
from tflite.describe import describe
from tflite.exportable import Exportable
from tflite.from_run import from_run
from tflite.verify import MOST_LOSS, ExportError, loses_too_much, require_no_loss

STEMS = {"float32": "model", "float16": "model_float16", "int8": "model_int8"}

Written = Iterator[tuple[Path, ModelCard]]


def export(
    model: Path, precisions: Sequence[str] | None = None, out: Path | None = None
) -> Written:
    """Convert and verify a run's model, yielding each file as it is written."""
    _require_tensorflow()
    model = model / "model.keras" if model.is_dir() else model
    return _written(from_run(model), out or model.parent, precisions)


def export_classifier(
    model: Any,
    pictures: np.ndarray,
    out: str | os.PathLike[str],
    targets: np.ndarray | None = None,
    labels: Sequence[str] | None = None,
    preparation: str = "whole",
    value_range: tuple[float, float] | None = None,
    precisions: Sequence[str] | None = None,
) -> list[Path]:
    """Export any Keras classifier, and return the TFLite files.

    `pictures` are samples as the model takes them, and `targets` their classes. `value_range` is
    the model's values for black and white, if the samples do not show them.
    """
    _require_tensorflow()
    from tflite.from_classifier import from_classifier

    ready = from_classifier(model, pictures, targets, labels, preparation, value_range)
    return [path for path, _ in _written(ready, Path(out), precisions)]


def _require_tensorflow() -> None:
    if find_spec("tensorflow") is None:
        raise ExportError('export needs the train extra: pip install ".[train]" in a checkout')


def _written(ready: Exportable, out: Path, precisions: Sequence[str] | None) -> Written:
    from tflite.convert import convert, write_saved_model

    precisions = precisions or _usual_precisions(ready)
    if not set(precisions) <= set(STEMS):
        raise ExportError(f"precisions must be a list from {', '.join(STEMS)}")
    pictures = ready.pictures
    in_keras = ready.score(ready.network.predict(pictures.astype(np.float32) / 255, verbose=0))
    write_saved_model(ready.network, out / "saved_model")

    for precision in precisions:
        for calibration in _calibrations(pictures) if precision == "int8" else [pictures]:
            content = convert(out / "saved_model", precision, calibration)
            in_tflite = ready.score(np.stack(list(map(Network(content), pictures))))
            if not loses_too_much(in_keras, in_tflite):
                break
        require_no_loss(precision, in_keras, in_tflite)
        scores = (
            {"validation": in_tflite, "keras_validation": in_keras}
            if ready.labelled
            else {"agreement_with_keras": in_tflite}
        )
        draft = replace(ready.draft, precision=precision, accuracy=scores | ready.draft.accuracy)
        card = describe(draft, content)
        path = out / f"{STEMS[precision]}.tflite"
        with atomic(path) as scratch:
            scratch.write_bytes(content)
        card.save(path.with_suffix(".json"))
        yield path, card


def _usual_precisions(ready: Exportable) -> list[str]:
    """int8 too, unless the samples cannot show a loss as small as its limit."""
    too_few = ready.draft.reads == "symbol" and len(ready.pictures) < 1 / MOST_LOSS
    return ["float32"] if too_few or not ready.labelled else ["float32", "int8"]


def _calibrations(pictures: np.ndarray) -> Iterator[np.ndarray]:
    """Samples to set the integer ranges on, each tried only if the last one lost too much.

    They are small, because rare peaks widen the ranges and so coarsen every step.
    """
    yield pictures[:64]
    rng = np.random.default_rng(0)
    for count in (256, 128, 64, 32, 256, 128, 64):
        yield rng.choice(pictures, count)


def export_and_tell(
    model: Path, precisions: Sequence[str] | None = None, out: Path | None = None
) -> None:
    with native_logs_hidden():
        _tell(export(model, precisions, out))


def _tell(written: Written) -> None:
    for path, card in written:
        scores = (
            "validation accuracy {validation:.2%} (Keras {keras_validation:.2%})"
            if "validation" in card.accuracy
            else "agrees with Keras on {agreement_with_keras:.2%} of the samples"
        )
        print(f"{path}: {path.stat().st_size / 1e6:.2f} MB, {scores.format(**card.accuracy)}")


def _arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tflite.export", description=__doc__)
    parser.add_argument("model", type=Path, metavar="MODEL", help="a run's folder or a Keras file")
    parser.add_argument("--precision", nargs="+", choices=STEMS)
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="default: the run's folder, or MODEL-tflite"
    )
    own = parser.add_argument_group("for a classifier that is not a run's")
    own.add_argument(
        "--samples", type=Path, help="a folder of pictures for each class, or a .npy or .npz file"
    )
    own.add_argument("--labels", nargs="+", metavar="LABEL", help="in the order of the outputs")
    own.add_argument(
        "--range", nargs=2, type=float, metavar=("BLACK", "WHITE"), help="what the model takes"
    )
    own.add_argument("--preparation", choices=METHODS, help="of pictures (default: whole)")
    args = parser.parse_args(argv)
    if not args.samples and (args.labels or args.range or args.preparation):
        parser.error("--labels, --range and --preparation go with --samples")
    return args


def main(argv: list[str] | None = None) -> int:
    args = _arguments(argv)

    def command() -> None:
        if not args.samples:
            export_and_tell(args.model, args.precision, args.out)
            return
        _require_tensorflow()
        model = args.model / "model.keras" if args.model.is_dir() else args.model
        with native_logs_hidden():
            from tflite.from_files import from_files

            span = args.range and tuple(args.range)
            ready = from_files(model, args.samples, args.labels, args.preparation or "whole", span)
            out = args.out or model.with_name(f"{model.stem}-tflite")
            _tell(_written(ready, out, args.precision))

    return run_command(command)


if __name__ == "__main__":
    sys.exit(main())

"""`python -m svm_head.run`: put an RBF SVM on the Inception network, and export both as one."""

import argparse
import math
import sys
from pathlib import Path
from typing import Any

from glunum.errors import run_command
from keras_models.training.recipes import RECIPES
from keras_models.training.startup import prepare_keras


def _arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m svm_head.run", description=__doc__)
    parser.add_argument(
        "--network", type=Path, metavar="DIR", help="a finished run (default: train the paper's)"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: runs/NETWORK-svm")
    parser.add_argument("--c", type=float, nargs="+", default=[0.1, 0.5, 1.0], metavar="C")
    parser.add_argument(
        "--sigma",
        type=float,
        nargs="+",
        default=[0.001, 0.003, 0.005, 0.007],
        help="the paper's σ, which is scikit-learn's gamma",
    )
    parser.add_argument("--images", type=int, default=10_000, help="to cross-validate on")
    args = parser.parse_args(argv)
    if not all(0 < value < math.inf for value in (*args.c, *args.sigma)):
        parser.error("C and σ must be above 0")
    if not 200 <= args.images <= 20_000:
        parser.error("--images must be from 200 to 20000: memory grows with its square")
    return args


def _tell(metrics: dict[str, Any]) -> None:
    for row in metrics["grid"]:
        print(f"C {row['C']:<5g} σ {row['gamma']:<7g} {row['accuracy']:.2%}")
    print("Chosen: C {C:g}, σ {gamma:g}, {support_vectors} vectors".format(**metrics["chosen"]))
    for part, title in (("seen_images", "Images that the network trained on"), ("test", "Test")):
        print(f"{title}: SVM {metrics[part]['svm']:.2%}, softmax {metrics[part]['softmax']:.2%}")


def main(argv: list[str] | None = None) -> int:
    args = _arguments(argv)

    def command() -> None:
        prepare_keras()
        from keras_models.training.loop import train
        from svm_head.experiment import fit_svm
        from tflite.export import export_and_tell

        network = args.network or Path("runs", "inception-paper")
        if not args.network:
            train(RECIPES["inception-paper"], network)
        out = args.out or Path("runs", f"{network.resolve().name}-svm")
        _tell(fit_svm(network, out, args.c, args.sigma, args.images))
        export_and_tell(out, ["float32"])

    return run_command(command)


if __name__ == "__main__":
    sys.exit(main())

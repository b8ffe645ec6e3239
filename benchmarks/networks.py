"""`python -m benchmarks.networks`: size and time of GluNumNet and its rivals on the Pi's runtime.

Neither depends on the weights' values, so the networks are untrained. All are float32.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from glunum.cli.bench import milliseconds_each
from glunum.errors import run_command
from glunum.files import read_json, write_json
from glunum.hardware import processor_name
from glunum.quiet import native_logs_hidden
from glunum.vision.runtime import Network
from keras_models.training.startup import prepare_keras
from keras_models.training.studies import DEEP, LIGHT

_NETWORKS = {"GluNumNet, tuned": "glunumnet_tuned", **LIGHT, **DEEP}


def size_and_time(name: str) -> dict[str, Any]:
    from keras_models.training.catalogue import NETWORKS
    from tflite.convert import convert, write_saved_model

    network = NETWORKS[name]((32, 32, 1), 107)
    pictures = np.random.default_rng(0).integers(0, 256, (41, 32, 32), np.uint8)
    with tempfile.TemporaryDirectory() as folder, native_logs_hidden():
        write_saved_model(network, Path(folder))
        content = convert(Path(folder), "float32", pictures)
        milliseconds = milliseconds_each(Network(content), list(pictures))
    megabytes = round(len(content) / 1e6, 2)
    return {"parameters": network.count_params(), "MB": megabytes, "ms": milliseconds}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.networks", description=__doc__)
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="save the figures here, or go on with those in it"
    )
    out = parser.parse_args().out
    prepare_keras()
    figures = read_json(out)["networks"] if out and out.exists() else {}
    for label, name in _NETWORKS.items():
        figures[label] = figures.get(label) or size_and_time(name)
        print(label, figures[label], flush=True)
        if out:
            write_json(out, {"hardware": processor_name(), "networks": figures})


if __name__ == "__main__":
    sys.exit(run_command(main))

"""`python -m benchmarks.symbols`: the shipped symbol model's errors."""

import argparse
import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from data_pipelines.locations import data_root
from data_pipelines.sources.symbol_sources import CHARACTERS
from data_pipelines.tasks.overlapped import LABELS, OverlappedSplit, errors_by_group
from glunum.errors import run_command
from glunum.files import write_json
from glunum.vision.runtime import model_for


def on_test_set() -> dict[str, Any]:
    pictures, labels, overlaps = OverlappedSplit("test").arrays()
    run = model_for("symbol", None).run
    return errors_by_group(np.stack([run(picture) for picture in pictures]), labels, overlaps)


def through_command(source: str, every: int = 1) -> dict[str, float]:
    """The share of a set's digits and seven operators that `glunum read` gets right."""
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(data_root() / "symbols" / f"{source}.zip") as archive,
    ):
        texts = {name: CHARACTERS.get(name.partition("/")[0]) for name in archive.namelist()}
        names = [name for name, text in texts.items() if text in LABELS and name.endswith(".png")][
            ::every
        ]
        archive.extractall(folder, names)
        command = [sys.executable, "-m", "glunum", "read", "--as", "symbol", "--json", *names]
        records = map(json.loads, subprocess.check_output(command, cwd=folder).splitlines())
        right = sum(record["text"] == texts[record["file"]] for record in records)
    return {"pictures": len(names), "accuracy": round(right / len(names), 4)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.symbols", description=__doc__)
    parser.add_argument("--out", type=Path, metavar="FILE", help="also save the figures here")
    out = parser.parse_args().out
    figures = {
        "test set": on_test_set(),
        **{source: through_command(source) for source in ("crohme", "sagyam")},
    }
    print(json.dumps(figures, indent=2))
    if out:
        write_json(out, figures)


if __name__ == "__main__":
    sys.exit(run_command(main))

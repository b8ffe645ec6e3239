"""`python -m benchmarks.run`: score glunum beside RapidOCR, on the same files."""

import argparse
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from benchmarks import accuracy
from glunum.errors import run_command
from glunum.files import write_json


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.run", description=__doc__)
    parser.add_argument("--half", choices=("study", "report"), default="report")
    parser.add_argument("--only", default="", help="just the parts whose name contains this")
    parser.add_argument("--alone", action="store_true", help="without RapidOCR")
    parser.add_argument("--out", type=Path, metavar="FILE", help="also save the figures here")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    half, with_rival = args.half, not args.alone
    parts: dict[str, Callable[[], Any]] = {
        **{
            f"read {name}": partial(accuracy.lines, name, half, with_rival)
            for name in accuracy.LINE_SETS
        },
        "mark problem_crops": partial(accuracy.marks, "problem_crops", half),
        "mark column_sums": partial(accuracy.marks, "column_sums", half),
        "mark photos": partial(accuracy.photos, half, with_rival),
        "mark generated pages": partial(accuracy.generated, half),
    }
    if half == "report":
        parts["mark photos, disturbed"] = accuracy.disturbed_photos
        # One half has too few wrong answers to count how many slip through.
        parts["mark problem_crops, both halves"] = partial(accuracy.marks, "problem_crops", None)
    figures = {}
    for name, part in parts.items():
        if args.only in name:
            figures[name] = part()
            print(name, json.dumps(figures[name]), flush=True)
    if args.out:
        write_json(args.out, {"half": half, **figures})


if __name__ == "__main__":
    sys.exit(run_command(main))

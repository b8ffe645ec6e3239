"""`python -m benchmarks.hwdb_labels`: how many of a model's misses are wrongly labelled.

CASIA's pictures may not be passed on, so only their numbers are kept, in `MISLABELLED`. That list
is model-labelled, from the misses of hwdb-polished alone, and leaves doubtful pictures out.
"""

import argparse
import csv
import json
import sys
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

import glunum
from data_pipelines.locations import data_root
from data_pipelines.sources.character_sources import samples_in
from data_pipelines.tasks.hwdb import split_paths
from glunum.errors import run_command
from glunum.files import write_json
from glunum.vision.prepare_character import fit_box

MISLABELLED = Path(__file__).with_name("hwdb_mislabelled.tsv")
_TILE, _CAPTION, _COLUMNS = 128, 22, 10


class Miss(NamedTuple):
    number: str
    label: str
    answer: str
    grey: np.ndarray


def misses_of(model: Path) -> tuple[list[Miss], int]:
    """With the size of the test set."""
    found, count = [], 0
    for path in split_paths(data_root() / "hwdb", "test"):
        for sample in samples_in(path):
            grey, count = sample.grey(), count + 1
            if (answer := glunum.read(grey, model=model).text) != sample.character:
                found.append(Miss(sample.origin, sample.character, answer, grey))
    return found, count


def contact_sheet(misses: list[Miss]) -> np.ndarray:
    rows = -(-len(misses) // _COLUMNS)
    sheet = np.full((rows * (_TILE + _CAPTION), _COLUMNS * _TILE), 255, np.uint8)
    for place, miss in enumerate(misses):
        top, left = place // _COLUMNS * (_TILE + _CAPTION), place % _COLUMNS * _TILE
        tile = np.pad(fit_box(np.invert(miss.grey), _TILE - 12), 6)
        sheet[top : top + _TILE, left : left + _TILE] = np.invert(tile)
        corner = (left + 30, top + _TILE + 12)
        cv2.putText(sheet, miss.number, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.5, (0,))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hwdb_labels", description=__doc__)
    parser.add_argument("--model", type=Path, default=Path("results/hwdb-polished"))
    parser.add_argument("--sheet", type=Path, metavar="PNG", help="draw the mislabelled misses")
    parser.add_argument("--all", action="store_true", help="draw and list the other misses too")
    parser.add_argument("--out", type=Path, metavar="FILE", help="also save the figures here")
    args = parser.parse_args()
    with MISLABELLED.open(encoding="utf-8", newline="") as table:
        shows = {row["number"]: row["shows"] for row in csv.DictReader(table, delimiter="\t")}
    misses, count = misses_of(args.model)
    mislabelled = [miss for miss in misses if miss.number in shows]
    shown = misses if args.all else mislabelled
    for miss in shown:
        print(miss.number, f"is labelled {miss.label} and read as {miss.answer}")
    figures = {
        "samples": count,
        "misses": len(misses),
        "mislabelled": len(mislabelled),
        "read_as_written": sum(miss.answer == shows[miss.number] for miss in mislabelled),
    }
    print(json.dumps(figures))
    if args.sheet and shown:
        args.sheet.write_bytes(cv2.imencode(".png", contact_sheet(shown))[1].tobytes())
    if args.out:
        write_json(args.out, figures)


if __name__ == "__main__":
    sys.exit(run_command(main))

"""The real evaluation sets, each split by page into a half to study and a half to report on."""

import re
import zlib
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from data_pipelines.locations import DataError, data_root
from data_pipelines.sources.label_table import labelled_folder

Half = Literal["study", "report"]

ARCHIVES = {
    "problem_crops": "pages/problem_crops.zip",
    "column_sums": "pages/column_sums.zip",
    "tal_math": "lines/tal_math.zip",
    "crohme_train": "lines/crohme_train.zip",
    "crohme_algebra": "lines/crohme_algebra.zip",
    "car_a_train": "lines/car_a_train.zip",
    "car_b_train": "lines/car_b_train.zip",
    "car_a_test": "lines/car_a_test.zip",
}
WORKBOOK_PHOTOS = {f"printed_0{number}.jpg" for number in (1, 2, 5, 6, 7)}

# These crops carry the same sums as a photo, so they go to that photo's half.
_PHOTO_OF_CROPS = {
    "7_011": 1, "5_004": 2, "4_010": 2, "1_002": 5, "7_012": 5,
    "1_004": 6, "4_004": 6, "7_014": 6, "1_005": 7,
}  # fmt: skip


@dataclass(frozen=True)
class Label:
    text: str
    verdict: str = ""
    kind: str = ""


@dataclass(frozen=True)
class Sample:
    name: str
    content: bytes
    labels: list[Label]


def half_of(set_name: str, file: str) -> Half:
    """Odd-numbered photos are for study. Elsewhere a checksum of the page's name decides."""
    page = file[:5] if set_name == "problem_crops" else file
    if set_name == "photos":
        number = int(re.sub(r"\D", "", file))
    else:
        number = _PHOTO_OF_CROPS.get(page, zlib.crc32(page.encode()) >> 8)
    return "study" if number % 2 else "report"


def load_set(name: str, half: Half | None = None) -> list[Sample]:
    """One of `ARCHIVES`, or "photos"; all of it when no half is named."""
    path = data_root() / ("pages" if name == "photos" else ARCHIVES[name])
    if not path.exists():
        raise DataError(f"{path} is missing: point GLUNUM_DATA at the evaluation data")
    folder, rows = labelled_folder(path)
    labels = defaultdict(list)
    for row in rows:
        details = (row.cells.get(column, "") for column in ("verdict", "kind"))
        labels[row.file].append(Label(row.text, *details))
    return [
        Sample(file, (folder / file).read_bytes(), labels[file])
        for file in sorted(labels)
        if half in (None, half_of(name, file))
    ]

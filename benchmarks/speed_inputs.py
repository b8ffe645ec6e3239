"""Files to be timed on, made from the reporting half, which speed was not tuned on."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.accuracy import LINE_SETS
from benchmarks.makers import homework, worksheets
from benchmarks.real_sets import load_set
from benchmarks.sheets import case_of

_VARIED_PAGES = 20
_LINES_OF_A_SET = 300
_KEYED_SHEET, _COPIES_OF_A_PUPIL = "freshmath_add20.png", 5


@dataclass(frozen=True)
class Inputs:
    crops: list[Path]
    pages: list[Path]
    varied: list[Path]  # real worksheets and homework pages, of many kinds and sizes
    photos: dict[int, Path]  # by megapixels
    lines: list[Path]  # from all the sets together
    sheet: Path
    key: Path
    copies: list[Path]  # of that sheet, by simulated pupils


def write_inputs(folder: Path, count: int) -> Inputs:
    """The pages are the full 600 × 800 workbook photos, each copy tilted differently."""
    crops = [folder / f"crop-{number}.jpg" for number in range(count)]
    real_crops = load_set("problem_crops", "report")
    for number, path in enumerate(crops):
        path.write_bytes(real_crops[number % len(real_crops)].content)
    samples = (photo for photo in load_set("photos", "report") if len(photo.labels) >= 30)
    originals = [Image.open(io.BytesIO(sample.content)).convert("RGB") for sample in samples]
    originals = [original for original in originals if original.size == (600, 800)]
    rng = np.random.default_rng(0)
    pages = [folder / f"page-{number}.jpg" for number in range(count)]
    for number, path in enumerate(pages):
        page = originals[number % len(originals)]
        tilted = page.rotate(rng.uniform(-1.5, 1.5), Image.Resampling.BILINEAR, fillcolor="#bbb")
        tilted.save(path, quality=90)
    photos = {megapixels: folder / f"photo-{megapixels}.jpg" for megapixels in (12, 48)}
    for size, path in zip([(3000, 4000), (6000, 8000)], photos.values(), strict=True):
        # With a sensor's grain, without which a large JPEG is unrealistically quick to decode.
        grain = Image.effect_noise(size, 40).convert("RGB")
        Image.blend(originals[0].resize(size), grain, 0.06).save(path, quality=90)
    real = [*worksheets("report"), *(p for p, rows in homework("report").items() if rows[4:])]
    varied = [real[at] for at in np.linspace(0, len(real) - 1, _VARIED_PAGES, dtype=int)]
    return Inputs(crops, pages, varied, photos, _mixed_lines(folder), *_keyed_class(folder))


def _mixed_lines(folder: Path) -> list[Path]:
    paths = []
    for name in LINE_SETS:
        samples = load_set(name, "report")
        for at in np.unique(np.linspace(0, len(samples) - 1, _LINES_OF_A_SET, dtype=int)):
            paths.append(folder / f"{name}-{at}{Path(samples[at].name).suffix}")
            paths[-1].write_bytes(samples[at].content)
    return [paths[at] for at in np.random.default_rng(0).permutation(len(paths))]


def _keyed_class(folder: Path) -> tuple[Path, Path, list[Path]]:
    (sheet,) = (path for path in worksheets("report") if path.name == _KEYED_SHEET)
    case, key = case_of(sheet), folder / "key.jpg"
    key.write_bytes(case.key)
    copies: list[Path] = []
    for photo, _ in case.pupils * _COPIES_OF_A_PUPIL:
        copies.append(folder / f"copy-{len(copies)}.jpg")
        copies[-1].write_bytes(photo.jpeg)
    return sheet, key, copies

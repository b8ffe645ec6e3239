"""Files to be timed on, made from the reporting half, which speed was not tuned on."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.makers import homework, worksheets
from benchmarks.real_sets import load_set

_VARIED_PAGES = 20


@dataclass(frozen=True)
class Inputs:
    crops: list[Path]
    pages: list[Path]
    varied: list[Path]  # real worksheets and homework pages, of many kinds and sizes
    photos: dict[int, Path]  # by megapixels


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
    return Inputs(crops, pages, varied, photos)

"""The detector's task: windows on generated pages, with a map of what is where."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from data_pipelines.sources.mnist import Split
from data_pipelines.synthetic.camera.page_pictures import camera, page_picture, with_desk
from data_pipelines.synthetic.layout.page_layout import random_sheet
from data_pipelines.synthetic.layout.sheet import Box, Sheet
from data_pipelines.synthetic.pen.drawing import Rng, projected, rectangle
from data_pipelines.tasks.lines import generator_sources
from data_pipelines.tasks.page_targets import page_targets
from data_pipelines.tasks.task import BATCHES_IN_LOT, Batch, Predict, as_input
from glunum.vision import page_maps as maps
from glunum.vision.model_card import WEIGHTS_LICENCE

WINDOW = (224, 384)
_PHOTOS_OF_SHEET = 2  # a sheet costs more to lay out than to learn from
_FINDABLE_HEIGHTS = (6.0, 42.0)


def windows(rng: Rng, split: Split, photos_of_sheet: int) -> Iterator[Batch]:
    """Prepared windows and their targets, without end."""
    while True:
        unit = rng.log_uniform(*rng.choices(((8.5, 20), (6, 42), (4.5, 70)), (72, 21, 7))[0])
        turns = rng.randrange(1, 4) if rng.chance(0.12) else 0
        tilt = rng.gauss(0, 2) if rng.chance(0.7) else rng.uniform(-19, 19)
        view = camera(WINDOW, unit, tilt + 90 * turns, (0, 0))
        seen = projected(rectangle(0, 0, WINDOW[1], WINDOW[0]), np.linalg.inv(view))
        area = Box(*seen.min(axis=0).tolist(), *seen.max(axis=0).tolist())
        sheet = random_sheet(rng, split, area)
        for _ in range(photos_of_sheet):
            yield _window(sheet, unit, tilt, turns, rng)
            unit, tilt = unit * rng.uniform(0.93, 1.08), -tilt * rng.uniform(0.85, 1.05)


def _window(sheet: Sheet, unit: float, tilt: float, turns: int, rng: Rng) -> Batch:
    view = camera(WINDOW, unit, tilt + 90 * turns, (rng.gauss(0, 0.06), rng.gauss(0, 0.06)))
    grey = page_picture(sheet.marks, view, unit, WINDOW, rng)
    hidden = np.zeros(WINDOW, bool)
    if rng.chance(0.2):
        grey, hidden = with_desk(grey, rng)
    targets = page_targets(sheet, view, unit, math.radians(tilt), WINDOW)
    targets[hidden[2 :: maps.STRIDE, 2 :: maps.STRIDE], : maps.TURNS] = 0
    targets[..., maps.TURNS] = turns
    if turns or not _FINDABLE_HEIGHTS[0] <= unit <= _FINDABLE_HEIGHTS[1]:
        targets[..., -1] = 0
    return maps.prepare_page(grey), targets.astype(np.float16)


@lru_cache(maxsize=1)
def _lot(seed: int, number: int, size: int) -> list[Batch]:
    rng = Rng(f"pages {seed} {number}")
    return list(islice(windows(rng, "train", _PHOTOS_OF_SHEET), size * BATCHES_IN_LOT))


def _held_out(seed: str) -> Batch:
    return _stacked(islice(windows(Rng(seed), "validation", 1), 300))


def _stacked(samples: Iterable[Batch]) -> Batch:
    pictures, targets = zip(*samples, strict=True)
    return as_input(np.stack(pictures)), np.stack(targets)


class GeneratedPages:
    reads = "page"
    licence = WEIGHTS_LICENCE
    labels: tuple[str, ...] = maps.CHANNELS
    input_shape: tuple[int | None, ...] = (None, None, 1)

    def __init__(self) -> None:
        self.preparation: dict[str, Any] = {
            "method": "page", "digit_height": maps.BEST_DIGIT_HEIGHT, "stride": maps.STRIDE,
        }  # fmt: skip
        self.sources = generator_sources()

    def batch(self, seed: int, step: int, size: int) -> Batch:
        number, at = divmod(step, BATCHES_IN_LOT)
        return _stacked(_lot(seed, number, size)[at::BATCHES_IN_LOT])

    def validation(self) -> Batch:
        return _held_out("validation")

    def report(self, predict: Predict) -> dict[str, Any]:
        pictures, targets = _held_out("test")
        overlap = maps.spine_overlap(predict(pictures), targets)
        return {"samples": len(pictures), "generated_spine_overlap": overlap}

"""The fine-tuning task: a user's lines, among generated ones that keep the reader's range."""

import hashlib
import os
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from data_pipelines.locations import DataError
from data_pipelines.sources.own_lines import load_lines, split_by_page
from data_pipelines.synthetic.pen.drawing import Rng
from data_pipelines.tasks.label_tokens import tokens_for
from data_pipelines.tasks.lines import WIDEST, GeneratedLines, Sample, fits, line_sample, stacked
from data_pipelines.tasks.task import Batch
from glunum.marking.reading import without_wide_margins
from glunum.vision.line_reader import LineReader
from glunum.vision.model_card import PRIVATE_LICENCE
from glunum.vision.prepare_line import padded_width, prepare_line
from glunum.vision.runtime import model_for

_GENERATED_SHARE = 0.3
_GENERATED_LINES = 3000


class TuningLines(GeneratedLines):
    """`folder` is one or more paths, joined as in PATH. Validation stays on generated lines."""

    licence = PRIVATE_LICENCE

    def __init__(self, folder: str = "") -> None:
        super().__init__()
        lines = load_lines([Path(path) for path in folder.split(os.pathsep)])
        training, self.held_out = split_by_page(lines)
        self.digits_only = all(line.text.isdecimal() for line in lines)
        digest = hashlib.sha256()
        for line in lines:
            digest.update(line.grey.tobytes() + f"{line.text} {line.page}".encode())
        self.sources = [*self.sources, f"{len(lines)} own lines ({digest.hexdigest()[:12]})"]

        reader, self._own = LineReader(model_for("line", None)), []
        for line in training:
            grey = without_wide_margins(line.grey)
            if grey is not None and (prepared := prepare_line(grey)).shape[1] <= 2 * WIDEST:
                tokens = tokens_for(line.text, reader.readings(prepared), self.digits_only)
                if fits(tokens, prepared):
                    self._own.append((prepared.shape[1], grey, tokens))
        self._own.sort(key=lambda own: own[0])
        self.usable, self.unusable = len(self._own), len(training) - len(self._own)
        if not self._own:
            raise DataError("none of the pictures to train on shows a single line of writing")

    def batch(self, seed: int, step: int, size: int) -> Batch:
        """Lines of like width, both kinds together: batch norm must see them side by side."""
        rng = np.random.default_rng([seed, step, 2])
        generated = round(_GENERATED_SHARE * size)
        bands = np.array_split(np.arange(self.usable), min(8, 1 + self.usable // 64))
        chosen = rng.choice(bands[step % len(bands)], size - generated)
        samples = [_varied(*self._own[index][1:], rng) for index in chosen]
        bank, widths = _generated(seed)
        widest = max(line.shape[1] for line, _ in samples)
        narrower = max(_GENERATED_LINES // 10, int(np.searchsorted(widths, widest)))
        samples += [bank[index] for index in rng.integers(narrower, size=generated)]
        return stacked(samples, max(padded_width(line) for line, _ in samples))

    def report(self, predict: Any) -> dict[str, Any]:
        return {"own_lines": self.usable, **super().report(predict)}


@cache
def _generated(seed: int) -> tuple[list[Sample], list[int]]:
    rng = Rng(f"tuning {seed}")
    samples = [line_sample(rng, "train", WIDEST) for _ in range(_GENERATED_LINES)]
    samples.sort(key=lambda sample: sample[0].shape[1])
    return samples, [line.shape[1] for line, _ in samples]


def _varied(grey: np.ndarray, tokens: str, rng: np.random.Generator) -> Sample:
    """Slanted, tilted, bent and re-inked, and then prepared as the reader prepares it."""
    height, width = grey.shape
    margin = round(height * rng.uniform(0.02, 0.15))
    rows, columns = np.mgrid[-margin : height + margin, -2 * margin : width + 2 * margin]
    knots = rng.normal(0, 0.03 * height, (3, 2 + 2 * width // height, 2)).astype(np.float32)
    places = cv2.resize(knots, rows.shape[::-1], interpolation=cv2.INTER_CUBIC)
    places[..., 0] += columns + rng.normal(0, 0.15) * (rows - height / 2)
    places[..., 1] += rows + rng.normal(0, 0.07 * height / width) * (columns - width / 2)
    paper = float(np.median(grey[::2, ::2]))
    view = cv2.remap(grey, places, None, cv2.INTER_LINEAR, borderValue=paper)  # type: ignore[call-overload]
    other_pen = (cv2.erode, cv2.dilate)[rng.integers(2)](view, np.ones((2, 2), np.uint8))
    share = rng.random()
    view = cv2.addWeighted(view, 1 - share, other_pen, share, 0)
    line = prepare_line(view, trim=rng.random() < 0.9, stretch=rng.uniform(0.82, 1.2))
    return (line if fits(tokens, line) else prepare_line(grey)), tokens

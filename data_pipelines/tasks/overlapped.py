"""Li and Wang's 107 classes: 0-9, the overlapped pairs 10-99 and seven operators."""

from functools import cached_property
from typing import Any, Literal

import cv2
import numpy as np

from data_pipelines.sources.mnist import Split
from data_pipelines.sources.symbol_sources import CREDITS
from data_pipelines.synthetic.pen.symbol_bank import SymbolBank
from data_pipelines.tasks.task import Batch, Predict, as_input, shuffled_indices
from glunum.vision.model_card import WEIGHTS_LICENCE
from glunum.vision.prepare_symbol import SIDE, fit_symbol

OPERATORS = tuple("+-×÷=()")
NUMBERS = tuple(map(str, range(100)))
LABELS = NUMBERS + OPERATORS
PER_CLASS: dict[Split, int] = {"train": 10_000, "validation": 100, "test": 1_000}
OVERLAP = (0.5, 0.75)
_SPLIT_SEEDS: dict[Split, int] = {"train": 0, "validation": 1, "test": 2}


def compose(left: np.ndarray, right: np.ndarray, overlap: float) -> np.ndarray:
    """Two frames joined by bitwise OR, sharing `overlap` of their width."""
    height, width = left.shape
    offset = width - round(overlap * width)
    pair = np.zeros((height, width + offset), np.uint8)
    pair[:, :width] = left
    pair[:, offset:] |= right
    return pair


def rotated(image: np.ndarray, degrees: float) -> np.ndarray:
    height, width = image.shape
    turn = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), degrees, 1)
    return cv2.warpAffine(image, turn, (width, height))


class OverlappedSplit:
    """Sample `index` is always the same picture, of class `index % 107`."""

    def __init__(self, split: Split, foreign_digits: bool = False) -> None:
        self.bank = SymbolBank(split)
        self._split = split
        self._foreign_singles = 0.6 * foreign_digits
        self._foreign_pairs = 0.06 * foreign_digits

    def __len__(self) -> int:
        return PER_CLASS[self._split] * len(LABELS)

    def sample(self, index: int) -> tuple[np.ndarray, float]:
        """The raw picture, and its overlap (0 unless it is a pair)."""
        rng = np.random.default_rng([_SPLIT_SEEDS[self._split], index])
        serial, label = divmod(index, len(LABELS))
        text = LABELS[label]
        if text in OPERATORS:
            return self.bank.other(text, rng), 0.0
        if len(text) == 1:
            return self._single(text, serial, rng), 0.0
        overlap = rng.uniform(*OVERLAP)
        pick = self.bank.other if rng.random() < self._foreign_pairs else self._mnist
        return compose(pick(text[0], rng), pick(text[1], rng), overlap), overlap

    def _mnist(self, digit: str, rng: np.random.Generator) -> np.ndarray:
        digits = self.bank.mnist[digit]
        return np.asarray(digits[rng.integers(len(digits))])

    def _single(self, digit: str, serial: int, rng: np.random.Generator) -> np.ndarray:
        if rng.random() < self._foreign_singles:
            return self.bank.other(digit, rng)
        if serial < len(self.bank.mnist[digit]):
            return np.asarray(self.bank.mnist[digit][serial])
        return rotated(self._mnist(digit, rng), rng.uniform(-5, 5))

    def arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Every prepared picture, with labels and overlaps."""
        pictures, overlaps = zip(*map(self.sample, range(len(self))), strict=True)
        labels = np.arange(len(self), dtype=np.int32) % len(LABELS)
        return np.stack([fit_symbol(picture) for picture in pictures]), labels, np.array(overlaps)


def paper_view(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Pad by 4, crop at random, mirror and rotate by up to 15°."""
    left, top = rng.integers(0, 9, 2)
    view = np.pad(fit_symbol(picture), 4)[top : top + SIDE, left : left + SIDE]
    if rng.random() < 0.5:
        view = view[:, ::-1]
    return rotated(np.ascontiguousarray(view), rng.uniform(-15, 15))


def tuned_view(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Slant and stretch half of all samples, whatever their class, so blur is no cue."""
    if rng.random() < 0.5:
        slant, tilt, stretch = rng.normal(0, (0.12, 0.06, 0.1))
        warp = 1.5 * np.array([[1 + stretch, slant, 0], [tilt, 1, 0]])
        warp[:, 2] = (44, 32) - warp[:, :2] @ (picture.shape[1] / 2, picture.shape[0] / 2)
        picture = cv2.warpAffine(picture, warp, (88, 64))
        if rng.random() < 0.3:
            picture = cv2.erode(picture, np.ones((2, 2), np.uint8))
    return fit_symbol(picture)


def mirrored_view(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """For the ablation: the tuned view with the paper's flips, under which ( and ) are alike."""
    view = tuned_view(picture, rng)
    return view[:, ::-1] if rng.random() < 0.5 else view


class OverlappedDigits:
    """The task. `tuned` adds digits from outside MNIST, and does without mirror images."""

    reads = "symbol"
    licence = WEIGHTS_LICENCE
    labels = LABELS
    input_shape: tuple[int | None, ...] = (SIDE, SIDE, 1)

    def __init__(self, style: Literal["paper", "tuned", "mirrored"]) -> None:
        self._train = OverlappedSplit("train", foreign_digits=style != "paper")
        self._view = {"paper": paper_view, "tuned": tuned_view, "mirrored": mirrored_view}[style]
        self.preparation: dict[str, Any] = {"method": "symbol", "height": SIDE, "width": SIDE}
        self.sources = [CREDITS[name] for name in ("mnist", *self._train.bank.sources, "generated")]

    def batch(self, seed: int, step: int, size: int) -> Batch:
        rng = np.random.default_rng([seed, step, 1])
        indices = shuffled_indices(seed, step, size, len(self._train)).tolist()
        views = [self._view(self._train.sample(index)[0], rng) for index in indices]
        return as_input(np.stack(views)), np.array(indices, np.int32) % len(LABELS)

    def validation(self) -> Batch:
        pictures, labels, _ = OverlappedSplit("validation").arrays()
        return as_input(pictures), labels

    @cached_property
    def _test(self) -> tuple[SymbolBank, np.ndarray, np.ndarray, np.ndarray]:
        split = OverlappedSplit("test")
        return split.bank, *split.arrays()

    def report(self, predict: Predict) -> dict[str, Any]:
        bank, pictures, labels, overlaps = self._test
        logits = np.concatenate([predict(as_input(part)) for part in np.array_split(pictures, 20)])
        return {
            **errors_by_group(logits, labels, overlaps),
            "operator_source": "crohme" if bank.sources else "generated",
            "distinct_real_operators": {sign: len(bank.specimens[sign]) for sign in OPERATORS},
        }


def errors_by_group(logits: np.ndarray, labels: np.ndarray, overlaps: np.ndarray) -> dict[str, Any]:
    ranked = np.argsort(-logits, axis=1)[:, :5] == labels[:, None]
    missed = ~ranked[:, 0]
    groups = {"singles": labels < 10, "pairs": overlaps > 0, "operators": labels >= 100}
    for low in (0.5, 0.55, 0.6, 0.65, 0.7):
        groups[f"overlap {low:.2f}-{low + 0.05:.2f}"] = (overlaps >= low) & (overlaps < low + 0.05)
    return {
        "samples": len(labels),
        "top1_error": float(missed.mean()),
        "top5_error": float(1 - ranked.any(axis=1).mean()),
        "top1_error_by_group": {name: float(missed[mask].mean()) for name, mask in groups.items()},
    }

"""Comparing marks and readings with labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import Any

import numpy as np

from benchmarks.real_sets import Label
from glunum import Problem

_CONFIDENCE_EDGES = (0.5, 0.8, 0.95)


def paired(
    labels: Sequence[Label], problems: Sequence[Problem]
) -> list[tuple[Label | None, Problem | None]]:
    """Match by text, the most alike first. What has no partner comes with None."""
    likeness = sorted(
        (
            (SequenceMatcher(None, label.text, problem.text).ratio(), row, column)
            for row, label in enumerate(labels)
            for column, problem in enumerate(problems)
        ),
        reverse=True,
    )
    partners: dict[int, int] = {}
    for ratio, row, column in likeness:
        alike = ratio >= 0.5 or len(labels) == 1
        if alike and row not in partners and column not in partners.values():
            partners[row] = column
    pairs: list[tuple[Label | None, Problem | None]] = [
        (label, problems[partners[row]] if row in partners else None)
        for row, label in enumerate(labels)
    ]
    return pairs + [(None, p) for at, p in enumerate(problems) if at not in partners.values()]


def score_marks(pairs: Iterable[tuple[Label | None, Problem | None]]) -> dict[str, Any]:
    """Counts. "a -> b" is how many problems whose true verdict is a were given b."""
    counts: Counter[str] = Counter()
    for label, problem in pairs:
        if label:
            exact = problem is not None and problem.text == label.text
            counts["problems"] += 1
            counts["read exactly"] += exact
            counts["read and marked"] += (
                exact and problem is not None and problem.verdict == label.verdict
            )
        counts[
            f"{label.verdict if label else 'nothing'} -> {problem.verdict if problem else 'missed'}"
        ] += 1
    return dict(sorted(counts.items(), key=lambda item: ("->" in item[0], item[0])))


def calibration(confidences: Sequence[float], exact: Sequence[bool]) -> list[dict[str, float]]:
    """For bands of confidence: how many readings, their mean confidence, and the share exact."""
    bands = np.digitize(confidences, _CONFIDENCE_EDGES)
    return [
        {
            "readings": int((bands == band).sum()),
            "confidence": round(float(np.mean(np.array(confidences)[bands == band])), 3),
            "exact": round(float(np.mean(np.array(exact)[bands == band])), 3),
        }
        for band in np.unique(bands)
    ]

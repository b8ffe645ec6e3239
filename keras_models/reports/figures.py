"""The papers' kinds of figure, for notebooks."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from glunum.vision.ctc import softmax


def listing(*functions: Callable[..., Any]) -> str:
    """Their source, as Markdown."""
    return "```python\n" + "\n\n".join(map(inspect.getsource, functions)) + "```"


def picture_grid(
    pictures: Sequence[np.ndarray], titles: Sequence[str], columns: int = 10
) -> Figure:
    rows = -(-len(pictures) // columns)
    figure = Figure(figsize=(1.1 * columns, 1.3 * rows), layout="constrained")
    for place, (picture, title) in enumerate(zip(pictures, titles, strict=True), 1):
        axes = figure.add_subplot(rows, columns, place)
        axes.imshow(np.squeeze(picture), cmap="gray_r")
        axes.set_title(title, fontsize=9)
        axes.axis("off")
    return figure


def worst_mistakes(
    pictures: np.ndarray, logits: np.ndarray, targets: np.ndarray, labels: Sequence[str]
) -> Figure:
    """The twenty wrong answers that the network was surest of."""
    answers, sureness = logits.argmax(axis=1), softmax(logits).max(axis=1)
    wrong = np.flatnonzero(answers != targets)
    worst = wrong[np.argsort(-sureness[wrong])][:20]
    titles = [f"{labels[targets[at]]} as {labels[answers[at]]}" for at in worst]
    return picture_grid(list(pictures[worst]), titles)


def softened(logits: np.ndarray, labels: Sequence[str], temperatures: Sequence[float]) -> Figure:
    figure = Figure(figsize=(4 * len(temperatures), 2.8), layout="constrained")
    likeliest = np.argsort(-logits)[:12]
    for place, temperature in enumerate(temperatures, 1):
        axes = figure.add_subplot(1, len(temperatures), place, title=f"T = {temperature:g}")
        axes.bar([labels[at] for at in likeliest], softmax(logits / temperature)[likeliest])
    figure.axes[0].set_ylabel("probability")
    return figure


def heat_map(cells: dict[tuple[Any, Any], float], rows: str, columns: str, form: str) -> Figure:
    """`cells` is keyed by row and column, and `form` is the format of their values."""
    row_keys, column_keys = (sorted(set(keys)) for keys in zip(*cells, strict=True))
    values = np.array([[cells.get((r, c), np.nan) for c in column_keys] for r in row_keys])
    size = (1.5 + max(2.5, 0.6 * len(column_keys)), 1 + max(1.5, 0.45 * len(row_keys)))
    figure = Figure(figsize=size, layout="constrained")
    axes = figure.add_subplot(xlabel=columns, ylabel=rows)
    axes.imshow(values, cmap="Oranges", alpha=0.7, aspect="auto")
    axes.set_xticks(range(len(column_keys)), column_keys)
    axes.set_yticks(range(len(row_keys)), row_keys)
    for (row, column), value in cells.items():
        place = (column_keys.index(column), row_keys.index(row))
        axes.annotate(format(value, form), place, ha="center", va="center", fontsize=9)
    return figure


def confusions(logits: np.ndarray, targets: np.ndarray, labels: Sequence[str]) -> Figure:
    """The counts of the commonest mistakes."""
    pairs = np.column_stack([targets, logits.argmax(axis=1)])
    mistakes, counts = np.unique(pairs[pairs[:, 0] != pairs[:, 1]], axis=0, return_counts=True)
    commonest = np.argsort(-counts)[: 90 if len(labels) <= 10 else 12]
    cells = {(labels[mistakes[at, 0]], labels[mistakes[at, 1]]): counts[at] for at in commonest}
    return heat_map(cells, "written", "read as", "d")

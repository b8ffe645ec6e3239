"""Showing, saving and drawing a run's progress."""

from typing import Any

import keras
import numpy as np
from matplotlib.figure import Figure
from tqdm import tqdm

History = list[dict[str, float]]
_STEPS_BETWEEN_LOSSES = 20


class ProgressBar(keras.callbacks.Callback):
    """Counts the whole run's steps, so the time left is the run's and not an epoch's."""

    def __init__(self, bar: tqdm) -> None:
        super().__init__()
        self._bar = bar

    def on_train_batch_end(self, batch: int, logs: dict[str, Any] | None = None) -> None:
        # Reading the loss waits for the GPU, which then waits for the next batch.
        if batch % _STEPS_BETWEEN_LOSSES == 0:
            self._bar.set_postfix(loss=f"{float((logs or {})['loss']):.3f}", refresh=False)
        self._bar.update()


def study_curves(summary: dict[str, Any]) -> Figure:
    """Of each variant's first seed."""
    return curves({label: run["history"] for label, run in summary["variants"].items()})


def curves(histories: dict[str, History]) -> Figure:
    """Each measure's course, with errors in place of accuracies so that their ends can be seen."""
    measures = [key for key in next(iter(histories.values()))[0] if key.startswith("val_")]
    figure = Figure(figsize=(4.5 * len(measures), 3.5), layout="constrained")
    for axes, key in zip(
        figure.subplots(1, len(measures), squeeze=False)[0], measures, strict=True
    ):
        measure = key.removeprefix("val_")
        for name, history in histories.items():
            steps = [row["step"] for row in history]
            values = np.array([(row[key], row[measure]) for row in history]).T
            validation, training = values if measure == "loss" else 1 - values
            (line,) = axes.plot(steps, validation, ".-", label=name)
            axes.plot(steps, training, ":", color=line.get_color())
        title = measure if measure == "loss" else f"{measure} error"
        axes.set(xlabel="step", title=f"{title} (dotted: training)")
        if axes.dataLim.ymax > 0:  # five classes or fewer have no top-5 error
            axes.set_yscale("log", nonpositive="mask")
    figure.axes[0].legend()
    return figure

"""Showing, saving and drawing a run's progress."""

from pathlib import Path
from typing import Any

import keras
from tqdm import tqdm

History = list[dict[str, float]]


class ProgressBar(keras.callbacks.Callback):
    """Counts the whole run's steps, so the time left is the run's and not an epoch's."""

    def __init__(self, bar: tqdm) -> None:
        super().__init__()
        self._bar = bar

    def on_train_batch_end(self, batch: int, logs: dict[str, Any] | None = None) -> None:
        self._bar.set_postfix(loss=f"{float((logs or {})['loss']):.3f}", refresh=False)
        self._bar.update()


def draw_curves(histories: dict[str, History], path: Path) -> None:
    from matplotlib.figure import Figure

    measures = [key for key in next(iter(histories.values()))[0] if key.startswith("val_")]
    figure = Figure(figsize=(4.5 * len(measures), 3.5), layout="constrained")
    for axes, key in zip(
        figure.subplots(1, len(measures), squeeze=False)[0], measures, strict=True
    ):
        for name, history in histories.items():
            steps = [row["step"] for row in history]
            (line,) = axes.plot(steps, [row[key] for row in history], ".-", label=name)
            training = [row[key.removeprefix("val_")] for row in history]
            axes.plot(steps, training, ":", color=line.get_color())
        axes.set(xlabel="step", title=f"{key.removeprefix('val_')} (dotted: training)")
    figure.axes[0].legend()
    figure.savefig(path, dpi=110)

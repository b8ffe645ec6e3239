"""`python -m distill.fine_tune FOLDER...`: teach the line reader your own pupils' handwriting."""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import glunum
from glunum.errors import GlunumError, run_command
from glunum.files import read_json, write_json
from glunum.quiet import native_logs_hidden
from glunum.vision.runtime import ModelChoice, model_for
from keras_models.training import runs
from keras_models.training.recipes import FINE_TUNING
from keras_models.training.startup import prepare_keras

if TYPE_CHECKING:
    from data_pipelines.sources.own_lines import OwnLine

READER_RUN = Path("results", "reader-settled")
_STEPS_PER_LINE = 1.2
_LEAST_STEPS, _MOST_STEPS = 100, 3000


def fine_tune(paths: Sequence[Path], out: Path, start: Path, steps: int | None) -> dict[str, Any]:
    from data_pipelines.tasks.tuning_lines import TuningLines
    from keras_models.training.catalogue import load_task
    from keras_models.training.loop import train
    from tflite.export import export_and_tell

    runs.finished_model(start)
    recipe = replace(
        FINE_TUNING,
        network=read_json(start / runs.RECORD)["recipe"]["network"],
        folder=os.pathsep.join(str(path.resolve()) for path in paths),
    )
    with native_logs_hidden():
        model_for("line", None).run.warm_up()
    task = load_task(recipe)
    assert isinstance(task, TuningLines)
    if task.unusable:
        print(f"Left out {task.unusable} pictures that are not one line.", file=sys.stderr)
    suited = min(max(round(_STEPS_PER_LINE * task.usable), _LEAST_STEPS), _MOST_STEPS)
    metrics = train(recipe.with_steps(suited if steps is None else steps), out, start)
    export_and_tell(out, ["float32"])
    metrics["held_out"] = {
        "lines": len(task.held_out),
        "pages": len({line.page for line in task.held_out}),
        "before": _exact(task.held_out, task.digits_only, None),
        "after": _exact(task.held_out, task.digits_only, out),
    }
    write_json(out / runs.METRICS, metrics)
    return metrics


def _exact(lines: Sequence["OwnLine"], digits_only: bool, model: ModelChoice) -> dict[str, float]:
    """The share that `glunum.read` gets exactly, in all and in each source."""
    right: dict[str, list[bool]] = {"all": []}
    for line in lines:
        exact = glunum.read(line.grey, "digits" if digits_only else "line", model).text == line.text
        for group in ("all", line.source):
            right.setdefault(group, []).append(exact)
    return {group: sum(marks) / len(marks) for group, marks in right.items()}


def _shipped_run() -> Path:
    for root in (Path(__file__).parents[1], Path()):
        if (root / READER_RUN).exists():
            return root / READER_RUN
    raise GlunumError(f"run this in a checkout, or give its {READER_RUN} as --start-from")


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m distill.fine_tune", description=__doc__)
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="FOLDER", help="or zip, of pictures and labels.tsv"
    )
    parser.add_argument("--out", type=Path, default=Path("runs", "fine-tuned"), metavar="DIR")
    parser.add_argument("--steps", type=int, help="default: more for more lines, 100 to 3000")
    parser.add_argument(
        "--start-from", type=Path, metavar="DIR", help="default: the shipped reader"
    )
    args = parser.parse_args(argv)

    def command() -> None:
        prepare_keras()
        start = args.start_from or _shipped_run()
        held_out = fine_tune(args.paths, args.out, start, args.steps)["held_out"]
        before, after = held_out["before"]["all"], held_out["after"]["all"]
        print(
            f"Read exactly, of {held_out['lines']} lines on {held_out['pages']} held-out pages: "
            f"{before:.1%} by the shipped reader, {after:.1%} by the new one."
        )
        if after > before:
            print(f"To use it: glunum mark --model {args.out / 'model.tflite'} PHOTO")
        else:
            print("That is no better: keep the shipped reader, and collect more corrections.")

    return run_command(command)


if __name__ == "__main__":
    sys.exit(main())

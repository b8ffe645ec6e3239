"""`python -m keras_models.study NAME`: train each variant of a comparison, and sum them up."""

import argparse
import os
import statistics
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from glunum.cli import number_between
from glunum.errors import GlunumError, run_command
from glunum.files import read_json, write_json
from keras_models.training import runs
from keras_models.training.recipes import Recipe
from keras_models.training.startup import prepare_keras
from keras_models.training.studies import STUDIES, Study

# Given a recipe, its folder and whether to score it on the test set, returns its metrics.
Trainer = Callable[[Recipe, Path, bool], dict[str, Any]]


def train_alone(recipe: Recipe, out: Path, tested: bool) -> dict[str, Any]:
    from keras_models.training.loop import train

    return train(recipe, out, tested=tested)


def run_study(
    study: Study,
    out: Path,
    steps: int | None = None,
    seeds: int = 1,
    jobs: int = 1,
    trainer: Trainer = train_alone,
) -> dict[str, Any]:
    """Each run has its own folder in `out`, so studies share the runs that they have in common.

    `jobs` goes to joblib, whose backend decides where they run.
    """
    from joblib import Parallel, delayed

    budget = steps or next(iter(study.variants.values())).steps
    measured = budget >= study.least_steps
    plan = [
        (label, replace(recipe, steps=budget, seed=seed), _folder(recipe, budget, seed))
        for seed in range(seeds)
        for label, recipe in study.variants.items()
    ]
    finished = Parallel(jobs)(
        delayed(_one_run)(trainer, recipe, out.absolute() / folder, measured)
        for _, recipe, folder in plan
    )
    by_label: dict[str, list[dict[str, Any]]] = {label: [] for label in study.variants}
    for (label, _, _), run in zip(plan, finished, strict=True):
        by_label[label].append(run)
    summary = {
        "study": study.name,
        "steps": budget,
        "batch_size": plan[0][1].batch_size,
        "seeds": seeds,
        "measured": measured,
        "hardware": sorted({run["hardware"] for run in finished}),
        "variants": {label: _summed_up(repeats) for label, repeats in by_label.items()},
    }
    from keras_models.training.progress import study_curves

    folder = out / f"study-{study.name}"
    folder.mkdir(parents=True, exist_ok=True)
    study_curves(summary).savefig(folder / "curves.png", dpi=90)
    write_json(folder / runs.METRICS, summary)
    return summary


def _folder(recipe: Recipe, steps: int, seed: int) -> str:
    return recipe.name + f"-steps{steps}" * (steps != recipe.steps) + f"-seed{seed}" * (seed > 0)


def _one_run(trainer: Trainer, recipe: Recipe, out: Path, tested: bool) -> dict[str, Any]:
    """It may run on another machine, so it returns all that the summary needs."""
    # joblib shares the cores out through OpenMP's variable, which TensorFlow does not read.
    if threads := os.environ.get("OMP_NUM_THREADS"):
        os.environ.setdefault("TF_NUM_INTRAOP_THREADS", threads)
        os.environ.setdefault("TF_NUM_INTEROP_THREADS", threads)
    prepare_keras()
    metrics = trainer(recipe, out, tested)
    return {**metrics, "history": read_json(out / runs.HISTORY)}


def _summed_up(repeats: list[dict[str, Any]]) -> dict[str, Any]:
    def spread(errors: list[float]) -> dict[str, Any]:
        deviation = statistics.stdev(errors) if len(errors) > 1 else None
        return {"mean": statistics.mean(errors), "deviation": deviation, "each": errors}

    tests = [run["test"]["top1_error"] for run in repeats if run["test"]]
    return {
        "recipe": repeats[0]["recipe"],
        "parameters": repeats[0]["parameters"],
        "training_seconds": round(statistics.mean(run["training_seconds"] for run in repeats)),
        "validation_error": spread([1 - run["validation"]["top1"] for run in repeats]),
        "test_error": spread(tests) if tests else None,
        "history": repeats[0]["history"],
    }


def add_options(parser: argparse.ArgumentParser) -> None:
    count = number_between(1, 10**9)
    parser.add_argument("--steps", type=count, help="the budget of each run")
    parser.add_argument("--seeds", type=count, default=1, help="runs of each variant")
    parser.add_argument("--jobs", type=count, default=1, help="runs at a time on this machine")
    parser.add_argument("--dask", metavar="ADDRESS", help="a scheduler to give the runs to")
    parser.add_argument("--out", type=Path, default=Path("runs"), metavar="DIR")


def run_and_tell(args: argparse.Namespace, trainer: Trainer) -> None:
    prepare_keras()
    study = STUDIES[args.study]
    with ExitStack() as stack:
        if args.dask:
            if find_spec("distributed") is None:
                raise GlunumError('--dask needs the cluster extra: pip install ".[cluster]"')
            from distributed import Client
            from joblib import parallel_config

            stack.enter_context(Client(args.dask))
            stack.enter_context(parallel_config("dask"))
        jobs = -1 if args.dask else args.jobs
        summary = run_study(study, args.out, args.steps, args.seeds, jobs, trainer)
    for label, variant in summary["variants"].items():
        test = variant["test_error"]
        print(
            f"{label:<26} {variant['parameters']:>11,} parameters, error: validation "
            f"{variant['validation_error']['mean']:.2%}"
            + (f", test {test['mean']:.2%}" if test else "")
        )
    if not summary["measured"]:
        print(f"Not a measurement: this study needs at least {study.least_steps} steps.")


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m keras_models.study", description=__doc__)
    names = [name for name, study in STUDIES.items() if not study.has_teacher]
    parser.add_argument("study", choices=names, metavar="NAME", help=", ".join(names))
    add_options(parser)
    args = parser.parse_args(argv)
    return run_command(lambda: run_and_tell(args, train_alone))


if __name__ == "__main__":
    sys.exit(main())

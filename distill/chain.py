"""Teacher, student alone, distilled student, export."""

from pathlib import Path
from typing import Any

import keras

from distill.distiller import Distiller
from glunum.files import read_json, write_json
from keras_models.training import runs
from keras_models.training.catalogue import build_network, load_task
from keras_models.training.cpu_kernels import fastest_policy
from keras_models.training.loop import train
from keras_models.training.progress import curves
from keras_models.training.recipes import Recipe


def distil(
    recipe: Recipe,
    out: Path,
    teacher_run: Path | None,
    compare: bool,
    start_from: Path | None = None,
) -> dict[str, Any]:
    """Train whatever is not trained yet. Returns the student's metrics, with the others'."""
    assert recipe.teacher
    task = load_task(recipe)
    if teacher_run:
        runs.finished_teacher(teacher_run, task)
    runs.claim(out, recipe, task.sources)
    folders = {"teacher": teacher_run or out / "teacher"}
    if not teacher_run:
        train(recipe.teacher, folders["teacher"])
    runs.depend_on(out, "teacher", folders["teacher"] / runs.MODEL)

    if compare:
        folders["student alone"] = out / "alone"
        train(recipe.alone(), folders["student alone"], start_from)
    metrics = train_student(recipe, out, folders["teacher"], start_from)
    folders["distilled student"] = out

    kept = ("recipe", "parameters", "training_seconds", "validation", "test")
    everyone = {name: read_json(folder / runs.METRICS) for name, folder in folders.items()}
    metrics["comparison"] = {
        name: {key: run[key] for key in kept} for name, run in everyone.items()
    }
    write_json(out / runs.METRICS, metrics)
    histories = {name: read_json(folder / runs.HISTORY) for name, folder in folders.items()}
    curves(histories).savefig(out / "curves.png")
    return metrics


def train_student(
    recipe: Recipe,
    out: Path,
    teacher_run: Path,
    start_from: Path | None = None,
    tested: bool = True,
) -> dict[str, Any]:
    task = load_task(recipe)
    weights = runs.finished_teacher(teacher_run, task)
    runs.claim(out, recipe, task.sources)
    runs.depend_on(out, "teacher", weights)

    def compile_distiller(student: keras.Model, optimiser: keras.Optimizer) -> keras.Model:
        network = read_json(teacher_run / runs.RECORD)["recipe"]["network"]
        teacher = build_network(network, task, fastest_policy())
        teacher.load_weights(weights)
        model = Distiller(
            student,
            teacher,
            recipe.temperature,
            recipe.alpha,
            recipe.label_smoothing,
            recipe.distillation,
        )
        model.compile(optimiser)
        return model

    return train(recipe, out, start_from, compile_distiller, tested)

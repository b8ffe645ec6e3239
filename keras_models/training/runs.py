"""A run's folder: what it records, and who may write to it."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from data_pipelines.tasks.task import Task
from glunum.errors import GlunumError
from glunum.files import read_json, write_json
from glunum.vision.model_card import DRAFT_CARD, ModelCard
from keras_models.training.recipes import Recipe

RUN_FORMAT = 1
RECORD = "run.json"
CHECKPOINT = "checkpoint.weights.h5"
HISTORY = "history.json"
MODEL = "model.keras"
METRICS = "metrics.json"
_ALSO = "; and "


def finished_model(run: Path, labels: Sequence[str] | None = None) -> Path:
    """The Keras model of a finished run, which must have these `labels` if any are given."""
    if not all((run / name).exists() for name in (METRICS, MODEL, RECORD)):
        raise GlunumError(f"{run} is not the folder of a finished run")
    if labels is not None and ModelCard.load(run / DRAFT_CARD).labels != list(labels):
        raise GlunumError(f"the model in {run} was trained on other classes")
    return run / MODEL


def finished_teacher(run: Path, task: Task) -> Path:
    """The Keras model of a finished run that takes the task's pictures and has its classes."""
    model = finished_model(run, task.labels)
    if ModelCard.load(run / DRAFT_CARD).preparation["method"] != task.preparation["method"]:
        raise GlunumError(f"the model in {run} was trained on pictures prepared in another way")
    return model


def depend_on(out: Path, role: str, model: Path) -> None:
    """Record a model that this run learns from, and refuse to go on with another."""
    record = read_json(out / RECORD)
    checksum = hashlib.sha256(model.read_bytes()).hexdigest()
    if record.setdefault(role, checksum) != checksum:
        raise GlunumError(f"{out} holds a run with another {role}: choose another --out")
    card = ModelCard.load(model.parent / DRAFT_CARD)
    record.setdefault("inherited", {})[role] = {"sources": card.sources, "licence": card.licence}
    write_json(out / RECORD, record)


def credits_of(run: Path, sources: list[str], licence: str) -> tuple[list[str], str]:
    """The sources and terms of a run's own data, with those of every model that it learned from."""
    inherited = read_json(run / RECORD).get("inherited", {}).values()
    every_source = [*sources, *(source for each in inherited for source in each["sources"])]
    terms = [licence, *(part for each in inherited for part in each["licence"].split(_ALSO))]
    return list(dict.fromkeys(every_source)), _ALSO.join(dict.fromkeys(terms))


def claim(out: Path, recipe: Recipe, sources: list[str]) -> None:
    """Take a new or empty folder for this run, or recognise it as this run's own."""
    record = {"format": RUN_FORMAT, "recipe": asdict(recipe), "sources": sources}
    if not (out / RECORD).exists():
        if out.exists() and any(not path.name.startswith(".partial-") for path in out.iterdir()):
            raise GlunumError(f"{out} is not empty and holds no run: choose another --out")
        out.mkdir(parents=True, exist_ok=True)
        write_json(out / RECORD, record)
        return
    stored = read_json(out / RECORD)
    # Only the stored fields are compared, so a run outlives the addition of new ones.
    changed = _differences(stored["recipe"], record["recipe"])
    if stored["sources"] != sources:
        changed.append("data sources")
    if changed:
        raise GlunumError(
            f"{out} holds another run (it differs in {', '.join(changed)}): choose another --out"
        )


def _differences(stored: dict, wanted: object) -> list[str]:
    if not isinstance(wanted, dict):
        return list(stored)
    return [
        key
        for key, value in stored.items()
        if (
            _differences(value, wanted.get(key))
            if isinstance(value, dict)
            else value != wanted.get(key)
        )
    ]

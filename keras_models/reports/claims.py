"""A paper's claim, beside what `results/` holds. The papers' figures are from their text."""

from pathlib import Path
from typing import Any, NamedTuple

from glunum.files import read_json

NOT_MEASURED = "not measured"


class Claim(NamedTuple):
    what: str
    paper: str
    faithful: str = NOT_MEASURED
    tuned: str = ""
    verdict: str = "unknown"


def metrics_of(name: str, results: Path) -> Any:
    """None if there is no such run, or it was too short to mean anything."""
    path = results / name / "metrics.json"
    metrics = read_json(path) if path.exists() else None
    return metrics if metrics and metrics.get("measured", True) else None


def accuracies(study: str, results: Path) -> dict[str, float]:
    variants = metrics_of(f"study-{study}", results)["variants"]
    return {label: 1 - variant["test_error"]["mean"] for label, variant in variants.items()}


def accuracy(name: str, results: Path) -> float:
    return float(1 - metrics_of(name, results)["test"]["top1_error"])


def sized(figure: float, folder: Path) -> str:
    return f"{figure:.2%} at {(folder / 'model.tflite').stat().st_size / 1e6:.2f} MB"


def yes_or_no(holds: bool) -> str:
    return "yes" if holds else "no"


def near(what: str, paper: float, ours: float, within: float, tuned: str = "") -> Claim:
    holds = abs(ours - paper) <= within + 1e-9
    verdict = "yes" if holds else "no: ours is higher" if ours > paper else "no: ours is lower"
    return Claim(what, f"{100 * paper:g}%", f"{ours:.2%}", tuned, verdict)

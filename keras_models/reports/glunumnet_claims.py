"""Li and Wang's claims. A verdict says when it rests on a short run, or on the tuned networks."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from glunum.files import read_json
from glunum.vision.model_card import ModelCard
from glunum.vision.runtime import SHIPPED
from keras_models.reports.claims import Claim, accuracies, metrics_of, near, sized, yes_or_no
from keras_models.training.recipes import RECIPES

PAPER_STEPS = RECIPES["glunumnet-paper"].steps
_TOLERANCE = 0.003
_VALIDATION_SAMPLES, _TEST_SAMPLES = 10_700, 107_000

Runs = dict[str, Any]  # metrics, by a run's part in the comparison


def share(steps: int) -> str:
    return f"{steps / PAPER_STEPS:.1%} of the schedule"


def faithful_runs(results: Path) -> Runs:
    """The longest runs of the paper's recipe that `results` holds."""
    for length in ("paper", "short"):
        if student := metrics_of(f"glunumnet-{length}", results):
            return dict(student["comparison"])
        if teacher := metrics_of(f"resnet101-{length}", results):
            return {"teacher": teacher}
    return {}


def glunumnet(results: Path) -> Iterator[Claim]:
    faithful = faithful_runs(results)
    tuned = metrics_of("glunumnet-tuned", results)["comparison"]
    ours = metrics_of("teacher-wide", results) or tuned["teacher"]
    teacher = f"{_error(ours):.2%} with {ours['parameters']:,} parameters"
    yield _error_claim("The teacher's error", 0.0261, faithful.get("teacher"), teacher)
    card = ModelCard.load(SHIPPED / "symbol/model.json")
    shipped = sized(card.accuracy["keras_test"]["top1_error"], SHIPPED / "symbol")
    what = "The distilled student's error, at 18.82 MB"
    yield _error_claim(what, 0.0278, faithful.get("distilled student"), shipped)
    yield _distillation_gain(faithful, tuned)
    yield _best_settings(results)
    yield _ranking("The best deep network", "ResNet101", "deep-baselines", results)
    yield _ranking("The best light network", "GluNumNet", "light-baselines", results)
    yield _ranking("The best light network, distilled", "GluNumNet", "light-distilled", results)
    yield _speed(results)


def _error(run: dict[str, Any]) -> float:
    return float(run["test"]["top1_error"])


def _is_lower(error: float, rival: float, samples: int) -> str:
    noise = 2 * math.sqrt((error * (1 - error) + rival * (1 - rival)) / samples)
    return "too close to tell" if abs(error - rival) <= noise else yes_or_no(error < rival)


def _after(verdict: str, steps: int) -> str:
    return verdict if steps >= PAPER_STEPS else f"{verdict}, early in training"


def _error_claim(what: str, paper: float, run: dict[str, Any] | None, tuned: str) -> Claim:
    if not run:
        return Claim(what, f"{paper:.2%}", tuned=tuned)
    error, steps = _error(run), run["recipe"]["steps"]
    if steps >= PAPER_STEPS:
        return near(what, paper, error, _TOLERANCE, tuned)
    verdict = "yes, already" if error <= paper + _TOLERANCE else "not in so short a run"
    return Claim(what, f"{paper:.2%}", f"{error:.2%} at {share(steps)}", tuned, verdict)


def _distillation_gain(faithful: Runs, tuned: Runs) -> Claim:
    def gain(runs: Runs) -> tuple[str, str]:
        taught, alone = _error(runs["distilled student"]), _error(runs["student alone"])
        return f"{100 * (alone - taught):+.2f} points", _is_lower(taught, alone, _TEST_SAMPLES)

    points, verdict = gain(tuned)
    claim = Claim("The student gains by distillation", "+1.09 points", tuned=points)
    if "student alone" not in faithful:
        return claim._replace(verdict=f"{verdict}, with the tuned student")
    (points, verdict), steps = gain(faithful), faithful["student alone"]["recipe"]["steps"]
    return claim._replace(faithful=f"{points} at {share(steps)}", verdict=_after(verdict, steps))


def _best_settings(results: Path) -> Claim:
    """On validation data, as a choice of settings should be."""
    papers = "T 10, α 0.95"
    sweep = metrics_of("study-temperature-alpha", results)
    errors = {label: run["validation_error"]["mean"] for label, run in sweep["variants"].items()}
    best = min(errors, key=errors.__getitem__)
    own = errors.pop(papers)
    verdict = _is_lower(own, min(errors.values()), _VALIDATION_SAMPLES) + ", with the tuned student"
    claim = Claim("The best T and α", papers, tuned=f"{best} at {sweep['steps']} steps")

    # The student's rate is constant, so a longer run at T 10 passes through a shorter one's end.
    study = metrics_of("study-light-distilled", results)
    student = faithful_runs(results).get("distilled student")
    path = student and results / student["recipe"]["name"] / "history.json"
    for row in read_json(path) if study and path and path.exists() else ():
        if row["step"] == study["steps"]:
            hot, cool = (
                1 - row["val_top1"],
                study["variants"]["GluNumNet"]["validation_error"]["mean"],
            )
            return claim._replace(
                faithful=f"Validation error {hot:.2%} with T 10 and {cool:.2%} with T 2, "
                f"at {share(row['step'])}",
                verdict=_after(_is_lower(hot, cool, _VALIDATION_SAMPLES), row["step"]),
            )
    return claim._replace(verdict=verdict)


def _ranking(what: str, paper: str, study: str, results: Path) -> Claim:
    if not (summary := metrics_of(f"study-{study}", results)):
        return Claim(what, paper)
    errors = {label: 1 - value for label, value in accuracies(study, results).items()}
    best, steps = min(errors, key=errors.__getitem__), summary["steps"]
    own = errors.pop(paper)
    verdict = _after(_is_lower(own, min(errors.values()), _TEST_SAMPLES), steps)
    return Claim(what, paper, f"{best} at {share(steps)}", "", verdict)


def _speed(results: Path) -> Claim:
    networks = read_json(results / "benchmarks/networks.json")["networks"]
    ours, tuned, theirs = (
        networks[name]["ms"] for name in ("GluNumNet", "GluNumNet, tuned", "ResNet101")
    )
    return Claim(
        "The student runs faster than its teacher",
        "on a Pi",
        f"{theirs / ours:.0f} times, on x86",
        f"{theirs / tuned:.0f} times",
        yes_or_no(ours < theirs),
    )

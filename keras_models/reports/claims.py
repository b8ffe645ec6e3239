"""What each paper claims, beside what `results/` holds. The papers' figures are from their text."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from glunum.files import read_json
from glunum.vision.runtime import SHIPPED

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


def _accuracies(study: str, results: Path) -> dict[str, float]:
    variants = metrics_of(f"study-{study}", results)["variants"]
    return {label: 1 - variant["test_error"]["mean"] for label, variant in variants.items()}


def _accuracy(name: str, results: Path) -> float:
    return float(1 - metrics_of(name, results)["test"]["top1_error"])


def _sized(figure: float, folder: Path) -> str:
    return f"{figure:.2%} at {(folder / 'model.tflite').stat().st_size / 1e6:.2f} MB"


def _yes(holds: bool) -> str:
    return "yes" if holds else "no"


def _near(what: str, paper: float, ours: float, within: float, tuned: str = "") -> Claim:
    holds = abs(ours - paper) <= within + 1e-9
    verdict = "yes" if holds else "no: ours is higher" if ours > paper else "no: ours is lower"
    return Claim(what, f"{100 * paper:g}%", f"{ours:.2%}", tuned, verdict)


def _gain(what: str, paper: float, ours: float) -> Claim:
    # On 10,000 digits, seeds alone differ by several hundredths of a point.
    noise = 0.00095
    verdict = "too close to tell" if abs(ours) < noise and paper < 2 * noise else _yes(ours > noise)
    return Claim(what, f"{100 * paper:+.2f} points", f"{100 * ours:+.2f} points", "", verdict)


def _ranking(what: str, paper: str, study: str, results: Path) -> Claim:
    if not metrics_of(f"study-{study}", results):
        return Claim(what, paper)
    accuracies = _accuracies(study, results)
    best = max(accuracies, key=accuracies.__getitem__)
    return Claim(what, paper, best, "", _yes(best == paper))


def _at_full_budget(what: str, paper: float, recipe: str, tuned: str, results: Path) -> Claim:
    if not metrics_of(recipe, results):
        return Claim(what, f"{paper:.2%}", tuned=tuned)
    return _near(what, paper, 1 - _accuracy(recipe, results), 0.003, tuned)


def glunumnet(results: Path) -> Iterator[Claim]:
    compared = metrics_of("glunumnet-tuned", results)["comparison"]
    error = {name: run["test"]["top1_error"] for name, run in compared.items()}
    teacher = f"{error['teacher']:.2%} (a small teacher)"
    yield _at_full_budget("The teacher's error", 0.0261, "resnet101-paper", teacher, results)
    shipped = _sized(1 - _accuracy("glunumnet-polished", results), SHIPPED / "symbol")
    what = "The distilled student's error, at 18.82 MB"
    yield _at_full_budget(what, 0.0278, "glunumnet-paper", shipped, results)
    gain = 100 * (error["student alone"] - error["distilled student"])
    yield Claim("The student gains by distillation", "+1.09 points", tuned=f"{gain:+.2f} points")
    sweep = metrics_of("study-temperature-alpha", results)
    best = min(sweep["variants"], key=lambda v: sweep["variants"][v]["validation_error"]["mean"])
    yield Claim("The best T and α", "T 10, α 0.95", tuned=f"{best} (at {sweep['steps']} steps)")
    yield _ranking("The best deep network", "ResNet101", "deep-baselines", results)
    yield _ranking("The best light network", "GluNumNet", "light-baselines", results)
    yield _ranking("The best light network, distilled", "GluNumNet", "light-distilled", results)
    times = {
        n: row["ms"]
        for n, row in read_json(results / "benchmarks/networks.json")["networks"].items()
    }
    ours, tuned, theirs = (
        times[name] for name in ("GluNumNet", "GluNumNet, tuned", "ResNet101, the teacher's form")
    )
    yield Claim(
        "The student runs faster than its teacher",
        "on a Pi",
        f"{theirs / ours:.0f} times, on x86",
        f"{theirs / tuned:.0f} times",
        _yes(ours < theirs),
    )


def inception(results: Path) -> Iterator[Claim]:
    tuned = _sized(_accuracy("inception-tuned", results), results / "inception-tuned")
    kept = _accuracies("keep-probability", results)
    yield _near("Accuracy with softmax, keep 0.2", 0.9945, kept["keep 0.2"], 0.0015, tuned)
    for keep, paper in (("1.0", 0.8995), ("0.5", 0.9938), ("0.1", 0.7834)):
        yield _near(f"Accuracy at keep {keep}", paper, kept[f"keep {keep}"], 0.0015)
    yield _ranking("The best keep probability", "keep 0.2", "keep-probability", results)
    nets = _accuracies("digit-networks", results)
    for rival, paper in (("LeNet-5", 0.002), ("plain Inception", 0.0008)):
        yield _gain(f"Gain over {rival}", paper, nets["improved Inception"] - nets[rival])
    variants = metrics_of("study-digit-networks", results)["variants"]
    ours, plain = variants["improved Inception"], variants["plain Inception"]
    counts = f"{ours['parameters']:,} against {plain['parameters']:,}"
    fewer = _yes(ours["parameters"] < plain["parameters"])
    yield Claim("Fewer parameters than plain Inception", "yes", counts, "", fewer)
    ours_at, plain_at = (
        next(row["step"] for row in run["history"] if row["val_top1"] >= 0.99)
        for run in (ours, plain)
    )
    steps = f"99% at step {ours_at:,} against {plain_at:,}"
    yield Claim("Converges sooner than plain Inception", "yes", steps, "", _yes(ours_at < plain_at))
    svm = metrics_of("inception-paper-svm", results)
    what = "SVM, cross-validated on images that the network trained on"
    yield _near(what, 0.9978, svm["seen_images"]["svm"], 0.0015)
    yield _near("The same SVM on the test set", 0.9978, svm["test"]["svm"], 0.0015)
    gain = svm["test"]["svm"] - svm["test"]["softmax"]
    yield _gain("Gain of the SVM over softmax, both on the test set", 0.0033, gain)


def hwdb(results: Path) -> Iterator[Claim]:
    tuned = _sized(_accuracy("hwdb-tuned", results), results / "hwdb-tuned")
    what = "Accuracy on 100 characters (ours are not the same 100)"
    yield _near(what, 0.9677, _accuracy("hwdb-paper", results), 0.003, tuned)
    finals = _accuracies("optimisers", results)
    for label, paper in zip(finals, (0.70, 0.95, 0.97), strict=False):
        yield _near(f"Model {label}, after 1,000 steps", paper, finals[label], 0.015)
    variants = metrics_of("study-optimisers", results)["variants"]
    for label, paper in zip(list(variants)[1:], (0.80, 0.92, 0.92), strict=True):
        early = next(row["val_top1"] for row in variants[label]["history"] if row["step"] == 200)
        yield _near(f"Model {label}, after 200 steps (ours on validation)", paper, early, 0.015)
    order = " < ".join(label[0] for label in sorted(finals, key=finals.__getitem__))
    holds = order.startswith("A") and order.endswith("D")
    yield Claim("Momentum and batch norm each help, and both most", "yes", order, "", _yes(holds))

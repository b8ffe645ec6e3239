"""The claims of the Inception paper and of the HWDB paper."""

from collections.abc import Iterator
from pathlib import Path

from keras_models.reports.claims import (
    Claim,
    accuracies,
    accuracy,
    metrics_of,
    near,
    sized,
    yes_or_no,
)


def _gain(what: str, paper: float, ours: float) -> Claim:
    # On 10,000 digits, seeds alone differ by several hundredths of a point.
    noise = 0.00095
    verdict = (
        "too close to tell" if abs(ours) < noise and paper < 2 * noise else yes_or_no(ours > noise)
    )
    return Claim(what, f"{100 * paper:+.2f} points", f"{100 * ours:+.2f} points", "", verdict)


def inception(results: Path) -> Iterator[Claim]:
    tuned = sized(accuracy("inception-tuned", results), results / "inception-tuned")
    kept = accuracies("keep-probability", results)
    yield near("Accuracy with softmax, keep 0.2", 0.9945, kept["keep 0.2"], 0.0015, tuned)
    for keep, paper in (("1.0", 0.8995), ("0.5", 0.9938), ("0.1", 0.7834)):
        yield near(f"Accuracy at keep {keep}", paper, kept[f"keep {keep}"], 0.0015)
    best = max(kept, key=kept.__getitem__)
    yield Claim("The best keep probability", "keep 0.2", best, "", yes_or_no(best == "keep 0.2"))
    nets = accuracies("digit-networks", results)
    for rival, paper in (("LeNet-5", 0.002), ("plain Inception", 0.0008)):
        yield _gain(f"Gain over {rival}", paper, nets["improved Inception"] - nets[rival])
    variants = metrics_of("study-digit-networks", results)["variants"]
    ours, plain = variants["improved Inception"], variants["plain Inception"]
    counts = f"{ours['parameters']:,} against {plain['parameters']:,}"
    fewer = yes_or_no(ours["parameters"] < plain["parameters"])
    yield Claim("Fewer parameters than plain Inception", "yes", counts, "", fewer)
    ours_at, plain_at = (
        next(row["step"] for row in run["history"] if row["val_top1"] >= 0.99)
        for run in (ours, plain)
    )
    steps = f"99% at step {ours_at:,} against {plain_at:,}"
    yield Claim(
        "Converges sooner than plain Inception", "yes", steps, "", yes_or_no(ours_at < plain_at)
    )
    svm = metrics_of("inception-paper-svm", results)
    what = "SVM, cross-validated on images that the network trained on"
    yield near(what, 0.9978, svm["seen_images"]["svm"], 0.0015)
    yield near("The same SVM on the test set", 0.9978, svm["test"]["svm"], 0.0015)
    gain = svm["test"]["svm"] - svm["test"]["softmax"]
    yield _gain("Gain of the SVM over softmax, both on the test set", 0.0033, gain)


def hwdb(results: Path) -> Iterator[Claim]:
    tuned = sized(accuracy("hwdb-polished", results), results / "hwdb-polished")
    what = "Accuracy on 100 characters (ours are not the same 100)"
    yield near(what, 0.9677, accuracy("hwdb-paper", results), 0.003, tuned)
    finals = accuracies("optimisers", results)
    for label, paper in zip(finals, (0.70, 0.95, 0.97), strict=False):
        yield near(f"Model {label}, after 1,000 steps", paper, finals[label], 0.015)
    variants = metrics_of("study-optimisers", results)["variants"]
    for label, paper in zip(list(variants)[1:], (0.80, 0.92, 0.92), strict=True):
        early = next(row["val_top1"] for row in variants[label]["history"] if row["step"] == 200)
        yield near(f"Model {label}, after 200 steps (ours on validation)", paper, early, 0.015)
    order = " < ".join(label[0] for label in sorted(finals, key=finals.__getitem__))
    holds = order.startswith("A") and order.endswith("D")
    yield Claim(
        "Momentum and batch norm each help, and both most", "yes", order, "", yes_or_no(holds)
    )

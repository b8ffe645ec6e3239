"""`python -m keras_models.results_page`: write docs/results.md from results/."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from glunum.errors import run_command
from glunum.files import atomic, read_json
from keras_models.reports import claims, other_claims
from keras_models.reports.claims import metrics_of
from keras_models.reports.glunumnet_claims import PAPER_STEPS, faithful_runs, glunumnet, share
from keras_models.training.studies import STUDIES

_PAGE = """\
# The three papers: claims and results

`python -m keras_models.results_page` writes this page from `results/`. A paper's figures are those
that its text gives. "Faithful" is its recipe, with [our choices](papers.md) where it is silent.
Figures are on the test sets unless they say otherwise. One reproduces if ours is within 0.15
points for Inception, 0.3 for GluNumNet and HWDB, and 1.5 for models A to D, read off curves.

## GluNumNet (Li and Wang, 2023)

{glunumnet}

The paper trains each network for {paper_steps:,} steps, which needs a GPU:
`python -m distill.run --preset paper`. `--preset short` scales that schedule down, and a faithful
figure gives the share that it had. A short run can show that the recipe learns, and what learns
fastest. It cannot show where a network ends up, so it neither refutes the paper's errors nor
settles its rankings. A difference is too close to tell if it is within two standard errors of
sampling; seeds may differ by more.

### The paper's own system

{faithful}

The next three studies use the tuned student and the small teacher. Their runs are short, so they
show what helps early in training.

### T and α

{temperature-alpha}

### Newer distillation losses, at T 2 and α 0.95

{distillation-methods}

### Ablations

{ablations}

### Baselines

The deep networks all take the picture at its full size, as the teacher does. The light rivals keep
their ImageNet stems.

#### Deep networks

{deep-baselines}

#### Light networks

{light-baselines}

#### Light networks, distilled at T 2

{light-distilled}

### Size and time

{sizes}

## Improved Inception with an SVM (Yu and others, 2019)

{inception}

### Keep probability

{keep-probability}

### The three networks

{digit-networks}

### The SVM

{svm}

## The small-sample HWDB network (Zhou and Zhao, 2019)

{hwdb}

### The character networks

{characters}

### The test set's labels

{labels}

### Momentum and batch normalisation

{optimisers}

## The tuned models on picture files

Each test picture is saved as a PNG and given to `glunum read --model`, by
`python -m benchmarks.papers`.

{files}
"""


_CLAIMS = {"glunumnet": glunumnet, "inception": other_claims.inception, "hwdb": other_claims.hwdb}


def table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "--:") -> str:
    rule = ["---", *[align] * (len(header) - 1)]
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in (header, rule, *rows))


def claims_of(paper: str, results: Path) -> str:
    header = ("Claim", "Paper", "Faithful", "Tuned", "Reproduces")
    return table(header, _CLAIMS[paper](results), "---")


def study_table(name: str, results: Path) -> str:
    study, summary = STUDIES[name], metrics_of(f"study-{name}", results)
    command = f"python -m {'distill.sweep' if study.has_teacher else 'keras_models.study'} {name}"
    if not summary:
        return (
            f"This is {claims.NOT_MEASURED}. `{command} --seeds 5` would do it, for "
            f"{', '.join(study.variants)}. "
            f"`--steps {study.least_steps}` is the least that means anything."
        )
    command += f" --steps {summary['steps']} --seeds {summary['seeds']}"
    recipe = next(iter(study.variants.values()))
    is_papers = recipe.steps == PAPER_STEPS
    if study.has_teacher and is_papers:
        command += f" --teacher runs/{faithful_runs(results)['teacher']['recipe']['name']}"
    elif study.has_teacher:
        command += " --teacher results/teacher-tuned"
    rows = (
        (
            label,
            f"{run['parameters']:,}",
            _spread(run["validation_error"]),
            _spread(run["test_error"]),
        )
        for label, run in summary["variants"].items()
    )
    spread = (
        "± is the deviation between seeds" if summary["seeds"] > 1 else "one seed, so no spread"
    )
    return (
        table(("Variant", "Parameters", "Validation error", "Test error"), rows)
        + f"\n\n`{command}`. Batches of {summary['batch_size']} "
        + f"on {'; '.join(summary['hardware'])}; "
        + f"{spread}. "
        + f"Each had {share(summary['steps'])}. " * is_papers
        + f"[Curves](../results/study-{name}/curves.png)."
    )


def _spread(error: dict[str, Any]) -> str:
    deviation = "" if error["deviation"] is None else f" ± {100 * error['deviation']:.2f}"
    return f"{error['mean']:.2%}{deviation}"


def size_table(results: Path) -> str:
    figures = read_json(results / "benchmarks/networks.json")
    rows = (
        (n, f"{r['parameters']:,}", r["MB"], f"{r['ms']:.2f}")
        for n, r in figures["networks"].items()
    )
    return table(("Network", "Parameters", "MB", "ms a picture"), rows) + (
        f"\n\n`python -m benchmarks.networks`: float32 in LiteRT, "
        f"on one thread of {figures['hardware']}. "
        "No Pi was timed. The light rivals shrink the picture in their first layers; GluNumNet at "
        "the paper's size and the deep networks do not."
    )


def _svm(results: Path) -> str:
    svm = metrics_of("inception-paper-svm", results)
    cells = {(row["C"], row["gamma"]): row["accuracy"] for row in svm["grid"]}
    penalties, sigmas = (sorted(set(keys)) for keys in zip(*cells, strict=True))
    grid = ((f"C {c:g}", *(f"{cells[c, sigma]:.2%}" for sigma in sigmas)) for c in penalties)
    sides = (
        (title, f"{svm[part]['svm']:.2%}", f"{svm[part]['softmax']:.2%}")
        for part, title in (("seen_images", "Images that the network trained on"), ("test", "Test"))
    )
    chosen = svm["chosen"]
    return (
        f"`python -m svm_head.run`: ten folds of {svm['images']:,} training images, one seed.\n\n"
        + table(("", *(f"σ {sigma:g}" for sigma in sigmas)), grid)
        + "\n\n"
        + table((f"C {chosen['C']:g}, σ {chosen['gamma']:g}", "SVM", "Softmax"), sides)
        + "\n\nσ is given to scikit-learn as `gamma`. Taken as the Gaussian's width, "
        "the paper's 0.005 "
        f"would be gamma = 1/(2σ²) = 20,000, which scores {svm['sigma_as_width']['accuracy']:.0%}. "
        f"The SVM's layers give scikit-learn's answer for "
        f"{svm['test']['layers_agree_with_scikit_learn']:.2%} of the test images."
    )


def _faithful(results: Path) -> str:
    rows = [
        (
            name, f"{run['parameters']:,}", f"{run['recipe']['steps']:,}",
            share(run["recipe"]["steps"]), f"{1 - run['validation']['top1']:.2%}",
            f"{run['test']['top1_error']:.2%}", f"{run['test']['top5_error']:.2%}",
        )
        for name, run in faithful_runs(results).items()
    ]  # fmt: skip
    if not rows:
        return f"This is {claims.NOT_MEASURED}: neither preset has been run."
    header = ("Network", "Parameters", "Steps", "Share", "Validation error", "Test error", "Top-5")
    return table(header, rows) + "\n\nEach is one seed, in batches of 128."


def _characters(results: Path) -> str:
    rows = []
    for name in ("hwdb-paper", "hwdb-tuned", "hwdb-deep", "hwdb-polished"):
        run = metrics_of(name, results)
        recipe, error = run["recipe"], run["test"]["top1_error"]
        rows.append((
            name, f"{run['parameters']:,}", f"{recipe['steps']:,} × {recipe['batch_size']}",
            f"{run['validation']['top1']:.2%}",
            f"{1 - run['test'].get('one_view_top1_error', error):.2%}",
            f"{1 - error:.2%}" * (name != "hwdb-paper"),
        ))  # fmt: skip
    header = ("Recipe", "Parameters", "Steps", "Validation", "Test, one view", "Test, five views")
    return table(header, rows) + (
        f"\n\nEach is one seed, on {run['hardware']}. [The commands](papers.md"
        "#the-small-sample-hwdb-network-zhou-and-zhao-2019) show how `hwdb-polished` comes from "
        "the two before it. It is the best on validation, which takes one view."
    )


def _labels(results: Path) -> str:
    counts = read_json(results / "benchmarks/hwdb-labels.json")
    samples, misses, faulty = counts["samples"], counts["misses"], counts["mislabelled"]
    return (
        f"`hwdb-polished` misses {misses} of the {samples:,} test pictures. Of those, {faulty} "
        "show another character than their label, a fragment, or something crossed out. No model "
        f"that reads what is written can pass {1 - faulty / samples:.2%}, and without them ours "
        f"has {1 - (misses - faulty) / (samples - faulty):.2%}. Most of the other misses are "
        "cursive forms of look-alikes. `benchmarks/hwdb_mislabelled.tsv` lists the faulty "
        "pictures. It is model-labelled, and only the misses were looked at, so there may be "
        "more. `python -m benchmarks.hwdb_labels --sheet faults.png` counts and draws them."
    )


def _files(results: Path) -> str:
    figures = read_json(results / "benchmarks/papers.json")
    forms = dict.fromkeys(form for kind in figures.values() for form in kind)
    rows = (
        (form, *(f"{kind[form]:.2%}" if form in kind else "" for kind in figures.values()))
        for form in forms
    )
    return table(("Picture", "inception-tuned", "hwdb-polished"), rows)


def results_page(results: Path) -> str:
    return _PAGE.format_map({
        **{paper: claims_of(paper, results) for paper in _CLAIMS},
        **{name: study_table(name, results) for name in STUDIES},
        "paper_steps": PAPER_STEPS,
        "faithful": _faithful(results),
        "labels": _labels(results),
        "sizes": size_table(results),
        "svm": _svm(results),
        "characters": _characters(results),
        "files": _files(results),
    })  # fmt: skip


def main() -> None:
    argparse.ArgumentParser(
        prog="python -m keras_models.results_page", description=__doc__
    ).parse_args()
    with atomic(Path("docs/results.md")) as scratch:
        scratch.write_text(results_page(Path("results")), "utf-8")


if __name__ == "__main__":
    sys.exit(run_command(main))

"""`python -m benchmarks.real_pages`: score `glunum mark` on the real worksheets and homework.

It runs the command itself, from outside the checkout.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks.makers import PARTS, Part, Record, homework, worksheets
from benchmarks.real_sets import Label
from benchmarks.scores import paired
from glunum import Problem
from glunum.errors import run_command
from glunum.files import write_json

Page = dict[str, Any]  # a record of `glunum mark --json`
_FIRM = ("right", "wrong", "blank")
_LEVEL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def marked(command: str, paths: Iterable[Path]) -> dict[Path, Page]:
    with tempfile.TemporaryDirectory() as elsewhere:
        arguments = [command, "mark", "--json", *(str(path.absolute()) for path in paths)]
        done = subprocess.run(arguments, cwd=elsewhere, stdout=subprocess.PIPE, check=True)
    return {Path(page["file"]): page for page in map(json.loads, done.stdout.splitlines())}


def worksheet_counts(sheet: Record, page: Page) -> Counter[str]:
    """On a blank sheet all but the worked examples are unanswered, and on a key all are right."""
    verdicts = Counter(problem["verdict"] for problem in page["problems"])
    problems, worked = int(sheet["problems"]), int(sheet["worked"])
    if sheet["state"] == "key":
        true, false = verdicts["right"], verdicts["blank"]
    else:
        true = verdicts["blank"] + min(verdicts["right"], worked)
        false = max(0, verdicts["right"] - worked)
    counts = Counter({"all problems": problems, "false": false + verdicts["wrong"]})
    if sheet["self_contained"] == "yes":
        shown = len(page["problems"]) + len(page.get("skipped", ()))
        counts.update(
            {
                "problems": problems,
                "true": min(true, problems),
                "not shown": max(0, problems - shown),
            }
        )
    return counts


def homework_counts(labels: list[Record], page: Page) -> Counter[str]:
    """Spellings vary, so problems are matched with their labels by their digits."""

    def digits(text: str) -> str:
        return re.sub("[^0-9]", "", text.translate(_LEVEL))

    found = [
        Problem(digits(each["text"]), each["verdict"], None, 1, (0, 0, 0, 0))
        for each in page["problems"]
        if each["verdict"] != "none"
    ]
    counts: Counter[str] = Counter()
    for label, problem in paired(
        [Label(digits(r["problem"]), r["verdict"]) for r in labels], found
    ):
        verdict = problem.verdict if problem else "missed"
        if not label:
            counts["false"] += verdict == "wrong"  # a cross where there is no problem
            continue
        counts["problems"] += 1
        counts[
            "true" if verdict == label.verdict else "false" if verdict in _FIRM else verdict
        ] += 1
        if label.verdict == "wrong":
            counts.update(mistakes=1, crossed=int(verdict == "wrong"))
    return counts


def figures(command: str, half: Part | None) -> dict[str, Any]:
    sheets, pictures = worksheets(half), homework(half)
    pages = marked(command, [*sheets, *pictures])
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for path, sheet in sheets.items():
        groups["worksheets"].update(worksheet_counts(sheet, pages[path.absolute()]))
    for path, labels in pictures.items():
        groups[labels[0]["group"]].update(homework_counts(labels, pages[path.absolute()]))
    return {group: dict(sorted(counts.items())) for group, counts in sorted(groups.items())}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.real_pages", description=__doc__)
    parser.add_argument("--half", choices=PARTS, nargs="+", default=["report"])
    parser.add_argument("--command", default="glunum", help="an installed glunum")
    parser.add_argument("--out", type=Path, metavar="FILE", help="also save the figures here")
    args = parser.parse_args()
    results = {half: figures(args.command, half) for half in args.half}
    for half, groups in results.items():
        for group, counts in groups.items():
            print(half, group, json.dumps(counts))
    if args.out:
        write_json(args.out, results)


if __name__ == "__main__":
    sys.exit(run_command(main))

"""`python -m benchmarks.thresholds`: what each threshold costs, on the study halves.

The real crops have only 32 wrong answers. So each real answer is also judged as if the question had
asked for a slightly different one, which shows how often a pupil's slip would be forgiven.
Generated pages add the harder kinds.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from typing import NamedTuple

import glunum
from benchmarks.generated_pages import KINDS, WORKED_KINDS, worksheet
from benchmarks.real_sets import load_set
from benchmarks.scores import paired
from glunum.errors import run_command
from glunum.io.pictures import open_picture
from glunum.kinds.proposals import IN_ROWS
from glunum.marking.decision import Decision, decide
from glunum.maths.parses import OPEN
from glunum.maths.writing import as_decimal
from glunum.thresholds import SHIPPED_THRESHOLDS, Thresholds
from glunum.vision.line_reader import LineReader, crop_views
from glunum.vision.readings import Readings, pooled
from glunum.vision.runtime import model_for

_TRIED = {
    "true_odds": (3, 6, 12),
    "right_from": (0.05, 0.1, 0.2),
    "rival_from": (0, 0.4, 0.5, 0.6, 1),
    "point_from": (0.3, 0.5, 0.7),
    "wrong_below": (0.002, 0.005, 0.02, 0.05),
    "wrong_from": (0.5, 0.6, 0.7, 0.85),
    "text_from": (0.3, 0.5, 0.6),
    "seen_from": (0.2, 0.4, 0.6),
    "wrong_chain_from": (0.5, 0.7, 0.85),
}
_PAGES_OF_A_KIND = 6


def slips(answer: str) -> Iterator[tuple[str, str | None]]:
    """Values for which this answer would be a slip of the point, or of one digit by one."""
    yield from (("point", as_decimal(Fraction(answer) * Fraction(10) ** by)) for by in (-1, 1))
    for at, digit in enumerate(answer):
        for other in (int(digit) - 1, int(digit) + 1) if digit.isdigit() else ():
            yield "digit", f"{answer[:at]}{other % 10}{answer[at + 1 :]}"


def asking_for(value: str | None, kind: str, readings: Readings) -> Readings:
    nothing = "0.0" if kind == "point" else "0"  # points slip in sums that have them
    changed: Readings = defaultdict(float)
    for tokens, chance in readings.items():
        changed[f"{value}+{nothing}={tokens.rpartition('=')[2]}"] += chance
    return changed


class Case(NamedTuple):
    group: str
    verdict: str  # the true one
    decide: Callable[[Thresholds], Decision]


def _real_cases() -> Iterator[Case]:
    reader = LineReader(model_for("line", None))
    for sample in load_set("problem_crops", "study"):
        views, label = list(crop_views(open_picture(sample.content).grey)), sample.labels[0]
        readings = pooled([reader.readings(view) for view in views])
        yield Case("real", label.verdict, partial(decide, readings, OPEN, False))
        for kind, value in slips(label.text.rpartition("=")[2]):
            slipped = asking_for(value, kind, readings)
            yield Case(f"{kind} slips", "wrong", partial(decide, slipped, OPEN, False))


def _generated_cases() -> Iterator[Case]:
    for kind, seed in product((*KINDS, *WORKED_KINDS), range(_PAGES_OF_A_KIND)):
        photo, labels = worksheet(kind, seed)
        for label, problem in paired(labels, glunum.mark(photo).problems):
            if label and problem and (seen := problem.evidence):
                given = (seen.readings, seen.conventions, problem.kind in IN_ROWS)
                again = partial(decide, *given, in_steps=not seen.in_one_line)
                yield Case("generated", label.verdict, again)


def _tell(setting: str, cases: list[Case], limits: Thresholds) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        verdict = case.decide(limits).verdict
        outcome = "true" if verdict == case.verdict else verdict
        counts[case.group].update(["all", outcome])
    rows = (
        f"{group} {each['right']}/{each['wrong']}/{each['unsure']} of {each['all']}"
        for group, each in counts.items()
    )
    print(f"{setting:<24}", *rows, sep="   ", flush=True)


def main() -> None:
    cases = [*_real_cases(), *_generated_cases()]
    print("For each group: false ticks / false crosses / unsure")
    _tell("as shipped", cases, SHIPPED_THRESHOLDS)
    for name, values in _TRIED.items():
        for tried in (value for value in values if value != getattr(SHIPPED_THRESHOLDS, name)):
            _tell(f"{name}={tried}", cases, SHIPPED_THRESHOLDS._replace(**{name: tried}))


if __name__ == "__main__":
    sys.exit(run_command(main))

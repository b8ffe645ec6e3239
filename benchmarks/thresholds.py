"""`python -m benchmarks.thresholds`: what each threshold costs, on the study half of the crops.

That half has only 32 wrong answers. So each real answer is also judged as if the question had
asked for a slightly different one, which shows how often a pupil's slip would be forgiven.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from benchmarks.real_sets import load_set
from glunum.errors import run_command
from glunum.io.pictures import open_picture
from glunum.marking.decision import Decision, decide
from glunum.maths.writing import as_decimal
from glunum.thresholds import SHIPPED_THRESHOLDS
from glunum.vision.line_reader import LineReader, crop_views
from glunum.vision.readings import Readings, pooled
from glunum.vision.runtime import model_for

_TRIED = {
    "true_odds": (1, 3, 6, 12, 30),
    "right_from": (0.05, 0.1, 0.2, 0.3, 0.5),
    "point_from": (0, 0.3, 0.5, 0.7, 0.85),
    "wrong_below": (0.005, 0.02, 0.1),
    "wrong_from": (0.5, 0.6, 0.7, 0.85),
}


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
    kind: str
    text: str
    readings: Readings


def _cases() -> Iterator[Case]:
    reader = LineReader(model_for("line", None))
    for sample in load_set("problem_crops", "study"):
        views, label = list(crop_views(open_picture(sample.content).grey)), sample.labels[0]
        readings = pooled([reader.readings(view) for view in views])
        yield Case(label.verdict, label.text, readings)
        for kind, value in slips(label.text.rpartition("=")[2]):
            yield Case(f"{kind} slip", "", asking_for(value, kind, readings))


def _tell(setting: str, cases: list[Case], decisions: list[Decision]) -> None:
    pairs = list(zip(cases, decisions, strict=True))
    totals = Counter(case.kind for case in cases)
    counts = Counter((case.kind, decision.verdict) for case, decision in pairs)
    shares = (
        f"{kind}->{verdict} {counts[kind, verdict] / totals[kind]:.2%}"
        for kind in totals
        for verdict in (("wrong", "unsure") if kind == "right" else ("right", "unsure"))
    )
    exact = sum(decision.judgement.text == case.text for case, decision in pairs)
    print(f"{setting}: exact {exact}", *shares, sep=", ")


def main() -> None:
    cases = list(_cases())
    print(dict(Counter(case.kind for case in cases)), SHIPPED_THRESHOLDS, sep="\n")
    for name, values in _TRIED.items():
        for tried in values:
            limits = SHIPPED_THRESHOLDS._replace(**{name: tried})
            _tell(f"{name}={tried}", cases, [decide(c.readings, limits=limits) for c in cases])


if __name__ == "__main__":
    sys.exit(run_command(main))

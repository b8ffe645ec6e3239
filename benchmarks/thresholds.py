"""`python -m benchmarks.thresholds`: what each threshold costs, on the study half of the crops.

That half has only 32 wrong answers. So each real answer is also judged as if the question had
asked for a slightly different one, which shows how often a pupil's slip would be forgiven.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from benchmarks.real_sets import load_set
from glunum.decision import SHIPPED_THRESHOLDS, Readings, decide, pooled
from glunum.errors import run_command
from glunum.expressions import as_decimal
from glunum.line_reading import LineReader, crop_views
from glunum.pictures import open_picture
from glunum.runtime import model_for

_TRIED = {
    "true_odds": (1, 3, 6, 12, 30),
    "right_from": (0.05, 0.1, 0.2, 0.3, 0.5),
    "wrong_below": (0.005, 0.02, 0.1),
    "wrong_from": (0.5, 0.6, 0.7, 0.85),
}


def slips(answer: str) -> Iterator[tuple[str, str | None]]:
    """Values for which this answer would be a slip of the point, or of one digit by one."""
    yield from (("point", as_decimal(Fraction(answer) * Fraction(10) ** by)) for by in (-1, 1))
    for at, digit in enumerate(answer):
        for other in (int(digit) - 1, int(digit) + 1) if digit.isdigit() else ():
            yield "digit", f"{answer[:at]}{other % 10}{answer[at + 1 :]}"


def asking_for(value: str | None, readings: Readings) -> Readings:
    changed: Readings = defaultdict(float)
    for tokens, chance in readings.items():
        changed[f"{value}+0={tokens.rpartition('=')[2]}"] += chance
    return changed


def main() -> None:
    reader = LineReader(model_for("line", None))
    cases = []
    for sample in load_set("problem_crops", "study"):
        readings = pooled(
            [reader.readings(view) for view in crop_views(open_picture(sample.content).grey)]
        )
        label = sample.labels[0]
        cases.append((label.verdict, label.text, readings))
        for kind, value in slips(label.text.rpartition("=")[2]):
            cases.append((f"{kind} slip", "", asking_for(value, readings)))
    totals = Counter(kind for kind, _, _ in cases)
    print(dict(totals), SHIPPED_THRESHOLDS, sep="\n")
    for name, values in _TRIED.items():
        for tried in values:
            limits = SHIPPED_THRESHOLDS._replace(**{name: tried})
            counts: Counter[tuple[str, str]] = Counter()
            exact = 0
            for kind, text, readings in cases:
                decision = decide(readings, limits=limits)
                counts[kind, decision.verdict] += 1
                exact += decision.text == text
            shares = (
                f"{kind}->{verdict} {counts[kind, verdict] / totals[kind]:.2%}"
                for kind in totals
                for verdict in (("wrong", "unsure") if kind == "right" else ("right", "unsure"))
            )
            print(f"{name}={tried}: exact {exact}", *shares, sep=", ")


if __name__ == "__main__":
    sys.exit(run_command(main))

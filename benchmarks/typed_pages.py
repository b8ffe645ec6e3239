"""`python -m benchmarks.typed_pages`: mark a clean typed page of each school notation.

The pages are drawn by Matplotlib in its own fonts, which no network trained on. A third of the
answers are right, a third wrong and a third left out.
"""

import argparse
import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import IdentityTransform

import glunum
from benchmarks import notations
from benchmarks.real_sets import Half
from glunum.errors import run_command
from glunum.files import write_json

_FONTS = {"DejaVu Sans": "dejavusans", "DejaVu Serif": "dejavuserif", "STIXGeneral": "stix"}
_VERDICTS = ("right", "wrong", "blank") * 2
_PITCH = 1.35  # of lines, in ems


class Pen:
    """Places are in ems from the top left."""

    def __init__(self, em: int, font: str, width: float, height: float) -> None:
        self.em, self._font, self._height = em, font, height
        self._figure = Figure((width * em / 72, height * em / 72), dpi=72)
        self._canvas = FigureCanvasAgg(self._figure)

    def text(self, x: float, y: float, text: str, align: str = "left") -> float:
        """Returns its width."""
        place = (x * self.em, (self._height - y) * self.em)
        families = [self._font, "DejaVu Sans"]
        options: dict[str, Any] = {"size": self.em, "family": families, "ha": align}
        drawn = self._figure.text(*place, text, transform=IdentityTransform(), **options)
        drawn.set_math_fontfamily(_FONTS[self._font])
        return float(drawn.get_window_extent(self._canvas.get_renderer()).width / self.em)

    def line(self, xs: list[float], ys: list[float]) -> None:
        points = np.array(xs) * self.em, (self._height - np.array(ys)) * self.em
        style: dict[str, Any] = {"color": "black", "lw": self.em / 16}
        self._figure.add_artist(Line2D(*points, transform=IdentityTransform(), **style))

    def picture(self) -> np.ndarray:
        self._canvas.draw()
        return np.array(self._canvas.buffer_rgba())[..., 0]


def _lines(pen: Pen, x: float, y: float, rows: list[str]) -> None:
    for at, row in enumerate(rows):
        pen.text(x, y + _PITCH * at, row)


def _column(pen: Pen, x: float, y: float, rows: list[str]) -> None:
    width = 0.64 * max(map(len, rows)) + 0.3
    for row in rows:
        if row == "---":
            pen.line([x, x + width + 0.2], [y - 1.02] * 2)
            y += 0.1
            continue
        sign, _, number = row.rpartition(" ")
        pen.text(x + 0.1, y, sign)
        pen.text(x + width, y, number, "right")
        y += _PITCH


def _roofed(pen: Pen, x: float, y: float, rows: list[str]) -> None:
    x += pen.text(x, y + _PITCH, rows[1]) + 0.25
    width = pen.text(x + 0.3, y + _PITCH, rows[0]) + 0.5
    pen.line([x, x + 0.1, x, x + width], [y + 1.6, y + 1, y + 0.35, y + 0.35])
    pen.text(x + 0.3 + 0.6 * (len(rows[0]) - 2), y, rows[2])


def _beside(pen: Pen, x: float, y: float, rows: list[str]) -> None:
    x += pen.text(x, y, rows[0]) + 0.4
    pen.line([x, x], [y - 1, y + 2.2])
    pen.line([x, x + 3.2], [y + 0.33] * 2)
    _lines(pen, x + 0.4, y, rows[1:])


Setter = Callable[[Pen, float, float, list[str]], None]


class Notation(NamedTuple):
    group: str
    source: str
    setter: Setter


def all_notations() -> Iterator[Notation]:
    groups: list[tuple[str, str, Setter]] = [
        ("inline", notations.INLINE, _lines),
        ("several lines", notations.LINES, _lines),
        ("columns", notations.COLUMNS, _column),
        ("long division", notations.DIVISIONS, _roofed),
        ("long division", notations.DIVISIONS, _beside),
        ("unsupported", notations.UNSUPPORTED, _lines),
    ]
    for group, sources, setter in groups:
        yield from (Notation(group, source, setter) for source in sources.strip().splitlines())


def _problem(source: str, number: int, verdict: str, rng: random.Random) -> list[str]:
    (b, a), (d, c) = sorted(rng.sample(range(13, 100), 2)), sorted(rng.sample(range(2, 10), 2))
    names = {"a": a, "b": b, "c": c, "d": d, "n": number}
    filled = eval(f"rf'''{source}'''", names)  # our own table, which is made of f-strings
    question, _, answer = filled.rpartition(" | ")
    if verdict == "wrong":
        answer = _made_wrong(question, answer, rng)
    elif verdict == "blank":
        needs_a_place = not re.search(r"(=\$? |/ |\$)@$|\(@\)", question)
        answer = "____" if needs_a_place else "     "
    return question.replace("@", answer).split(" / ")


def _made_wrong(question: str, answer: str, rng: random.Random) -> str:
    if re.search("[>≥] @", question):
        return "999"
    if re.search("[<≤] @|≈", question) and "x" not in question:
        return "3" if "≈" not in question else answer + "0"
    at = next(found.start() for found in re.finditer("[0-9]", answer))
    return answer[:at] + rng.choice("123456789".replace(answer[at], "")) + answer[at + 1 :]


def outcomes(notation: Notation, seed: int) -> list[tuple[str, list[glunum.Problem], list[str]]]:
    """Each problem's true verdict, the problems that glunum found in its place, and its rows."""
    rng = random.Random(f"{notation.source} {notation.setter.__name__} {seed}")
    verdicts = rng.sample(_VERDICTS, len(_VERDICTS))
    problems = [_problem(notation.source, n, v, rng) for n, v in enumerate(verdicts, 1)]
    longest = max(len(re.sub(r"\\[a-z]+|[{}$]", "", row)) for rows in problems for row in rows)
    width, height = 0.62 * longest + 7, _PITCH * len(problems[0]) + 2.2
    pen = Pen(rng.randint(17, 34), rng.choice(list(_FONTS)), 2 * width + 2, 3 * height + 3)
    for at, rows in enumerate(problems):
        notation.setter(pen, 2 + width * (at // 3), 3 + height * (at % 3), rows)
    found = defaultdict(list)
    for problem in glunum.mark(pen.picture()).problems:
        x0, y0, _, y1 = (edge / pen.em for edge in problem.box)
        row = min(2, max(0, int(((y0 + y1) / 2 - 1.4) / height)))
        found[3 * (x0 > width + 0.5) + row].append(problem)
    return [(verdicts[at], found[at], rows) for at, rows in enumerate(problems)]


def outcome(verdict: str, found: list[glunum.Problem]) -> str:
    firm = {problem.verdict for problem in found} - {"unsure", "none"}
    return "false" if firm - {verdict} else "true" if firm else "unsure" if found else "not found"


def figures(half: Half) -> dict[str, Any]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for notation in all_notations():
        counts[notation.group]["notations"] += 1
        for seed in (0,) if half == "study" else (1, 2):
            counts[notation.group].update(outcome(*each[:2]) for each in outcomes(notation, seed))
    return {group: dict(sorted(each.items())) for group, each in counts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.typed_pages", description=__doc__)
    parser.add_argument("--half", choices=("study", "report"), default="report")
    parser.add_argument("--out", type=Path, metavar="FILE", help="also save the figures here")
    args = parser.parse_args()
    matplotlib.rcParams["mathtext.default"] = "regular"
    results = figures(args.half)
    for group, counts in results.items():
        print(group, json.dumps(counts))
    if args.out:
        write_json(args.out, results)


if __name__ == "__main__":
    sys.exit(run_command(main))

"""`python -m benchmarks.sheets`: marking from a blank sheet and a key, on simulated copies."""

import argparse
import json
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any, NamedTuple

import cv2
import numpy as np

import glunum
from benchmarks.blank_sheets import open_blank, slots_of, with_other_digits
from benchmarks.filled_sheets import Photo, Slot, Written, filled, photographed
from benchmarks.makers import Record, worksheets
from benchmarks.real_sets import Half
from data_pipelines.synthetic.pen.drawing import Rng
from glunum.cli.bench import whole_process
from glunum.errors import run_command
from glunum.files import write_json
from glunum.hardware import processor_name
from glunum.marking.sheets.sheet import FILL_IN_A_COPY
from glunum.thresholds import LEAST_ROWS
from glunum.vision.boxes import nearest

_PUPILS = 4
_OTHER_PAGES = 100  # of each sort
_SHARES_CHANGED = (1.0, 0.5, 0.2)
_NEAR_ITS_SLOT = 40  # pixels
Figures = dict[str, Any]


class Case(NamedTuple):
    """`sheet` is None if its key was refused. `numbers` are the boxes of print with digits."""

    blank: np.ndarray
    slots: list[Slot]
    key: bytes
    sheet: glunum.Sheet | None
    pupils: list[tuple[Photo, list[Written]]]
    numbers: list[Any]


def _sheet_or_none(blank: Any, key: Any = None) -> glunum.Sheet | None:
    try:
        return glunum.Sheet(blank, key)
    except glunum.SheetError:
        return None


def case_of(path: Path) -> Case:
    rng, blank = Rng(path.name), open_blank(path)
    plain = glunum.mark(blank)
    slots = slots_of(blank, plain.problems, rng)
    # In prose, letters get taken for digits, so a sheet's sums are changed if it has several.
    numbers: list[Any] = [problem.box for problem in plain.problems]
    numbers += plain.skipped if len(numbers) < LEAST_ROWS else ()
    key = photographed(filled(blank, slots, rng, by_teacher=True)[0], rng).jpeg
    copies = (filled(blank, slots, rng) for _ in range(_PUPILS))
    pupils = [(photographed(page, rng), written) for page, written in copies]
    return Case(blank, slots, key, _sheet_or_none(blank, key), pupils, numbers)


def outcomes(
    page: glunum.MarkedPage | None, photo: Photo, written: Sequence[Written]
) -> Iterator[tuple[int | None, str, list[glunum.Problem]]]:
    """What became of each answer, by its index. A mark where there is no answer has none."""
    problems = [each for each in page.problems if each.verdict != "none"] if page else []
    rooms: list[Any] = [each.box for each in written]
    found = defaultdict(list)
    claims: dict[int, tuple[float, glunum.Problem]] = {}
    for problem in problems:
        # A sum's box holds its question too, so the slot that it covers most is its own.
        x0, y0, x1, y1 = photo.on_page(problem.box)
        covered = [min(x1, c) - max(x0, a) for a, _, c, _ in rooms]
        covered = [
            max(0, w) * max(0, min(y1, r[3]) - max(y0, r[1]))
            for w, r in zip(covered, rooms, strict=True)
        ]
        ((at, distance),) = nearest([(x0, y0, x1, y1)], rooms)
        if any(covered) or distance < _NEAR_ITS_SLOT:
            at = int(np.argmax(covered)) if any(covered) else at
            if problem.kind == "keyed":
                found[at].append(problem)
            elif covered[at] >= claims.get(at, (0,))[0]:  # a sum that was left out may graze it
                claims[at] = covered[at], problem
        elif problem.kind == "keyed":
            yield None, "unsure" if problem.verdict == "unsure" else "false", [problem]
    for at, truth in enumerate(written):
        if at in claims and not found[at]:
            found[at].append(claims[at][1])
        verdicts = {each.verdict for each in found[at]}
        if verdicts - {truth.verdict, "unsure"}:
            yield at, "false", found[at]
        else:
            yield (
                at,
                "unsure" if "unsure" in verdicts else "true" if verdicts else "missed",
                found[at],
            )


def _shares(counts: Counter[str]) -> Figures:
    total = max(1, counts["answers"])
    kinds = ("true", "false", "unsure", "missed")
    return {"answers": counts["answers"]} | {
        f"{k}, %": round(100 * counts[k] / total, 2) for k in kinds
    }


def _accuracy(cases: list[Case]) -> Figures:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        photos = [photo.jpeg for photo, _ in case.pupils]
        pages = glunum.mark_class(photos, sheet=case.sheet) if case.sheet else [None] * _PUPILS
        for page, pupil in zip(pages, case.pupils, strict=True):
            for at, outcome, _ in outcomes(page, *pupil):
                is_sum = at is not None and case.slots[at].is_sum
                for name in ("all answers", "sums" if is_sum else "words, pictures and tables"):
                    counts[name].update({outcome: 1, "answers": at is not None})
        if any(slot.is_sum for slot in case.slots):
            alone = _sheet_or_none(case.blank)
            for at, outcome, _ in outcomes(
                glunum.mark(photos[0], sheet=alone) if alone else None, *case.pupils[0]
            ):
                if at is not None and case.slots[at].is_sum:
                    counts["sums, without a key"].update((outcome, "answers"))
    return {name: _shares(each) for name, each in sorted(counts.items())}


def _published_pairs(pages: dict[Path, Record]) -> Figures:
    """One works if its key, photographed as a pupil's page, has no cross or blank."""
    counts = Counter(dict.fromkeys(("work", "get the message", "neither"), 0))
    for path, row in pages.items():
        if row["state"] != "blank" or not row["pair"]:
            continue
        key = path.with_name(row["pair"])
        try:
            page = glunum.mark(photographed(open_blank(key), Rng(0)).jpeg, sheet=path, key=key)
        except glunum.SheetError as error:
            counts["get the message" if FILL_IN_A_COPY in str(error) else "neither"] += 1
        else:
            works = page.sheet_page and not page.counts["wrong"] + page.counts["blank"]
            counts["work" if works and page.counts["right"] else "neither"] += 1
    return dict(counts)


def _twins(cases: list[Case]) -> Iterator[tuple[Case, bytes]]:
    rng, with_digits = Rng(0), [case for case in cases if case.numbers]
    for case in islice(cycle(with_digits), 3 * _OTHER_PAGES):
        twin = with_other_digits(case.blank, case.numbers, rng.choice(_SHARES_CHANGED), rng)
        if twin is not None:
            yield case, photographed(filled(twin, case.slots, rng)[0], rng).jpeg


def _strangers(cases: list[Case]) -> Iterator[tuple[Case, bytes]]:
    """Neighbours in the list come first, as they are mostly of one maker."""
    for step in range(1, len(cases)):
        for case, other in zip(cases, cases[step:] + cases[:step], strict=True):
            yield case, other.pupils[step % _PUPILS][0].jpeg


def _marked_by_the_key(pairs: Iterator[tuple[Case, bytes]]) -> Figures:
    taken = [
        bool(case.sheet and case.sheet.page_in(photo))
        for case, photo in islice(pairs, _OTHER_PAGES)
    ]
    return {"pages": len(taken), "taken for the sheet": sum(taken)}


def _milliseconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    start = process_time()
    work(*arguments, **options)
    return 1000 * (process_time() - start)


def _time(cases: list[Case]) -> Figures:
    """In processor time on one thread, from the JPEG's bytes to the marks."""
    photos = [(case.pupils[0][0].jpeg, case.sheet) for case in cases]
    times = [
        (_milliseconds(glunum.mark, photo), _milliseconds(glunum.mark, photo, sheet=sheet))
        for photo, sheet in photos
    ]
    plain, keyed = zip(*times, strict=True)
    return {
        "plain, median ms": round(median(plain)),
        "with a key, median ms": round(median(keyed)),
        "difference, median ms": round(median(b - a for a, b in times)),
        "difference, largest ms": round(max(b - a for a, b in times)),
        "ratio of the totals": round(sum(keyed) / sum(plain), 2),
    }


def _memory(case: Case) -> float:
    """The command's peak, with photos of 12 megapixels and --out."""
    with tempfile.TemporaryDirectory() as name:
        blank, key, pupil = (str(Path(name, f"{each}.jpg")) for each in ("blank", "key", "pupil"))
        cv2.imwrite(blank, case.blank[..., ::-1])
        for path, jpeg in ((key, case.key), (pupil, case.pupils[0][0].jpeg)):
            photo = np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
            cv2.imwrite(path, cv2.resize(photo, None, fx=2, fy=2))
        options = ("--sheet", blank, "--key", key, "--out", Path(name, "out"))
        return whole_process(sys.executable, "-m", "glunum", "mark", pupil, *options)["MB"]


def measure(half: Half) -> Figures:
    pages = worksheets(half)
    cases = [case_of(path) for path, row in pages.items() if row["state"] == "blank"]
    cases = [case for case in cases if case.slots]
    prepared = [case for case in cases if case.sheet]
    return {
        "half": half,
        "processor": processor_name(),
        "sheets": len(cases),
        "keys refused": len(cases) - len(prepared),
        **_accuracy(cases),
        "published pairs": _published_pairs(pages),
        "other sheets": _marked_by_the_key(_strangers(prepared)),
        "other digits": _marked_by_the_key(_twins(prepared)),
        "time": _time(prepared),
        "peak memory, MB": _memory(max(prepared, key=lambda case: len(case.slots))),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sheets", description=__doc__)
    parser.add_argument("--half", choices=("study", "report"), default="report")
    parser.add_argument("--out", type=Path, metavar="FILE", help="also save the figures here")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    figures = measure(args.half)
    print(json.dumps(figures, indent=2))
    if args.out:
        write_json(args.out, figures)


if __name__ == "__main__":
    sys.exit(run_command(main))

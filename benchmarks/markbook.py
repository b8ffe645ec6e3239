"""`python -m benchmarks.markbook`: the markbook with a year's work in it, and under kills."""

import argparse
import json
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.filled_sheets import photographed
from benchmarks.markbook_kills import killed
from benchmarks.markbook_server import Server
from data_pipelines.synthetic.pen.drawing import Rng
from glunum.classroom.markbook.store import DATABASE, Store
from glunum.errors import run_command
from glunum.files import write_json
from glunum.hardware import processor_name

_PUPILS = _SUMS = 30
_REPEATS = 60
_CONNECTIONS = 6  # as a browser opens
Figures = dict[str, Any]


def _sheet(answers: Rng | None, wrong_share: float = 0.0) -> Image.Image:
    """The same sums each time, with typed answers unless it is the blank."""
    page, sums = Image.new("RGB", (1130, 1600), "white"), Rng(0)
    pen = ImageDraw.Draw(page)
    pen.text((80, 60), "Adding up        Name:", "black", font_size=40)
    for number in range(_SUMS):
        one, other = sums.randint(11, 59), sums.randint(11, 39)
        x, y = 80 + 520 * (number % 2), 190 + 90 * (number // 2)
        pen.text((x, y), f"{one} + {other} =", "black", font_size=36)
        if answers:
            slip = answers.randint(1, 9) * answers.chance(wrong_share)
            pen.text((x + 200, y - 4), str(one + other + slip), "#446", font_size=42)
    return page


def _photo(seed: int, wrong_share: float) -> bytes:
    return photographed(np.asarray(_sheet(Rng(seed), wrong_share)), Rng(seed)).jpeg


def _marked(server: Server, home: int, files: dict[str, Path], photos: list[bytes]) -> int:
    work = int(server.call("POST", f"classes/{home}/assignments", name="Adding up")["id"])
    server.set_sheet(work, **files)
    server.add(work, photos)
    return work


def _repeat_assignment(folder: Path, times: int) -> None:
    """Row for row, as marking a year's pages would take long. Its photos are links."""
    with closing(Store(folder)) as store, store.transaction():
        parents = {"assignment": "assignments", "page": "pages", "question": "questions"}
        tables = ("assignments", "sheet_pictures", "questions", "pages", "problems")
        rows = {table: list(map(dict, store.rows(f"SELECT * FROM {table}"))) for table in tables}
        for _ in range(times):
            ids: dict[tuple[str, int], int] = {}
            for table, row in [(name, dict(each)) for name in tables for each in rows[name]]:
                for column in set(row) & set(parents) - {table[:-1]}:
                    row[column] = ids.get((parents[column], row[column]))
                if photo := row.get("file"):
                    row["file"] = f"{secrets.token_hex(16)}.jpg"
                    os.link(store.path(photo), store.path(row["file"]))
                old = row.pop("id")
                ids[table, old] = store.insert(table, row)


def _milliseconds(jobs: list[Callable[[int], object]]) -> list[float]:
    """Each job's median. They take turns, so that they share the machine's moods."""
    times: list[list[float]] = [[] for _ in jobs]
    for turn in range(_REPEATS):
        for job, own in zip(jobs, times, strict=True):
            start = perf_counter()
            job(turn)
            own.append(1000 * (perf_counter() - start))
    return [round(median(own), 1) for own in times]


def _corrector(server: Server, work: int) -> Callable[[int], None]:
    """A save is done when the browser has the changed page."""
    answer = server.call("GET", f"assignments/{work}")
    problems = [each["id"] for p in answer["view"]["pages"] for each in p["marks"]["problems"]]

    def correct(turn: int) -> None:
        server.call("POST", "corrections", problems=[problems[13 * turn]], verdict="wrong")
        answer.update(server.call("GET", f"assignments/{work}?since={answer['state']}"))

    return correct


def _look_at_everything(server: Server, work: int) -> None:
    pages = server.view(work)["pages"]
    paths = [f"pages/{page['id']}/{part}" for page in pages for part in ("top", "picture")]
    paths += [
        f"problems/{each['id']}/picture" for p in pages for each in p["marks"]["problems"][:3]
    ]
    with ThreadPoolExecutor(_CONNECTIONS) as pool:
        list(pool.map(partial(server.fetch, "GET"), paths))
    for file in ("marks.xlsx", "marked.pdf", "marked.zip"):
        server.fetch("GET", f"{file}?assignment={work}")


def year(folder: Path, assignments: int) -> Figures:
    files = {"blank": folder / "blank.png", "key": folder / "key.jpg"}
    _sheet(None).save(files["blank"])
    files["key"].write_bytes(_photo(0, 0))
    photos = [_photo(seed, 0.2) for seed in range(1, _PUPILS + 1)]
    one = Server(folder / "one")
    with one.running():
        names = [f"Pupil {number}" for number in range(1, _PUPILS + 1)]
        home = one.call("POST", "classes", name="Class", pupils=names)["id"]
        work = _marked(one, home, files, photos)
    full = one.on(shutil.copytree(one.folder, folder / "year"))
    _repeat_assignment(full.folder, assignments - 1)
    with one.running(), full.running():
        stored = full.call("GET", f"classes/{home}")["view"]
        last, pupil = stored["assignments"][0]["id"], stored["pupils"][0]["id"]
        pairs = (one, work), (full, last)

        def getting(path: str) -> list[Callable[[int], object]]:
            return [lambda _, s=s, id=id: s.fetch("GET", path.format(id)) for s, id in pairs]  # type: ignore[misc]

        jobs: dict[str, list[Callable[[int], object]]] = {
            "an assignment opens": getting("assignments/{}"),
            "a correction saves": [_corrector(*pair) for pair in pairs],
            "the first screen opens": getting("book"),
            "a pupil's page opens": getting(f"pupils/{pupil}"),
        }
        figures: Figures = {
            "assignments": len(stored["assignments"]),
            "pages": sum(each["pages"] for each in stored["assignments"]),
            "problems in an assignment": sum(
                len(page["marks"]["problems"]) for page in full.view(last)["pages"]
            ),
            "database, MB": round((full.folder / DATABASE).stat().st_size / 1e6),
            "photos, MB": round(sum(f.stat().st_size for f in full.folder.glob("photos/*")) / 1e6),
        }
        for name, pair in jobs.items():
            few, many = _milliseconds(pair)
            figures[name] = {"one, ms": few, "a year, ms": many, "ratio": round(many / few, 2)}
        _look_at_everything(full, last)
        peaks = {"reviewing and downloading": full.peak_megabytes()}
        with ThreadPoolExecutor(1) as meanwhile:
            looking = meanwhile.submit(_look_at_everything, full, last)
            _marked(full, home, files, photos)
            looking.result()
        peaks["the same while a class is marked with a key"] = full.peak_megabytes()
    return {**figures, "peak memory, MB": peaks}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.markbook", description=__doc__)
    parser.add_argument("--assignments", type=int, default=200, help="0 leaves the year out")
    parser.add_argument("--kills", type=int, default=50, help="0 leaves them out")
    parser.add_argument("--out", type=Path, metavar="FILE", help="also save the figures here")
    args = parser.parse_args()
    figures: Figures = {"processor": processor_name()}
    with tempfile.TemporaryDirectory() as folder:
        if args.assignments:
            figures["a year's work"] = year(Path(folder), args.assignments)
        if args.kills:
            figures["kills"] = killed(Path(folder, "killed"), args.kills)
    print(json.dumps(figures, indent=2))
    if args.out:
        write_json(args.out, figures)


if __name__ == "__main__":
    sys.exit(run_command(main))

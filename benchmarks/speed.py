"""`python -m benchmarks.speed`: time and memory beside RapidOCR. Run it on an idle machine."""

import argparse
import io
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path
from subprocess import DEVNULL, PIPE
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit
from zipfile import ZipFile

import cv2

import glunum
from benchmarks import rival, training_speed
from benchmarks.markbook_server import Server
from benchmarks.speed_inputs import Inputs, write_inputs
from glunum.cli.bench import milliseconds_each, whole_process
from glunum.errors import run_command
from glunum.files import write_json
from glunum.hardware import processor_name, usable_cores

_RIVAL_COMMAND = (
    "import sys, pathlib; from benchmarks import rival\n"
    "for path in sys.argv[2:]: print(getattr(rival, sys.argv[1])(pathlib.Path(path).read_bytes()))"
)
_RIVAL_OF = {"read": "read_line", "mark": "read_page"}
_MOST_FOR_RIVAL = {"read": 1500, "mark": 20}  # it takes a quarter of an hour for 1,000 pages
_INSTALLED = (str(Path(sysconfig.get_path("scripts"), "glunum")),)
Figures = dict[str, Any]


def _fastest(tries: int, *command: object) -> dict[str, float]:
    return min((whole_process(*command) for _ in range(tries)), key=lambda run: run["seconds"])


def _ours(
    verb: str, paths: Sequence[Path], *options: object, command: Sequence[str] = _INSTALLED
) -> dict:
    tries = 1 if len(paths) > _MOST_FOR_RIVAL[verb] else 2 if len(paths) > 1 else 5
    return _fastest(tries, *command, verb, "--json", *options, *paths)


@cache
def _theirs(verb: str, *paths: Path) -> dict[str, Any]:
    if len(paths) > (most := _MOST_FOR_RIVAL[verb]):
        one, some = _theirs(verb, paths[0]), _theirs(verb, *paths[:most])
        each = (some["seconds"] - one["seconds"]) / (most - 1)
        seconds = round(one["seconds"] + each * (len(paths) - 1), 1)
        return {**some, "seconds": seconds, "extrapolated_from": most}
    tries = 2 if len(paths) == 1 else 1
    return _fastest(tries, sys.executable, "-c", _RIVAL_COMMAND, _RIVAL_OF[verb], *paths)


def commands(inputs: Inputs) -> Figures:
    jobs = {
        "read 1 crop": ("read", inputs.crops[:1]),
        f"read {len(inputs.crops)} crops": ("read", inputs.crops),
        f"read {len(inputs.lines)} mixed lines": ("read", inputs.lines),
        "mark 1 page": ("mark", inputs.pages[:1]),
        f"mark {len(inputs.pages) // 10} pages": ("mark", inputs.pages[::10]),
        f"mark {len(inputs.pages)} pages": ("mark", inputs.pages),
        f"mark {len(inputs.varied)} varied sheets": ("mark", inputs.varied),
        f"mark {len(inputs.copies)} copies of a sheet": ("mark", inputs.copies),
        f"mark {len(inputs.copies)} copies with its key": ("mark", inputs.copies),
        **{f"mark a {size} MP photo": ("mark", [path]) for size, path in inputs.photos.items()},
    }
    figures = {}
    for job, (verb, paths) in jobs.items():
        options = ("--sheet", inputs.sheet, "--key", inputs.key) if "key" in job else ()
        ours = _ours(verb, paths, "--threads", 1, *options)
        theirs = _theirs(verb, *(inputs.pages[: len(paths)] if "pages" in job else paths))
        ratio = round(theirs["seconds"] / ours["seconds"], 1)
        figures[job] = {"glunum": ours, "rapidocr": theirs, "ratio": ratio}
        if len(paths) > 1:
            spread = _ours(verb, paths, *options)
            gain = round(ours["seconds"] / spread["seconds"], 2)
            figures[job]["all_cores"] = {**spread, "gain": gain}
    return figures


@contextmanager
def _server(threads: int) -> Iterator[Callable[[], HTTPConnection]]:
    command = [*_INSTALLED, "serve", "--port", "0", "--threads", str(threads)]
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen([*command, "--data", data], stdout=PIPE, stderr=DEVNULL) as server,
    ):
        assert server.stdout
        try:
            yield partial(HTTPConnection, urlsplit(server.stdout.readline().decode()).netloc)
        finally:
            server.terminate()


def _post(connection: HTTPConnection, verb: str, content: bytes) -> object:
    """Over a connection that stays open, as a browser's does."""
    connection.request("POST", f"/api/{verb}", content)
    return json.load(connection.getresponse())["pages"]


def _zipped(paths: Sequence[Path]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for path in paths:
            archive.write(path, path.name)
    return content.getvalue()


def _with_a_key(inputs: Inputs) -> Figures:
    """The server keeps each page too, as a key belongs to an assignment."""
    sheet, copies = glunum.Sheet(inputs.sheet, inputs.key), inputs.copies
    times = {"python": milliseconds_each(partial(glunum.mark, sheet=sheet), copies)}
    with tempfile.TemporaryDirectory() as data, Server(Path(data)).running() as server:
        server.set_sheet(server.call("POST", "quick")["id"], blank=inputs.sheet, key=inputs.key)
        times["web"] = milliseconds_each(
            lambda path: server.fetch("POST", f"pages?name={path.name}", path.read_bytes()), copies
        )
    theirs = milliseconds_each(lambda path: rival.read_page(path.read_bytes()), copies[:3])
    ratios = {way: round(theirs / ours, 1) for way, ours in times.items()}
    return {**times, "rapidocr": theirs, "ratio": ratios}


def running(inputs: Inputs) -> Figures:
    """Milliseconds each, in a program or a server that has started already."""
    jobs = {
        "read a crop": ("read", inputs.crops, 300),
        "read a mixed line": ("read", inputs.lines[:500], 500),
        "mark a page": ("mark", inputs.pages[:60], 5),
        "mark a varied sheet": ("mark", inputs.varied, len(inputs.varied)),
        **{
            f"mark a {size} MP photo": ("mark", [path] * 4, 2)
            for size, path in inputs.photos.items()
        },
    }
    figures = {}
    with _server(1) as connect:
        for job, (verb, paths, for_rival) in jobs.items():
            contents = [path.read_bytes() for path in paths]
            times = {
                "python": milliseconds_each(getattr(glunum, verb), contents),
                "web": milliseconds_each(partial(_post, connect(), verb), contents),
                "rapidocr": milliseconds_each(
                    getattr(rival, _RIVAL_OF[verb]), contents[:for_rival]
                ),
            }
            if job in ("read a crop", "mark a page"):
                whole = milliseconds_each(partial(_post, connect(), verb), [_zipped(paths)] * 2)
                times["web_zip"] = round(whole / len(paths), 3)
            ours = [way for way in times if way != "rapidocr"]
            ratios = {way: round(times["rapidocr"] / times[way], 1) for way in ours}
            figures[job] = {**times, "ratio": ratios}
    figures["mark a copy with its key"] = _with_a_key(inputs)
    contents = [path.read_bytes() for path in inputs.pages[:60]]
    with _server(usable_cores()) as connect, ThreadPoolExecutor(30) as pool:
        start = perf_counter()
        list(pool.map(lambda content: _post(connect(), "mark", content), contents))
        figures["mark a page"]["web_30_at_once"] = round(
            1000 * (perf_counter() - start) / len(contents), 1
        )
    return figures


def variants(inputs: Inputs, legacy_python: str | None) -> Figures:
    """Whole commands on one thread."""
    float32 = training_speed.reader_in_float32(inputs.crops[0].parent)
    readers = {"int8 reader": [], "float32 reader": ["--model", float32]}
    pythons = {"LiteRT": sys.executable, "tflite-runtime": legacy_python}
    return {
        f"{runtime}, {reader}": {
            f"{verb} {len(paths)}": _ours(
                verb, paths, "--threads", 1, *options, command=(python, "-m", "glunum")
            )
            for verb, paths in (("read", inputs.crops[:200]), ("mark", inputs.pages[:20]))
        }
        for runtime, python in pythons.items()
        if python
        for reader, options in readers.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--files", type=int, default=1000, help="in the large batches")
    parser.add_argument(
        "--only", nargs="+", choices=("commands", "running", "variants", "training")
    )
    parser.add_argument(
        "--legacy-python",
        default=os.environ.get("GLUNUM_LEGACY_PYTHON"),
        help="a Python with tflite-runtime, such as the .venv-legacy that scripts/test makes",
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="also save the figures here")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    figures: Figures = {"hardware": processor_name()}
    with tempfile.TemporaryDirectory() as folder:
        inputs = write_inputs(Path(folder), args.files)
        parts: dict[str, Callable[[], Figures]] = {
            "commands": partial(commands, inputs),
            "running": partial(running, inputs),
            "variants": partial(variants, inputs, args.legacy_python),
            "training": training_speed.measure,
        }
        for name in args.only or parts:
            figures[name] = parts[name]()
            for job, row in figures[name].items():
                print(f"{name}: {job}", json.dumps(row), flush=True)
    if args.out:
        write_json(args.out, figures)


if __name__ == "__main__":
    sys.exit(run_command(main))

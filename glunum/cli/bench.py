"""`glunum bench`: how fast this computer marks, on a worksheet that is drawn on the spot."""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from glunum.errors import GlunumError
from glunum.hardware import processor_name
from glunum.marking.pages import mark
from glunum.marking.reading import read
from glunum.vision.runtime import model_for, runtime_package
from glunum.warm_up import warm_up

_PAGES_PER_CORE = 12
# Started afresh, because a child's peak memory begins at that of the process that forks it.
_MEASURE = """
import json, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
status = child.wait()
figures = {"seconds": round(time.perf_counter() - start, 3)}
if sys.platform != "win32":
    import resource
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    figures["MB"] = round(peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
print(json.dumps(figures))
sys.exit(status != 0)
"""


def whole_process(*command: object) -> dict[str, float]:
    """Its seconds and, but on Windows, the peak memory of the largest of its processes."""
    arguments = [sys.executable, "-c", _MEASURE, *map(str, command)]
    done = subprocess.run(arguments, capture_output=True)
    if done.returncode:
        raise GlunumError(f"could not time {' '.join(map(str, command[:4]))}")
    return dict(json.loads(done.stdout))


def milliseconds_each(work: Callable[[Any], object], inputs: Sequence[Any]) -> float:
    """The first input only warms up."""
    work(inputs[0])
    start = time.perf_counter()
    for each in inputs[1:]:
        work(each)
    return round(1000 * (time.perf_counter() - start) / (len(inputs) - 1), 3)


def _worksheet(seed: int) -> Image.Image:
    """600 × 800, with 30 right answers. Two in three have decimals."""
    rng, page = random.Random(seed), Image.new("RGB", (600, 800), "#eeeae0")
    for place in range(30):
        first, second = rng.randint(11, 89), rng.randint(11, 89)
        corner = (30 + 190 * (place % 3), 50 + 72 * (place // 3))
        scale = 10 if place % 3 else 1
        text = f"{first / scale:g} + {second / scale:g} = {(first + second) / scale:g}"
        ImageDraw.Draw(page).text(corner, text, "#222", font_size=21)
    return page


def bench(model: str | None, threads: int, as_json: bool) -> int:
    warm_up(model_for("line", model))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "pages")
        folder.mkdir()
        pages = [folder / f"{seed}.jpg" for seed in range(_PAGES_PER_CORE * max(threads, 2))]
        for seed, path in enumerate(pages):
            _worksheet(seed).save(path, quality=90)
        photo = Path(name, "photo.jpg")
        _worksheet(0).resize((3000, 4000)).save(photo, quality=90)
        lines = [_worksheet(seed).crop((20, 42, 200, 82)) for seed in range(30)]

        def command(path: Path, cores: int) -> dict[str, float]:
            options = ["--threads", cores, *(["--model", model] if model else [])]
            return whole_process(sys.executable, "-m", "glunum", "mark", path, *options)

        cold, batch = command(photo, 1), command(folder, threads)
        figures = {
            "computer": processor_name(),
            "runtime": runtime_package(),
            "marked right, of 30": mark(pages[0], model).score[0],
            "a line, ms": milliseconds_each(lambda line: read(line, "line", model), lines),
            "a page, ms": milliseconds_each(lambda page: mark(page, model), pages[1:9]),
            "a 12-megapixel photo from a cold start, s": cold["seconds"],
            "its peak memory, MB": cold.get("MB"),
            f"pages a minute, --threads {threads}": round(60 * len(pages) / batch["seconds"]),
        }
    table = "\n".join(f"{label:<44}{figure}" for label, figure in figures.items())
    print(json.dumps(figures) if as_json else table)
    return 0

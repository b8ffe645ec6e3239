"""Time and memory beside RapidOCR, on one thread each. Run it on an idle machine."""

import io
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

import glunum
from benchmarks import rival
from benchmarks.real_sets import Half, load_set

_RIVAL_COMMAND = (
    "import sys, pathlib; from benchmarks.rival import read_page\n"
    "for path in sys.argv[1:]: print(read_page(pathlib.Path(path).read_bytes()))"
)
# Started afresh, because a child's peak memory begins at that of the process that forks it.
_MEASURE = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(json.dumps({"seconds": round(time.perf_counter() - start, 2), "MB": round(peak * 1.024e-3)}))
"""


def _milliseconds(work: Callable[[bytes], object], contents: Sequence[bytes]) -> float:
    work(contents[0])
    start = time.perf_counter()
    for content in contents:
        work(content)
    return round(1000 * (time.perf_counter() - start) / len(contents), 2)


def _in_python(ours: Callable, theirs: Callable, contents: Sequence[bytes]) -> dict[str, float]:
    our_time, their_time = _milliseconds(ours, contents), _milliseconds(theirs, contents)
    return {
        "glunum ms": our_time,
        "rapidocr ms": their_time,
        "ratio": round(their_time / our_time, 1),
    }


def _as_commands(contents: Sequence[bytes]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [str(Path(folder, f"{number}.jpg")) for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            Path(path).write_bytes(content)
        ours, theirs = (
            json.loads(
                subprocess.check_output(
                    [sys.executable, "-c", _MEASURE, sys.executable, *command, *paths]
                )
            )
            for command in (["-m", "glunum", "mark"], ["-c", _RIVAL_COMMAND])
        )
    return {
        "glunum": ours,
        "rapidocr": theirs,
        "ratio": round(theirs["seconds"] / ours["seconds"], 1),
    }


def measure(half: Half) -> dict[str, Any]:
    photos = load_set("photos", half)
    every = [photo.content for photo in photos]
    full = [photo.content for photo in photos if len(photo.labels) >= 30]
    crops = [crop.content for crop in load_set("problem_crops", half)[::6]]
    enlarged = io.BytesIO()
    Image.open(io.BytesIO(full[0])).resize((3000, 4000)).save(enlarged, "JPEG", quality=92)
    large = [enlarged.getvalue()]
    return {
        "python, a photo": _in_python(glunum.mark, rival.read_page, every),
        "python, a page of 30 problems": _in_python(glunum.mark, rival.read_page, full * 2),
        "python, that page at 12 megapixels": _in_python(glunum.mark, rival.read_page, large * 2),
        "python, reading a line": _in_python(glunum.read, rival.read_line, crops),
        "command, that page at 12 megapixels": _as_commands(large),
        "command, all photos": _as_commands(every),
    }

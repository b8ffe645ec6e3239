"""The saved outputs. `scripts/notebooks --save` makes them anew."""

import json
import re
from pathlib import Path

import pytest

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
LOCAL_PATH = re.compile(r"(?<![\w.:/<~)])/[\w.-]+/[\w.-]|\b[A-Z]:\\\w|file://")
LARGEST = 400_000


def faults(cell):
    if cell["execution_count"] is None:
        yield "not run"
    for output in cell["outputs"]:
        shown = [text for kind, text in output.get("data", {}).items() if kind.startswith("text/")]
        text = "".join("".join(part) for part in (output.get("text", ""), *shown))
        text = re.sub(r"base64,[\w+/=]+", "", text)
        if output["output_type"] == "error" or "Traceback" in text:
            yield "an error"
        if LOCAL_PATH.search(text):
            yield "a local path"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_saved_with_small_clean_outputs(path):
    cells = [c for c in json.loads(path.read_text("utf-8"))["cells"] if c["cell_type"] == "code"]
    assert [(cell["id"], fault) for cell in cells for fault in faults(cell)] == []
    assert any(cell["outputs"] for cell in cells) and path.stat().st_size < LARGEST


@pytest.mark.parametrize(
    ("output", "found"),
    [
        ({"output_type": "error"}, ["an error"]),
        ({"text": ["saved in /tmp/x1/model.keras"]}, ["a local path"]),
        ({"data": {"text/plain": ["PosixPath('/home/ann')"]}}, ["a local path"]),
        ({"text": r"C:\Users\ann"}, ["a local path"]),
        ({"text": "1/2/3, ../results/a/b.png and http://example.org/a/b"}, []),
    ],
)
def test_the_check_finds_what_it_should(output, found):
    cell = {"execution_count": 1, "outputs": [{"output_type": "stream", **output}]}
    assert list(faults(cell)) == found

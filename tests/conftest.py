import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings
from PIL import Image, ImageDraw

from data_pipelines.locations import data_root

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(folder): reads this folder of $GLUNUM_DATA")
    config.addinivalue_line("markers", "fonts: generates lines or pages")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a worker, and so do all the files that need the short run."""
    need_the_run = {item.path for item in items if "short_run" in item.fixturenames}
    for item in items:
        group = "short_run" if item.path in need_the_run else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_runtest_setup(item):
    if item.get_closest_marker("fonts") and not shutil.which("npm"):
        pytest.skip("the generators fetch their fonts with npm")
    for marker in item.iter_markers("needs"):
        if not (data_root() / marker.args[0]).exists():
            pytest.skip(f"no {marker.args[0]} in $GLUNUM_DATA")


@pytest.fixture(scope="session")
def python(pytestconfig):
    """Runs Python as a user would, in a process of its own."""

    def run(*arguments, executable=sys.executable, cwd=None, **environment):
        return subprocess.run(
            [executable, *map(str, arguments)],
            capture_output=True,
            text=True,
            cwd=cwd,
            env={**os.environ, "PYTHONPATH": str(pytestconfig.rootpath), **environment},
        )

    return run


@pytest.fixture(scope="session")
def legacy_python():
    """A Python that has tflite-runtime 2.14 and NumPy 1, and neither LiteRT nor TensorFlow."""
    return os.environ.get("GLUNUM_LEGACY_PYTHON") or pytest.skip("scripts/test sets this up")


@pytest.fixture(scope="session")
def documented(pytestconfig):
    """The Python examples on a page of the manual."""

    def examples(page):
        text = (pytestconfig.rootpath / "docs" / page).read_text("utf-8")
        return re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)

    return examples


@pytest.fixture(scope="session")
def example(pytestconfig):
    return pytestconfig.rootpath / "docs" / "example.jpg"


@pytest.fixture(scope="session")
def short_run(tmp_path_factory, python):
    """The whole chain, briefly, for a user who has MNIST alone."""
    folder = tmp_path_factory.mktemp("short")
    data = folder / "data"
    data.mkdir()
    if (data_root() / "mnist").exists():
        (data / "mnist").symlink_to(data_root().absolute() / "mnist")
    out = folder / "run"
    arguments = ("-m", "distill.run", "--steps", 200, "--out", out)
    done = python(*arguments, GLUNUM_DATA=str(data))
    assert done.returncode == 0, done.stderr[-2000:]
    metrics = json.loads((out / "metrics.json").read_text())
    return {
        "out": out,
        "data": data,
        "stdout": done.stdout,
        "stderr": done.stderr,
        "metrics": metrics,
    }


@pytest.fixture(scope="session")
def printed_page():
    """Makes a page with the given lines in print."""

    def make(*lines):
        page = Image.new("RGB", (520, 120 + 70 * max(len(lines), 4)), "white")
        for row, line in enumerate(lines):
            ImageDraw.Draw(page).text((60, 60 + 70 * row), line, "black", font_size=30)
        return page

    return make

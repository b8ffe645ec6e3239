"""`python -m data_pipelines.get_fonts`: fetch the open fonts, with npm, from Fontsource."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tqdm import tqdm

from data_pipelines.locations import DataError, cache_root
from data_pipelines.sources.font_list import CHINESE, CHINESE_HAND, HAND, PRINT
from glunum.errors import run_command
from glunum.files import atomic


def font_path(family: str, subset: str = "latin", weight: int = 400) -> Path:
    return cache_root() / "fonts" / f"{family}-{subset}-{weight}-normal.woff"


def bundled_font_path(face: str) -> Path:
    import matplotlib

    return Path(matplotlib.get_data_path(), "fonts", "ttf", f"{face}.ttf")


def _needed(family: str) -> list[Path]:
    subsets = ("chinese-simplified", "latin") if family in CHINESE + CHINESE_HAND else ("latin",)
    return [font_path(family, subset) for subset in subsets]


def fetch(family: str) -> None:
    # Not every family has a bold, so it comes first: the others mark the family as fetched.
    wanted = [font_path(family, weight=700), *_needed(family)]
    with tempfile.TemporaryDirectory() as folder:
        command = ["npm", "pack", "--silent", f"@fontsource/{family}@5"]
        if subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL).returncode:
            raise DataError(f"npm could not fetch the font {family}")
        with tarfile.open(next(Path(folder).iterdir())) as package:
            members = {Path(member.name).name: member for member in package}
            for path in wanted:
                if path.name in members and (content := package.extractfile(members[path.name])):
                    with atomic(path) as scratch:
                        scratch.write_bytes(content.read())


def fetch_missing() -> None:
    font_path(PRINT[0]).parent.mkdir(parents=True, exist_ok=True)
    missing = [family for family in PRINT + HAND if not all(map(Path.exists, _needed(family)))]
    if missing and not shutil.which("npm"):
        raise DataError(
            "the line and page generators fetch their fonts with npm, which is not installed"
        )
    for family in tqdm(missing, desc="fonts", disable=not missing):
        fetch(family)


if __name__ == "__main__":
    sys.exit(run_command(fetch_missing))

"""`python -m data_pipelines.get_fonts`: fetch the open fonts, with npm, from Fontsource."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tqdm import tqdm

from data_pipelines.locations import DataError, cache_root
from data_pipelines.sources.font_list import (
    CHINESE,
    CHINESE_HAND,
    HAND,
    PRINT,
    SCRIPT,
    WITH_ITALICS,
)
from glunum.errors import run_command
from glunum.files import atomic

_AT_ONCE = 20  # npm takes longer to start than to fetch a family


def font_path(family: str, subset: str = "latin", weight: int = 400, style: str = "normal") -> Path:
    return cache_root() / "fonts" / f"{family}-{subset}-{weight}-{style}.woff"


def bundled_font_path(face: str) -> Path:
    import matplotlib

    return Path(matplotlib.get_data_path(), "fonts", "ttf", f"{face}.ttf")


def _needed(family: str) -> list[Path]:
    subsets = ("chinese-simplified", "latin") if family in CHINESE + CHINESE_HAND else ("latin",)
    needed = [font_path(family, subset) for subset in subsets]
    if family in CHINESE:
        needed.append(font_path(family, "chinese-simplified", 700))
    if family in WITH_ITALICS:
        needed.append(font_path(family, style="italic"))
    return needed


def _fetch(families: list[str]) -> None:
    # Not every family has a bold, so it comes first: the others mark the family as fetched.
    wanted = [path for name in families for path in (font_path(name, weight=700), *_needed(name))]
    with tempfile.TemporaryDirectory() as folder:
        command = ["npm", "pack", "--silent", *(f"@fontsource/{name}@5" for name in families)]
        if subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL).returncode:
            raise DataError(f"npm could not fetch the fonts {', '.join(families)}")
        for archive in Path(folder).iterdir():
            with tarfile.open(archive) as package:
                members = {Path(member.name).name: member for member in package}
                for path in (path for path in wanted if path.name in members):
                    if content := package.extractfile(members[path.name]):
                        with atomic(path) as scratch:
                            scratch.write_bytes(content.read())


def fetch_missing() -> None:
    font_path(PRINT[0]).parent.mkdir(parents=True, exist_ok=True)
    missing = [
        family for family in PRINT + HAND + SCRIPT if not all(map(Path.exists, _needed(family)))
    ]
    if missing and not shutil.which("npm"):
        raise DataError(
            "the line and page generators fetch their fonts with npm, which is not installed"
        )
    for first in tqdm(range(0, len(missing), _AT_ONCE), desc="fonts", disable=not missing):
        _fetch(missing[first : first + _AT_ONCE])


if __name__ == "__main__":
    sys.exit(run_command(fetch_missing))

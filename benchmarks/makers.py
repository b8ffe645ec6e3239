"""The real worksheets and homework, split by who made them into a study and a reporting half.

The split was drawn before any of the pictures was looked at, to give both halves each kind of page.
"""

import csv
from pathlib import Path

from benchmarks.real_sets import Half
from data_pipelines.locations import DataError, data_root

Record = dict[str, str]

_STUDIED_MAKERS = """
ahmed4end anon04 anon08 anon12 coopmaths dokluch fractioncreator lema mathdrills matheaufgaben
mathprob mw4kids mymathsheets sesamath siteeducatif
""".split()
# Owners of repositories. One who also made worksheets is in the same half here.
_STUDIED_SOURCES = """
Guts0820 TonyZhangshi81 ai-for-edu divya1211 gmananya jforget leonsbuddydave marcelbonnici mathalea
rohit22unix vkgo
""".split()


def worksheets(half: Half | None = None) -> dict[Path, Record]:
    """Each page with its row of the index."""
    folder = data_root() / "worksheets"
    return {
        folder / row["file"]: row
        for row in _table(folder / "index.tsv")
        if _belongs(row["maker"] in _STUDIED_MAKERS, half)
    }


def homework(half: Half | None = None) -> dict[Path, list[Record]]:
    """Each picture with the labels of its problems."""
    folder = data_root() / "homework"
    pictures: dict[Path, list[Record]] = {
        folder / row["file"]: []
        for row in _table(folder / "origins.tsv")
        if _belongs(row["repo"].partition("/")[0] in _STUDIED_SOURCES, half)
    }
    for row in _table(folder / "labels.tsv"):
        pictures.get(folder / row["file"], []).append(row)
    return pictures


def _belongs(studied: bool, half: Half | None) -> bool:
    return half in (None, "study" if studied else "report")


def _table(path: Path) -> list[Record]:
    if not path.exists():
        raise DataError(f"{path} is missing: point GLUNUM_DATA at the evaluation data")
    with path.open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))

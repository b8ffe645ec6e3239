"""The real worksheets and homework, split by who made them into a study and a reporting half.

The split was drawn before any of the pictures was looked at, to give both halves each kind of page.
Part of the reporting half has since been opened and mended for. The rest of it is "unseen".
"""

import csv
import re
from pathlib import Path
from typing import Literal

from data_pipelines.locations import DataError, data_root

Record = dict[str, str]
Part = Literal["study", "report", "opened", "unseen"]
PARTS: tuple[Part, ...] = ("study", "report", "opened", "unseen")

_STUDIED_MAKERS = """
ahmed4end anon04 anon08 anon12 coopmaths dokluch fractioncreator lema mathdrills matheaufgaben
mathprob mw4kids mymathsheets sesamath siteeducatif
""".split()
# Owners of repositories. One who also made worksheets is in the same half here.
_STUDIED_SOURCES = """
Guts0820 TonyZhangshi81 ai-for-edu divya1211 gmananya jforget leonsbuddydave marcelbonnici mathalea
rohit22unix vkgo
""".split()
# Every other maker of the reporting half, by name, and its homework with an odd number.
# All the odd equations are one question, so two answers to the other were opened too.
_OPENED_MAKERS = "anon02 anon10 free4classrooms gura kneusel mathsdiary tsunaou".split()
_OPENED_HOMEWORK = re.compile(r"[13579]\.|equation_0[24]")


def worksheets(part: Part | None = None) -> dict[Path, Record]:
    """Each page with its row of the index."""
    folder = data_root() / "worksheets"
    return {
        folder / row["file"]: row
        for row in _table(folder / "index.tsv")
        if _belongs(row["maker"] in _STUDIED_MAKERS, row["maker"] in _OPENED_MAKERS, part)
    }


def homework(part: Part | None = None) -> dict[Path, list[Record]]:
    """Each picture with the labels of its problems."""
    folder = data_root() / "homework"
    pictures: dict[Path, list[Record]] = {
        folder / row["file"]: []
        for row in _table(folder / "origins.tsv")
        if _belongs(
            row["repo"].partition("/")[0] in _STUDIED_SOURCES,
            bool(_OPENED_HOMEWORK.search(row["file"])),
            part,
        )
    }
    for row in _table(folder / "labels.tsv"):
        pictures.get(folder / row["file"], []).append(row)
    return pictures


def _belongs(studied: bool, opened: bool, part: Part | None) -> bool:
    own = ("study",) if studied else ("report", "opened" if opened else "unseen")
    return part is None or part in own


def _table(path: Path) -> list[Record]:
    if not path.exists():
        raise DataError(f"{path} is missing: point GLUNUM_DATA at the evaluation data")
    with path.open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))

"""`labels.tsv`: a table of pictures and what they say, as a spreadsheet program may save it."""

import csv
import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

from data_pipelines.locations import DataError

Folder = Path | zipfile.Path

_NAMES = ("labels.tsv", "labels.csv", "labels.txt")
_SEPARATORS = "\t;,|"
_TEXT_COLUMNS = ("text", "problem", "label")
_MOST_TITLE_ROWS = 20


@dataclass(frozen=True)
class Row:
    place: str  # the table and line, for messages
    file: str
    text: str
    cells: dict[str, str]


def labelled_folder(path: Path) -> tuple[Folder, list[Row]]:
    """Where the pictures lie, and their labels. `path` is a folder, a zip or the table itself."""
    if not path.exists():
        raise DataError(f"{path} does not exist")
    folder: Folder
    if path.is_dir() or zipfile.is_zipfile(path):
        folder, table = _find_table(path if path.is_dir() else zipfile.Path(path))
    else:
        folder, table = path.parent, path
    try:
        return folder, parse_labels(table.read_bytes().decode("utf-8-sig"), str(table))
    except UnicodeDecodeError as error:
        raise DataError(f"{table} is not UTF-8 text: save it again as CSV UTF-8") from error


def _find_table(folder: Folder) -> tuple[Folder, Folder]:
    children = {child.name.lower(): child for child in folder.iterdir()}
    for name in _NAMES:
        if name in children:
            return folder, children[name]
    inner = [child for name, child in children.items() if child.is_dir() and name != "__macosx"]
    if len(inner) != 1:
        raise DataError(f"{folder} has no labels.tsv")
    return _find_table(inner[0])


def parse_labels(content: str, name: str) -> list[Row]:
    """The header is the first line that names the columns `file` and `text`."""
    lines = io.StringIO(content, newline=None).readlines()
    try:
        start, separator, header = _header(lines, name)
        text_column = next(column for column in _TEXT_COLUMNS if column in header)
        reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
        rows = []
        for raw in reader:
            values, place = (
                [value.strip() for value in raw],
                f"{name}, line {start + reader.line_num}",
            )
            if not any(values) or _column_names(values)[: len(header)] == header:
                continue
            if any(values[len(header) :]):
                raise DataError(f"{place} has more cells than the header: is a comma unquoted?")
            cells = dict(zip(header, values, strict=False))
            if not (cells.get("file") and cells.get(text_column)):
                raise DataError(f"{place} needs both a file and its text")
            rows.append(Row(place, cells["file"], cells[text_column], cells))
    except csv.Error as error:
        raise DataError(f"{name} is not a table: {error}") from error
    if not rows:
        raise DataError(f"{name} has no labels")
    return rows


def _header(lines: list[str], name: str) -> tuple[int, str, list[str]]:
    """With the number of lines up to and including it, and its separator."""
    for number, line in enumerate(lines[:_MOST_TITLE_ROWS], 1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            header = _column_names(cells)
            if "file" in header and set(header) & set(_TEXT_COLUMNS):
                while not header[-1]:
                    header.pop()
                return number, separator, header
    raise DataError(f"{name} has no header with the columns file and text")


def _column_names(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]

"""The pupils' names in a pasted list, or in a table as a school's system exports it."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from glunum.classroom.names import folded, tidy
from glunum.errors import GlunumError

MOST_PUPILS = 500
MOST_BYTES = 5_000_000
_MOST_UNPACKED = 50_000_000
_MOST_ROWS, _MOST_COLUMNS, _MOST_TITLE_ROWS = 5000, 200, 20
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
TOO_MANY_PUPILS = f"a class has at most {MOST_PUPILS} pupils: export one class at a time"

_WHOSE = "(student|pupil|child|learner|legal|preferred)?s?"
_FIRST = re.compile(
    f"{_WHOSE}(first(name)?|givenname|forename|vorname|prénom|prenom|nombres?|nome|voornaam|名)"
)
_LAST = re.compile(
    f"{_WHOSE}(last(name)?|familyname|surname|nachname|familienname|nomdefamille|apellidos?"
    "|cognome|sobrenome|achternaam|姓)"
)
# Beside a column of first names, the German Name and the French Nom are surnames.
_WHOLE = re.compile(
    f"{_WHOSE}((full|display)?names?|nom|naam|nombrecompleto|nomecompleto)|nameof(student|pupil)"
    "|students?|pupils?|child|learner|schüler(in)?|élèves?|alumno|aluno|(学生)?姓名|名字|氏名|名前|이름"
)

Table = list[list[str]]


def names_in_text(text: str) -> list[str]:
    """A name to a line, cells copied from a spreadsheet, or one line of names with commas."""
    table = _delimited(text)
    if "\t" in text or _header(table):
        return _names(table)
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        lines = re.split("[,;，；、]", lines[0])
    return _checked(re.sub(r"^\s*(\d+[.)、]\s*|\d+\s+|[-•*]\s+)(?=\D)", "", line) for line in lines)


def names_in_file(content: bytes) -> list[str]:
    if content.startswith(b"PK"):
        return _names(_workbook(content))
    if content.startswith(_OLD_EXCEL):
        raise GlunumError("this is an old or locked Excel file: save it as .xlsx, with no password")
    try:
        return _names(_delimited(content.decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise GlunumError("this is not UTF-8 text: save it as .xlsx or as CSV UTF-8") from None


def _delimited(text: str) -> Table:
    # The comma comes last, since it may stand in every name.
    lines = text.splitlines()
    separator = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    try:
        rows = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
        return _table(rows)
    except csv.Error:
        raise GlunumError("this is not a list of names: choose a CSV or an .xlsx file") from None


def _workbook(content: bytes) -> Table:
    """The first sheet with a column of names, or else the first with anything on it."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED:
                raise GlunumError(TOO_MANY_PUPILS)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        tables = []
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state the wrong ones
            tables.append(_table(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True)))
    except GlunumError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise GlunumError("this is not an Excel workbook: save it as .xlsx or as CSV") from None
    return max(tables, key=lambda table: (bool(_header(table)), bool(table)), default=[])


def _table(rows: Iterable[Sequence[object]]) -> Table:
    cells = (
        [tidy(str(cell)) if cell else "" for cell in row[:_MOST_COLUMNS]]
        for row in islice(rows, _MOST_ROWS)
    )
    return [row for row in cells if any(row)]


def _header(table: Table) -> tuple[int, list[int]] | None:
    """Its row, and the columns that make up a name. Of two such rows, a title is the shorter."""
    rows = enumerate(map(_name_columns, table[:_MOST_TITLE_ROWS]))
    found = [(at, columns) for at, columns in rows if columns]
    return max(found, key=lambda pair: sum(map(bool, table[pair[0]])), default=None)


def _name_columns(row: list[str]) -> list[int]:
    titles = [re.sub(r"\(.*\)|[\W_]", "", folded(cell)) for cell in row]
    first, last, whole = (
        [at for at, title in enumerate(titles) if pattern.fullmatch(title)][:1]
        for pattern in (_FIRST, _LAST, _WHOLE)
    )
    if first and last and titles[last[0]] == "姓":
        return last + first
    if first and not last and whole and titles[whole[0]] in ("name", "nom", "naam"):
        return first + whole
    return first + last if first and last else whole or first or last


def _names(table: Table) -> list[str]:
    if header := _header(table):
        at, columns = header
        rows = [row for row in table[at + 1 :] if row != table[at]]
    else:
        columns, rows = _without_a_header(table)
    names = ([row[at] for at in columns if at < len(row) and row[at]] for row in rows)
    return _checked(map(_joined, names))


def _joined(parts: list[str]) -> str:
    """A column headed Name may hold the first name too."""
    return parts[1] if len(parts) == 2 and parts[0] in parts[1].split()[:-1] else " ".join(parts)


def _without_a_header(table: Table) -> tuple[list[int], Table]:
    """The first two columns of words that differ from row to row. A title has fewer cells."""
    usual = Counter(sum(map(bool, row)) for row in table).most_common(1)
    while table and usual[0][0] > 1 and sum(map(bool, table[0])) == 1:
        table = table[1:]
    columns = []
    for at in range(max(map(len, table), default=0)):
        cells = (row[at] for row in table if at < len(row))
        words = {cell for cell in cells if re.fullmatch(r"[^\d@]{2,}", cell)}
        if 2 * len(words) > len(table):
            columns.append(at)
    return columns[:2], table


def _checked(names: Iterable[str]) -> list[str]:
    found = list(filter(None, map(tidy, names)))
    if not found:
        raise GlunumError('no names were found: give one to a line, or a column headed "Name"')
    if len(found) > MOST_PUPILS:
        raise GlunumError(TOO_MANY_PUPILS)
    return found

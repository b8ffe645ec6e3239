"""A class's marks as an Excel workbook. Rows go to disk as they come, and text stays text."""

import io
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

import xlsxwriter

from glunum.classroom.names import readable
from glunum.io.inputs import Failure, natural_order
from glunum.marking.results import MarkedPage

_COUNTED = ("right", "wrong", "blank", "unsure")
_SCORE = {"Right": 8, "Wrong": 8, "Blank": 8, "Unsure": 9, "Out of": 9, "Score": 8}
_COLUMNS = {
    "Pupils": {"Pupil": 24, "Pages": 8, **_SCORE, "Not marked": 13, "Skipped": 10},
    "Pages": {"Pupil": 24, "File": 32, "Page": 7, **_SCORE, "Error": 50, "Skipped": 10},
    "Problems": {
        "Pupil": 24, "File": 32, "Page": 7, "Number": 10, "Problem": 24, "Verdict": 10,
        "Expected": 11, "Confidence": 13, "Corrected": 12, "Kind": 10, "Note": 50,
    },
    "Most missed": {
        "Question": 24, "Pupils who missed it": 21, "Pupils who had it": 19, "Share": 8,
        "Unsure": 9, "Commonest wrong answer": 26,
    },
}  # fmt: skip
_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384


class _Sheet:
    def __init__(
        self, book: Any, name: str, columns: dict[str, int], formats: dict[type, Any]
    ) -> None:
        self._book, self._name, self._columns, self._formats = book, name, columns, formats
        self._start(name)

    def _start(self, name: str) -> None:
        self._sheet, self._row = self._book.add_worksheet(name), 0
        bold = self._book.add_format({"bold": True})
        for column, (title, width) in enumerate(self._columns.items()):
            self._sheet.set_column(column, column, width)
            self._sheet.write_string(0, column, title, bold)
        self._sheet.freeze_panes(1, int(self._name == "Grid"))

    def add(self, *cells: str | float | None) -> None:
        if self._row + 1 == _MOST_ROWS:
            self._start(f"{self._name} {len(self._book.worksheets())}")
        self._row += 1
        for column, cell in enumerate(cells):
            if isinstance(cell, str) and cell:
                # XlsxWriter passes a string in <r>…</r> on as markup.
                text = readable(cell)
                text += " " * text.startswith("<r>")
                self._sheet.write_string(self._row, column, text, self._formats[str])
            elif isinstance(cell, int | float):
                self._sheet.write_number(self._row, column, cell, self._formats.get(type(cell)))


class _Question:
    def __init__(self) -> None:
        self.pupils: dict[str, set[str]] = defaultdict(set)  # by verdict
        self.wrong_answers: Counter[str] = Counter()

    @property
    def missed_by(self) -> int:
        return len(self.pupils["wrong"] | self.pupils["blank"])


class Spreadsheet:
    """Add pages and failures inside a `with` block, and then take `content()`.

    If its problems `can_be_checked`, a score waits until none of them is unsure.
    """

    def __init__(self, can_be_checked: bool = False) -> None:
        self._score = partial(_score, can_be_checked)
        self._scratch = tempfile.TemporaryDirectory()
        self._content = io.BytesIO()
        options = {"constant_memory": True, "tmpdir": self._scratch.name}
        self._book = xlsxwriter.Workbook(self._content, options)
        # As text, a cell also stays text when someone edits it.
        self._formats = {
            str: self._book.add_format({"num_format": "@"}),
            float: self._book.add_format({"num_format": "0%"}),
        }
        self._sheets = {
            name: _Sheet(self._book, name, columns, self._formats)
            for name, columns in _COLUMNS.items()
        }
        self._pupils: dict[str, Counter[str]] = defaultdict(Counter)
        self._questions: dict[str, _Question] = defaultdict(_Question)
        self._numbered: dict[int, str] = {}  # the questions of a blank sheet

    def __enter__(self) -> "Spreadsheet":
        return self

    def __exit__(self, *_: object) -> None:
        self._scratch.cleanup()

    def add(self, pupil: str, page: MarkedPage) -> None:
        counts = Counter[str](problem.verdict for problem in page.problems)
        self._pupils[pupil].update(counts, pages=1, skipped=len(page.skipped))
        self._sheets["Pages"].add(
            pupil, page.file, page.page, *self._score(counts), page.note, len(page.skipped)
        )
        for number, problem in enumerate(page.problems, 1):
            self._sheets["Problems"].add(
                pupil, page.file, page.page, problem.number or number, problem.text,
                problem.verdict, problem.expected, float(problem.confidence),
                "yes" * problem.corrected, problem.kind, problem.note,
            )  # fmt: skip
            if problem.number:
                self._numbered[problem.number] = problem.question
            if problem.verdict != "none":
                question = self._questions[problem.question or problem.text]
                question.pupils[problem.verdict].add(pupil)
                question.wrong_answers.update([problem.text] * (problem.verdict == "wrong"))

    def add_failure(self, pupil: str, failure: Failure) -> None:
        if pupil:
            self._pupils[pupil]["failures"] += 1
        blanks = [None] * len(_SCORE)
        self._sheets["Pages"].add(pupil, failure.name, failure.page, *blanks, failure.error)

    def content(self, complete: bool = True) -> bytes:
        if not complete:
            self._sheets["Pupils"].add("INCOMPLETE: marking was stopped, so pages are missing")
        for pupil in sorted(self._pupils, key=natural_order):
            counts = self._pupils[pupil]
            self._sheets["Pupils"].add(
                pupil, counts["pages"], *self._score(counts), counts["failures"], counts["skipped"]
            )
        missed = [pair for pair in self._questions.items() if pair[1].missed_by]
        for text, question in sorted(missed, key=lambda pair: -pair[1].missed_by):
            asked = len(set().union(*question.pupils.values()))
            commonest = max(
                question.wrong_answers, key=question.wrong_answers.__getitem__, default=""
            )
            self._sheets["Most missed"].add(
                text, question.missed_by, asked, question.missed_by / asked,
                len(question.pupils["unsure"]), commonest,
            )  # fmt: skip
        if self._numbered:
            self._add_grid()
        try:
            self._book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError, such as a full disk
        return self._content.getvalue()

    def _add_grid(self) -> None:
        """A pupil who handed a page in twice has each verdict that it got."""
        titles = [title for _, title in sorted(self._numbered.items())][: _MOST_COLUMNS - 1]
        columns = {"Pupil": 24} | {title: max(8, len(title) + 1) for title in titles}
        grid = _Sheet(self._book, "Grid", columns, self._formats)
        for pupil in sorted(self._pupils, key=natural_order):
            got = (self._questions[title].pupils for title in titles)
            grid.add(pupil, *(", ".join(v for v in _COUNTED if pupil in by[v]) for by in got))


def _score(can_be_checked: bool, counts: Counter[str]) -> Sequence[float | str | None]:
    asked = sum(counts[verdict] for verdict in _COUNTED)
    share = counts["right"] / asked if asked else None
    is_open = can_be_checked and counts["unsure"]
    return [*(counts[v] for v in _COUNTED), asked, "to check" if is_open else share]

"""An assignment's blank sheet and key: storing them, editing the answers, and marking with them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from PIL import Image, ImageOps

from glunum.classroom.advice import with_advice
from glunum.classroom.corrections import typed_answer
from glunum.classroom.markbook.books import Book
from glunum.classroom.markbook.checking import Shares, in_pixels
from glunum.classroom.markbook.history import changing
from glunum.classroom.markbook.marks import questions_of, settle_key
from glunum.classroom.markbook.pages import Marks, overlap
from glunum.classroom.markbook.store import GoneError, Row
from glunum.classroom.names import tidy
from glunum.classroom.photos import encoded
from glunum.errors import GlunumError, PictureError, SheetError
from glunum.io.pictures import Picture, open_pictures
from glunum.marking.pages import mark_picture
from glunum.marking.results import no_picture
from glunum.marking.sheets.answers import Vote
from glunum.marking.sheets.questions import KeyAnswer, Question
from glunum.marking.sheets.sheet import MOST_PAGES, Sheet
from glunum.vision.runtime import ModelChoice

FOR_A_PERSON = "the key's answer is not a number or a sign, so it is for you to judge"
_READ_OTHERWISE = "this glunum reads the key otherwise: type its answer in the key"
_SAME_ANSWER_FROM = 0.5
_PAPER_TO_WHITE = (0, 25)  # per cent of the darkest and of the lightest pixels


class Key:
    """An assignment's way of marking, as it stood when this was made."""

    def __init__(self, model: ModelChoice, state: str = "") -> None:
        self._model, self.state = model, state
        self.sheet: Sheet | None = None
        self.questions: list[int] = []

    def mark(self, picture: Picture) -> Marks:
        page = self.sheet.mark(picture) if self.sheet else mark_picture(picture, self._model)
        size = picture.grey.shape[1], picture.grey.shape[0]
        return Marks(replace(page, picture=no_picture), size, self.questions, self.state)


class Keys:
    """Only the last sheet stays prepared, since each takes much memory."""

    def __init__(self, model: ModelChoice) -> None:
        self.model = model
        self._last: tuple[list[str], Sheet] | None = None

    def of(self, book: Book, assignment: int) -> Key:
        with book.store.lock:
            key = Key(self.model, book.find("assignments", assignment)["key_state"])
            blank, filled = (_files(book, assignment, role) for role in ("blank", "key"))
            rows = questions_of(book, assignment)
        if blank:
            last = self._last
            if not last or last[0] != blank + filled:
                last = self._last = None
                sources = ([book.store.read(name) for name in each] for each in (blank, filled))
                self._last = last = blank + filled, self._prepared(*sources)
            key.sheet = last[1].with_questions(
                [
                    [_as_edited(row, read) for row in rows if row["sheet_page"] == number]
                    for number, read in enumerate(last[1].questions, 1)
                ]
            )
            key.questions = [row["id"] for row in rows]
        return key

    def _prepared(self, blank: Sequence[bytes], key: Sequence[bytes]) -> Sheet:
        return Sheet(list(blank), list(key) or None, self.model)

    def set_sheet(
        self, book: Book, assignment: int, blank: Sequence[bytes], key: Sequence[bytes]
    ) -> None:
        """Without a `blank`, the one that it has is kept. Earlier edits of the key are not."""
        book.find("assignments", assignment)
        kept = [] if blank else list(map(book.store.read, _files(book, assignment, "blank")))
        pictures = {
            "blank": kept or list(_pages(blank, "the blank sheet")),
            "key": list(_pages(key, "the key")),
        }
        if not pictures["blank"]:
            raise SheetError("a key needs its sheet: choose the blank copy too")
        self._last = None
        sheet = self._prepared(pictures["blank"], pictures["key"])
        pictures["frame"] = [
            encoded(ImageOps.autocontrast(Image.fromarray(frame), _PAPER_TO_WHITE))
            for frame in sheet.frames
        ]
        with book.erasing():
            _forget_sheet(book, assignment)
            for role, contents in pictures.items():
                for at, content in enumerate(contents):
                    size = sheet.frames[at].shape[::-1] if role == "frame" else ()
                    values = {"role": role, "file": book.store.save(content), "size": size}
                    book.insert("sheet_pictures", {"assignment": assignment, **values})
            for number, questions in enumerate(sheet.questions, 1):
                for question in questions:
                    place = {"assignment": assignment, "sheet_page": number}
                    book.insert("questions", {**place, **_as_stored(question)})
            book.store.update("assignments", assignment, pages_each=len(sheet.frames))
            settle_key(book, assignment)
            files = _files(book, assignment, "blank") + _files(book, assignment, "key")
        self._last = files, sheet


def remove_sheet(book: Book, assignment: int) -> None:
    with book.erasing():
        _forget_sheet(book, assignment)
        settle_key(book, assignment)


def _forget_sheet(book: Book, assignment: int) -> None:
    book.find("assignments", assignment)
    # What was kept for a removed question must not come back as a problem of its own.
    book.store.run(
        "DELETE FROM problems WHERE hidden AND page IN (SELECT id FROM pages WHERE assignment = ?)",
        assignment,
    )
    for table in ("sheet_pictures", "questions"):
        book.store.run(f"DELETE FROM {table} WHERE assignment = ?", assignment)


def pictures_of(book: Book, assignment: int, role: str) -> list[Row]:
    query = "SELECT * FROM sheet_pictures WHERE assignment = ? AND role = ? ORDER BY id"
    return book.store.rows(query, assignment, role)


def _files(book: Book, assignment: int, role: str) -> list[str]:
    return [row["file"] for row in pictures_of(book, assignment, role)]


def _pages(files: Sequence[bytes], role: str) -> Iterator[bytes]:
    """Each as a JPEG without metadata."""
    pictures = (picture for file in files for picture in open_pictures(file))
    try:
        for count, picture in enumerate(pictures, 1):
            if max(count, picture.pages) > MOST_PAGES:
                raise SheetError(f"{role} has more than {MOST_PAGES} pages: split the assignment")
            yield encoded(picture.colour(), quality=95)
    except PictureError as error:
        raise SheetError(f"{role}: {with_advice(str(error))}") from error


def _as_stored(question: Question) -> dict[str, Any]:
    area, key = list(map(int, question.area)), question.key
    asked = question.sum and question.sum.problem.text
    return {
        "area": area, "found_at": area, "sum": asked,
        "read": key and key.text, "doubt": key and key.doubt,
    }  # fmt: skip


def _as_edited(row: Row, read: list[Question]) -> Question:
    """The stored question rules, as another release may read the same key in another way."""
    area, found_at = tuple(row["area"]), row["found_at"]
    fits = [(overlap(found_at, each.area)[1], at) for at, each in enumerate(read) if found_at]
    fit, at = max(fits, default=(0, 0))
    question = read[at] if fit >= _SAME_ANSWER_FROM else None
    key = question.key if question else None
    if row["typed"]:
        answer = typed_answer(row["typed"])
        unknown = KeyAnswer(Vote([]), FOR_A_PERSON)
        key = KeyAnswer(Vote([(answer, 1.0)]), confirmed=True) if answer else unknown
    elif not question or (key and key.text) != row["read"]:
        key = KeyAnswer(Vote([]), _READ_OTHERWISE)
    return Question(area, key, question.sum if question else None)


def add_question(book: Book, assignment: int, sheet_page: int, place: Shares, answer: str) -> int:
    with changing(book, f"Added {_given(answer)} to the key") as change:
        book.find("assignments", assignment)
        values = {"area": _area(book, assignment, sheet_page, place), "typed": _given(answer)}
        return change.insert(
            "questions", {"assignment": assignment, "sheet_page": sheet_page, **values}
        )


def edit_question(book: Book, id: int, place: Shares | None, answer: str | None) -> None:
    with changing(book, "Moved an answer of the key") as change:
        row = book.find("questions", id)
        if place is not None:
            area = _area(book, row["assignment"], row["sheet_page"], place)
            change.update("questions", id, area=area)
        if answer is not None:
            change.label = f"Set the key's answer to {_given(answer)}"
            change.update("questions", id, typed=_given(answer))


def remove_question(book: Book, id: int) -> None:
    with changing(book, "Removed an answer from the key") as change:
        change.update("questions", id, removed=1)


def _given(answer: str) -> str:
    if answer := tidy(answer):
        return answer
    raise GlunumError("the answer is empty: type it, or remove the question")


def _area(book: Book, assignment: int, sheet_page: int, place: Shares) -> tuple[int, ...]:
    frames = pictures_of(book, assignment, "frame")
    if not 1 <= sheet_page <= len(frames):
        raise GoneError
    return in_pixels(place, frames[sheet_page - 1]["size"])

"""A worksheet, prepared once from its blank copy and its key, which then marks any pupil's page."""

import os
from collections.abc import Iterator, Sequence
from copy import copy as shallow_copy
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PIL import Image

from glunum import thresholds
from glunum.errors import PictureError, SheetError
from glunum.io.pictures import Picture, Source, open_picture, open_pictures
from glunum.marking.pages import mark_picture
from glunum.marking.results import MarkedPage, Problem
from glunum.marking.sheets.copies import Copy
from glunum.marking.sheets.keys import questions_in
from glunum.marking.sheets.matching import Matched, Original, is_a_page, page_shown
from glunum.marking.sheets.questions import Outcome, Question
from glunum.marking.sheets.sums import sums_among
from glunum.maths.trees import Verdict, has_work
from glunum.vision import boxes
from glunum.vision.boxes import Box
from glunum.vision.detection import survey, with_opposites
from glunum.vision.line_reader import LineReader
from glunum.vision.overlay import Blank, Overlay, without_desk
from glunum.vision.runtime import ModelChoice, model_for

Sources = Source | Sequence[Source]
MOST_PAGES = 30
OTHER_SHEET = "it does not match the blank sheet, so it is marked by arithmetic alone"
FILL_IN_A_COPY = "is not laid out like the blank sheet: fill in a copy of the blank, and use that"


class _Page(NamedTuple):
    """`skipped` is print with digits that is no sum. `key` is the key's picture, in the frame."""

    blank: Blank
    questions: list[Question]
    skipped: tuple[Box, ...] = ()
    key: np.ndarray | None = None

    @property
    def original(self) -> Original:
        sums = [each.sum.problem.box for each in self.questions if each.sum]
        return Original(self.blank, [*sums, *self.skipped])

    @property
    def legibility(self) -> int:
        """On its side, a number falls apart into characters, many of which read as something."""
        keys = [each.key for each in self.questions if each.key]
        return sum(-2 if key.doubt else len(key.text or "") - 1 for key in keys)


class Sheet:
    """`blank` and `key` are each a picture or a PDF, or a list of them. Raises SheetError."""

    def __init__(
        self,
        blank: Sources,
        key: Sources | None = None,
        model: ModelChoice = None,
        threads: int = 1,
    ) -> None:
        self._model, self._threads = model, threads
        self._pages = [self._blank_page(*each) for each in _pictures(blank, "the blank sheet")]
        if not self._pages or not any(page.blank.aligner.has_print for page in self._pages):
            raise SheetError("the blank sheet is empty")
        for name, picture in _pictures(key, "the key") if key is not None else ():
            self._add_key(name, picture)
        if key is not None and not any(q.key for page in self._pages for q in page.questions):
            raise SheetError("the key has no writing on it: fill in a copy of the blank sheet")
        if not any(page.questions for page in self._pages):
            raise SheetError("the blank sheet has no sums to work out: give a filled-in key too")

    @property
    def questions(self) -> list[list[Question]]:
        """Each page's, in the order of their numbers."""
        return [page.questions for page in self._pages]

    @property
    def frames(self) -> list[np.ndarray]:
        """Each page as its questions' areas see it: the key if it has one, or else the blank."""
        return [page.blank.grey if page.key is None else page.key for page in self._pages]

    def with_questions(self, questions: Sequence[list[Question]]) -> "Sheet":
        """The same sheet, with other questions on each page."""
        edited = shallow_copy(self)
        pages = zip(self._pages, questions, strict=True)
        edited._pages = [page._replace(questions=own) for page, own in pages]
        return edited

    @property
    def _firsts(self) -> list[int]:
        return list(accumulate(map(len, self.questions), initial=1))

    @property
    def _reader(self) -> LineReader:
        return LineReader(model_for("line", self._model, self._threads))

    def _by_arithmetic(self, picture: np.ndarray) -> MarkedPage:
        return mark_picture(open_picture(picture), self._model, self._threads)

    def _blank_page(self, name: str, picture: Picture) -> _Page:
        if not is_a_page(picture.grey):
            raise SheetError(f"{name} is too small or too narrow to be a page")
        return self._page_of(Blank(without_desk(np.asarray(picture.colour()))))

    def _page_of(self, blank: Blank, may_turn: bool = True) -> _Page:
        marked = self._by_arithmetic(blank.grey)
        if marked.turns:
            # Upside down, `12=□` is still a question, but a sum is not.
            asked = [each.tree for each in marked.problems if each.verdict == "blank"]
            count = sum(bool(tree and has_work(tree.lines[0])) for tree in asked)
            if may_turn and count >= thresholds.LEAST_ROWS:
                return self._page_of(blank.turned(marked.turns), may_turn=False)
            return _Page(blank, [])
        sums = sums_among(marked.problems, blank.print.glyphs)
        return _Page(blank, [Question(each.area, None, each) for each in sums], marked.skipped)

    def _add_key(self, name: str, picture: Picture) -> None:
        matched = self._matched(picture)
        if not matched:
            raise SheetError(f"{name} {FILL_IN_A_COPY}")
        page = self._pages[matched.page]
        if page.key is not None:
            raise SheetError(f"{name} is a second key for page {matched.page + 1} of the sheet")
        if matched.overlay.comparison.in_view < thresholds.KEY_IN_VIEW_FROM:
            raise SheetError(f"{name} shows only part of its page: photograph all of it")
        keyed = [self._keyed(page, matched.overlay)]
        # A sheet without sums does not show which way up it is, but the key's writing does.
        surveyed = not page.questions and survey(
            matched.overlay.grey, model_for("page", None, self._threads)
        )
        for turns in filter(None, with_opposites(surveyed.likely_turns()) if surveyed else ()):
            blank = page.blank.turned(turns)
            if again := page_shown([Original(blank)], picture):
                turned = self._keyed(_Page(blank, []), again.overlay)
                if turned.legibility >= keyed[0].legibility + thresholds.OTHER_TURN_LEAD:
                    keyed.append(turned)
        self._pages[matched.page] = max(keyed, key=lambda each: each.legibility)

    def _keyed(self, page: _Page, key: Overlay) -> _Page:
        found = questions_in(key, [each.sum for each in page.questions if each.sum], self._reader)
        order = boxes.in_reading_order([each.area for each in found])
        return _Page(page.blank, [found[at] for at in order], page.skipped, key.grey)

    @property
    def pages_without_key(self) -> list[int]:
        return [number for number, page in enumerate(self._pages, 1) if page.key is None]

    def key_pages(self) -> list[MarkedPage]:
        """The key as it was read. An answer is `right` if it is used, and otherwise `unsure`."""
        return [
            MarkedPage(
                tuple(
                    self._problem(question, number, _as_read(question), question.area)
                    for number, question in enumerate(page.questions, self._firsts[at])
                ),
                "key", at + 1, 0, page.key.shape[::-1], partial(_in_colour, page.key),  # type: ignore[arg-type]
                sheet_page=at + 1,
            )
            for at, page in enumerate(self._pages)
            if page.key is not None
        ]  # fmt: skip

    def page_in(self, image: Source) -> int | None:
        """The page of the sheet that a picture shows, counted from 1."""
        matched = self._matched(open_picture(image))
        return matched.page + 1 if matched else None

    def _matched(self, picture: Picture) -> Matched | None:
        return page_shown([page.original for page in self._pages], picture)

    def mark(self, picture: Picture) -> MarkedPage:
        matched = self._matched(picture)
        if not matched:
            plain = mark_picture(picture, self._model, self._threads)
            return replace(plain, note="; ".join(filter(None, (OTHER_SHEET, plain.note))))
        at, overlay = matched
        page = self._pages[at]
        copy = Copy(
            overlay, page.questions, self._reader, lambda grey: self._by_arithmetic(grey).problems
        )
        on_photo = partial(overlay.on_photo, size=picture.size)
        problems, unmarked = [], page.skipped if page.key is None else ()
        for number, (question, (outcome, box)) in enumerate(
            zip(page.questions, copy.marks, strict=True), self._firsts[at]
        ):
            if page.key is not None and not question.key and outcome.verdict == "blank":
                outcome = outcome._replace(verdict="none", note="the key leaves it out too")
            problems.append(self._problem(question, number, outcome, on_photo(box)))
        return MarkedPage(
            tuple(problems), picture.file, picture.page, overlay.warp.turns, picture.size,
            picture.colour, tuple(map(on_photo, (*unmarked, *copy.skipped))), sheet_page=at + 1,
        )  # fmt: skip

    @staticmethod
    def _problem(question: Question, number: int, outcome: Outcome, box: Box) -> Problem:
        text, verdict, expected, confidence, note, answer = outcome
        asked = (
            f"{number}. {question.sum.problem.question}" if question.sum else f"Question {number}"
        )
        is_proved = question.key and question.key.confirmed
        return Problem(
            text, verdict, expected, round(confidence, 3), box, question.kind, note, asked,
            number=number, keyed_answer="" if is_proved else answer,
        )  # fmt: skip


def _as_read(question: Question) -> Outcome:
    if not question.key:
        return question.unanswered()._replace(note="it is not in the key, so arithmetic marks it")
    key = question.key
    verdict: Verdict = "unsure" if key.doubt else "right"
    return Outcome(key.text or "?", verdict, key.text, key.vote.confidence, key.doubt)


def _in_colour(grey: np.ndarray) -> Image.Image:
    return Image.fromarray(grey).convert("RGB")


def _pictures(sources: Sources, role: str) -> Iterator[tuple[str, Picture]]:
    """Each page, with what a message calls it."""
    count = 0
    for source in sources if isinstance(sources, list | tuple) else [sources]:
        name = f"{role} {os.fspath(source)}" if isinstance(source, str | os.PathLike) else role
        try:
            for picture in open_pictures(source):  # type: ignore[arg-type]
                if max(count := count + 1, picture.pages) > MOST_PAGES:
                    raise SheetError(f"{role} has more than {MOST_PAGES} pages")
                yield name + f", page {picture.page}," * (picture.pages > 1), picture
        except PictureError as error:
            raise SheetError(f"{name} cannot be opened: {error}") from error

"""What `read` and `mark` return."""

import io
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from PIL import Image

from glunum.errors import GlunumError
from glunum.kinds.proposals import Kind
from glunum.marking.drawing import Mark, draw_caption, draw_marks
from glunum.maths.parses import Conventions
from glunum.maths.trees import Tree, Verdict
from glunum.vision.boxes import Box
from glunum.vision.readings import Readings
from glunum.vision.strips import Strip


def no_picture() -> Image.Image:
    """Stands in for the picture of a result that was parted from it."""
    raise GlunumError("the picture was not kept")


class _Drawable:
    def draw(self) -> Image.Image:
        raise NotImplementedError

    def show(self) -> None:
        self.draw().show()

    def _repr_png_(self) -> bytes:
        picture, encoded = self.draw(), io.BytesIO()
        picture.thumbnail((1000, 1000))
        picture.save(encoded, "PNG")
        return encoded.getvalue()


@dataclass(frozen=True)
class Reading(_Drawable):
    text: str
    confidence: float
    file: str | None
    page: int | None
    picture: Callable[[], Image.Image] = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        page = {"page": self.page} if self.page else {}
        return {"file": self.file, **page, "text": self.text, "confidence": self.confidence}

    def draw(self) -> Image.Image:
        """The picture, with the text under it."""
        return draw_caption(self.picture(), self.text)


class Evidence(NamedTuple):
    """What a person needs to check a problem. `strip` lies on the upright picture."""

    strip: Strip
    readings: Readings
    in_one_line: bool
    conventions: Conventions


@dataclass(frozen=True)
class Problem:
    """`box` is x0, y0, x1, y1 in the pixels of the picture as its EXIF orientation shows it."""

    text: str
    verdict: Verdict
    expected: str | None
    confidence: float
    box: Box
    kind: Kind = "inline"
    note: str | None = None
    question: str = field(default="", repr=False, compare=False)  # the same for every pupil
    tree: Tree | None = field(default=None, repr=False, compare=False)
    evidence: Evidence | None = field(default=None, repr=False, compare=False)
    corrected: bool = field(default=False, repr=False)
    number: int | None = None  # on its sheet, if it was marked with one
    keyed_answer: str = field(default="", repr=False, compare=False)  # if a key alone judged it

    def to_json(self) -> dict[str, Any]:
        keys = ("text", "verdict", "expected", "confidence")
        return {
            **({"number": self.number} if self.number else {}),
            **{key: getattr(self, key) for key in keys},
            "box": list(self.box),
            "kind": self.kind,
            "note": self.note,
        }


@dataclass(frozen=True)
class MarkedPage(_Drawable):
    """`turns` is how many quarter turns anticlockwise make the writing upright.

    `skipped` are the boxes of writing with digits that no problem claims, and `note` says what is
    wrong with the photo, if anything. Boxes lie within `size`. The picture of a very large photo is
    smaller than that. `sheet_page` is the page of the blank sheet that it is a copy of, if any.
    """

    problems: tuple[Problem, ...]
    file: str | None
    page: int
    turns: int
    size: tuple[int, int]
    picture: Callable[[], Image.Image] = field(repr=False, compare=False)
    skipped: tuple[Box, ...] = ()
    note: str | None = None
    sheet_page: int | None = None

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(problem.verdict for problem in self.problems)

    @property
    def score(self) -> tuple[int, int]:
        """The right answers, and the problems that ask for one."""
        return self.counts["right"], len(self.problems) - self.counts["none"]

    def to_json(self) -> dict[str, Any]:
        problems = [problem.to_json() for problem in self.problems]
        skipped = [list(box) for box in self.skipped]
        return {
            "file": self.file,
            "page": self.page,
            "problems": problems,
            "skipped": skipped,
            "note": self.note,
            **({"sheet_page": self.sheet_page} if self.sheet_page else {}),
        }

    def upright(self) -> Image.Image:
        return self.picture().rotate(90 * self.turns, expand=True)

    def upright_boxes(self, boxes: Sequence[Box] | None = None) -> list[tuple[float, ...]]:
        """The problems' boxes, or these, as shares of the upright picture's width and height."""
        width, height = self.size
        boxes = [problem.box for problem in self.problems] if boxes is None else boxes
        shares = [(x0 / width, y0 / height, x1 / width, y1 / height) for x0, y0, x1, y1 in boxes]
        for _ in range(self.turns):
            shares = [(y0, 1 - x1, y1, 1 - x0) for x0, y0, x1, y1 in shares]
        return list(shares)

    def draw(self) -> Image.Image:
        """The page upright, with ticks, crosses, question marks and expected answers."""
        placed = zip(self.upright_boxes(), self.problems, strict=True)
        marks = [Mark(box, problem.verdict, problem.expected) for box, problem in placed]
        return draw_marks(self.upright(), marks, self.upright_boxes(self.skipped))

"""What `read` and `mark` return."""

import io
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PIL import Image

from glunum.arithmetic import Verdict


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
        from glunum.drawing import draw_caption

        return draw_caption(self.picture(), self.text)


@dataclass(frozen=True)
class Problem:
    """`box` is x0, y0, x1, y1 in the pixels of the picture as its EXIF orientation shows it."""

    text: str
    verdict: Verdict
    expected: str | None
    confidence: float
    box: tuple[int, int, int, int]

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "box": list(self.box)}


@dataclass(frozen=True)
class MarkedPage(_Drawable):
    """`turns` is how many quarter turns anticlockwise make the writing upright."""

    problems: tuple[Problem, ...]
    file: str | None
    page: int
    turns: int
    picture: Callable[[], Image.Image] = field(repr=False, compare=False)

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(problem.verdict for problem in self.problems)

    @property
    def score(self) -> tuple[int, int]:
        """The right answers, and the problems that ask for one."""
        return self.counts["right"], len(self.problems) - self.counts["none"]

    def to_json(self) -> dict[str, Any]:
        problems = [problem.to_json() for problem in self.problems]
        return {"file": self.file, "page": self.page, "problems": problems}

    def draw(self) -> Image.Image:
        """The page upright, with ticks, crosses, question marks and expected answers."""
        from glunum.drawing import draw_marks

        return draw_marks(self.picture(), self.problems, self.turns)

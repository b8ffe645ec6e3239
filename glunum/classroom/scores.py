"""A score, which says nothing of a pupil while problems are still to check."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Score(NamedTuple):
    right: int
    asked: int
    to_check: int

    @classmethod
    def of(cls, verdicts: Iterable[str]) -> "Score":
        counts = Counter(verdicts)
        return cls(counts["right"], counts.total() - counts["none"], counts["unsure"])

    def __str__(self) -> str:
        if self.to_check:
            return f"{self.to_check} to check"
        return f"{self.right} of {self.asked} right" if self.asked else "not marked"

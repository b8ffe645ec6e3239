"""A problem as a kind proposes it, before the arbiter has had its say."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal, NamedTuple

from glunum.kinds.neighbours import Index
from glunum.kinds.weighing import Weighed, weigh
from glunum.vision.readings import Readings
from glunum.vision.strips import Strip

Kind = Literal["inline", "column", "long_mul", "long_div", "steps", "equation", "keyed"]
IN_ROWS: tuple[Kind, ...] = ("column", "long_mul", "long_div")
MORE_WRITING = "there is more writing beside it"
UNCHECKED = "the working was not checked"


class Proposal(NamedTuple):
    """`parts` are the rows of writing that it explains, and `strip` is their outline."""

    kind: Kind
    strip: Strip
    reading: Weighed
    parts: tuple[Strip, ...]
    doubt: str | None = None  # why it may only look wrong or blank
    pieced: bool = False  # put together from what the detector found apart
    veto: str | None = None  # why it can have no firm mark at all
    false_step: str | None = None  # in working that its text leaves out
    note: str | None = None

    @classmethod
    def line(cls, strip: Strip, reading: Weighed) -> "Proposal":
        return cls("inline", strip, reading, (strip,))

    @property
    def text(self) -> str:
        return self.reading.text

    @property
    def in_one_line(self) -> bool:
        return len(self.parts) == 1

    def doubted(self, why: str) -> "Proposal":
        return self._replace(doubt=self.doubt or why)

    def extended(self, kind: Kind, readings: Readings, *others: "Proposal") -> "Proposal":
        """With the others' writing, and read as one."""
        everything = (self, *others)
        return self._replace(
            kind=kind,
            pieced=True,
            strip=reduce(Strip.joined, (each.strip for each in everything)),
            reading=weigh(readings),
            parts=tuple(part for each in everything for part in each.parts),
            doubt=next((each.doubt for each in everything if each.doubt), None),
        )


def index_of(proposals: Iterable[Proposal]) -> Index[Proposal]:
    return Index(proposals, lambda proposal: proposal.strip)

"""Blots of ink that belong together."""

from collections.abc import Callable, Iterable, Sequence

from glunum.vision import boxes
from glunum.vision.boxes import Box


class Groups:
    """Blots are known by their index. A group's home is an area, and no group has two."""

    def __init__(self, blots: Sequence[Box]) -> None:
        self._group_of = list(range(len(blots)))
        self._members = {at: [at] for at in self._group_of}
        self._boxes = list(blots)
        self._homes: list[int | None] = [None] * len(blots)

    def box(self, blot: int) -> Box:
        return self._boxes[self._group_of[blot]]

    def home(self, blot: int) -> int | None:
        return self._homes[self._group_of[blot]]

    def settle(self, areas: Sequence[Box], reach: float, fits: Callable[[Box], bool]) -> None:
        """Give the nearest area within reach to each group that has no home, if its box fits."""
        homeless = [at for at in self._members if self._homes[at] is None and fits(self._boxes[at])]
        near = boxes.nearest([self._boxes[at] for at in homeless], areas)
        for at, (area, distance) in zip(homeless, near, strict=True):
            self._homes[at] = area if distance <= reach else None

    def join(self, one: int, other: int) -> None:
        kept, gone = self._group_of[one], self._group_of[other]
        homes = {self._homes[kept], self._homes[gone]} - {None}
        if kept == gone or len(homes) > 1:
            return
        self._homes[kept] = next(iter(homes), None)
        self._boxes[kept] = boxes.around((self._boxes[kept], self._boxes[gone]))
        for member in self._members[gone]:
            self._group_of[member] = kept
        self._members[kept] += self._members.pop(gone)

    def all(self) -> Iterable[list[int]]:
        return self._members.values()

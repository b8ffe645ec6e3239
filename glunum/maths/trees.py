"""What the grammar makes of a problem. Every later stage works on these, and not on text."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from glunum.alphabet import EMPTY_SLOT
from glunum.maths.units import Unit

Verdict = Literal["right", "wrong", "blank", "unsure", "none"]
Form = Literal[
    "number", "slot", "letter", "clock",  # these have `text`
    "statement", "operations",  # `signs` stand between the parts
    "product", "fraction", "mixed", "power", "ratio", "remainder", "compound",
    "negative", "positive", "brackets", "filled", "root", "percent", "recurring", "measure",
]  # fmt: skip

MISSING_DIGIT = "_"
RELATIONS = "=<>≈≤≥≠"
OPERATORS = "+-×÷"
EMPTY_BRACKETS = "()"
_WRAPPERS = ("brackets", "filled", "negative", "positive")


class Node(NamedTuple):
    """A sign is kept as it was written: `<`, `(<)` or `▣<`, or an empty slot."""

    form: Form
    parts: tuple["Node", ...] = ()
    text: str = ""
    signs: tuple[str, ...] = ()
    unit: Unit | None = None

    def nodes(self) -> Iterator["Node"]:
        """Itself and all below it, from left to right."""
        yield self
        for part in self.parts:
            yield from part.nodes()

    def all(self, *forms: Form) -> list["Node"]:
        found = [self] if self.form in forms else []
        for part in self.parts:
            found += part.all(*forms)
        return found

    def changed(self, change: Callable[["Node"], "Node | None"]) -> "Node":
        """With each outermost node replaced for which `change` has a replacement."""
        return change(self) or self._replace(parts=tuple(p.changed(change) for p in self.parts))

    @property
    def core(self) -> "Node":
        """Without the box, brackets or minus round it."""
        return self.parts[0].core if self.form in _WRAPPERS else self


class Tree(NamedTuple):
    """A statement for each line. `before` and `after` are words beside it that nobody can read."""

    lines: tuple[Node, ...]
    before: str = ""
    after: str = ""

    def all(self, *forms: Form) -> list[Node]:
        return [node for line in self.lines for node in line.all(*forms)]


class CannotJudgeError(ValueError):
    """Its message tells a teacher why."""


def is_empty(sign: str) -> bool:
    return sign in (EMPTY_SLOT, EMPTY_BRACKETS)


def bare(sign: str) -> str:
    """Without the box or brackets that it was filled into."""
    return sign if len(sign) == 1 else sign[1]


def is_open(statement: Node) -> bool:
    """Something in it is still to be filled in."""
    return any(
        node.form == "slot" or MISSING_DIGIT in node.text or any(map(is_empty, node.signs))
        for node in statement.nodes()
    )


def has_work(side: Node) -> bool:
    """It is something to work out, and not just a number written in some way."""
    return bool(side.all("operations", "product", "power", "root"))

"""Finding what belongs in an empty slot, a missing digit or a missing sign."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product

from glunum.alphabet import DIGITS, EMPTY_SLOT, FILLED_SLOT
from glunum.maths.trees import MISSING_DIGIT, OPERATORS, Node, is_empty
from glunum.maths.units import Number
from glunum.maths.values import FAILURES, excess
from glunum.maths.writing import number_like

# Unlikely to make any divisor zero.
SAMPLES = tuple(Fraction(n, 10007) for n in (1, 2, 3, 70001))
_MOST_DIGITS = 4
_MOST_SIGNS = 3
_SMALL_NUMBERS = range(401)

Filling = tuple[Node, list[str]]  # the statement made whole, and what was put in


def root_of(imbalance: Callable[[Number], Number]) -> Number | None:
    """An unknown that occurs once makes left - right a ratio of two linear functions of it."""
    try:
        (x1, y1), (x2, y2), (x3, y3), (x4, y4) = ((x, imbalance(x)) for x in SAMPLES)

        def inverse(y: Number) -> Number:
            # Such a function keeps the cross-ratio of any four points.
            ratio = (y1 - y) * (y2 - y3) * (x2 - x1) / ((y3 - y) * (y2 - y1) * (x2 - x3))
            return (x1 - ratio * x3) / (1 - ratio)

        return inverse(0) if inverse(y4) == x4 and imbalance(inverse(0)) == 0 else None
    except FAILURES:
        return None


def emptied(statement: Node) -> Node:
    """As it was asked: without what a pupil put in its boxes and brackets."""

    def empty(node: Node) -> Node | None:
        bracketed = node.form == "brackets" and node.parts[0].form in ("number", "fraction")
        if node.form == "filled" or bracketed:
            return Node("slot", text="()" if bracketed else EMPTY_SLOT)
        if node.form in ("statement", "operations"):
            signs = tuple(EMPTY_SLOT if len(sign) > 1 else sign for sign in node.signs)
            return node._replace(parts=tuple(p.changed(empty) for p in node.parts), signs=signs)
        return None

    return statement.changed(empty)


def with_slots_of(asked: Node, typed: Node) -> Node:
    """A typed line cannot show its boxes, so it takes them from a reading of the same shape."""
    if asked.form in ("filled", "slot") and typed.form not in ("slot", "filled", "brackets"):
        return Node("filled", (typed,))
    if asked.form != typed.form or len(asked.parts) != len(typed.parts):
        return typed
    signs = tuple(
        FILLED_SLOT + sign
        if (len(was) > 1 or is_empty(was)) and sign in OPERATORS + "=<>"
        else sign
        for was, sign in zip(asked.signs, typed.signs, strict=False)
    )
    parts = tuple(map(with_slots_of, asked.parts, typed.parts))
    return typed._replace(parts=parts, signs=signs or typed.signs)


def only_filling(statement: Node, is_true: Callable[[Node], bool]) -> Filling | None:
    """What makes an open statement true, if just one thing does."""
    fitting = []
    for filled, pieces in _fillings(statement):
        with suppress(*FAILURES):
            if is_true(filled):
                fitting.append((filled, pieces))
        if len(fitting) > 1:
            # 2□2=4 has two answers, and either will do.
            return fitting[0] if pieces[0] in OPERATORS else None
    return fitting[0] if fitting else None


def has_no_fitting_digits(statement: Node, is_true: Callable[[Node], bool]) -> bool:
    """It lacks only some digits, and none make it true."""
    if not any(MISSING_DIGIT in number.text for number in statement.all("number")):
        return False
    tried = False
    for filled, _ in _fillings(statement):
        tried = True
        with suppress(*FAILURES):
            if is_true(filled):
                return False
    return tried


def _fillings(statement: Node) -> Iterator[Filling]:
    slots = len(statement.all("slot"))
    digits = sum(number.text.count(MISSING_DIGIT) for number in statement.all("number"))
    signs = [
        "=<>" if node.form == "statement" else OPERATORS
        for node in statement.nodes()
        for sign in node.signs
        if is_empty(sign)
    ]
    if slots == 1 and not digits and not signs:
        for number in _candidates(statement):
            text = number_like(number, statement)
            yield _with_number(statement, number, text), [text]
    elif (
        not slots
        and digits <= _MOST_DIGITS
        and len(signs) <= _MOST_SIGNS
        and not (digits and signs)
    ):
        for pieces in product(*(signs or [DIGITS] * digits)):
            filled = _with_pieces(statement, iter(pieces))
            gapped = zip(statement.all("number"), filled.all("number"), strict=True)
            if not any(
                a.text[:1] + b.text[:1] == "_0" and b.text[1:2].isdigit() for a, b in gapped
            ):
                yield filled, list(pieces)


def _candidates(statement: Node) -> list[Number]:
    if set(statement.signs) != {"="}:
        return []
    if (found := root_of(lambda x: _imbalance(statement, x))) is not None:
        return [found]
    return list(_SMALL_NUMBERS) if statement.all("power", "root", "remainder") else []


def _imbalance(statement: Node, unknown: Number) -> Number:
    sides = statement.parts
    at = next(at for at, side in enumerate(sides) if side.all("slot"))
    left, right = sides[0 if at else 1], sides[at]
    if sides[-1].form == "remainder" and sides[0].signs == ("÷",):
        (left, divisor), (quotient, rest) = sides[0].parts, sides[-1].parts
        right = Node("operations", (divisor, quotient, rest), signs=("×", "+"))
    return excess(left, right, unknown)


def _with_number(statement: Node, number: Number, text: str) -> Node:
    digits = text.lstrip("-") if " " not in text else str(abs(number))
    leaf = Node("number", text=digits)
    leaf = Node("negative", (leaf,)) if number < 0 else leaf

    def fill(node: Node) -> Node | None:
        if node.form != "slot":
            return None
        return Node("brackets" if node.text == "()" else "filled", (leaf,))

    return statement.changed(fill)


def _with_pieces(node: Node, pieces: Iterator[str]) -> Node:
    signs = tuple(FILLED_SLOT + next(pieces) if is_empty(sign) else sign for sign in node.signs)
    text = "".join(next(pieces) if token == MISSING_DIGIT else token for token in node.text)
    parts = tuple(_with_pieces(part, pieces) for part in node.parts)
    return node._replace(parts=parts, text=text, signs=signs)

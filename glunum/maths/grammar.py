"""The one grammar: from tokens whose meanings are settled to a tree.

`ambiguities` first rewrites each shape with several meanings as one of the signs below.
"""

import re
from collections.abc import Callable

from glunum.alphabet import (
    CURRENCIES,
    EMPTY_SLOT,
    FILLED_SLOT,
    GAP,
    OTHER_WRITING,
    REMAINDER,
    STRUCK,
)
from glunum.maths.trees import (
    EMPTY_BRACKETS,
    MISSING_DIGIT,
    OPERATORS,
    RELATIONS,
    Form,
    Node,
    Tree,
    bare,
    is_empty,
)
from glunum.maths.units import HOUR, MINUTE, SECOND, Unit, company_of, unit_named

RATIO, CLOCK, STOPWATCH, LETTER, NEXT_LINE = "∶", "◷", "◴", "§", ";"
WORD = "[a-zL]+|[一-鿿]+"
_SIGN = f"[-{OPERATORS[0]}×÷{RELATIONS}]"
_DIGIT = f"[0-9{MISSING_DIGIT}]"
_LEXEME = re.compile(
    rf"[0-9]+[{CLOCK}{STOPWATCH}][0-9:]+(?:[ap]m)?|{_DIGIT}*\.?{_DIGIT}+|{LETTER}.|{WORD}"
    rf"|\({_SIGN}?\)|.",
    re.DOTALL,
)
_WORDS_ROUND = re.compile(
    rf"({re.escape(OTHER_WRITING)}(?=[0-9({{{CURRENCIES}]))?(.*?)"
    rf"((?<=[0-9)}}{EMPTY_SLOT}])(?:\?|\(\?\)))?",
    re.DOTALL,
)
_RELATION, _WORD = re.compile(f"[{RELATIONS}]"), re.compile(WORD)
_ENDS_A_TERM = frozenset(("", ")", "|", "}", *OPERATORS, *RELATIONS))
_DEEPEST = 30


class MalformedError(ValueError):
    """The tokens are no problem that the grammar knows."""


def fraction_of(above: str, below: str) -> str:
    """The tokens of a fraction with these tokens over and under its bar."""
    return f"{{{above}|{below}}}"


def parse(tokens: str) -> Tree:
    before, tokens, after = _WORDS_ROUND.fullmatch(tokens).groups("")  # type: ignore[union-attr]
    return Tree(tuple(_Parser(line).whole() for line in tokens.split(NEXT_LINE)), before, after)


class _Parser:
    def __init__(self, line: str) -> None:
        lexemes = _LEXEME.findall(line.replace(GAP, ""))
        named = lexemes if _WORD.search(line) else []  # only a word depends on its company
        self._company = company_of(named + ["h"] * (CLOCK in line))
        self._waiting = ["", *reversed(lexemes)]
        self._depth = 0
        # With no relation written, an empty place between two things asks for one.
        self._compares = not _RELATION.search(line)

    @property
    def _next(self) -> str:
        return self._waiting[-1]

    def _take(self, *wanted: str) -> str:
        return self._waiting.pop() if self._waiting[-1] in wanted else ""

    def _expect(self, wanted: str) -> None:
        if not self._take(wanted):
            raise MalformedError(f"{wanted} is missing")

    def _sign(self, signs: str, or_slot: bool) -> str:
        sign = self._next
        if is_empty(sign):
            return self._waiting.pop() if or_slot else ""
        if sign == FILLED_SLOT and self._waiting[-2] in tuple(signs):
            return self._waiting.pop() + self._waiting.pop()
        is_one = len(sign) == 1 or sign.startswith("(")
        return self._waiting.pop() if is_one and bare(sign) in signs else ""

    def whole(self) -> Node:
        sides = [self._side()]
        relations: list[str] = []
        while relation := self._sign(RELATIONS, self._compares and not relations):
            relations.append(relation)
            unanswered = not self._next and bare(relation) in "=≈"
            sides.append(Node("slot") if unanswered else self._side())
        if self._next:
            raise MalformedError(f"unexpected {self._next!r}")
        return Node("statement", tuple(sides), signs=tuple(relations))

    def _side(self) -> Node:
        side = self._ratio()
        if not self._take(REMAINDER):
            return side
        if side.core.form == "number" and "." in side.core.text and not self._next[:1].isdigit():
            return Node("recurring", (side,))
        return Node("remainder", (side, self._signed() if self._next else Node("slot")))

    def _ratio(self) -> Node:
        terms = [self._operations()]
        while self._take(RATIO):
            terms.append(self._operations())
        return _joined("ratio", terms)

    def _operations(self) -> Node:
        terms, signs = [self._signed()], []
        while sign := self._sign(OPERATORS, not self._compares):
            signs.append(sign)
            terms.append(self._signed())
        if not signs:
            return terms[0]
        *others, last = terms
        trailing = last.form == "measure" and not last.signs
        if trailing and not any(term.all("measure", "clock") for term in others):
            # In 83÷100m the unit belongs to the quotient.
            inner = Node("operations", (*others, *last.parts), signs=tuple(signs))
            return last._replace(parts=(inner,))
        return Node("operations", tuple(terms), signs=tuple(signs))

    def _signed(self) -> Node:
        # Most terms are whole numbers, which need not go down through every rule below.
        if self._next.isascii() and self._next.isdigit() and self._waiting[-2] in _ENDS_A_TERM:
            return Node("number", text=self._waiting.pop())
        return Node("negative", (self._product(),)) if self._take("-") else self._product()

    def _product(self) -> Node:
        factors = [self._compound()]
        while self._next == "(" or self._next.startswith((LETTER, "√")):
            factors.append(self._compound())
        # What ends 3+4=7(2) is the next question's number.
        last = factors[-1]
        numbered = last.form == "brackets" and last.parts[0].form == "number"
        if len(factors) > 1 and numbered and not self._next and not self._compares:
            raise MalformedError("a number in brackets follows the answer")
        return _joined("product", factors)

    def _compound(self) -> Node:
        """Such as 3h20min."""
        measures = [self._measure()]
        while measures[-1].form == "measure" and self._continues_compound():
            more = self._measure()
            if more.form == "number" and measures[-1].unit == HOUR:
                more = Node("measure", (more,), unit=MINUTE)
            if more.form != "measure":
                raise MalformedError("a unit is missing")
            measures.append(more)
        return _joined("compound", measures)

    def _continues_compound(self) -> bool:
        if self._next in (FILLED_SLOT, "("):
            return self._waiting[-2][:1].isdigit()
        if is_empty(self._next):
            return bool(unit_named(self._waiting[-2]))
        return self._next[:1].isdigit()

    def _measure(self) -> Node:
        if currency := self._take(*CURRENCIES):
            amount = self._power() if self._next else Node("slot")
            return Node("measure", (amount,), currency, ("before",), unit_named(currency))
        amount = self._power()
        if self._take("%"):
            return Node("percent", (amount,))
        if not self._next or amount.form == "letter":
            return amount
        # Chinese pupils put an answer's unit in brackets.
        bracketed = self._next == "(" and unit_named(self._waiting[-2]) and self._take("(")
        name, unit = self._unit()
        if unit and self._next == "÷" and unit_named(self._waiting[-2]) and self._take("÷"):
            per_name, per = self._unit()
            name, unit = f"{name}/{per_name}", per and unit.times(per.power(-1))
        if bracketed:
            self._expect(")")
            name = f"({name})"
        return Node("measure", (amount,), name, unit=unit) if unit else amount

    def _unit(self) -> tuple[str, Unit | None]:
        if not (unit := unit_named(self._next, self._company)):
            return "", None
        name = self._waiting.pop()
        if self._next == "^" and self._waiting[-2] in ("2", "3"):
            name += self._waiting.pop() + self._waiting.pop()
            unit = unit.power(int(name[-1]))
        return name, unit

    def _power(self) -> Node:
        if self._take("√"):
            return Node("root", (self._nested(self._power),))
        base = self._atom()
        if not self._take("^"):
            return base
        exponent = Node("negative", (self._atom(),)) if self._take("-") else self._atom()
        return Node("power", (base, exponent))

    def _nested(self, inner: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise MalformedError("too many brackets")
        node = inner()
        self._depth -= 1
        return node

    def _atom(self) -> Node:
        if not self._next:
            raise MalformedError("a number is missing")
        lexeme = self._waiting.pop()
        if lexeme == "(":
            plus = self._take("+")
            inner = self._nested(self._ratio)
            self._expect(")")
            return Node("brackets", (Node("positive", (inner,)) if plus else inner,))
        if lexeme == "{":
            above = self._nested(self._operations)
            self._expect("|")
            below = self._nested(self._operations)
            self._expect("}")
            return Node("fraction", (above, below))
        if lexeme == FILLED_SLOT:
            negative, inner = self._take("-"), self._nested(self._atom)
            return Node("filled", (Node("negative", (inner,)) if negative else inner,))
        if lexeme.startswith(LETTER) and len(lexeme) == 2:
            return Node("letter", text=lexeme[1])
        if lexeme in (EMPTY_SLOT, EMPTY_BRACKETS, STRUCK):
            return self._with_fraction(Node("slot", text=lexeme))
        if re.match(f"[0-9]+[{CLOCK}{STOPWATCH}]", lexeme):
            unit = MINUTE if CLOCK in lexeme else SECOND
            return Node("clock", text=re.sub(f"[{CLOCK}{STOPWATCH}]", ":", lexeme), unit=unit)
        if lexeme[-1] in f"0123456789{MISSING_DIGIT}":
            return self._with_fraction(Node("number", text=lexeme))
        raise MalformedError(f"unexpected {lexeme!r}")

    def _with_fraction(self, whole: Node) -> Node:
        if self._next != "{" or (whole.form == "slot" and self._compares):
            return whole
        fraction = self._atom()
        if "." in whole.text or any(p.core.form not in ("number", "slot") for p in fraction.parts):
            raise MalformedError("a sign is missing before a fraction")
        return Node("mixed", (whole, fraction))


def _joined(form: Form, parts: list[Node]) -> Node:
    return Node(form, tuple(parts)) if len(parts) > 1 else parts[0]

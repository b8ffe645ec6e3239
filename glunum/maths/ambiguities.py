"""Shapes that have several meanings, and which of them are plausible in a row of tokens.

Each rule gives its options, likeliest first, going by the row's form and never by its truth.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from glunum.alphabet import CURRENCIES, EMPTY_SLOT, FILLED_SLOT, GAP, OPERAND_START, REMAINDER
from glunum.maths.grammar import CLOCK, LETTER, NEXT_LINE, RATIO, STOPWATCH, WORD, fraction_of
from glunum.maths.sign_words import with_signs
from glunum.maths.trees import MISSING_DIGIT, RELATIONS
from glunum.maths.units import HOUR, SECOND, unit_named


class Option(NamedTuple):
    """A remote meaning cannot earn a tick, but it stops a cross if it would make the row true."""

    meaning: str
    tokens: str
    remote: bool = False


class Ambiguity(NamedTuple):
    trigger: re.Pattern[str]
    options: Callable[[str], list[Option]]
    doubt: str  # what a teacher is told when it is left open
    misreading: bool = False  # its remote meanings are a reader's slips, which typed text lacks


_SIDES = re.compile(f"[{RELATIONS}{NEXT_LINE}]")
_OPERAND_END = f"[0-9)}}%{EMPTY_SLOT}a-zL一-鿿{CURRENCIES}]"
LABEL = re.compile(
    rf"(?P<point>[1-9][0-9]?[.,·](?={OPERAND_START}|[-a-z]))|(?P<colon>[1-9][0-9]?:)"
    rf"|(?P<dash>[1-9][0-9]?-)|(?P<bullet>-)|(?P<bare>[1-9][0-9]?(?=[({{]))"
)
_WRITTEN_NUMBER = re.compile(f"[0-9{EMPTY_SLOT}]*(?:[.,][0-9{EMPTY_SLOT}]+)+")
_MAY_BE_GROUPED = re.compile("[1-9][0-9]{0,2}[.,][0-9]{3}")
_SURELY_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[.,])(?:[0-9]{2,3}(?P=mark))*[0-9]{3})"
    r"(?:(?!(?P=mark))[.,](?P<decimals>[0-9]+))?"
)
_POINT_ONLY_IN_QUESTION = r"^[^=×]*[0-9]\.[0-9][^=×]*=[^.]*$"
_TIME = re.compile("(?<![0-9.:])([0-9]{1,2}):([0-9]{2}(?::[0-9]{2})?)(?![0-9.:])")
_BOX_BY_A_DIGIT = f"[0-9.{EMPTY_SLOT}]{EMPTY_SLOT}|{EMPTY_SLOT}[0-9.]"
_PART = rf"(?:{FILLED_SLOT}?[0-9]+|{EMPTY_SLOT}|\([0-9]*\))"
_SLASHED = re.compile(rf"(?<![0-9./^√])({_PART})/({_PART})(?![0-9./^])")


def _labels(tokens: str) -> list[Option]:
    label = LABEL.match(tokens)
    assert label and label.lastgroup
    return [Option("", tokens), Option(label.lastgroup, tokens[label.end() :], remote=True)]


def grouping_shown(tokens: str) -> str | None:
    """The mark that groups thousands here, or "" for neither, if the numbers' shapes tell."""
    for number in _WRITTEN_NUMBER.findall(tokens):
        if not _MAY_BE_GROUPED.fullmatch(number):
            if grouped := _SURELY_GROUPED.fullmatch(number):
                return grouped["mark"]
            if number.count(",") + number.count(".") == 1 and number[0].isdigit():
                return "" if "," in number else ","
    return None


def _groupings(tokens: str) -> list[Option]:
    def without(mark: str) -> str:
        def plain(found: re.Match[str]) -> str:
            number = found[0]
            if _MAY_BE_GROUPED.fullmatch(number):
                return number.replace(mark, "") if mark else number
            if not (grouped := _SURELY_GROUPED.fullmatch(number)):
                return number
            decimals = f".{grouped['decimals']}" if grouped["decimals"] else ""
            return grouped["whole"].replace(grouped["mark"], "") + decimals

        return _WRITTEN_NUMBER.sub(plain, tokens).replace(",", ".")

    shown = grouping_shown(tokens)
    if shown is None:
        marks = [",", "", "."]
    elif shown == "":  # beside decimal commas, a point is for thousands or is a misread comma
        marks = ["", "."]
    else:
        marks = [shown]
    return [Option(mark, without(mark), remote=at > 0) for at, mark in enumerate(marks)]


def _raised_dots(tokens: str) -> list[Option]:
    as_points = tokens.replace("·", ".")
    # No one writes both × and · for times, nor multiplies by a number that starts with 0.
    if "×" in tokens:
        return [Option("point", as_points)]
    question, equals, answer = re.sub("·(?=0[0-9])", ".", tokens).rpartition("=")
    if re.fullmatch("-?[0-9]+·[0-9]+", answer) and (not equals or re.search(".[-+÷:·]", question)):
        answer = answer.replace("·", ".")
    as_times = (question + equals + answer).replace("·", "×")
    return [Option("times", as_times), Option("point", as_points, remote=True)]


def _low_dots(tokens: str) -> list[Option]:
    question, equals, answer = tokens.partition("=")
    return [Option("", tokens), Option("times", question.replace(".", "×") + equals + answer, True)]


def _colons(tokens: str) -> list[Option]:
    sides = _SIDES.split(tokens)
    options = [Option("divide", tokens.replace(":", "÷"))]
    counts = {side.count(":") for side in sides if side not in ("", EMPTY_SLOT)}
    if len(counts) == 1 and not re.search("[-+×÷]", tokens) and len(sides) > 1:
        is_likelier = ":" in sides[-1] and set(_SIDES.findall(tokens)) == {"="}
        options.insert(0 if is_likelier else 1, Option("ratio", tokens.replace(":", RATIO)))
    if ":" not in _TIME.sub("", tokens):
        units = [unit_named(word) for word in re.findall(WORD, tokens)]
        mark = STOPWATCH if SECOND in units and HOUR not in units else CLOCK
        timed = any(unit and unit.dimensions == HOUR.dimensions for unit in units)
        uneven = any(int(a) < int(b[:2]) or b[0] == "0" for a, b in _TIME.findall(tokens))
        answer_fits = ":" in sides[-1] or (uneven and sides[-1] in ("", EMPTY_SLOT))
        answer_fits &= all(int(hours) <= 24 for hours, _ in _TIME.findall(tokens))
        is_likelier = timed or bool(
            re.search("[0-9][ap]m", tokens) or (answer_fits and re.search("[-+]", tokens))
        )
        clock = Option("clock", _TIME.sub(rf"\1{mark}\2", tokens))
        options.insert(0 if is_likelier else len(options), clock)
    return [option._replace(remote=at > 0) for at, option in enumerate(options)]


def _crosses(tokens: str) -> list[Option]:
    """A cross between two operands multiplies. Only before a minus can it be either."""

    def settled(before_minus: str) -> str:
        done = ""
        for at, token in enumerate(tokens):
            if token in "x×":
                rest = tokens[at + 1 :]
                follows = re.fullmatch(_OPERAND_END, done[-1:])
                leads = re.match(rf"{OPERAND_START}|[a-zL×]|\.[0-9]", rest)
                if re.match(f"[x×]{OPERAND_START}", rest):
                    leads = None
                token = "×" if follows and leads else before_minus if follows else "x"
                token = token if leads or rest.startswith("-") else "x"
            done += token
        return done

    options = [Option("letter", settled("x")), Option("times", settled("×"))]
    elsewhere = "x" in options[1].tokens
    if not elsewhere and "x-" not in tokens:
        options.reverse()
    return [options[0], options[1]._replace(remote=True)]


def _words(tokens: str) -> list[Option]:
    """A letter after a number is a unit or an unknown."""
    tokens = with_signs(tokens)
    if re.search("[÷/]", tokens):
        tokens = re.sub(
            f"(=[0-9]+|={EMPTY_SLOT})r(?=[0-9]|{EMPTY_SLOT}|$)", rf"\1{REMAINDER}", tokens
        )
    words = set(re.findall(WORD, tokens))
    with_letters = re.sub("(?<![a-zL])[a-zL](?![a-zL])", rf"{LETTER}\g<0>", tokens)
    if not all(unit_named(word) or word in ("am", "pm") for word in words):
        unknowns = (word for word in words if len(word) == 1 and not unit_named(word))
        for letter in unknowns:
            tokens = re.sub(f"(?<![a-zL]){letter}(?![a-zL])", LETTER + letter, tokens)
        return [Option("letter", tokens)]
    options = [Option("unit", tokens), Option("letter", with_letters)]
    only_on_the_answer = re.fullmatch(f"[^a-zL]*=[-0-9.{{|}}/{GAP}{EMPTY_SLOT}]+[a-zL]", tokens)
    if len("".join(words)) != 1 or only_on_the_answer or re.search(f"[{CURRENCIES}]", tokens):
        return options[:1]
    first, *_, last = _SIDES.split(tokens + "=" * ("=" not in tokens))
    bare_term = any(not re.search(WORD, term) for term in re.split("(?<=.)[-+]", first))
    is_equation = re.search(WORD, first) and bare_term and not last.endswith((*words, EMPTY_SLOT))
    if NEXT_LINE in tokens or is_equation:
        options.reverse()
    return [options[0], options[1]._replace(remote=True)]


def _slashes(tokens: str) -> list[Option]:
    """A slash divides where a whole number could be asked for, as in 12/4=3."""
    pairs = _SLASHED.findall(tokens)
    improper = any(a.isdigit() and b.isdigit() and int(a) >= int(b) for a, b in pairs)
    sides = _SIDES.split(tokens)
    among_fractions = re.search(f"[÷{{{GAP}]", tokens) or (len(sides) > 1 and "/" in sides[-1])
    if (improper and not among_fractions) or REMAINDER in tokens.rstrip(REMAINDER):
        return [Option("divide", tokens.replace("/", "÷"))]

    def as_fractions(text: str) -> str:
        return _SLASHED.sub(lambda pair: fraction_of(*pair.groups()), text).replace("/", "÷")

    return [Option("fraction", as_fractions(tokens))]


def _narrow_gaps(tokens: str) -> list[Option]:
    """31/7 may be 3 1/7."""

    options = [Option("", tokens)]
    for found in re.finditer(f"(?<![0-9.{GAP}])([0-9]{{2,4}})/([0-9]{{1,3}})", tokens):
        above, below = found.groups()
        cuts = (at for at in range(1, len(above)) if 0 < int(above[at:]) < int(below))
        if int(above) > int(below) and (at := next(cuts, 0)):
            at += found.start()
            options.append(Option("mixed", tokens[:at] + GAP + tokens[at:], remote=True))
    return options


def _boxes(tokens: str) -> list[Option]:
    """A box that touches a digit is for a sign, as in 6□3=2, or for another digit."""
    run = f"[0-9.]*{EMPTY_SLOT}[0-9.{EMPTY_SLOT}]*"
    as_digits = re.sub(
        run,
        lambda found: (
            found[0].replace(EMPTY_SLOT, MISSING_DIGIT)
            if re.search("[0-9]", found[0])
            else EMPTY_SLOT
        ),
        tokens,
    )
    as_signs = re.sub(f"{EMPTY_SLOT}[.{EMPTY_SLOT}]*{EMPTY_SLOT}", EMPTY_SLOT, tokens)
    if not _SIDES.search(tokens):
        return [Option("sign", as_signs)]
    # A line or a frame round the answer can look like a box beside it.
    ruled = re.sub(f"={EMPTY_SLOT}*([0-9.]+){EMPTY_SLOT}*$", r"=\1", tokens)
    if re.fullmatch(f"[^{EMPTY_SLOT}]*={EMPTY_SLOT}+[0-9.]+", tokens):
        return [Option("", ruled), Option("digit", as_digits, remote=True)]
    return [Option("sign", as_signs), Option("digit", as_digits), Option("", ruled, remote=True)]


def _rule(
    trigger: str, options: Callable[[str], list[Option]], doubt: str = "", misreading: bool = False
) -> Ambiguity:
    return Ambiguity(re.compile(trigger), options, doubt, misreading)


# In the order in which they are applied.
AMBIGUITIES = {
    "label": _rule(f"^(?:{LABEL.pattern})", _labels, "it may start with a number or a bullet"),
    "dot": _rule("·", _raised_dots, "a dot may be a decimal point or a times sign"),
    "grouping": _rule(",|\\.[0-9]{3}", _groupings, "a point or comma may mark thousands"),
    "low dot": _rule(_POINT_ONLY_IN_QUESTION, _low_dots, "a point may be a times sign", True),
    "cross": _rule("x|(?<![0-9)])×|×(?![0-9(])", _crosses, "an x may be a letter or a times sign"),
    "colon": _rule(":", _colons, "a colon may divide, or be part of a ratio or a time"),
    "word": _rule(WORD, _words, "a letter may be a unit or an unknown"),
    "gap": _rule("[0-9]{2}/", _narrow_gaps, "a fraction may be a mixed number", True),
    "slash": _rule("/", _slashes),
    "box": _rule(_BOX_BY_A_DIGIT, _boxes, "a line may look like a box"),
}  # fmt: skip

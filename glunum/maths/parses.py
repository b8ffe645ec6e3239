"""Every plausible parse of a row of tokens, under a page's conventions."""

import re
from functools import lru_cache
from typing import NamedTuple

from glunum.alphabet import (
    BOUNDARY,
    EMPTY_SLOT,
    FILLED_SLOT,
    LEVEL,
    LOWERED_DIGITS,
    RAISED_DIGITS,
    REMAINDER,
    STACKED_FRACTION,
    STRUCK,
)
from glunum.maths.ambiguities import AMBIGUITIES, Option
from glunum.maths.grammar import NEXT_LINE, MalformedError, fraction_of, parse
from glunum.maths.trees import RELATIONS, Node, Tree
from glunum.maths.values import number_of

LONGEST = 300
QUESTION_NUMBER = re.compile(
    rf"^(?:\(?[0-9]{{0,3}}[a-z]?[-.,:)·]?{BOUNDARY})+|^\(?(?:[0-9]{{1,3}}|[a-z])\)(?=[0-9({{a-z])"
    rf"|^\(?[0-9]{{1,3}}\)(?=[{RAISED_DIGITS}]+[{LOWERED_DIGITS}])"
)
_NEXT_QUESTION_NUMBER = re.compile(
    rf"{BOUNDARY}\(?[0-9]{{0,3}}[-.,:)]?{BOUNDARY}?$|(?<={EMPTY_SLOT})\(?[0-9]{{1,3}}[.:)]{BOUNDARY}$"
)
_POINT_BEFORE_A_GAP = re.compile(f"[0-9]+[.,]{BOUNDARY}[0-9]")
_PLAIN = re.compile("[-+×÷=0-9]*")
_POWER = re.compile(f"[{RAISED_DIGITS}]+")
_FULL_STOP = re.compile(f"(?<=[0-9a-zL%)}}{EMPTY_SLOT}])[.,·]$")  # or the pencil coming to rest
_MOST_SPELLINGS = 24


class Conventions(NamedTuple):
    """The meanings that a page has settled, as pairs of an ambiguity's name and its meaning."""

    settled: tuple[tuple[str, str], ...] = ()
    typed: bool = False
    clear_digits: str = ""  # those that the page's right answers show to be written legibly


OPEN = Conventions()
TYPED = Conventions(typed=True)


class Parse(NamedTuple):
    """`choices` are the meanings that it took. `doubt` is set if one of them is remote."""

    tree: Tree
    choices: tuple[tuple[str, str], ...] = ()
    doubt: str = ""


def parses(tokens: str, conventions: Conventions = OPEN) -> list[Parse]:
    """Likeliest first. A remote parse stands in if there is no other."""
    if len(tokens) > LONGEST:
        return []
    found: dict[Tree, Parse] = {}
    for spelling, choices, doubt in _spellings(tokens, conventions):
        if tree := _tree_of(spelling):
            found.setdefault(tree, Parse(tree, choices, doubt))
    ordered = sorted(found.values(), key=lambda each: bool(each.doubt))
    return [ordered[0]._replace(doubt=""), *ordered[1:]] if ordered else []


@lru_cache(maxsize=4096)
def _tree_of(spelling: str) -> Tree | None:
    try:
        tree = parse(spelling)
    except MalformedError:
        return None
    return None if any(map(_lacks_an_operator, tree.lines)) else tree


@lru_cache(maxsize=4096)
def tidied(tokens: str) -> str:
    """Without question numbers, crossings-out and full stops, and with raised digits level."""
    if _PLAIN.fullmatch(tokens):
        return tokens
    return NEXT_LINE.join(map(_tidied_line, tokens.split(NEXT_LINE)))


def _tidied_line(tokens: str) -> str:
    if STRUCK in tokens:
        tokens = re.sub(f"{STRUCK}+(?:{BOUNDARY}(?=[0-9.,]*[0-9]$))?", STRUCK, tokens)
    tokens = tokens.replace(f"{BOUNDARY}=", "=")  # no problem ends before its equals sign
    tokens = _NEXT_QUESTION_NUMBER.sub("", QUESTION_NUMBER.sub("", tokens)).strip(BOUNDARY)
    if REMAINDER in tokens:
        tokens = re.sub(f"[.·]*{REMAINDER}[.·{REMAINDER}]*", REMAINDER, tokens)
        tokens = re.sub(f"([.,][0-9]+){EMPTY_SLOT}(?={REMAINDER}$)", r"\1", tokens)  # the same dots
        # Dots that follow no number are a line to write on.
        tokens = re.sub(f"(?:^|(?<=[-+×x÷:·({RELATIONS}])){REMAINDER}", EMPTY_SLOT, tokens)
    if STRUCK in tokens:
        alone = (
            f"(?:^|(?<=[-+×x÷:·({RELATIONS}]))[{FILLED_SLOT}{STRUCK}]+(?=$|[+×x÷:·){RELATIONS}])"
        )
        tokens = re.sub(alone, "\0", tokens).replace(STRUCK, "").replace("\0", STRUCK)
    if _POWER.search(tokens):
        tokens = STACKED_FRACTION.sub(lambda f: fraction_of(*f.groups()).translate(LEVEL), tokens)
        tokens = _POWER.sub(lambda power: "^" + power[0].translate(LEVEL), tokens)
    if FILLED_SLOT in tokens:
        # One digit in a box: the whole number is then what was asked for.
        tokens = re.sub(
            f"{FILLED_SLOT}?[0-9][0-9.,]*(?:{FILLED_SLOT}[0-9.,]+)+",
            lambda number: FILLED_SLOT + number[0].replace(FILLED_SLOT, ""),
            tokens,
        )
    return _FULL_STOP.sub("", tokens)


def _spellings(
    tokens: str, conventions: Conventions
) -> list[tuple[str, tuple[tuple[str, str], ...], str]]:
    spellings: list[tuple[str, tuple[tuple[str, str], ...], str]] = [(tidied(tokens), (), "")]
    numbered = QUESTION_NUMBER.match(tokens)
    if ("label", "") in conventions.settled and _POINT_BEFORE_A_GAP.match(tokens):
        # On a page without question numbers, the gap after this point may mean nothing.
        spellings.append((tidied(tokens.replace(BOUNDARY, "", 1)), (("label", ""),), ""))
    for name, rule in AMBIGUITIES.items():
        is_moot = (conventions.typed and rule.misreading) or (numbered and name == "label")
        if is_moot or (len(spellings) == 1 and not rule.trigger.search(spellings[0][0])):
            continue
        grown = []
        for text, choices, doubt in spellings:
            if not rule.trigger.search(text):
                grown.append((text, choices, doubt))
                continue
            for option in _allowed(name, rule.options(text), conventions):
                why = doubt or rule.doubt * option.remote
                grown.append((option.tokens, (*choices, (name, option.meaning)), why))
        spellings = grown[:_MOST_SPELLINGS]
    return spellings


def _allowed(name: str, options: list[Option], conventions: Conventions) -> list[Option]:
    if conventions.typed and name == "label":  # a typed question number has a space after it
        return [option for option in options if option.meaning in ("", "bullet")]
    meaning = dict(conventions.settled).get(name)
    settled = next((option for option in options if option.meaning == meaning), None)
    if settled is None:
        return options
    # A page can mix two uses, so what the row's own form suggests is still worth a doubt.
    return [settled._replace(remote=False), options[0]._replace(remote=True)]


def _lacks_an_operator(statement: Node) -> bool:
    """Nobody claims that 358=43, or asks what 358 is: a sign has been missed."""
    if statement.signs != ("=",):
        return False
    left, right = (side.core for side in statement.parts)
    if "slot" in (left.form, right.form):
        return "number" in (left.form, right.form)
    left, right = (
        side.parts[0].core if side.form == "measure" and other.form == "number" else side
        for side, other in ((left, right), (right, left))
    )
    if left.form != "number" or right.form != "number":
        return False
    sides = (left.text, right.text)
    return not all(text.replace(".", "").isdigit() for text in sides) or (
        number_of(sides[0]) != number_of(sides[1])
    )

"""What a piece of handwriting gives as its answer, and whether two answers are the same."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from glunum import thresholds
from glunum.alphabet import BOUNDARY, FILLED_SLOT, OTHER_WRITING, STRUCK
from glunum.maths.grammar import WORD
from glunum.maths.meanings import meaning_of
from glunum.maths.parses import Conventions, parses
from glunum.maths.trees import OPERATORS, RELATIONS, Node, has_work, is_open
from glunum.maths.units import unit_named
from glunum.maths.values import FAILURES, holds, value
from glunum.maths.writing import written
from glunum.vision.readings import Readings

# The grammar knows whole problems, so an answer is parsed as the answer to this one.
_ANY_QUESTION = "1÷1="
_AS_ANSWER = Conventions((("colon", "clock"),))
_LONE_SIGNS = {"x": "×", ":": "÷", **{sign: sign for sign in OPERATORS + RELATIONS}}


class Answer(NamedTuple):
    """A sign has no `nodes`, and `1,200` has two. `is_false` if its own working is."""

    text: str
    nodes: tuple[Node, ...] = ()
    has_working: bool = False
    is_false: bool = False

    @property
    def is_unfinished(self) -> bool:
        return bool(self.nodes) and has_work(self.nodes[0])


def plain_tokens(tokens: str) -> str:
    """Without what is crossed out, and without the words round it."""

    def unit_or_word(found: re.Match[str]) -> str:
        known = len(found[0]) < 3 or unit_named(found[0])
        return found[0] if known else OTHER_WRITING

    tokens = re.sub(WORD, unit_or_word, tokens.replace(FILLED_SLOT, ""))
    return tokens.strip(f"{OTHER_WRITING}{STRUCK}{BOUNDARY} ")


@lru_cache(maxsize=4096)
def answer_of(tokens: str) -> Answer | None:
    """What ends the writing. None for a word, a drawing or nonsense."""
    tokens = plain_tokens(tokens)
    if tokens in _LONE_SIGNS:
        return Answer(_LONE_SIGNS[tokens])
    working, _, last = tokens.rpartition("=")
    found = parses(_ANY_QUESTION + last, _AS_ANSWER)
    lines = (each.tree.lines[0] for each in found if not each.doubt)
    nodes = tuple(line.parts[1] for line in lines if len(line.parts) == 2 and not is_open(line))
    if not nodes or nodes[0].all("letter") or _same_value(nodes[0], nodes[0]) is None:
        return None
    is_false = bool(working) and meaning_of(tokens.lstrip("=")).verdict == "wrong"
    return Answer(written(nodes[0]), nodes, bool(working), is_false)


def same(key: Answer, given: Answer) -> bool | None:
    """By value. None if they cannot be compared, or if it hangs on how one is read."""
    if not (key.nodes and given.nodes):
        return None if key.nodes or given.nodes else key.text == given.text
    if key.text == given.text:
        return True
    outcomes = {_same_value(ours, theirs) for ours in key.nodes for theirs in given.nodes}
    if given.is_unfinished and not key.is_unfinished:
        return None
    return outcomes.pop() if len(outcomes) == 1 else None


def _same_value(key: Node, given: Node) -> bool | None:
    with suppress(*FAILURES):
        if "remainder" not in (key.form, given.form):
            return holds(key, "=", given, Node("statement", (key, given), signs=("=",)))
        if key.form == given.form:
            return list(map(value, key.parts)) == list(map(value, given.parts))
    return None


class Vote(NamedTuple):
    """A piece's answers with their shares, likeliest first. The rest is words, or unseen."""

    shares: list[tuple[Answer, float]]

    @property
    def best(self) -> Answer | None:
        return self.shares[0][0] if self.shares else None

    @property
    def confidence(self) -> float:
        """In the value of the best, however it is spelt."""
        best = self.best
        return self.share(lambda other: same(best, other)) if best else 0.0

    def share(self, fits: Callable[[Answer], object]) -> float:
        return sum(share for answer, share in self.shares if fits(answer))


def vote_on(readings: Readings, like: Answer | None = None) -> Vote:
    """`like` is an answer of the kind that is asked for. Its value has no say."""
    inks: dict[Answer | None, float] = {}
    for tokens, chance in readings.items():
        answer = answer_of(tokens)
        inks[answer] = inks.get(answer, 0) + chance * _odds(tokens, answer, like)
    unseen = max(0.0, 1 - sum(readings.values())) + thresholds.UNSEEN
    total = sum(inks.values()) + thresholds.UNSEEN_ANSWER_ODDS * unseen
    shares = [(answer, ink / total) for answer, ink in inks.items() if answer]
    return Vote(sorted(shares, key=lambda pair: -pair[1]))


def _odds(tokens: str, answer: Answer | None, like: Answer | None) -> float:
    if not answer:
        is_word = OTHER_WRITING in tokens or STRUCK in tokens or re.search("[a-z]{2}", tokens)
        return thresholds.OTHER_WRITING_ODDS if is_word else thresholds.MALFORMED_ODDS
    if answer.is_unfinished or re.match(r"\.|0[0-9]+$|\(", answer.text):
        return thresholds.ODD_NUMBER_ODDS
    if OTHER_WRITING in tokens:
        return thresholds.OTHER_WRITING_ODDS
    if like and bool(like.nodes) != bool(answer.nodes):
        return thresholds.SIGN_FOR_NUMBER_ODDS
    return thresholds.OTHER_FORM_ODDS if like and _form(like) != _form(answer) else 1.0


def _form(answer: Answer) -> str:
    return answer.nodes[0].core.form if answer.nodes else "sign"

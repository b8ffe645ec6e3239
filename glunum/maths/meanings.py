"""What a row of tokens says, and the verdict that holds under all its plausible parses."""

import re
from functools import lru_cache
from typing import NamedTuple

from glunum.alphabet import LONG_DIVISION, OTHER_WRITING
from glunum.maths.answers import answer_to, note_on
from glunum.maths.equations import rule_on_equation
from glunum.maths.parses import LONGEST, OPEN, TYPED, Conventions, Parse, parses, tidied
from glunum.maths.statements import Ruling, rule_on
from glunum.maths.trees import RELATIONS, CannotJudgeError, Tree, Verdict
from glunum.maths.typing_in import typed_tokens
from glunum.maths.units import MixedUnitsError
from glunum.maths.writing import loosely_written, text_of

_BRACKETED_DIVISION = re.compile(f"^([0-9.,]+){re.escape(LONG_DIVISION)}([0-9.,]+)$")


class Judgement(NamedTuple):
    text: str
    verdict: Verdict
    expected: str | None
    note: str | None
    question: str


class Meaning(NamedTuple):
    """`trees` are the likely parses. It is `judged` unless arithmetic has nothing to say of it."""

    text: str
    ruling: Ruling
    trees: tuple[Tree, ...] = ()
    judged: bool = False

    @property
    def verdict(self) -> Verdict:
        return self.ruling.verdict

    @property
    def tree(self) -> Tree | None:
        return self.trees[0] if self.trees else None

    def explained(self) -> Judgement:
        """Far slower than the verdict, so only for the reading that is shown."""
        if not self.trees:
            return Judgement(self.text, self.verdict, None, self.ruling.note, self.text)
        answers = [(answer_to(tree), tree) for tree in self.trees]
        (expected, question), tree = max(answers, key=lambda pair: pair[0].expected is not None)
        rounded = self.verdict == "unsure" and self.ruling.false_steps
        agreed = len({answer.expected for answer, _ in answers} - {None}) == 1
        shown = expected if agreed and (self.verdict in ("wrong", "blank") or rounded) else None
        return Judgement(self.text, self.verdict, shown, note_on(tree, self.ruling), question)


@lru_cache(maxsize=4096)
def meaning_of(tokens: str, conventions: Conventions = OPEN) -> Meaning:
    """Any string has one."""
    found = parses(tokens, conventions)
    if not found:
        return _without_a_parse(tokens)
    likely = [parse.tree for parse in found if not parse.doubt]
    meaning = meaning_of_tree(likely[0])._replace(trees=tuple(likely))
    for other in found[1:]:
        if doubt := _contradiction(meaning, other):
            return meaning._replace(ruling=Ruling("unsure", doubt))
    return meaning


@lru_cache(maxsize=4096)
def meaning_of_tree(tree: Tree) -> Meaning:
    try:
        ruling, judged = _rule(tree), True
    except (CannotJudgeError, MixedUnitsError, ZeroDivisionError) as error:
        why = {ZeroDivisionError: "it divides by zero", MixedUnitsError: "its units do not agree"}
        stated = any(line.signs for line in tree.lines)
        ruling, judged = Ruling("unsure", why.get(type(error), str(error))), False
        ruling = ruling if stated else Ruling("none")
    return Meaning(text_of(tree), ruling, (tree,), judged)


def judge(text: str) -> Judgement:
    """What a person typed. Raises GlunumError if it holds something that is not arithmetic."""
    return meaning_of(typed_tokens(text), TYPED).explained()


def _rule(tree: Tree) -> Ruling:
    if tree.all("letter"):
        ruling = rule_on_equation(tree)
    elif len(tree.lines) > 1:
        raise CannotJudgeError("it has several lines, but no letter to solve for")
    else:
        ruling = rule_on(tree.lines[0])
    if ruling.verdict == "wrong" and (tree.before or tree.after):
        return Ruling("unsure", "a word beside it may change its meaning")
    return ruling


def _contradiction(meaning: Meaning, other: Parse) -> str | None:
    if other.doubt and meaning.verdict not in ("wrong", "blank"):
        return None
    rival = meaning_of_tree(other.tree)
    if not rival.judged or rival.verdict == meaning.verdict:
        return None
    if not other.doubt:
        return "it can be read in two ways"
    return other.doubt if rival.verdict in ("right", "blank") else None


def _without_a_parse(tokens: str) -> Meaning:
    tidy = tidied(tokens[: 2 * LONGEST])
    text = loosely_written(_BRACKETED_DIVISION.sub(rf"\2÷\1={OTHER_WRITING}", tidy))
    if not re.search(f"[{RELATIONS}]", text + tokens[LONGEST:]):
        return Meaning(text, Ruling("none"))
    if len(tokens) > LONGEST:
        why = f"it is longer than {LONGEST} characters"
    elif OTHER_WRITING in text:
        why = "it holds a word or a sign that glunum cannot read"
    else:
        why = "it does not read as arithmetic"
    return Meaning(text, Ruling("unsure", why))

"""A person's word on a problem: what it says, or what it deserves."""

from dataclasses import replace
from typing import get_args

from glunum.errors import GlunumError
from glunum.marking.results import Problem
from glunum.maths.meanings import Meaning, meaning_of, meaning_of_tree
from glunum.maths.parses import TYPED
from glunum.maths.trees import Verdict
from glunum.maths.typing_in import typed_tokens
from glunum.maths.unknowns import with_slots_of
from glunum.vision.readings import likeliest

_MOST_SUGGESTIONS = 4
_MOST_READINGS = 12


def with_text(problem: Problem, text: str) -> Problem:
    """Judged afresh, and without the doubts that apply to a machine's reading."""
    meaning = meaning_of(typed_tokens(text), TYPED)
    # Only the reader saw which number stood in a box, and so which one was asked for.
    if meaning.tree and problem.tree and meaning.verdict in ("right", "wrong"):
        first = with_slots_of(problem.tree.lines[0], meaning.tree.lines[0])
        meaning = meaning_of_tree(meaning.tree._replace(lines=(first, *meaning.tree.lines[1:])))
    return _meaning(problem, meaning)


def with_verdict(problem: Problem, verdict: str) -> Problem:
    verdicts: tuple[Verdict, ...] = get_args(Verdict)
    chosen = next((known for known in verdicts if known == verdict), None)
    if chosen is None:
        raise GlunumError(f"a verdict is one of {', '.join(verdicts)}")
    if problem.tree and verdict_as_read(problem) == chosen:
        _, _, expected, note, _ = meaning_of_tree(problem.tree).explained()
    else:
        expected, note = None, "a person left it open" if chosen == "unsure" else None
    return replace(problem, verdict=chosen, expected=expected, note=note, corrected=True)


def verdict_as_read(problem: Problem) -> Verdict:
    """What arithmetic says of its text, if that is taken as certain."""
    return meaning_of_tree(problem.tree).verdict if problem.tree else "unsure"


def suggestions(problem: Problem) -> list[Problem]:
    """The problem as each of its likeliest readings would make it."""
    trees = [problem.tree]
    if evidence := problem.evidence:
        readings = likeliest(evidence.readings, _MOST_READINGS)
        trees += [meaning_of(tokens, evidence.conventions).tree for tokens, _ in readings]
    by_text: dict[str, Meaning] = {}
    for meaning in (
        meaning_of_tree(tree) for tree in trees if tree and not (tree.before or tree.after)
    ):
        if meaning.judged and meaning.verdict != "none":
            by_text.setdefault(meaning.text, meaning)
    return [_meaning(problem, meaning) for meaning in list(by_text.values())[:_MOST_SUGGESTIONS]]


def _meaning(problem: Problem, meaning: Meaning) -> Problem:
    text, verdict, expected, note, question = meaning.explained()
    return replace(
        problem, text=text, verdict=verdict, expected=expected, note=note, question=question,
        tree=meaning.tree, confidence=1.0, corrected=True,
    )  # fmt: skip

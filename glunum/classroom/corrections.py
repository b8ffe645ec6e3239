"""A person's word on a problem: what it says, or what it deserves."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, get_args

from glunum.alphabet import EMPTY_SLOT
from glunum.errors import GlunumError
from glunum.marking.results import Problem
from glunum.marking.sheets.answers import Answer, answer_of, same
from glunum.maths.grammar import NEXT_LINE
from glunum.maths.meanings import Meaning, meaning_of, meaning_of_tree
from glunum.maths.parses import TYPED
from glunum.maths.trees import RELATIONS, Verdict
from glunum.maths.typing_in import typed_tokens
from glunum.maths.unknowns import emptied, with_slots_of
from glunum.maths.writing import written
from glunum.vision.readings import likeliest

_MOST_SUGGESTIONS = 4
_MOST_READINGS = 12
_RELATION = re.compile(f"[{RELATIONS}]")
_HALF_A_PROBLEM = "it is not a whole problem: type the question too, or choose a mark"


class Correction(NamedTuple):
    """`text` is `completed` if a person typed only its answer."""

    text: str | None = None
    verdict: str | None = None
    completed: bool = False

    def amended(self, problem: Problem, text: str | None, verdict: str | None) -> "Correction":
        """A new reading is judged afresh. `problem` is as the person saw it."""
        if text is None:
            return self._replace(verdict=verdict)
        whole = _with_its_question(with_tree(problem), text)
        return Correction(whole or text, verdict, bool(whole))


def corrected(problem: Problem, correction: Correction, key: str | None = None) -> Problem:
    """`key` is the answer that a `keyed` problem should have, if that is known."""
    asked = problem = with_tree(problem)
    if correction.text is not None:
        problem = with_text(problem, correction.text)
        if asked.kind == "keyed" and (key or problem.verdict == "none"):
            problem = _against_key(problem, correction.text, key)
        if problem.verdict == "none":
            problem = replace(problem, verdict="unsure", note=_HALF_A_PROBLEM)
    if correction.verdict is not None:
        problem = with_verdict(problem, correction.verdict)
    if key and problem.verdict in ("wrong", "blank"):
        problem = replace(problem, expected=key)
    return replace(problem, question=asked.question) if asked.number else problem


def is_confirmed(problem: Problem, correction: Correction) -> bool:
    """A person vouches for all of its text. "Wrong" alone does not say which wrong answer it is."""
    as_read = verdict_as_read(problem)
    if correction.text is None or correction.completed:
        return correction.text is None and problem.verdict == as_read == "right"
    is_judged_by_hand = as_read == "unsure" and problem.verdict in ("right", "wrong", "blank")
    return as_read == problem.verdict != "none" or is_judged_by_hand


def with_tree(problem: Problem) -> Problem:
    """A stored problem has none, so it takes that of the reading which gave its text."""
    if problem.tree:
        return problem
    if evidence := problem.evidence:
        for tokens, _ in likeliest(evidence.readings, _MOST_READINGS):
            if (meaning := meaning_of(tokens, evidence.conventions)).text == problem.text:
                return replace(problem, tree=meaning.tree)
    with suppress(GlunumError):
        return replace(problem, tree=meaning_of(typed_tokens(problem.text), TYPED).tree)
    return problem


def typed_answer(text: str) -> Answer | None:
    """None for a word, and for whatever else cannot be compared by value."""
    with suppress(GlunumError):
        return answer_of(typed_tokens(text))
    return None


def _with_its_question(problem: Problem, text: str) -> str | None:
    """The whole problem, if the text is only an answer and the question is known."""
    answer, tree = text.strip().removeprefix("=").strip(), problem.tree
    tokens = typed_tokens(answer or text)
    if tree and (letters := tree.all("letter")):
        solution = tokens.removeprefix(f"{letters[0].text}=")
        whole = f"{written(tree.lines[0])}{NEXT_LINE}{letters[0].text}={solution}"
        return None if _RELATION.search(solution) else whole
    given = answer_of(tokens)
    if not given or given.is_unfinished or (given.nodes and _RELATION.search(tokens)):
        return None
    asked = written(emptied(tree.lines[0])) if tree else problem.text
    asked, relation = asked.replace("()", EMPTY_SLOT), _RELATION.search(asked)
    if tree and asked.count(EMPTY_SLOT) == 1:
        whole = asked.replace(EMPTY_SLOT, f"[{answer}]" if answer.isdigit() else answer)
    elif relation and given.nodes:
        whole = f"{_RELATION.split(asked)[0]}{'≈' if relation[0] == '≈' else '='}{answer}"
    elif relation:
        whole = _RELATION.sub(given.text, asked, count=1)
    else:
        whole = f"{asked}={answer}"
    with suppress(GlunumError):
        is_a_question = problem.kind != "keyed" or relation
        if is_a_question and meaning_of(typed_tokens(whole), TYPED).verdict in ("right", "wrong"):
            return whole
    return None


def _against_key(problem: Problem, text: str, key: str | None) -> Problem:
    given, wanted = typed_answer(text), typed_answer(key or "")
    if given and not given.has_working:
        problem = replace(problem, text=given.text, tree=None, verdict="none", note=None)
    agrees = same(wanted, given) if given and wanted else None
    if agrees and problem.verdict != "wrong":
        return replace(problem, verdict="right", expected=None)
    if problem.verdict in ("wrong", "blank"):
        return problem
    if agrees is False and problem.verdict != "right":
        return replace(problem, verdict="wrong")
    why = f"it cannot be compared with the key's {key}" if key else "the key has no clear answer"
    return replace(problem, verdict="unsure", note=f"{why}: choose a mark")


def with_text(problem: Problem, text: str) -> Problem:
    """Judged afresh, and without the doubts that apply to a machine's reading."""
    meaning = meaning_of(typed_tokens(text), TYPED)
    # Only the reader saw which number stood in a box, and so which one was asked for.
    if meaning.tree and problem.tree and meaning.verdict in ("right", "wrong"):
        first = with_slots_of(problem.tree.lines[0], meaning.tree.lines[0])
        boxed = meaning_of_tree(meaning.tree._replace(lines=(first, *meaning.tree.lines[1:])))
        meaning = boxed if boxed.verdict == meaning.verdict else meaning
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
    trees = [with_tree(problem).tree]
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

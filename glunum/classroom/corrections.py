"""A person's word on a problem: what it says, or what it deserves."""

import re
from dataclasses import replace
from typing import get_args

from glunum.errors import GlunumError
from glunum.marking.results import Problem
from glunum.maths.arithmetic import LONGEST, Judgement, Verdict, judge
from glunum.maths.notation import NOT_PLAIN, at_face_value, typed
from glunum.vision.ctc import likeliest

_MOST_SUGGESTIONS = 4


def with_text(problem: Problem, text: str) -> Problem:
    """Judged afresh, and without the doubts that apply to a machine's reading."""
    text = typed(text)
    if not 0 < len(text) <= LONGEST:
        raise GlunumError(f"a reading has from 1 to {LONGEST} characters")
    if odd := NOT_PLAIN.search(text):
        raise GlunumError(f"{odd[0]!r} is not a digit or a sign of arithmetic")
    verdict, expected, _ = _judged(problem, text)
    return replace(
        problem, text=text, verdict=verdict, expected=expected, confidence=1.0, corrected=True
    )


def with_verdict(problem: Problem, verdict: str) -> Problem:
    verdicts: tuple[Verdict, ...] = get_args(Verdict)
    chosen = next((known for known in verdicts if known == verdict), None)
    if chosen is None:
        raise GlunumError(f"a verdict is one of {', '.join(verdicts)}")
    judgement = _judged(problem, problem.text)
    expected = judgement.expected if judgement.verdict == chosen else None
    return replace(problem, verdict=chosen, expected=expected, corrected=True)


def suggestions(problem: Problem) -> list[Problem]:
    """The problem as each of its likeliest readings would make it."""
    texts = [problem.text, *(at_face_value(tokens).text for tokens in _tokens(problem))]
    usable = [
        text
        for text in dict.fromkeys(texts)
        if not NOT_PLAIN.search(text) and judge(text).well_formed and re.search("[=<>]", text)
    ]
    return [with_text(problem, text) for text in usable[:_MOST_SUGGESTIONS]]


def _tokens(problem: Problem) -> list[str]:
    readings = problem.evidence.readings if problem.evidence else {}
    return [tokens for tokens, _ in likeliest(readings, 12)]


def _judged(problem: Problem, text: str) -> Judgement:
    judgement = judge(text)
    # Only the reader saw which number stood in a box, and so which one was asked for.
    for seen in map(at_face_value, _tokens(problem)):
        if seen.text == text and judgement.verdict == "wrong" and seen.judgement.expected:
            return judgement._replace(expected=seen.judgement.expected)
    return judgement

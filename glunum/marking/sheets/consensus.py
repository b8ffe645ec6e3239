"""Checking the key against the class: where most pupils give one other answer, it may be wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from glunum import thresholds
from glunum.marking.results import MarkedPage, Problem
from glunum.marking.sheets.answers import answer_of, same


def disputes_in(pages: Iterable[MarkedPage]) -> dict[int, str]:
    """Why the key is in doubt, by the question's number."""
    given: dict[int, list[Problem]] = defaultdict(list)
    for problem in (problem for page in pages for problem in page.problems):
        if problem.number and problem.keyed_answer:
            given[problem.number].append(problem)
    return {number: why for number in sorted(given) if (why := _dispute(given[number]))}


def _dispute(problems: list[Problem]) -> str | None:
    wrong = [problem for problem in problems if problem.verdict == "wrong"]
    spellings = Counter(problem.keyed_answer for problem in wrong)
    for text, _ in spellings.most_common(3):
        count = sum(pupils for other, pupils in spellings.items() if _are_alike(text, other))
        if count >= thresholds.LEAST_DISSENT and count > thresholds.DISSENT_SHARE * len(problems):
            most = f"{count} of {len(problems)} pupils"
            return f"the key reads {wrong[0].expected}, but {most} wrote {text}"
    return None


def _are_alike(text: str, other: str) -> bool:
    ours, theirs = answer_of(text), answer_of(other)
    return text == other or bool(ours and theirs and same(ours, theirs))


def with_disputes(page: MarkedPage, disputes: dict[int, str]) -> MarkedPage:
    def checked(problem: Problem) -> Problem:
        why = disputes.get(problem.number or 0)
        if not why or problem.verdict == "unsure":
            return problem
        verdict = "blank" if problem.verdict == "blank" else "unsure"
        return replace(problem, verdict=verdict, expected=None, note=why)  # type: ignore[arg-type]

    return replace(page, problems=tuple(map(checked, page.problems)))

"""Telling question numbers from decimals by the whole page: "5. 3+2" looks much like "5.3+2"."""

import re
from collections import defaultdict

from glunum.alphabet import BOUNDARY
from glunum.marking.decision import Decision, Readings, best_reading

_NUMBER = re.compile(f"([0-9]{{1,3}})[.,·]{BOUNDARY}?(?=[-(□▣0-9].*[-+×÷·/<>□▣])")
_LEAST_PROBLEMS = 3


def without_question_numbers(decisions: list[Decision]) -> list[Decision]:
    """Decide anew if the problems start with "1.", "2.", "3." and so on."""
    starts = [_NUMBER.match(best_reading(each.readings)) for each in decisions]
    numbers = [int(start[1]) for start in starts if start]
    in_sequence = {number for number in numbers if {number - 1, number + 1} & set(numbers)}
    if len(in_sequence) < max(_LEAST_PROBLEMS, 0.6 * len(numbers)):
        return decisions
    numbered = [
        _after_number(decision) if start else decision
        for start, decision in zip(starts, decisions, strict=True)
    ]
    # Decimals can run in sequence too. Then the sums come out as they stand.
    return numbered if _right(numbered) >= _right(decisions) else decisions


def _after_number(decision: Decision) -> Decision:
    rest: Readings = defaultdict(float)
    for tokens, chance in decision.readings.items():
        start = _NUMBER.match(tokens)
        rest[tokens[start.end() :] if start else tokens] += chance
    return decision.again(rest)


def _right(decisions: list[Decision]) -> int:
    return sum(decision.verdict == "right" for decision in decisions)

"""What a page's signs mean, settled once from all its rows and never for the sake of one."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import mean

from glunum import thresholds
from glunum.alphabet import BOUNDARY
from glunum.maths.ambiguities import AMBIGUITIES, LABEL, grouping_shown
from glunum.maths.meanings import meaning_of
from glunum.maths.parses import QUESTION_NUMBER, Conventions, parses, tidied
from glunum.vision.readings import Readings, best_reading, share


def settle(rows: Sequence[Readings]) -> Conventions:
    """The rows' forms decide if they can. Otherwise a meaning must make several of them true."""
    texts = [best_reading(row) for row in rows]
    shown = {"label": _label(rows), "grouping": _grouping(texts), "cross": _cross(texts)}
    settled: dict[str, str] = {}
    for name in ("label", "dot", "grouping", "cross", "colon"):
        meaning = shown.get(name)
        meaning = _voted(name, texts, settled) if meaning is None else meaning
        if meaning is not None:
            settled[name] = meaning
    conventions = Conventions(tuple(settled.items()))
    return conventions._replace(clear_digits=_clear_digits(rows, conventions))


def _clear_digits(rows: Sequence[Readings], conventions: Conventions) -> str:
    """A page's right answers are labelled samples of its writer's digits."""
    sure = (tokens for row in rows if row[tokens := best_reading(row)] > thresholds.SETTLED_FROM)
    right = (tokens for tokens in sure if meaning_of(tokens, conventions).verdict == "right")
    return "".join(
        sorted({t for tokens in right for t in tokens.rpartition("=")[2] if t.isdigit()})
    )


def _label(rows: Sequence[Readings]) -> str | None:
    """`5. 3+2` looks much like `5.3+2`, and `7: 30+63` like a division."""
    starts = [
        (LABEL.match(tidied(best_reading(row).replace(BOUNDARY, "", 1))), row) for row in rows
    ]
    styles = Counter(start.lastgroup for start, _ in starts if start)
    if not styles:
        return None
    ((style, count),) = styles.most_common(1)
    alike = [(start, row) for start, row in starts if start and start.lastgroup == style]
    gap = mean(share(row, QUESTION_NUMBER.match) for _, row in alike)
    if count < thresholds.RUN_SHARE * len(rows) and gap < thresholds.GAP_AFTER_NUMBER_FROM:
        numbered = any(QUESTION_NUMBER.match(best_reading(row)) for row in rows)
        return "" if len(rows) >= thresholds.LEAST_ROWS and not numbered else None
    numbers = [int(start[0].rstrip(".,·:-") or 0) for start, _ in alike]
    run = {number for number in numbers if {number - 1, number + 1} & set(numbers)}
    counts_up = len(run) >= max(thresholds.LEAST_ROWS, thresholds.RUN_SHARE * len(set(numbers)))
    if gap >= thresholds.GAP_AFTER_NUMBER_FROM:
        return style if counts_up else None
    if counts_up and (voted := _voted("label", list(map(best_reading, rows)), {})) is not None:
        return voted
    rests = (start.string[start.end() :] for start, _ in alike)
    among_decimals = style == "point" and any(re.search("[0-9][.,·][0-9]", rest) for rest in rests)
    if among_decimals or (not counts_up and count >= thresholds.LEAST_ROWS and style != "bullet"):
        return "" if len(run) < thresholds.LONG_RUN or not counts_up else None
    once_each = len(set(numbers)) == count >= thresholds.LONG_RUN
    return style if counts_up and once_each and style == "point" else None


def _grouping(texts: Sequence[str]) -> str | None:
    return _clear_winner(
        Counter(m for t in texts if (m := grouping_shown(tidied(t))) is not None), 1
    )


def _cross(texts: Sequence[str]) -> str | None:
    times = sum(bool(re.search("[0-9]x[0-9(]", text)) for text in texts)
    letter = sum(bool(re.search("x[=+<>≤≥]|(?:^|[-+=#;])x", text)) for text in texts)
    return _clear_winner(Counter(times=times, letter=letter), 1)


def _voted(name: str, texts: Sequence[str], settled: dict[str, str]) -> str | None:
    votes: Counter[str] = Counter()
    for text in texts:
        if not AMBIGUITIES[name].trigger.search(tidied(text)):
            continue
        meanings = {dict(parse.choices).get(name) for parse in parses(text)} - {None}
        under = ((m, Conventions((*settled.items(), (name, m)))) for m in meanings if m is not None)
        true = [m for m, conventions in under if meaning_of(text, conventions).verdict == "right"]
        votes.update(true if len(true) == 1 < len(meanings) else ())
    return _clear_winner(votes, thresholds.LEAST_VOTES)


def _clear_winner(votes: Counter[str], least: int) -> str | None:
    (meaning, most), (_, second), *_ = [*votes.most_common(), ("", 0), ("", 0)]
    return meaning if most >= max(least, thresholds.VOTE_LEAD * second) else None

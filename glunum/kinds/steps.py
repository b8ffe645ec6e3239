"""A problem that goes on down the page: wrapped, answered below, or worked a step to a line."""

import re
from collections.abc import Callable
from functools import reduce
from itertools import pairwise

from glunum import thresholds
from glunum.alphabet import EMPTY_SLOT
from glunum.kinds.neighbours import Index, from_the_top, is_under
from glunum.kinds.pieces import RELATION, doubted_if_bare, start_alike, starts_a_question
from glunum.kinds.proposals import Kind, Proposal
from glunum.maths.trees import Node, has_work
from glunum.vision.readings import Readings, joined, respelled, share, summed

_UNEQUAL = "it has no equals sign, so the lines may not belong together"


def joined_down(
    lines: list[Proposal], numbers: list[Proposal]
) -> tuple[list[Proposal], list[Proposal]]:
    """The problems, and the bare numbers that none of them takes."""
    chains = list(map(_as_chain, gathered_down(lines + numbers, _continues_chain)))
    stacks = gathered_down(chains, _follows_without_a_sign)
    chains = [line for each in stacks for line in _as_working(each)]
    bare = set(map(id, numbers))
    return [c for c in chains if id(c) not in bare], [c for c in chains if id(c) in bare]


def gathered_down(
    lines: list[Proposal], goes_on: Callable[[list[Proposal], Proposal], object]
) -> list[list[Proposal]]:
    """In groups from the top down. A line may go on from the group that ends nearest over it."""
    ordered = sorted(lines, key=lambda line: from_the_top(line.strip))
    ends = Index(ordered, lambda line: line.parts[-1])
    groups: dict[int, list[Proposal]] = {}  # by their last line
    for line in ordered:
        near = ends.near(line.parts[0], 2 * thresholds.STEP_INDENT, 2 * thresholds.STEP_GAP)
        over = [end for end in near if id(end) in groups and is_under(line.strip, end.parts[-1])]
        joins = over and goes_on(groups[id(over[-1])], line)
        groups[id(line)] = [*(groups.pop(id(over[-1])) if joins else ()), line]
    return list(groups.values())


def _as_chain(lines: list[Proposal]) -> Proposal:
    return reduce(lambda chain, line: _continued(chain, line) or chain, lines)


def _continues_chain(lines: list[Proposal], line: Proposal) -> bool:
    return _continued(_as_chain(lines), line) is not None


def _continued(chain: Proposal, line: Proposal) -> Proposal | None:
    before, readings = chain.reading.readings, line.reading.readings

    def stepped(kind: Kind = "steps") -> Proposal:
        question = respelled(before, lambda tokens: tokens.rstrip(f"={EMPTY_SLOT}"))
        return doubted_if_bare(chain.extended(kind, joined(question, _as_step(readings)), line))

    if share(readings, lambda tokens: tokens[:1] in ("=", "≈")) > thresholds.STEP_FROM:
        return stepped()
    # Half an equals sign is a minus. Under unfinished working, that is what it must be.
    unfinished = re.search("[0-9)][-+×÷][^=<>]*$", chain.text) and chain.text[-1] not in "-+×÷"
    if unfinished and chain.kind == "steps" and re.fullmatch("-[^=<>]+|[0-9.]+", line.text):
        return stepped()
    if starts_a_question(line) or not is_under(
        line.strip, chain.parts[-1], thresholds.NEXT_LINE_GAP
    ):
        return None
    if re.search("[0-9)][-+×÷]$", chain.text) and re.match("[-+×÷]?[0-9(]", line.text):
        # Some write the sign again at the start of the next line.
        rest = respelled(readings, lambda tokens: tokens.removeprefix(chain.text[-1]))
        return chain.extended(chain.kind, joined(before, rest), line)
    if unfinished and not RELATION.search(chain.text) and re.match("[+×÷][0-9(].*=", line.text):
        return chain.extended(chain.kind, joined(before, readings), line)
    side = _lone_side(line)
    if chain.text.endswith("=") and side and (not has_work(side) or start_alike(chain, line)):
        question = respelled(before, lambda tokens: tokens.rstrip(EMPTY_SLOT))
        return chain.extended(
            "steps" if has_work(side) else chain.kind, joined(question, readings), line
        )
    return None


def _as_step(readings: Readings) -> Readings:
    return summed(
        (tokens, chance)
        if tokens[:1] in ("=", "≈")
        else ("=" + tokens.removeprefix("-"), thresholds.FAINT_EQUALS_ODDS * chance)
        for tokens, chance in readings.items()
    )


def _lone_side(line: Proposal) -> Node | None:
    tree = line.reading.best.meaning.tree
    if not tree or line.reading.verdict != "none" or not line.reading.judged or tree.all("letter"):
        return None
    return None if tree.before or tree.after else tree.lines[0].parts[0]


def _follows_without_a_sign(lines: list[Proposal], line: Proposal) -> bool:
    last = _lone_side(lines[-1])
    return bool(last and has_work(last) and _lone_side(line) and not starts_a_question(line))


def _as_working(lines: list[Proposal]) -> list[Proposal]:
    """A list of questions looks like this too, but does not shrink to one number."""
    sides = [side for side in map(_lone_side, lines) if side]
    if len(lines) < 2 or has_work(sides[-1]):
        return lines
    sizes = [len(side.all("number")) + len(side.all("power", "root")) for side in sides]
    true = [start_alike(*pair) for pair in pairwise(lines)]
    shrinks = all(a > b for a, b in pairwise(sizes))
    if not shrinks and 2 * sum(true) < len(true):
        return lines
    parts = (part for line in lines[1:] for part in ("=", line.reading.readings))
    whole = lines[0].extended("steps", joined(lines[0].reading.readings, *parts), *lines[1:])
    return [whole if len(lines) > 2 and (shrinks or sum(true) > 1) else whole.doubted(_UNEQUAL)]

"""A problem that goes on down the page: wrapped, answered below, or worked a step to a line."""

import re
from itertools import pairwise

from glunum import thresholds
from glunum.alphabet import BOUNDARY, EMPTY_SLOT
from glunum.kinds.inline import RELATION, is_label
from glunum.kinds.neighbours import from_the_top, is_under
from glunum.kinds.proposals import Kind, Proposal
from glunum.maths.trees import Node, has_work
from glunum.maths.values import FAILURES, value
from glunum.vision.readings import Readings, joined, respelled, share, summed

_UNEQUAL = "it has no equals sign, so the lines may not belong together"


def joined_down(
    lines: list[Proposal], numbers: list[Proposal]
) -> tuple[list[Proposal], list[Proposal]]:
    """The problems, and the bare numbers that none of them takes."""
    chains: list[Proposal] = []
    for line in sorted(lines + numbers, key=lambda line: from_the_top(line.strip)):
        over = [at for at, chain in enumerate(chains) if is_under(line.strip, chain.parts[-1])]
        nearest = max(over, key=lambda at: from_the_top(chains[at].parts[-1]), default=None)
        if nearest is not None and (longer := _continued(chains[nearest], line)):
            chains[nearest] = longer
        else:
            chains.append(line)
    chains = _without_equals_signs(chains)
    return [c for c in chains if c not in numbers], [c for c in chains if c in numbers]


def starts_a_question(line: Proposal) -> bool:
    return is_label(line) or BOUNDARY in line.reading.best.tokens[:5]


def _continued(chain: Proposal, line: Proposal) -> Proposal | None:
    before, readings = chain.reading.readings, line.reading.readings

    def stepped(kind: Kind = "steps") -> Proposal:
        question = respelled(before, lambda tokens: tokens.rstrip(f"={EMPTY_SLOT}"))
        return chain.extended(kind, joined(question, _as_step(readings)), line)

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
    if chain.text.endswith("=") and side and (not has_work(side) or _equals(chain, side)):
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


def _equals(line: Proposal, side: Node) -> bool:
    tree = line.reading.best.meaning.tree
    try:
        return tree is not None and value(tree.lines[0].parts[0]) == value(side)
    except FAILURES:
        return False


def _without_equals_signs(lines: list[Proposal]) -> list[Proposal]:
    stacks: list[list[Proposal]] = []
    for line in lines:
        above = (s for s in reversed(stacks) if is_under(line.strip, s[-1].parts[-1]))
        home = next(above, None)
        last = home and _lone_side(home[-1])
        if home and last and has_work(last) and _lone_side(line) and not starts_a_question(line):
            home.append(line)
        else:
            stacks.append([line])
    return [line for each in stacks for line in _as_working(each)]


def _as_working(lines: list[Proposal]) -> list[Proposal]:
    """A list of questions looks like this too, but does not shrink to one number."""
    sides = [side for side in map(_lone_side, lines) if side]
    if len(lines) < 2 or has_work(sides[-1]):
        return lines
    sizes = [len(side.all("number")) + len(side.all("power", "root")) for side in sides]
    true = [_equals(line, side) for line, side in zip(lines, sides[1:], strict=False)]
    shrinks = all(a > b for a, b in pairwise(sizes))
    if not shrinks and 2 * sum(true) < len(true):
        return lines
    parts = (part for line in lines[1:] for part in ("=", line.reading.readings))
    whole = lines[0].extended("steps", joined(lines[0].reading.readings, *parts), *lines[1:])
    return [whole if len(lines) > 2 and (shrinks or sum(true) > 1) else whole.doubted(_UNEQUAL)]

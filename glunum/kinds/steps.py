"""Working that goes down the page, a step to a line, each starting with an equals sign."""

import re
from collections import defaultdict
from itertools import product

from glunum.kinds.found import Found
from glunum.marking.decision import Readings
from glunum.vision.ctc import likeliest
from glunum.vision.strips import Strip

_FAINT_EQUALS_ODDS = 0.3


def joined_down(lines: list[Found]) -> list[Found]:
    chains: list[tuple[Found, Found]] = []  # each with its last line
    for line in sorted(lines, key=lambda line: line.strip.corners()[:, 1].mean()):
        above = [at for at, (_, last) in enumerate(chains) if is_under(line.strip, last.strip)]
        if not above or not _is_step(line, chains[above[-1]][1]):
            chains.append((line, line))
            continue
        start = chains[above[-1]][0]
        joined: Readings = defaultdict(float)
        pairs = product(start.decision.readings.items(), _as_step(line.decision.readings).items())
        for (before, chance), (step, step_chance) in pairs:
            joined[before.rstrip("=□") + step] += chance * step_chance
        part = line.decision if line.decision.in_doubt else start.decision
        decision = part.again(dict(likeliest(joined, 24)))
        chains[above[-1]] = (
            Found(start.strip.joined(line.strip), decision, in_one_line=False),
            line,
        )
    return [chain for chain, _ in chains]


def is_under(strip: Strip, above: Strip) -> bool:
    below = strip.seen_from(above)
    unit = max(above.height, below.height)
    near = -0.5 * unit < below.top - above.bottom < 2.5 * unit
    return near and above.left - 3 * unit < below.left < above.right


def _is_step(line: Found, above: Found) -> bool:
    readings = line.decision.readings
    if sum(chance for tokens, chance in readings.items() if tokens.startswith("=")) > 0.15:
        return True
    # Half an equals sign is a minus. Under unfinished working, that is what it must be.
    unfinished = re.fullmatch("=?[^=<>]*[0-9)][-+×÷][^=<>]*", above.decision.text)
    return bool(unfinished and re.fullmatch("-[^=<>]+|[0-9.]+", line.decision.text))


def _as_step(readings: Readings) -> Readings:
    step: Readings = defaultdict(float)
    for tokens, chance in readings.items():
        if tokens.startswith("="):
            step[tokens] += chance
        else:
            step["=" + tokens.removeprefix("-")] += _FAINT_EQUALS_ODDS * chance
    return step

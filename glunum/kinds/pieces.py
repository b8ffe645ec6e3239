"""What a piece of a line is, going by its likeliest reading, before it is a whole problem."""

import re

from glunum import thresholds
from glunum.alphabet import BOUNDARY, EMPTY_SLOT
from glunum.kinds.neighbours import Index, gap_on_right
from glunum.kinds.page import Page
from glunum.kinds.proposals import Proposal
from glunum.kinds.weighing import weigh
from glunum.maths.parses import QUESTION_NUMBER, tidied
from glunum.maths.trees import RELATIONS, has_work
from glunum.maths.values import FAILURES, value
from glunum.vision.readings import joined, respelled, share
from glunum.vision.strips import Strip

RELATION = re.compile(f"[{RELATIONS}]")
_LABEL = re.compile(rf"\(?[0-9]{{0,3}}[a-z]?(?:[.,:)-]?{BOUNDARY}|[.)])")


def is_label(piece: Proposal) -> bool:
    return bool(_LABEL.fullmatch(piece.reading.best.tokens))


def is_lone_expression(line: Proposal) -> bool:
    tree, reading = line.reading.best.meaning.tree, line.reading
    if not tree or reading.verdict != "none" or not reading.judged or tree.before or tree.after:
        return False
    legible = reading.confidence > thresholds.LEGIBLE_FROM
    return legible and has_work(tree.lines[0]) and not tree.all("letter")


def is_a_whole_line(piece: Proposal) -> bool:
    """It reads as arithmetic from end to end, whatever the detector took it for."""
    tree, reading = piece.reading.best.meaning.tree, piece.reading
    if not tree or not reading.judged or tree.before or tree.after:
        return False
    line = tree.lines[0]
    worked = has_work(line) and (line.signs or tree.all("percent", "fraction"))
    solved = line.signs and line.all("letter") and line.all("number")
    return bool(worked or solved) and reading.confidence > thresholds.WHOLE_PIECE_FROM


def holds_two(line: Proposal) -> bool:
    readings = line.reading.readings
    return 3 * share(readings, lambda tokens: BOUNDARY in tidied(tokens)) > sum(readings.values())


def next_on_right(strip: Strip, others: Index[Proposal]) -> tuple[float, Proposal] | None:
    """The nearest on the same level and within reach, and the gap to it."""
    near = others.near(strip, thresholds.FARTHEST_ANSWER)
    gaps = ((gap_on_right(strip, other.strip), other) for other in near)
    return min(((g, o) for g, o in gaps if g is not None), key=lambda pair: pair[0], default=None)


def is_number(piece: Proposal) -> bool:
    """Legibly so, and no question number."""
    tree = piece.reading.best.meaning.tree
    if not tree or is_label(piece) or tree.all("letter", "slot") or tree.before:
        return False
    return piece.reading.share(lambda other: other.meaning.judged) > thresholds.LEGIBLE_FROM


def start_alike(line: Proposal, other: Proposal) -> bool:
    """Their first sides have the same value, as the steps of one problem do."""
    trees = [each.reading.best.meaning.tree for each in (line, other)]
    try:
        return (
            len(first := [value(t.lines[0].parts[0]) for t in trees if t]) == 2
            and first[0] == first[1]
        )
    except FAILURES:
        return False


def starts_a_question(line: Proposal) -> bool:
    return is_label(line) or bool(QUESTION_NUMBER.match(line.reading.best.tokens))


def read_together(page: Page, line: Proposal, piece: Proposal) -> Proposal:
    strip = line.strip.joined(piece.strip)
    gap = gap_on_right(line.strip, piece.strip) or 0
    if gap > thresholds.CHAIN_GAP and line.text.endswith("=") and is_number(piece):
        # The reader never saw so long a gap in a line.
        question = respelled(line.reading.readings, lambda tokens: tokens.rstrip(EMPTY_SLOT))
        reading = weigh(joined(question, piece.reading.readings))
    else:
        reading = page.read(strip)
    both = Proposal.line(strip, reading)._replace(pieced=True)
    return both if line.text.endswith("=") else doubted_if_bare(both)


def doubted_if_bare(joined_up: Proposal) -> Proposal:
    """Two numbers that differ, with nothing to work out, may be two labels."""
    tree = joined_up.reading.best.meaning.tree
    if joined_up.reading.verdict != "wrong" or not tree or tree.lines[0].signs != ("=",):
        return joined_up
    asks = has_work(tree.lines[0]) or tree.all("measure", "percent", "letter", "filled")
    return joined_up if asks else joined_up.doubted("its two numbers may not belong together")


def is_long(piece: Proposal) -> bool:
    """A smudge does not read as so many numbers, however unsure each reading is."""
    return len(re.findall("[0-9]+", piece.text)) >= thresholds.MANY_NUMBERS

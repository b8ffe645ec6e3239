"""Problems along one line: cutting the detector's lines apart, and joining their pieces."""

import re
from functools import partial, reduce

from glunum import thresholds
from glunum.alphabet import BOUNDARY, EMPTY_SLOT, OTHER_WRITING, RAISED_DIGITS
from glunum.kinds.answers_apart import with_answer_apart, with_correction
from glunum.kinds.fractions import at_full_height, bare_numbers, with_fractions_read
from glunum.kinds.neighbours import Index, is_under, lies_in, strips_of
from glunum.kinds.page import LINE_VIEWS, Page
from glunum.kinds.pieces import (
    RELATION,
    holds_two,
    is_label,
    next_on_right,
    read_together,
    start_alike,
    starts_a_question,
)
from glunum.kinds.proposals import MORE_WRITING, Proposal, index_of
from glunum.kinds.weighing import weigh
from glunum.maths.parses import tidied
from glunum.maths.trees import RELATIONS
from glunum.vision.readings import Readings, best_reading, respelled
from glunum.vision.strips import Strip

_MOST_PIECES = 5
_LAST_NUMBER = re.compile(f"=[{EMPTY_SLOT}{BOUNDARY}]*[0-9]{{1,2}}[.)]{BOUNDARY}?$")


def inline_problems(
    page: Page, strips: list[Strip], rows: list[Strip]
) -> tuple[list[Proposal], list[Proposal]]:
    """The lines, and the bare numbers among `rows` that none of them takes."""
    all_rows = strips_of(rows)
    strips = [
        at_full_height(strip, near)
        for strip, near in ((strip, all_rows.near(strip)) for strip in strips)
        if not any(lies_in(strip, row) and strip.width < row.width for row in near)
    ]
    # The runtime is quickest when lines of one width follow each other.
    strips = sorted(strips, key=lambda strip: strip.width / strip.height)
    pieces = [piece for strip in strips for piece in _read_apart(page, strip)]
    if sum(map(starts_a_question, pieces)) < thresholds.NUMBERED_SHARE * len(pieces):
        pieces = [part for piece in pieces for part in _unnumbered(page, piece)]
    lines = index_of(_joined_across(page, pieces))
    free = [row for row in rows if not any(lies_in(row, line.strip) for line in lines.near(row))]
    numbers = index_of(bare_numbers(page, free))
    finished = []
    for line in lines.left_over():
        if unnumbered := _without_the_next_number(line, lines):
            line = unnumbered
        elif not line.reading.settled:
            line = _with_its_ends(page, with_answer_apart(page, line, lines, numbers))
        line = with_fractions_read(page, line, all_rows.near(line.strip))
        line = with_correction(line, numbers.near(line.strip, thresholds.NEAR_ANSWER, 1))
        for part in line.parts:
            numbers.take(*(each for each in numbers.near(part) if lies_in(each.strip, part)))
        finished.append(line)
    return finished, numbers.left_over()


def _read(page: Page, strip: Strip) -> Proposal:
    return Proposal.line(strip, page.read(strip))


def _unnumbered(page: Page, piece: Proposal) -> list[Proposal]:
    """On a page without question numbers, a bare number before a wall is an answer."""
    if not re.match(f"[0-9]+{BOUNDARY}", piece.reading.best.tokens):
        return [piece]

    def plain(part: Proposal) -> Proposal:
        return part._replace(reading=weigh(respelled(part.reading.readings, _without_walls)))

    return list(map(plain, _read_apart(page, piece.strip, numbered=False)))


def _without_walls(tokens: str) -> str:
    return tokens.strip(BOUNDARY)


def _read_apart(page: Page, strip: Strip, numbered: bool = True) -> list[Proposal]:
    least = strip.height if numbered else strip.height / 2
    inner = [x for x in page.cuts(strip, numbered) if min(x - strip.left, strip.right - x) > least]
    if not inner:
        first = page.look(strip, LINE_VIEWS[0])
        if _is_other_writing(first, strip):
            return []
        return [
            Proposal.line(strip, weigh(first)) if _is_scrap(first, strip) else _read(page, strip)
        ]
    gap = 0.25 * strip.height
    starts = [strip.left, *(x + gap for x in inner)]
    ends = [*(x - gap for x in inner), strip.right]
    return [_read(page, strip.between(a, b)) for a, b in zip(starts, ends, strict=True) if b > a]


def _is_other_writing(readings: Readings, strip: Strip) -> bool:
    """Headings and smudges are not worth a second look."""
    tokens = best_reading(readings)
    if not re.search(f"[-+×÷:·/0-9{RAISED_DIGITS}{RELATIONS}{EMPTY_SLOT}]", tokens):
        return True
    unlike_a_sum = OTHER_WRITING in tokens or readings[tokens] < thresholds.WORDS_BELOW
    doubtful = strip.sureness < thresholds.SURELY_ARITHMETIC
    return unlike_a_sum and doubtful and not re.search("[=÷:]", tokens)


def _is_scrap(readings: Readings, strip: Strip) -> bool:
    """No problem by itself, whatever more looks would show. It may still be joined to one."""
    if strip.sureness >= thresholds.SURELY_ARITHMETIC:
        return False
    signed = re.search(f"[{RELATIONS}]|[0-9][-+×x÷:·/]", " ".join(readings))
    return max(readings.values()) < thresholds.SCRAP_BELOW or not signed


def _joined_across(page: Page, pieces: list[Proposal]) -> list[Proposal]:
    waiting = index_of(sorted(pieces, key=lambda piece: piece.strip.corners()[0, 0]))
    everything, lines = index_of(pieces), []
    for line in waiting.left_over():
        if line not in waiting:
            continue
        waiting.take(line)
        line = _mended(page, line, waiting)
        while not line.reading.settled and (nearest := next_on_right(line.strip, waiting)):
            gap, piece = nearest
            over = everything.near(piece.strip, thresholds.STEP_INDENT, 2 * thresholds.STEP_GAP)
            is_step = gap > thresholds.WIDE_GAP and _is_step_of_another(piece, line, over)
            if is_step or not _continues(line, piece, gap):
                break
            if not (longer := _if_one_problem(read_together(page, line, piece), line, piece, gap)):
                break
            waiting.take(piece)
            line = longer
        lines.append(line)
    return lines


def _if_one_problem(both: Proposal, line: Proposal, piece: Proposal, gap: float) -> Proposal | None:
    if both.reading.verdict == "right":
        return both
    apart = gap > thresholds.WIDE_GAP or line.reading.best.tokens.endswith(EMPTY_SLOT)
    asks = line.text.endswith("=") and re.search("[0-9)][-+×÷]", piece.text)
    if apart and asks and not _may_be_working(line, piece):
        return None
    if not holds_two(both):
        return both
    if not _is_the_rest_of_a_chain(piece):
        return None
    unparted = respelled(both.reading.readings, lambda tokens: tidied(tokens).replace(BOUNDARY, ""))
    return both._replace(reading=weigh(unparted)).doubted(MORE_WRITING)


def _is_the_rest_of_a_chain(piece: Proposal) -> bool:
    """No problem starts with a sign and one number."""
    starts = re.match(f"[-+×÷]{BOUNDARY}?[0-9(]", piece.reading.best.tokens)
    return bool(starts) and not piece.reading.judged


def _mended(page: Page, line: Proposal, waiting: Index[Proposal]) -> Proposal:
    """The detector breaks a line at a wide space. If the pieces are true together, they are one."""
    run, whole = [line], line.strip
    while len(run) < _MOST_PIECES and (nearest := next_on_right(whole, waiting)):
        if nearest[0] > thresholds.WORD_GAP:
            break
        run.append(nearest[1])
        whole = whole.joined(nearest[1].strip)
    while len(run) > 1 and not all(
        each.reading.settled or each.reading.plainly_blank for each in run
    ):
        longer = _read(page, reduce(Strip.joined, (each.strip for each in run)))
        if (
            longer.reading.verdict == "right"
            and longer.reading.confidence > thresholds.LEGIBLE_FROM
        ):
            waiting.take(*run)
            return longer
        run.pop()
    return line


def _without_the_next_number(line: Proposal, lines: Index[Proposal]) -> Proposal | None:
    """In a numbered list, `2.` before a question that has no number is that question's."""
    if not (starts_a_question(line) and _LAST_NUMBER.search(line.reading.best.tokens)):
        return None
    nearest = next_on_right(line.strip, lines)
    if not nearest or nearest[0] > thresholds.CHAIN_GAP or starts_a_question(nearest[1]):
        return None
    return line._replace(
        reading=weigh(respelled(line.reading.readings, partial(_LAST_NUMBER.sub, "=")))
    )


def _with_its_ends(page: Page, line: Proposal) -> Proposal:
    """Before crossing a line, see if it goes on beyond what the detector found."""
    if line.reading.verdict != "wrong":
        return line
    strip = line.strip.grown(thresholds.WORD_GAP, 0)
    wider = weigh(page.look(strip, LINE_VIEWS[0]))
    if wider.confidence < thresholds.FAR_ANSWER_FROM or wider.text == line.text:
        return line
    if wider.settled:
        return Proposal.line(strip, wider)
    goes_on = line.text in wider.text and not holds_two(line._replace(reading=wider))
    return line.doubted(MORE_WRITING) if goes_on else line


def _is_step_of_another(piece: Proposal, line: Proposal, pieces: list[Proposal]) -> bool:
    if not piece.text.startswith("=") or line.text.endswith("="):
        return False
    questions = (other for other in pieces if other is not line and not RELATION.search(other.text))
    return any(is_under(piece.strip, question.strip) for question in questions)


def _may_be_working(line: Proposal, piece: Proposal) -> bool:
    answered = piece.reading.verdict != "blank" and not starts_a_question(piece)
    return answered and start_alike(line, piece)


def _continues(line: Proposal, piece: Proposal, gap: float) -> bool:
    text, following = line.text, piece.text
    if is_label(piece) or (piece.reading.settled and not text.endswith("=")):
        return False
    if re.search(f"[-+×÷(]{EMPTY_SLOT}?$|[<>]$", text):
        # It may as well go on in the next line, beside another problem.
        return gap < thresholds.WIDE_GAP or not re.match("[0-9.]+[-+×÷]", following)
    is_stated = RELATION.search(following[1:])
    if text.endswith("="):
        if gap < thresholds.WIDE_GAP and is_stated and _may_be_working(line, piece):
            return True
        # A question without an answer may be followed by the next one.
        broken = gap < thresholds.BROKEN_LINE_GAP and not following.endswith("=")
        return not is_stated or (broken and not piece.reading.settled)
    if RELATION.search(text):
        if _is_the_rest_of_a_chain(piece):
            return gap < thresholds.CHAIN_GAP
        if (
            gap < thresholds.BROKEN_LINE_GAP
            and piece.reading.confidence < thresholds.WHOLE_PIECE_FROM
        ):
            return True
        return gap < thresholds.WORD_GAP and (not is_stated or following.startswith("="))
    if re.match(f"[+×÷{RELATIONS}]", following):
        return True
    return gap < (thresholds.WORD_GAP if is_stated else thresholds.WIDE_GAP)

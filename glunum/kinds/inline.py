"""Problems along one line: cutting the detector's lines apart, and joining their pieces."""

import math
import re

from glunum import thresholds
from glunum.alphabet import BOUNDARY, EMPTY_SLOT, OTHER_WRITING, STRUCK
from glunum.kinds.fractions import with_fractions_read
from glunum.kinds.neighbours import Index, gap_on_right, is_under, lies_in, strips_of
from glunum.kinds.page import LINE_VIEWS, ROW_VIEWS, Page
from glunum.kinds.proposals import Proposal, index_of
from glunum.kinds.weighing import weigh
from glunum.maths.parses import tidied
from glunum.maths.trees import RELATIONS, has_work
from glunum.vision.readings import Readings, best_reading, joined, respelled, share
from glunum.vision.strips import Strip

RELATION = re.compile(f"[{RELATIONS}]")
_LABEL = re.compile(rf"\(?[0-9]{{0,3}}[a-z]?(?:[.,:)-]?{BOUNDARY}|[.)])")
_MAY_BE_THE_NEXT = "the number beside it may belong to something else"


def is_label(piece: Proposal) -> bool:
    return bool(_LABEL.fullmatch(piece.reading.best.tokens))


def is_lone_expression(line: Proposal) -> bool:
    tree, reading = line.reading.best.meaning.tree, line.reading
    if not tree or reading.verdict != "none" or not reading.judged or tree.before or tree.after:
        return False
    legible = reading.confidence > thresholds.LEGIBLE_FROM
    return legible and has_work(tree.lines[0]) and not tree.all("letter")


def inline_problems(
    page: Page, strips: list[Strip], rows: list[Strip]
) -> tuple[list[Proposal], list[Proposal]]:
    """The lines, and the bare numbers among `rows` that none of them takes."""
    # The runtime is quickest when lines of one width follow each other.
    strips = sorted(strips, key=lambda strip: strip.width / strip.height)
    pieces = [piece for strip in strips for piece in _read_apart(page, strip)]
    lines = index_of(_joined_across(page, pieces))
    numbers = index_of(
        Proposal.line(row, weigh(page.look(row, ROW_VIEWS[0])))
        for row in rows
        if not any(lies_in(row, line.strip) for line in lines.near(row))
    )
    all_rows, finished = strips_of(rows), []
    for line in lines.left_over():
        if not line.reading.settled:
            line = _with_far_answer(page, _with_number_beside(page, line, lines, numbers), lines)
            line = with_fractions_read(page, line, all_rows.near(line.strip))
            line = _with_correction(line, numbers.near(line.strip, thresholds.STRAY_NUMBER_GAP, 1))
            for part in line.parts:
                numbers.take(*(each for each in numbers.near(part) if lies_in(each.strip, part)))
        finished.append(line)
    return finished, numbers.left_over()


def _read(page: Page, strip: Strip) -> Proposal:
    return Proposal.line(strip, page.read(strip))


def _read_apart(page: Page, strip: Strip) -> list[Proposal]:
    inner = [x for x in page.cuts(strip) if min(x - strip.left, strip.right - x) > strip.height]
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
    if not re.search(f"[-+×÷:·/0-9{RELATIONS}{EMPTY_SLOT}]", tokens):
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
        while not line.reading.settled and (nearest := _next_on_right(line.strip, waiting)):
            gap, piece = nearest
            over = everything.near(piece.strip, thresholds.STEP_INDENT, 2 * thresholds.STEP_GAP)
            is_step = gap > thresholds.WIDE_GAP and _is_step_of_another(piece, line, over)
            if is_step or not _continues(line, piece, gap):
                break
            longer = _read(page, line.strip.joined(piece.strip))
            asks = (
                gap > thresholds.WIDE_GAP and line.text.endswith("=") and is_lone_expression(piece)
            )
            if longer.reading.verdict != "right" and (asks or _holds_two(longer)):
                break
            waiting.take(piece)
            line = longer._replace(pieced=True)
        lines.append(line)
    return lines


def _holds_two(line: Proposal) -> bool:
    return BOUNDARY in tidied(line.reading.best.tokens)


def _next_on_right(strip: Strip, others: Index[Proposal]) -> tuple[float, Proposal] | None:
    """The nearest on the same level and within reach, and the gap to it."""
    near = others.near(strip, thresholds.FARTHEST_ANSWER)
    gaps = ((gap_on_right(strip, other.strip), other) for other in near)
    return min(((g, o) for g, o in gaps if g is not None), key=lambda pair: pair[0], default=None)


def _is_step_of_another(piece: Proposal, line: Proposal, pieces: list[Proposal]) -> bool:
    if not piece.text.startswith("=") or line.text.endswith("="):
        return False
    questions = (other for other in pieces if other is not line and not RELATION.search(other.text))
    return any(is_under(piece.strip, question.strip) for question in questions)


def _continues(line: Proposal, piece: Proposal, gap: float) -> bool:
    text, following = line.text, piece.text
    if piece.reading.settled or is_label(piece):
        return False
    if re.search("[-+×÷(<>]□?$", text):
        # It may as well go on in the next line, beside another problem.
        return gap < thresholds.WIDE_GAP or not re.match("[0-9.]+[-+×÷]", following)
    is_stated = RELATION.search(following[1:])
    if text.endswith("="):
        # A question without an answer may be followed by the next one.
        return not is_stated or (gap < thresholds.BROKEN_LINE_GAP and not following.endswith("="))
    if RELATION.search(text):
        if re.match("[-+×÷][0-9(]", following) and not piece.reading.judged:
            return gap < thresholds.CHAIN_GAP  # the rest of a chain: no problem starts so
        if (
            gap < thresholds.BROKEN_LINE_GAP
            and piece.reading.confidence < thresholds.WHOLE_PIECE_FROM
        ):
            return True
        return gap < thresholds.WORD_GAP and (not is_stated or following.startswith("="))
    if re.match(f"[+×÷{RELATIONS}]", following):
        return True
    return gap < (thresholds.WORD_GAP if is_stated else thresholds.WIDE_GAP)


def _with_number_beside(
    page: Page, line: Proposal, lines: Index[Proposal], numbers: Index[Proposal]
) -> Proposal:
    """An answer in a box or a cell of its own."""
    nearest, next_line = _next_on_right(line.strip, numbers), _next_on_right(line.strip, lines)
    if not nearest or (next_line and next_line[0] < nearest[0]):
        return line
    gap, number = nearest
    if is_label(number) or not re.search("[0-9]", number.text):
        return line
    if line.text.endswith("="):
        whole = _read(page, line.strip.joined(number.strip))._replace(pieced=True)
        if _holds_two(whole):
            return line
    elif is_lone_expression(line):
        return _as_answer(line, number) if gap < thresholds.NEAR_ANSWER else line
    else:
        return line
    after = _next_on_right(number.strip, lines)
    leads = after is not None and after[0] < gap
    return whole.doubted(_MAY_BE_THE_NEXT) if leads or gap > thresholds.NEAR_ANSWER else whole


def _with_far_answer(page: Page, line: Proposal, lines: Index[Proposal]) -> Proposal:
    """Before calling it blank, look for an answer too faint or too far for the detector."""
    if is_lone_expression(line):
        return _with_faint_number_beside(page, line, lines)
    if line.reading.verdict != "blank" or not line.text.endswith("="):
        return line
    # The farther the answer, the more likely it is a box, and taller than the question.
    for reach, taller in thresholds.ANSWER_SEARCHES:
        band = line.strip.grown(0, taller)
        # The reader also sees a margin round the band.
        margin = LINE_VIEWS[0].sideways * (band.height + line.strip.height)
        room = _room_on_right(band, lines) - margin
        if room < line.strip.height / 2:
            break
        strip = band.between(band.left, band.right + min(reach * line.strip.height, room))
        wider = weigh(page.look(strip, LINE_VIEWS[0]))
        answered = wider.verdict == "right" or re.match(
            re.escape(line.text) + "[-(]?[0-9]", wider.text
        )
        if answered and wider.confidence > thresholds.FAR_ANSWER_FROM:
            return Proposal.line(strip, wider).doubted(_MAY_BE_THE_NEXT)
    return line


def _with_faint_number_beside(page: Page, line: Proposal, lines: Index[Proposal]) -> Proposal:
    strip = line.strip
    room = min(_room_on_right(strip, lines) - strip.height, thresholds.NEAR_ANSWER * strip.height)
    beside = strip.between(strip.right + strip.height / 2, strip.right + room)
    if beside.width < strip.height or page.contrast(
        beside
    ) < thresholds.ANSWER_CONTRAST * page.contrast(strip):
        return line
    number = Proposal.line(beside, weigh(page.look(beside, ROW_VIEWS[0])))
    if is_label(number) or not re.search("[0-9]", number.text):
        return line
    return _as_answer(line, number)


def _as_answer(line: Proposal, number: Proposal) -> Proposal:
    """A table may have no equals signs."""
    readings = joined(line.reading.readings, "=", number.reading.readings)
    return line.extended("inline", readings, number).doubted(_MAY_BE_THE_NEXT)


def _room_on_right(band: Strip, lines: Index[Proposal]) -> float:
    """How far the band can go on before it comes near another line."""
    near = band.grown(0, 0.3)
    others = (
        line.strip.seen_from(band) for line in lines.near(band, 2 * thresholds.FARTHEST_ANSWER, 1)
    )
    ahead = (
        o for o in others if o.left > band.right - 1 and o.top < near.bottom and o.bottom > near.top
    )
    return min((other.left - band.right for other in ahead), default=math.inf)


def _with_correction(line: Proposal, numbers: list[Proposal]) -> Proposal:
    """What replaces a crossed-out answer may stand above it, below it or beside it."""
    struck = f"={STRUCK}"
    if (
        share(line.reading.readings, lambda tokens: tokens.endswith(struck))
        < thresholds.LEGIBLE_FROM
    ):
        return line
    near = [number for number in numbers if is_near_the_answer(number.strip, line.strip)]
    if len(near) != 1:
        return line
    question = respelled(line.reading.readings, lambda tokens: tokens.rpartition("=")[0])
    return line.extended("inline", joined(question, "=", near[0].reading.readings), near[0])


def is_near_the_answer(number: Strip, line: Strip) -> bool:
    reach = thresholds.STRAY_NUMBER_GAP
    end = line.between(max(line.left, line.right - line.height), line.right)
    return lies_in(number, end.grown(reach, 1))

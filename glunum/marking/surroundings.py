"""A cross or a blank must explain all the writing round it."""

import re

from glunum import thresholds
from glunum.alphabet import EMPTY_SLOT
from glunum.kinds.answers_apart import is_near_the_answer
from glunum.kinds.neighbours import Index, gap_on_right, is_under, lies_in, pitch, strips_of
from glunum.kinds.page import ROW_VIEWS, Page
from glunum.kinds.pieces import is_label, is_long, starts_a_question
from glunum.kinds.proposals import IN_ROWS, MORE_WRITING, Proposal, index_of
from glunum.kinds.weighing import is_true_equation
from glunum.vision.readings import best_reading, share
from glunum.vision.strips import Strip


def doubted_by_their_surroundings(
    page: Page,
    problems: list[Proposal],
    lines: list[Proposal],
    strays: list[Strip],
    prose: list[Strip],
) -> list[Proposal]:
    """`strays` is writing with digits that no problem claims."""
    written = list(filter(has_digits, lines))
    unclaimed, neighbours = (
        strips_of(strays),
        strips_of([*(line.strip for line in written), *prose]),
    )
    answered = index_of(line for line in written if line.reading.verdict != "blank")
    equations = strips_of(line.strip for line in written if line.kind == "equation")

    def doubted(problem: Proposal) -> Proposal:
        problem = _doubted_by_strays(problem, unclaimed.near(problem.strip, 2, 2))
        problem = _doubted_by_working(_doubted_if_a_piece(problem, neighbours), answered)
        problem = _doubted_if_cut_short(page, _doubted_among_equations(problem, equations))
        return _doubted_if_it_goes_on(page, problem)

    def vetoed(problem: Proposal) -> Proposal:
        return _vetoed_if_headless(_doubted_among_equations(problem, equations), unclaimed)

    return [vetoed(each) if each.reading.verdict == "right" else doubted(each) for each in problems]


def _vetoed_if_headless(problem: Proposal, strays: Index[Strip]) -> Proposal:
    """True steps may follow from a false one, if their question was not read."""
    first = problem.parts[0]
    if problem.kind not in ("steps", "equation") or starts_a_question(problem):
        return problem
    long = thresholds.SHORTEST_LINE * first.height
    above = (stray for stray in strays.near(first, 0, thresholds.STEP_GAP) if stray.width > long)
    if any(is_under(first, stray) for stray in above):
        return problem._replace(veto="it may start in the line above")
    return problem


def has_digits(piece: Proposal) -> bool:
    legible = share(piece.reading.readings, lambda tokens: re.search("[0-9⁰-⁹¹²³]", tokens))
    is_stroke = piece.strip.width < thresholds.THINNEST_NUMBER * piece.strip.height  # of a frame
    return (
        (legible > thresholds.FAR_ANSWER_FROM or is_long(piece))
        and not is_label(piece)
        and not is_stroke
    )


def _doubted_if_it_goes_on(page: Page, problem: Proposal) -> Proposal:
    """Working that stops short more often ends in a line that was missed."""
    worked = problem.kind not in IN_ROWS and not problem.in_one_line
    if problem.reading.verdict != "blank" or not worked or EMPTY_SLOT in problem.text:
        return problem
    last = problem.parts[-1]
    under = last._replace(
        top=last.bottom + last.height / 2,
        bottom=last.bottom + thresholds.NEXT_LINE_GAP * last.height,
    )
    inked = page.contrast(under) > thresholds.LEGIBLE_FROM * page.contrast(last)
    return problem.doubted(MORE_WRITING) if inked else problem


def _doubted_if_cut_short(page: Page, problem: Proposal) -> Proposal:
    """An answer that was found apart may be only a piece of its number."""
    if problem.kind in IN_ROWS or problem.in_one_line or problem.reading.verdict != "wrong":
        return problem
    last = problem.parts[-1]
    found, wider = (
        re.sub("[^0-9]", "", best_reading(page.look(strip, ROW_VIEWS[0])))
        for strip in (last, last.grown(thresholds.WORD_GAP, 0))
    )
    return problem.doubted(MORE_WRITING) if len(wider) > len(found) else problem


def _doubted_by_strays(problem: Proposal, strays: list[Strip]) -> Proposal:
    """A firm mark explains all the writing round it."""
    if problem.kind in IN_ROWS:
        unit, area = problem.parts[0].height, problem.strip
        reach = thresholds.STRAY_NUMBER_GAP * unit
        near = area._replace(top=area.top - reach, bottom=area.bottom + reach)
        full_size = (stray for stray in strays if stray.height > thresholds.CARRY_SIZE * unit)
        unexplained = any(lies_in(stray, near) for stray in full_size)
    else:
        last = problem.parts[-1]
        unexplained = any(
            is_near_the_answer(stray, last)
            or (
                problem.reading.verdict == "blank"
                and is_under(stray, last, thresholds.NEXT_LINE_GAP)
            )
            for stray in strays
        )
    return problem.doubted(MORE_WRITING) if unexplained else problem


def _doubted_by_working(problem: Proposal, answered: Index[Proposal]) -> Proposal:
    """What stands close after a question may be its working, though it does not follow from it."""
    last, verdict = problem.parts[-1], problem.reading.verdict
    if problem.kind in IN_ROWS or verdict not in ("blank", "wrong"):
        return problem
    for other in answered.near(last, thresholds.STRAY_NUMBER_GAP, thresholds.NEXT_LINE_GAP):
        beside = problem.text.endswith("=") and gap_on_right(last, other.strip) is not None
        # If only its neighbour has a question number, that number may be its answer.
        is_apart = starts_a_question(other) and (starts_a_question(problem) or not beside)
        if other.parts[-1] == last or is_apart:
            continue
        under = is_under(other.strip, last, thresholds.NEXT_LINE_GAP)
        is_a_sum = other.reading.judged and other.reading.confidence > thresholds.WHOLE_PIECE_FROM
        solves = verdict == "blank" and (problem.kind == "equation" or not is_a_sum)
        if beside or (under and solves and problem.in_one_line):
            return problem.doubted(MORE_WRITING)
    return problem


def _doubted_among_equations(problem: Proposal, equations: Index[Strip]) -> Proposal:
    """A line of numbers there may be a step whose letter was misread, unless it is a true sum."""
    reading = problem.reading
    is_firm = reading.verdict in ("right", "wrong")
    if problem.kind != "inline" or not is_firm or is_true_equation(reading.best.meaning):
        return problem
    line, gap = problem.strip, thresholds.NEXT_LINE_GAP
    near = equations.near(line, 0, gap)
    among = any(is_under(line, other, gap) or is_under(other, line, gap) for other in near)
    why = "a letter in it may have been read as a digit"
    return problem._replace(veto=why) if among else problem


def _doubted_if_a_piece(problem: Proposal, others: Index[Strip]) -> Proposal:
    """Of a sentence, or of a longer line."""
    if problem.kind in IN_ROWS or problem.reading.verdict == "none" or problem.text.endswith("="):
        return problem
    line = problem.parts[0]
    near = (
        other
        for other in others.near(line, thresholds.TOUCHING)
        if not lies_in(other, line.grown(thresholds.TOUCHING, 0))
    )
    level = any(abs(pitch(line, other)) < thresholds.SAME_LEVEL * line.height for other in near)
    return problem.doubted(MORE_WRITING) if level else problem

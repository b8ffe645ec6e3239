"""Which of the kinds' proposals stand, and what writing is left over."""

import re
from typing import NamedTuple

from glunum import thresholds
from glunum.alphabet import OTHER_WRITING
from glunum.kinds.answers_apart import as_listed_question
from glunum.kinds.column import column_problem
from glunum.kinds.column_layout import columns
from glunum.kinds.equations import with_equations_joined
from glunum.kinds.fractions import bare_numbers
from glunum.kinds.inline import inline_problems
from glunum.kinds.long_division import bracketed_divisions, with_division_below
from glunum.kinds.neighbours import Index, lies_in, mended, strips_of, with_overlapping
from glunum.kinds.page import PROSE_VIEW, ROW_VIEWS, Page, View
from glunum.kinds.pieces import RELATION, is_a_whole_line, is_lone_expression, is_long
from glunum.kinds.proposals import Proposal, index_of
from glunum.kinds.steps import joined_down
from glunum.kinds.weighing import weigh
from glunum.marking.surroundings import doubted_by_their_surroundings, has_digits
from glunum.maths.sign_words import with_signs
from glunum.vision.layout import Layout
from glunum.vision.readings import share
from glunum.vision.strips import Strip


class Findings(NamedTuple):
    problems: list[Proposal]
    skipped: list[Strip]

    @property
    def score(self) -> float:
        return sum(map(score, self.problems))


def score(proposal: Proposal) -> float:
    """How well it reads as arithmetic. A problem that cannot be judged can still be clear."""
    reading = proposal.reading
    if not reading.judged or reading.verdict == "unsure":
        return thresholds.UNJUDGED_SCORE * max(reading.readings.values())
    return reading.confidence * (2 if reading.verdict == "right" else 1)


def arbitrate(page: Page, layout: Layout) -> Findings:
    """The kinds with the most telling layout choose their rows first."""
    layout = _as_read(page, layout)
    rows = layout.rows
    divisions = bracketed_divisions(page, layout, rows)
    free, signs, bars = (outside(divisions, each) for each in (rows, layout.signs, layout.bars))
    proposed = (column_problem(page, column) for column in columns(free, signs, bars))
    in_rows = [problem for problem in proposed if problem]
    lines, numbers = inline_problems(page, layout.lines, outside(in_rows, free))
    hanging = strips_of(outside(lines, free))
    lines = [with_division_below(page, line, hanging) for line in lines]
    claimants = divisions + in_rows
    lines, in_rows = _where_both_claim(lines, claimants)
    # The rows of a column that has lost are free again.
    let_go = set(free) - set(outside([c for c in claimants if c not in in_rows], free))
    numbers += bare_numbers(page, outside(lines + in_rows, [r for r in free if r in let_go]))
    unclaimed = set(outside(lines, [number.strip for number in numbers]))
    numbers = [number for number in numbers if number.strip in unclaimed]
    lines += filter(is_a_whole_line, numbers)
    numbers = [number for number in numbers if not is_a_whole_line(number)]
    lines, numbers = joined_down(lines, numbers)
    lines = _with_listed_questions(page, with_equations_joined(lines, layout.prose))
    lines = [_doubted_if_unreadable(line) for line in lines]
    problems = in_rows + [line for line in lines if is_problem(line)]
    left_over = numbers + [line for line in lines if not is_problem(line)]
    strays = [each.strip for each in left_over if has_digits(each)]
    problems = doubted_by_their_surroundings(page, problems, lines, strays, layout.prose)
    skipped = outside(problems, strays)
    claimed = strips_of([*(problem.strip for problem in problems), *skipped])
    return Findings(problems, skipped + _with_digits(page, layout.prose, claimed))


def _as_read(page: Page, layout: Layout) -> Layout:
    """With its pieces mended, and as a line whatever the reader finds to be one."""
    rows = mended(layout.rows, apart=layout.brackets + layout.signs)
    prose = mended(layout.prose, gap=thresholds.WIDE_GAP)
    all_rows = strips_of(rows)
    layout = layout._replace(lines=[with_overlapping(s, all_rows.near(s)) for s in layout.lines])
    known = strips_of(layout.lines)

    def is_a_line(strip: Strip, view: View) -> bool:
        if strip.width < thresholds.SHORTEST_LINE * strip.height:
            return False
        if any(lies_in(strip, line) for line in known.near(strip)):
            return False
        tokens = page.glance(strip, view)
        if OTHER_WRITING in tokens or re.fullmatch("-?[0-9.,]*", tokens):
            return False
        return is_a_whole_line(Proposal.line(strip, weigh(page.look(strip, view))))

    lines = [row for row in rows if is_a_line(row, ROW_VIEWS[0])]
    known = strips_of(layout.lines + lines)
    lines += [words for words in prose if is_a_line(words, PROSE_VIEW)]
    rows, prose = ([each for each in strips if each not in lines] for strips in (rows, prose))
    return layout._replace(lines=layout.lines + lines, rows=rows, prose=prose)


def _with_digits(page: Page, prose: list[Strip], claimed: Index[Strip]) -> list[Strip]:
    """Word problems, above all."""
    return [
        strip
        for strip in prose
        if not any(lies_in(strip, area) for area in claimed.near(strip))
        and re.search("[0-9]", page.glance(strip, PROSE_VIEW))
    ]


def outside(problems: list[Proposal], strips: list[Strip]) -> list[Strip]:
    areas = strips_of(problem.strip for problem in problems)
    return [strip for strip in strips if not any(lies_in(strip, a) for a in areas.near(strip))]


def _where_both_claim(
    lines: list[Proposal], in_rows: list[Proposal]
) -> tuple[list[Proposal], list[Proposal]]:
    """The better reading stands."""
    kept, others = [], index_of(in_rows)
    for line in lines:
        near = others.near(line.strip)
        rivals = [r for r in near if lies_in(line.strip, r.strip) or lies_in(r.strip, line.strip)]
        is_better = line.reading.verdict != "none" and score(line) > sum(map(score, rivals))
        if not rivals or is_better or line.kind == "long_div":
            kept.append(line)
            others.take(*rivals)
    return kept, others.left_over()


def _with_listed_questions(page: Page, lines: list[Proposal]) -> list[Proposal]:
    listed = sum(map(is_lone_expression, lines))
    stated = sum(line.reading.verdict in ("right", "wrong") for line in lines)
    if listed < max(thresholds.LEAST_ROWS, stated / 2):
        return lines
    others = index_of(line for line in lines if is_problem(line, alone=True))
    return [as_listed_question(page, e, others) if is_lone_expression(e) else e for e in lines]


def is_problem(line: Proposal, alone: bool = False) -> bool:
    """As opposed to a heading, a date, a score or a smudge. `alone`: it is all there is."""
    reading, text = line.reading, line.text
    if line.strip.sureness < thresholds.SURELY_ARITHMETIC and not is_long(line):
        signed = share(reading.readings, lambda tokens: RELATION.search(with_signs(tokens)))
        signed /= sum(reading.readings.values()) or 1
        # It may have an equals or comparison sign only because a true reading is preferred.
        wishful = reading.verdict not in ("none", "blank") and signed < thresholds.FAINT_BELOW
        if wishful or reading.confidence < thresholds.FAINT_BELOW:
            return False
    if reading.verdict != "none" or line.doubt:
        numbers = len(re.findall("[0-9]+", text))
        clear = reading.judged and reading.confidence > thresholds.LEGIBLE_FROM
        return clear or numbers >= 2 or bool(re.search("[0-9].*[-+×÷].*=", text))
    if not reading.judged or reading.confidence < thresholds.LEGIBLE_FROM or OTHER_WRITING in text:
        return False
    # Dates, times, scores and phone numbers are made of - and ÷ (that is, / or :).
    mixed = "-" in text[1:] and "÷" in text and text.count("÷") < 2
    return mixed or bool(re.search("[0-9)%][-+×÷]" if alone else "[0-9)%][+×]", text))


def _doubted_if_unreadable(line: Proposal) -> Proposal:
    """A line that is plainly arithmetic may have an equals sign that the reader missed."""
    reading = line.reading
    unclear = not reading.judged or reading.confidence < thresholds.LEGIBLE_FROM
    sure = line.strip.sureness >= thresholds.SURELY_ARITHMETIC
    if (
        reading.verdict == "none"
        and unclear
        and sure
        and re.fullmatch("[^?]*[0-9][+×][^?]+", line.text)
    ):
        return line.doubted("it does not read as arithmetic")
    return line

"""Column sums: the operands one under another, a sign, a bar and the answer."""

import re
from dataclasses import replace
from functools import partial

from glunum import thresholds
from glunum.alphabet import EMPTY_SLOT, OTHER_WRITING
from glunum.kinds.column_layout import Column
from glunum.kinds.long_multiplication import as_long_multiplication
from glunum.kinds.page import ROW_VIEWS, Page
from glunum.kinds.proposals import MORE_WRITING, Proposal
from glunum.kinds.rows import as_a_number, numbers, operands_of, with_working_checked
from glunum.kinds.weighing import Weighed, weigh
from glunum.maths.meanings import meaning_of
from glunum.maths.working import carries_of, is_partial_sum
from glunum.vision.readings import Readings, best_reading, joined, pooled, share, summed
from glunum.vision.strips import Strip

_SIGN = re.compile("[-+×x÷:]")
_AS_OPERATOR = str.maketrans("x:", "×÷")


def column_problem(page: Page, column: Column) -> Proposal | None:
    signs = _signs(page, column)
    # Under working, the last row is the answer only if no rule says that a total is to come.
    written = column.total or ([] if column.rule and column.below[1:] else column.below[-1:])
    answer = written or _unnoticed_answer(page, column)
    working = [row for row in column.below if row not in answer]
    reading = _read(page, column, signs, answer)
    if len(column.operands) > 2 and len(signs) == 1 and reading.verdict != "right":
        top, *others = column.operands
        shorter = replace(column, operands=others, marks=[*column.marks, top])
        rest = _read(page, shorter, signs, answer)
        if _is_no_operand(page.look(top, ROW_VIEWS[0]), rest):
            column, reading = shorter, rest
    # Numbers above a line, with no sign and nothing below it, are a table.
    if not (reading.judged or column.signs or column.below):
        return None
    parts = (*column.rows, *column.marks, *answer)
    problem = Proposal("column", column.outline, reading, parts, pieced=True)
    if reading.verdict == "wrong" and (why := _misassembly(column, signs, reading, written)):
        problem = problem.doubted(why)
    if reading.verdict == "wrong" and _has_more_digits(page, column):
        problem = problem.doubted(MORE_WRITING)
    if best_reading(signs[-1]) == "×":
        return as_long_multiplication(page, problem, working, has_total=bool(column.total))
    if working and not column.total and answer:
        problem = problem.doubted("several rows stand under the bar")
    if working and (terms := operands_of(problem)) and best_reading(signs[-1]) == "+":
        fits = partial(is_partial_sum, terms)
        checked = with_working_checked(page, problem, working, fits, "the partial sum")
        # A running total has further terms there, which make it another problem.
        return problem.doubted("it goes on under its bar") if checked != problem else problem
    return problem.doubted("it goes on under its bar") if working else problem


def _is_no_operand(top: Readings, rest: Weighed) -> bool:
    """The top row may name the places, or hold the carries or borrows of the rows under it."""
    tree = rest.best.meaning.tree
    if not (rest.judged and tree):
        return False
    question = tree.lines[0].parts[0]
    if share(numbers(top), OTHER_WRITING.__eq__) > thresholds.SETTLED_FROM:
        return rest.verdict != "wrong"
    if question.signs in (("-",), ("×",)):
        return rest.verdict == "right"
    terms = [term.text.replace(".", "") for term in question.parts]
    if rest.verdict != "right" or not terms or not all(map(str.isdigit, terms)):
        return False
    carried = carries_of(list(map(int, terms)))
    return share(top, carried.__eq__) > thresholds.LEGIBLE_FROM


def _read(page: Page, column: Column, signs: list[Readings], answer: list[Strip]) -> Weighed:
    # The digits line up on the right, so no row ends before the others.
    right = max(row.right for row in column.operands)
    rows = [row.between(row.left, max(row.right, right)) for row in column.operands + answer]
    count = len(column.operands)

    def weighed(looks: list[list[tuple[Strip, Readings]]]) -> Weighed:
        values = [
            pooled([numbers(seen, _minus_share(row, at, column, signs)) for row, seen in own])
            for at, own in enumerate(looks)
        ]
        pointed = sum(bool(re.search("[.,]", best_reading(each))) for each in values) > 1
        values = [as_a_number(each, pointed or best_reading(signs[-1]) in "×÷") for each in values]
        first, *others = values[:count] if count > 1 else ({OTHER_WRITING: 1.0}, values[0])
        if len(signs) > 1:
            terms = (part for pair in zip(signs, others, strict=True) for part in pair)
            return weigh(joined(first, *terms, "=", *values[count:]), zeros_may_lead=True)
        unsigned = joined(first, *(joined("\0", other) for other in others), "=", *values[count:])
        readings = {
            tokens.replace("\0", sign): chance * more
            for tokens, chance in unsigned.items()
            for sign, more in signs[0].items()
            if more > thresholds.NO_SIGN_ODDS / 10
        }
        return weigh(readings, zeros_may_lead=True)

    looks = [[(row, page.look(row, ROW_VIEWS[0]))] for row in rows]
    reading = weighed(looks)
    if reading.settled or reading.plainly_blank:
        return reading
    # The detector can lose a minus or a thin first digit, so one look reaches a digit further.
    left = min(row.left for row in rows)
    left = min([left, *(sign.right + sign.height / 2 for sign in column.signs)])
    for row, own in zip(rows, looks, strict=True):
        wide = row.between(max(left, row.left - row.height), row.right)
        own += [(wide, page.look(wide, ROW_VIEWS[1])), (row, page.look(row, ROW_VIEWS[2]))]
    return weighed(looks)


def _minus_share(row: Strip, at: int, column: Column, signs: list[Readings]) -> float:
    """How far a minus that is read before a row is the row's own, and not the column's sign."""
    subtracts = any(best_reading(sign) == "-" for sign in signs)
    view = row.grown(ROW_VIEWS[1].sideways, ROW_VIEWS[1].up_and_down)
    seen = (
        sign.right > view.left and view.top < sign.middle < view.bottom for sign in column.signs
    )
    near = any(seen) if column.signs else 0 < at < len(column.operands)
    return 0.0 if subtracts and near else 1 - thresholds.STRAY_MINUS_ODDS


def _signs(page: Page, column: Column) -> list[Readings]:
    """One for the whole column, unless each row after the first has its own and they differ."""
    if len(column.signs) == len(column.operands) - 1 > 1:
        each = [
            _sign(page, column, *pair)
            for pair in zip(column.signs, column.operands[1:], strict=True)
        ]
        return each if len(set(map(best_reading, each))) > 1 else [pooled(each)]
    return [_sign(page, column, column.signs[-1] if column.signs else None, column.operands[-1])]


def _sign(page: Page, column: Column, sign: Strip | None, row: Strip) -> Readings:
    def seen(strip: Strip, view: int) -> Readings:
        found = ((_SIGN.search(t), p) for t, p in page.look(strip, ROW_VIEWS[view]).items())
        return summed((each[0].translate(_AS_OPERATOR), p) for each, p in found if each)

    looks = []
    if sign:
        sign = sign.grown(max(0, 0.3 - sign.width / sign.height / 2), 0)
        looks.append(seen(sign, 0))
    if not looks or max(looks[0].values(), default=0) < thresholds.SIGN_SETTLED_FROM:
        looks.append(
            seen(row.between(min(column.outline.left, row.left - row.height), row.right), 1)
        )
        looks += [seen(sign, view) for view in (1, 2) if sign]
    # A look that shows no sign is little evidence against one that does.
    signs = {**pooled(looks), OTHER_WRITING: thresholds.NO_SIGN_ODDS}
    return {text: chance / sum(signs.values()) for text, chance in signs.items()}


def _unnoticed_answer(page: Page, column: Column) -> list[Strip]:
    """Before calling it blank, let the reader see the space under the bar."""
    height, bar = column.operands[-1].height, column.rule or column.bar
    top, bottom = (bar.middle + depth * height for depth in thresholds.ANSWER_SPACE)
    space = bar._replace(top=top, bottom=min(bottom, column.floor - 0.1 * height))
    if space.height < 0.8 * height:
        return []
    if page.contrast(space) <= thresholds.ANSWER_CONTRAST * page.contrast(column.operands[-1]):
        return []
    seen = numbers(page.look(space, ROW_VIEWS[2]))
    legible = share(seen, lambda tokens: tokens.strip(OTHER_WRITING + EMPTY_SLOT))
    return [space] if legible > thresholds.UNNOTICED_ANSWER_FROM else []


def _has_more_digits(page: Page, column: Column) -> bool:
    """Over the bar, on the right of what was read."""
    rest = (row.between(row.right + row.height / 2, column.bar.right) for row in column.operands)
    least = thresholds.LEGIBLE_FROM * page.contrast(column.operands[-1])
    return any(r.width > r.height and page.contrast(r.grown(0, -0.2)) > least for r in rest)


def _misassembly(
    column: Column, signs: list[Readings], reading: Weighed, written: list[Strip]
) -> str | None:
    """A missed row, or a carry taken for a row or digit, makes a right answer look wrong."""
    if not written:
        return "the answer is faint"
    question, _, answer = reading.best.tokens.partition("=")
    ones = (one.start() for one in re.finditer("1", question))
    without = [f"{question[:at]}{question[at + 1 :]}={answer}" for at in ones]
    if any(meaning_of(tokens).verdict == "right" for tokens in without):
        return "a 1 may be a carry or a borrow"
    if len(column.operands) > 2:
        without_top = re.sub("^[0-9.,]+[-+×]", "", reading.best.tokens)
        adds = len(signs) > 1 or best_reading(signs[0]) == "+"
        if not adds or meaning_of(without_top).verdict == "right":
            return "its top row may be carries, or belong to something else"
    return None

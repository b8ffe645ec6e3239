"""What a teacher is shown beside a verdict: the expected answer, the false step, the slip."""

from contextlib import suppress
from typing import NamedTuple

from glunum.maths.equations import solution_text
from glunum.maths.estimates import usual_estimate
from glunum.maths.slips import slip_of
from glunum.maths.statements import Ruling, is_true
from glunum.maths.trees import Node, Tree, bare, has_work, is_open
from glunum.maths.unknowns import emptied, only_filling
from glunum.maths.values import FAILURES, excess, is_inexact, plain, value
from glunum.maths.writing import (
    answer_like,
    as_decimal,
    as_mixed,
    simplest_ratio,
    text_of,
    with_remainder,
    written,
)


class Answer(NamedTuple):
    """`question` is the same for every pupil who had it, whatever they wrote."""

    expected: str | None
    question: str


def answer_to(tree: Tree) -> Answer:
    first = tree.lines[0]
    with suppress(*FAILURES):
        if tree.all("letter"):
            return Answer(solution_text(tree), written(first))
        expected, whole = _put_right(first)
        # In 56=7×8 and 3<5, one side alone says nothing.
        alone = set(map(bare, whole.signs)) <= {"=", "≈"} and whole.parts[0].core.form != "number"
        question = written(whole.parts[0] if alone else whole)
        return Answer(None if tree.before else expected, question)
    return Answer(None, text_of(tree))


def note_on(tree: Tree, ruling: Ruling) -> str | None:
    if ruling.verdict != "wrong":
        return ruling.note
    step, notes = ruling.false_steps[0], []
    if sum(len(line.signs) for line in tree.lines) > 1:
        notes.append(f"the first false step is {written(step)}")
    if step.signs == ("=",) and not step.all("letter") and emptied(step.parts[0]) == step.parts[0]:
        notes += filter(None, [slip_of(*step.parts)])
    return "; ".join(notes) or None


def _put_right(statement: Node) -> tuple[str | None, Node]:
    """The expected answer, and the statement with it in any gap that the question has."""
    asked = statement if is_open(statement) else emptied(statement)
    question, answer = asked.parts[0], asked.parts[-1]
    is_equation = set(asked.signs) <= {"=", "≈"}
    if not is_open(asked) and not is_equation:
        if len(asked.signs) > 1:
            return None, statement
        difference = excess(question, answer)
        sign = "=<>"[(difference < 0) + 2 * (difference > 0)]
        return sign, statement._replace(signs=(sign,))
    whole_answer = answer.form == "slot" or (
        answer.form != "operations" and len(answer.all("slot")) > 1
    )
    if is_open(asked) and (is_open(question) or not whole_answer or not is_equation):
        if filling := only_filling(asked, is_true):
            return ", ".join(filling[1]), filling[0]
        if is_open(question) or is_open(statement) and answer.form != "remainder":
            return None, statement
    return _worked_out(statement), statement


def _worked_out(statement: Node) -> str | None:
    question, answer = statement.parts[0], statement.parts[-1]
    if question.form == "ratio":
        return simplest_ratio(question)
    if answer.form == "remainder":
        return with_remainder(question)
    if bare(statement.signs[0]) == "≈" if statement.signs else False:
        estimate = usual_estimate(question)
        return estimate and answer_like(value(estimate), answer, statement)
    if is_inexact(question):
        return None
    worth = value(question)
    if answer.form == "slot" and not has_work(question):
        return _in_another_form(question)
    if not statement.all("fraction", "measure", "percent", "recurring", "clock"):
        return as_decimal(plain(worth)) or with_remainder(question) or str(worth)
    return answer_like(worth, answer, statement)


def _in_another_form(number: Node) -> str | None:
    """For 6/8= or 23%=, where only the sheet's instruction says which form is wanted."""
    if number.all("measure", "clock"):
        return None
    worth = plain(value(number))
    forms = (as_decimal(worth),) if number.form == "percent" else (str(worth), as_decimal(worth))
    return next(
        (form for form in (*forms, as_mixed(worth)) if form != written(number) and form), None
    )

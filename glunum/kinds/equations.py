"""An equation with the lines that solve it, under it or beside it."""

from functools import reduce

from glunum import thresholds
from glunum.kinds.neighbours import Index, gap_on_right, strips_of
from glunum.kinds.pieces import RELATION, starts_a_question
from glunum.kinds.proposals import UNCHECKED, Proposal
from glunum.kinds.steps import gathered_down
from glunum.maths.equations import is_solved, solutions
from glunum.maths.grammar import NEXT_LINE
from glunum.maths.meanings import meaning_of
from glunum.maths.trees import Node, is_open
from glunum.maths.values import FAILURES
from glunum.vision.readings import Readings, best_reading, joined, respelled
from glunum.vision.strips import Strip


def with_equations_joined(lines: list[Proposal], prose: list[Strip]) -> list[Proposal]:
    sentences = strips_of(prose)
    groups = gathered_down([_with_its_sentence(line, sentences) for line in lines], _goes_on)
    for answer in [group for group in groups if len(group) == 1 and _is_answer(group[0])]:
        if home := _asked_on_the_left(answer[0], groups):
            home += answer
            groups.remove(answer)
    return [problem for group in groups for problem in _as_problems(group)]


def _with_its_sentence(line: Proposal, sentences: Index[Strip]) -> Proposal:
    """After "Solve 2x+5=15", the working starts under the words."""
    if not _equation(line) or _is_answer(line) or not line.in_one_line:
        return line
    near = sentences.near(line.strip, thresholds.WIDE_GAP)
    before = [words for words in near if gap_on_right(words, line.strip) is not None]
    whole = reduce(Strip.joined, before, line.strip)
    return line._replace(strip=whole, parts=(whole,))


def _equation(line: Proposal) -> Node | None:
    tree = line.reading.best.meaning.tree
    return tree.lines[0] if tree and tree.lines[0].signs and tree.all("letter") else None


def _is_answer(line: Proposal) -> bool:
    equation = _equation(line)
    return equation is not None and is_solved(equation)


def _letters(line: Proposal) -> set[str]:
    equation = _equation(line)
    return {letter.text for letter in equation.all("letter")} if equation else set()


def _goes_on(group: list[Proposal], line: Proposal) -> bool:
    if not _equation(group[0]) or _is_answer(group[0]) or starts_a_question(line):
        return False
    if _is_answer(group[-1]) and not _is_answer(line):
        return False
    step, before = _equation(line), _equation(group[-1]) or _equation(group[0])
    if not step or not before:
        # A step that was misread is still a step, unless it is a sum in its own right.
        return not line.reading.judged or line.reading.verdict == "none"
    if _is_answer(line) or _have_the_same_solutions(step, before):
        return True
    # A false step is simpler than the line before it, and in the same letter.
    return _letters(line) == _letters(group[0]) and len(step.all("number")) <= len(
        before.all("number")
    )


def _have_the_same_solutions(step: Node, before: Node) -> bool:
    try:
        return not (is_open(step) or is_open(before)) and solutions(step) == solutions(before)
    except FAILURES:
        return False


def _in_the_letter_of(first: Proposal, step: Proposal) -> Readings:
    """A hurried x reads as a v or a y, but a pupil does not change the letter."""
    ours, theirs = _letters(first), _letters(step)
    if len(ours) != 1 or len(theirs) != 1 or ours == theirs:
        return step.reading.readings
    return respelled(step.reading.readings, lambda tokens: tokens.replace(min(theirs), min(ours)))


def _asked_on_the_left(answer: Proposal, groups: list[list[Proposal]]) -> list[Proposal] | None:
    gaps = ((gap_on_right(group[-1].parts[-1], answer.strip), group) for group in groups)
    near = [
        (gap, group) for gap, group in gaps if gap is not None and gap < thresholds.FARTHEST_ANSWER
    ]
    home = min(near, key=lambda pair: pair[0])[1] if near else None
    return (
        home
        if home and _letters(home[0]) == _letters(answer) and not _is_answer(home[-1])
        else None
    )


def _as_problems(group: list[Proposal]) -> list[Proposal]:
    first, *later = group
    if not _equation(first):
        return group
    if later and not _equation(later[-1]):
        *before, last = _as_problems(group[:-1])
        return [*before, last.doubted("the line under it could not be read"), later[-1]]
    steps = [line for line in later if _equation(line)]
    tokens = NEXT_LINE.join(
        best_reading(_in_the_letter_of(first, line)) for line in (first, *steps)
    )
    if steps and not _is_answer(steps[-1]) and meaning_of(tokens).verdict == "wrong":
        # Equations that never come to an answer are a list of questions.
        return [line._replace(kind="equation") if _equation(line) else line for line in group]
    parts = (part for step in steps for part in (NEXT_LINE, _in_the_letter_of(first, step)))
    whole = first.extended("equation", joined(first.reading.readings, *parts), *later)
    unread = [line for line in later if not _equation(line) and RELATION.search(line.text)]
    return [whole._replace(note=UNCHECKED) if unread else whole]

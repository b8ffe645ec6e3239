"""Linear equations and inequalities in one letter, line by line."""

from fractions import Fraction
from functools import partial
from itertools import pairwise

from glunum.maths.statements import Ruling, is_true, links, rule_on
from glunum.maths.trees import CannotJudgeError, Node, Tree, bare, has_work, is_open
from glunum.maths.units import Number
from glunum.maths.unknowns import SAMPLES, root_of
from glunum.maths.values import FAILURES, compares, cut_short, excess, last_place, rounded
from glunum.maths.writing import as_decimal, number_like

Solutions = frozenset[tuple[str, Number]]  # conditions on the letter; none if any value will do
_NO_VALUE: Solutions = frozenset({("<", 0), (">", 0)})
_TURNED = dict(zip("=≠<>≤≥", "=≠><≥≤", strict=True))
_ZERO = Node("number", text="0")


def rule_on_equation(tree: Tree) -> Ruling:
    """Each line must have the solutions of the first. Raises one of FAILURES."""
    if len({letter.text for letter in tree.all("letter")}) > 1:
        raise CannotJudgeError("it has more than one letter")
    first, *later = tree.lines
    if not first.signs:
        return Ruling("none")
    if is_open(first):
        return Ruling("blank") if has_work(first) else Ruling("none")
    if not later:
        return _rule_on_one_line(first)
    wanted = solutions(first)
    if not wanted or wanted == _NO_VALUE:
        raise CannotJudgeError("the equation has no single solution")
    steps = [line for line in later if line.all("letter") and not is_open(line)]
    checks = [line for line in later if not line.all("letter") and not is_open(line)]
    # A line that follows from a false one is no further slip, nor is a return to the truth.
    found = [wanted, *map(solutions, steps)]
    pairs = zip(steps, pairwise(found), strict=True)
    false_steps = tuple(line for line, (before, now) in pairs if now not in (before, wanted))
    false_steps += tuple(line for line in checks if not is_true(line))
    if false_steps and all(_is_rounded(line, wanted) for line in false_steps):
        return Ruling("unsure", "the answer is rounded", false_steps)
    if false_steps:
        return Ruling("wrong", None, false_steps)
    if steps and is_solved(steps[-1]):
        return Ruling("right")
    if is_open(later[-1]) and not is_open(later[-1].parts[-1]):
        raise CannotJudgeError("its last line has an answer, but also a gap")
    return Ruling("blank", "it is not finished" if steps else None)


def _rule_on_one_line(line: Node) -> Ruling:
    name, *others = line.parts
    rest = Node("statement", tuple(others), signs=line.signs[1:])
    if name.form == "letter" and not rest.all("letter"):
        # In A=4×13=52 the letter only names the result.
        if len(others) > 1:
            return rule_on(rest)
        return Ruling("none")
    if is_solved(line):
        return Ruling("none")
    if line.all("measure"):
        raise CannotJudgeError("a letter in it may be a unit")
    try:
        found = solutions(line)
    except FAILURES:
        if all(side.all("letter") for side in line.parts):
            raise
        return Ruling("blank")
    if not found and line.parts[0] != line.parts[-1]:
        return Ruling("right")
    on_both_sides = all(side.all("letter") for side in line.parts)
    if not found or found == _NO_VALUE or (on_both_sides and found == {("=", 0)}):
        raise CannotJudgeError("it may be an equation to solve, or a false simplification")
    return Ruling("blank")


def solutions(line: Node) -> Solutions:
    conditions = set()
    for link in links(line):
        if not link.all("letter"):
            if not is_true(link):
                return _NO_VALUE
            continue
        relation = bare(link.signs[0]).replace("≈", "=")
        left, right = link.parts
        if (straight := _slope_and_height(left, right)) is None:
            root = root_of(partial(excess, left, right))
            if root is None or relation != "=":
                raise CannotJudgeError("the equation is not linear")
            conditions.add((relation, root))
        elif straight[0]:
            slope, height = straight
            conditions.add((relation if slope > 0 else _TURNED[relation], -height / slope))
        elif not compares(relation, straight[1], 0):
            return _NO_VALUE
    return frozenset(conditions)


def _slope_and_height(left: Node, right: Node) -> tuple[Fraction, Fraction] | None:
    """Of left - right, if that is a straight line."""
    points = [(x, excess(left, right, x)) for x in (*SAMPLES, -SAMPLES[-1])]
    (x1, y1), (x2, y2) = points[:2]
    slope = (y2 - y1) / (x2 - x1)
    height = y1 - slope * x1
    return (slope, height) if all(y == slope * x + height for x, y in points) else None


def is_solved(line: Node) -> bool:
    letters = [side for side in line.parts if side.all("letter")]
    numbers = [side for side in line.parts if side not in letters]
    alone = [side.form for side in letters] == ["letter"]
    return alone and bool(numbers) and not has_work(numbers[-1])


def _is_rounded(line: Node, wanted: Solutions) -> bool:
    if not is_solved(line) or len(wanted) != 1:
        return False
    ((relation, exact),) = wanted
    answer = next(side for side in reversed(line.parts) if side.form != "letter")
    step = last_place(answer)
    written = line._replace(parts=(line.parts[0], line.parts[-1]), signs=line.signs[:1])
    near = [frozenset({(relation, way(exact, step))}) for way in (rounded, cut_short)]
    return (step < 1 or as_decimal(exact) is None) and solutions(written) in near


def solution_text(tree: Tree) -> str | None:
    first, letter = tree.lines[0], tree.all("letter")[0].text
    everything = Node("product", tree.lines)
    if first.parts[-1].form == "slot" and first.signs == ("=",):
        straight = _slope_and_height(first.parts[0], _ZERO)
        if not straight or not straight[0]:
            return None
        slope, height = (number_like(number, everything) for number in straight)
        term = {"1": "", "-1": "-"}.get(slope, slope) + letter
        return term + ("" if height == "0" else height if height[0] == "-" else f"+{height}")
    if is_open(first):
        return None
    found = solutions(first._replace(parts=first.parts[:2], signs=first.signs[:1]))
    if len(found) != 1 or len(first.signs) > 1 and set(first.signs) != {"="}:
        return None
    ((relation, root),) = found
    return letter + relation + number_like(root, everything)

"""A column that multiplies, with any number of partial products."""

from functools import partial

from glunum.kinds.page import Page
from glunum.kinds.proposals import UNCHECKED, Proposal
from glunum.kinds.rows import operands_of, with_working_checked
from glunum.maths.working import is_partial_product
from glunum.vision.strips import Strip


def as_long_multiplication(
    page: Page, problem: Proposal, working: list[Strip], has_total: bool
) -> Proposal:
    factors = operands_of(problem)
    if not factors or len(factors) != 2:
        return problem._replace(kind="long_mul", note=UNCHECKED) if working else problem
    fits = partial(is_partial_product, factors[0], factors[1])
    is_long = min(factors) > 9
    if working or (is_long and min(factors) > 12):
        problem = problem._replace(kind="long_mul")
    if problem.reading.verdict == "wrong" and not has_total and (working or is_long):
        tree = problem.reading.best.meaning.tree
        last = tree.all("number")[-1].text.replace(".", "") if tree else ""
        if working or (last.isdigit() and fits(int(last))):
            problem = problem.doubted("its last row may be a partial product")
    return with_working_checked(page, problem, working, fits, "the partial product")

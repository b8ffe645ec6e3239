"""Marks as text for a terminal."""

from glunum.marking.results import MarkedPage
from glunum.printable import printable

_SIGNS = {"right": "✓", "wrong": "✗", "unsure": "?", "blank": "□", "none": " "}


def page_table(page: MarkedPage) -> str:
    lines = [printable(page.file or "") + (f", page {page.page}" if page.page > 1 else "")]
    width = max((len(problem.text) for problem in page.problems), default=0)
    for problem in page.problems:
        expected = f"expected {problem.expected}" if problem.expected else ""
        row = (
            f"  {_SIGNS[problem.verdict]} {problem.text:<{width}}  {problem.verdict:<6}  {expected}"
        )
        lines.append(row.rstrip())
    right, asked = page.score
    others = (f"{page.counts[v]} {v}" for v in ("wrong", "blank", "unsure") if page.counts[v])
    summary = ", ".join([f"Score: {right} of {asked} right", *others])
    lines.append(f"  {summary if page.problems else 'No problems found'}")
    return "\n".join(lines)

"""Marks as text for a terminal."""

from glunum.marking.results import MarkedPage
from glunum.printable import printable

_SIGNS = {"right": "✓", "wrong": "✗", "unsure": "?", "blank": "□", "none": " "}


def page_table(page: MarkedPage) -> str:
    lines = [printable(page.file or "") + (f", page {page.page}" if page.page > 1 else "")]
    width = max((len(problem.text) for problem in page.problems), default=0)
    for problem in page.problems:
        expected = f"expected {problem.expected}" if problem.expected else ""
        remarks = "; ".join(
            filter(None, [expected, None if problem.note == page.note else problem.note])
        )
        cells = f"{problem.text:<{width}}  {problem.kind:<8}  {problem.verdict:<6}  {remarks}"
        number = f"{problem.number:>3}. " if problem.number else ""
        lines.append(f"  {number}{_SIGNS[problem.verdict]} {cells}".rstrip())
    right, asked = page.score
    others = (f"{page.counts[v]} {v}" for v in ("wrong", "blank", "unsure") if page.counts[v])
    summary = ", ".join([f"Score: {right} of {asked} right", *others])
    summary = summary if page.problems else "No problems found"
    if count := len(page.skipped):
        summary += f"; {count} {'piece' if count == 1 else 'pieces'} of writing skipped"
    lines += [f"  {line}" for line in (summary, page.note and f"Warning: {page.note}") if line]
    return "\n".join(lines)


def key_table(page: MarkedPage) -> list[str]:
    width = max((len(problem.text) for problem in page.problems), default=0)
    return [f"The key to page {page.page}, as it was read:"] + [
        f"  {each.number:>3}. {each.text:<{width}}  {each.note or ''}".rstrip()
        for each in page.problems
    ]

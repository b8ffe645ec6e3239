"""Pages drawn in text, with a detector and a reader that make no mistakes."""

import re
import textwrap

import pytest

from glunum.kinds.page import LINE_VIEWS
from glunum.kinds.weighing import weigh
from glunum.marking.arbiter import arbitrate
from glunum.marking.conventions import settle
from glunum.marking.decision import mark_of
from glunum.vision.layout import Layout
from glunum.vision.strips import Strip

WIDTH, HEIGHT, PITCH = 14, 20, 28


class TextPage:
    """Two spaces part one piece from the next. A line of dashes takes up no height."""

    def __init__(self, drawing):
        self.layout, self._letters = Layout([], [], [], [], [], []), []
        top = 0
        for line in textwrap.dedent(drawing).splitlines():
            is_rule = bool(re.fullmatch("[- ]*---[- ]*", line))
            for piece in re.finditer(r"\||(?<=  )-(?= [0-9])|[^ |]+(?: [^ |]+)*", line):
                y = top - (PITCH + HEIGHT) / 2 + HEIGHT / 2 if is_rule else top
                strip = Strip(0, piece.start() * WIDTH, y, piece.end() * WIDTH, y + HEIGHT)
                self._home(piece[0], is_rule).append(strip)
            if not is_rule:
                letters = ((at, each) for at, each in enumerate(line) if each not in " |")
                self._letters += [((at + 0.5) * WIDTH, top + HEIGHT / 2, c) for at, c in letters]
                top += PITCH

    def _home(self, text, is_rule):
        layout = self.layout
        if is_rule or text == "|":
            return layout.bars if is_rule else layout.brackets
        if text in tuple("+-×÷"):
            return layout.signs
        if re.search("[a-z]{2}", text):
            return layout.prose
        return layout.lines if re.search(r"[=<]|[^-][-+×÷:]", text) else layout.rows

    def look(self, strip, view):
        inside = (
            letter
            for x, y, letter in self._letters
            if strip.left < x < strip.right and strip.top < y < strip.bottom
        )
        return {"".join(inside): 0.995}

    def glance(self, strip, view):
        return next(iter(self.look(strip, view)))

    def read(self, strip):
        return weigh(self.look(strip, LINE_VIEWS[0]))

    def cuts(self, strip, numbered=True):
        return []

    def contrast(self, strip):
        return 100.0 * any(self.look(strip, LINE_VIEWS[0]))

    stroke_contrast = contrast


@pytest.fixture
def marks():
    """Each problem's kind, text and verdict, with its note if it has one; then what was skipped."""

    def of(drawing):
        page = TextPage(drawing)
        problems, skipped = arbitrate(page, page.layout)
        conventions = settle([each.reading.readings for each in problems])
        found = []
        for each in sorted(problems, key=lambda p: (p.strip.left // 150, p.strip.top)):
            text, verdict, _, note, _ = mark_of(each, conventions).judgement
            found.append(" | ".join(filter(None, (each.kind, text, verdict, note))))
        return found + [f"skipped | {next(iter(page.look(s, None)))}" for s in skipped]

    return of

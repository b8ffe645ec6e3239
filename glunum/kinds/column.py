"""Reading a column sum row by row, and judging it as one problem."""

import math
import re
from collections import defaultdict
from dataclasses import replace
from itertools import product

import numpy as np

from glunum.alphabet import OTHER_WRITING
from glunum.kinds.column_layout import Column
from glunum.marking.decision import Decision, Readings, decide, pooled
from glunum.marking.line_reading import LineReader
from glunum.maths.arithmetic import judge
from glunum.vision.ctc import likeliest
from glunum.vision.prepare_line import prepare_line
from glunum.vision.strips import Strip

_ROW = re.compile("[-+×]?([0-9]+(?:[.,][0-9]+)?)[-+×=.]?")
# Margins sideways and up and down, in row heights.
_VIEWS = ((0.3, 0.14), (0.35, 0.22), (0.25, 0.05))


class ColumnReader:
    def __init__(self, grey: np.ndarray, reader: LineReader) -> None:
        self._grey = grey
        self._reader = reader

    def decide(self, column: Column) -> Decision:
        signs = self._signs(column)
        answer = column.below[-1:] or self._unnoticed_answer(column)
        # The digits line up on the right, so no row ends before the others.
        right = max(row.right for row in column.operands)
        rows = [row.between(row.left, max(row.right, right)) for row in column.operands + answer]
        looks = [[self._look(row, 0)] for row in rows]
        decision = _decided(looks, signs, len(column.operands))
        if decision.settled:
            return decision
        # The detector can lose a thin first digit, so one look reaches as far as any row.
        left = min(row.left for row in rows)
        for row, own in zip(rows, looks, strict=True):
            own += [self._look(row.between(left, row.right), 1), self._look(row, 2)]
        decision = _decided(looks, signs, len(column.operands))
        if decision.verdict == "wrong" and _may_be_misassembled(column, decision.text):
            return decision.doubted()
        return decision

    def _look(self, strip: Strip, view: int) -> Readings:
        return self._reader.readings(prepare_line(strip.grown(*_VIEWS[view]).cut_from(self._grey)))

    def _signs(self, column: Column) -> Readings:
        last = column.operands[-1]
        looks = []
        if sign := column.sign:
            sign = sign.grown(max(0, 0.3 - sign.width / sign.height / 2), 0)
            looks.append(_sign_chances(self._look(sign, 0)))
        if not looks or max(looks[0].values(), default=0) < 0.98:
            with_row = last.between(min(column.outline.left, last.left - last.height), last.right)
            looks.append(_sign_chances(self._look(with_row, 1)))
            looks += [_sign_chances(self._look(sign, view)) for view in (1, 2) if sign]
        # A look that shows no sign is little evidence against one that does.
        signs = {**pooled(looks), OTHER_WRITING: 0.01}
        return {text: chance / sum(signs.values()) for text, chance in signs.items()}

    def _unnoticed_answer(self, column: Column) -> list[Strip]:
        """Before calling it blank, let the reader see the space under the bar."""
        height, bar = column.operands[-1].height, column.bar
        space = replace(bar, top=bar.middle + 0.35 * height, bottom=bar.middle + 1.75 * height)
        numbers = _numbers(self._look(space, 2))
        numbers.pop(OTHER_WRITING, None)
        inked = np.ptp(space.cut_from(self._grey)) > 0.2 * np.ptp(bar.cut_from(self._grey))
        return [space] if inked and sum(numbers.values()) > 0.6 else []


def _may_be_misassembled(column: Column, text: str) -> bool:
    """A missed row, or a carry taken for a row or digit, makes a right answer look wrong."""
    if not column.below or (len(column.below) > 1) != bool(re.search("×[0-9.]{2}", text)):
        return True
    question, _, answer = text.partition("=")
    # A carry or borrow written beside a digit is read as part of the number.
    ones = (one.start() for one in re.finditer("1", question))
    if any(
        judge(f"{question[:at]}{question[at + 1 :]}={answer}").verdict == "right" for at in ones
    ):
        return True
    without_top = re.sub("^[0-9.]+[-+×]", "", text)
    return len(column.operands) > 2 and ("+" not in text or judge(without_top).verdict == "right")


def _sign_chances(readings: Readings) -> Readings:
    signs: Readings = defaultdict(float)
    for tokens, chance in readings.items():
        if seen := re.search("[-+×]", tokens):
            signs[seen[0]] += chance
    return signs


def _decided(looks: list[list[Readings]], signs: Readings, operands: int) -> Decision:
    choices = [likeliest(signs, 3), *(likeliest(_numbers(pooled(own)), 3) for own in looks)]
    readings: Readings = {}
    for choice in product(*choices):
        sign, *numbers = (text for text, _ in choice)
        question = sign.join(numbers[:operands] if operands > 1 else [OTHER_WRITING, numbers[0]])
        readings[f"{question}={''.join(numbers[operands:])}"] = math.prod(p for _, p in choice)
    return decide(dict(likeliest(readings, 24)), zeros_may_lead=True)


def _numbers(readings: Readings) -> Readings:
    numbers: Readings = defaultdict(float)
    for tokens, chance in readings.items():
        row = _ROW.fullmatch(tokens)
        numbers[row[1] if row else OTHER_WRITING] += chance
    return numbers

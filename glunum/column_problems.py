"""From the detector's rows, signs and bars to column sums."""

import math
import re
from collections import defaultdict
from heapq import nlargest
from itertools import islice, product

import numpy as np

from glunum.alphabet import OTHER_WRITING
from glunum.decision import Decision, Readings, decide, pooled
from glunum.inline_problems import Found
from glunum.line_reading import LineReader
from glunum.prepare_line import prepare_line
from glunum.strips import Strip

_MOST_OPERANDS = 6
_ROW = re.compile("[-+×]?([0-9]+(?:[.,][0-9]+)?)[-+×]?")
# Margins sideways and up and down, in row heights.
_VIEWS = ((0.25, 0.14), (0.4, 0.26), (0.2, 0.05))


class ColumnProblems:
    def __init__(self, grey: np.ndarray, reader: LineReader) -> None:
        self._grey = grey
        self._reader = reader

    def find(self, rows: list[Strip], signs: list[Strip], bars: list[Strip]) -> list[Found]:
        rows, signs = _mended(rows), list(signs)
        bars = sorted(_mended(bars), key=lambda bar: bar.corners()[:, 1].mean())
        found = []
        while bars:
            bar = bars.pop(0)
            operands = _stack(bar, rows, -1, _MOST_OPERANDS)[::-1]
            if not operands:
                continue
            rows = [row for row in rows if row not in operands]
            sign = _sign_of(bar, operands, signs)
            signs = [other for other in signs if other is not sign]
            below = _stack(bar, rows, 1, 1)
            if len(operands) < 2 and not (sign and below):
                continue
            sign_readings = self._sign_readings(sign, operands)
            if max(sign_readings, key=sign_readings.__getitem__) == "×":
                below = _past_partial_products(bar, rows, bars) or below
            rows = [row for row in rows if row not in below]
            decision = self._decide(operands, sign_readings, below[-1:])
            strip = bar
            for part in (*operands, *below, *([sign] if sign else [])):
                strip = strip.joined(part)
            if sign or decision.well_formed or below:
                found.append(Found(strip, decision))
        return found

    def _look(self, strip: Strip, view: int) -> Readings:
        return self._reader.readings(prepare_line(strip.grown(*_VIEWS[view]).cut_from(self._grey)))

    def _sign_readings(self, sign: Strip | None, operands: list[Strip]) -> Readings:
        if sign:
            looks = [self._look(sign, 0)]
            if max(looks[0].values()) < 0.99:
                looks += [self._look(sign, view) for view in (1, 2)]
        else:
            last = operands[-1]
            looks = [self._look(last.between(last.left - 2.5 * last.height, last.right), 1)]
        signs: Readings = defaultdict(float)
        for tokens, chance in pooled(looks).items():
            seen = re.search("[-+×]", tokens)
            signs[seen[0] if seen else OTHER_WRITING] += chance
        return signs

    def _decide(self, operands: list[Strip], signs: Readings, answer: list[Strip]) -> Decision:
        rows = operands + answer
        looks = [[self._look(row, 0)] for row in rows]
        decision = _decided(looks, signs, len(operands))
        if decision.settled:
            return decision
        for row, own in zip(rows, looks, strict=True):
            own += [self._look(row, view) for view in (1, 2)]
        decision = _decided(looks, signs, len(operands))
        # What stands under a long multiplication's bar may be only the first partial product.
        if decision.verdict == "wrong" and re.search("×[0-9.]{2}", decision.text):
            return decision._replace(verdict="unsure", expected=None)
        return decision


def _decided(looks: list[list[Readings]], signs: Readings, operands: int) -> Decision:
    choices = [_likeliest(signs), *(_likeliest(_numbers(pooled(own))) for own in looks)]
    readings: Readings = {}
    for choice in islice(product(*choices), 2000):
        sign, *numbers = (text for text, _ in choice)
        question = sign.join(numbers[:operands] if operands > 1 else [OTHER_WRITING, numbers[0]])
        readings[f"{question}={''.join(numbers[operands:])}"] = math.prod(p for _, p in choice)
    return decide(dict(_likeliest(readings, 24)), zeros_may_lead=True)


def _likeliest(readings: Readings, count: int = 3) -> list[tuple[str, float]]:
    return nlargest(count, readings.items(), key=lambda reading: reading[1])


def _numbers(readings: Readings) -> Readings:
    numbers: Readings = defaultdict(float)
    for tokens, chance in readings.items():
        row = _ROW.fullmatch(tokens)
        numbers[row[1] if row else OTHER_WRITING] += chance
    return numbers


def _mended(strips: list[Strip]) -> list[Strip]:
    """Widely spaced digits can come as separate strips."""
    whole: list[Strip] = []
    for strip in sorted(strips, key=lambda strip: strip.corners()[0, 0]):
        for at, other in enumerate(whole):
            here = strip.seen_from(other)
            level = abs(here.middle - other.middle) < 0.35 * other.height
            if level and here.left - other.right < 0.8 * other.height:
                whole[at] = other.joined(strip)
                break
        else:
            whole.append(strip)
    return whole


def _stack(bar: Strip, rows: list[Strip], direction: int, most: int) -> list[Strip]:
    """The rows that follow closely on each other above (-1) or below (1) a bar, nearest first."""
    seen = [(row.seen_from(bar), row) for row in rows]
    aligned = [
        (direction * (there.middle - bar.middle), row)
        for there, row in seen
        if min(there.right, bar.right) - max(there.left, bar.left) > 0.4 * there.width
    ]
    stack: list[Strip] = []
    reached = 0.0
    for distance, row in sorted(aligned, key=lambda pair: pair[0]):
        if distance <= 0:
            continue
        height = max(row.height, bar.height)
        if len(stack) == most or distance - reached > (2.7 if stack else 1.9) * height:
            break
        stack.append(row)
        reached = distance
    return stack


def _sign_of(bar: Strip, operands: list[Strip], signs: list[Strip]) -> Strip | None:
    top, unit = operands[0].seen_from(bar).top, operands[-1].height
    nearby = [
        (abs(there.left - bar.left) + abs(bar.middle - unit - there.middle), sign)
        for sign in signs
        if top < (there := sign.seen_from(bar)).middle < bar.middle
        and bar.left - 2 * unit < there.right
        and there.left < bar.right + unit
    ]
    return min(nearby, key=lambda pair: pair[0])[1] if nearby else None


def _past_partial_products(bar: Strip, rows: list[Strip], bars: list[Strip]) -> list[Strip]:
    """A long multiplication's rows, down to the result under its second bar, which it takes."""
    first = _stack(bar, rows, 1, 1)
    for later in bars:
        partial = _stack(later, rows, -1, _MOST_OPERANDS)
        result = _stack(later, rows, 1, 1)
        if first and first[0] in partial[1:3] and result:
            bars.remove(later)
            return partial + result
    return []

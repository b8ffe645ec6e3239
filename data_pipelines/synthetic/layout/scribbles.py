"""Marks that are not to be read: crossings-out, ticks, working notes and doodles."""

import math

import numpy as np

from data_pipelines.synthetic.kinds.problems import whole
from data_pipelines.synthetic.pen.drawing import Mark, Rng, arc, moved, paths, rectangle
from data_pipelines.synthetic.pen.writers import Hand


def by(hand: Hand, lines: list) -> Mark:
    return paths(lines, hand.pen, hand.darkness, by_hand=True)


def crossed_out(hand: Hand, rng: Rng) -> tuple[list[Mark], float]:
    run = hand.write(whole(rng, rng.randint(1, 3)))
    width = run.width
    if rng.chance(0.4):
        turns = np.linspace(-0.1, width + 0.1, int(5 + width * rng.uniform(4, 8)))
        lines = [
            [
                (x + rng.gauss(0, 0.1), (-1) ** at * rng.uniform(0.3, 0.55))
                for at, x in enumerate(turns)
            ]
        ]
    else:
        heights = [rng.gauss(0, 0.17) for _ in range(rng.randint(1, 4))]
        lean = rng.gauss(0, 0.2)
        lines = [[(-0.2, y - lean), (width + 0.2, y + lean + rng.gauss(0, 0.1))] for y in heights]
    return [run.mark, by(hand, lines)], width + 0.2


def tick(rng: Rng) -> Mark:
    size = rng.uniform(0.6, 1.6)
    points = [
        (0, 0),
        (0.3 * size, 0.4 * size),
        (0.7 * size, 0),
        (rng.uniform(1.1, 1.6) * size, -0.6 * size),
    ]
    return paths([points], rng.uniform(0.04, 0.1), rng.uniform(0.3, 0.7), by_hand=True)


def working_notes(hand: Hand, rng: Rng, width: float) -> list[Mark]:
    """An arc or a line under part of a question, perhaps with a small interim result."""
    side, middle = rng.choice((-1, 1, 1)), rng.uniform(0.2, 0.6) * width
    reach = rng.uniform(0.1, 0.35) * width
    if rng.chance(0.35):
        # The step that comes first is underlined, which looks much like a fraction.
        y, middle = rng.uniform(0.55, 0.85), rng.choice((reach, middle))
        bar = [(middle - reach, y), (middle + reach, y + rng.gauss(0, 0.12))]
        run, size = hand.write(whole(rng, rng.randint(1, 3))), rng.uniform(0.8, 1.5)
        below = y + size / 2 + rng.uniform(0, 0.3)
        return [by(hand, [bar]), *moved([run.mark], middle - size * run.width / 2, below, size)]
    bow = arc(middle, side * rng.uniform(0.1, 0.8), reach, side * rng.uniform(0, 1), 0, math.pi)
    marks = [by(hand, [bow])] if rng.chance(0.7) else []
    if rng.chance(0.15):
        # Zeros that have been cancelled against each other still count.
        strokes = (middle + 0.75 * at for at in range(rng.randint(1, 3)))
        return [by(hand, [[(x - 0.25, -0.65), (x + rng.uniform(0, 0.4), 0.7)] for x in strokes])]
    if not marks or rng.chance(0.5):
        note = hand.write(whole(rng, 2)).mark
        marks += moved([note], middle - 0.5, side * rng.uniform(1.0, 1.7), rng.uniform(0.8, 1.4))
    return marks


def closing_stroke(hand: Hand, rng: Rng, x: float) -> Mark:
    """The dash or double dash, at any height and slope, that ends an amount."""
    length, y = rng.log_uniform(0.3, 2.5), rng.uniform(-0.4, 0.4)
    rise = min(length, 1.2) * rng.triangular(-0.1, 0.7, 0.1)
    drops = (0, rng.uniform(0.15, 0.3))[: 1 + rng.chance(0.4)]
    return by(hand, [[(x, y + drop), (x + length, y + drop - rise)] for drop in drops])


def doodle(rng: Rng, size: float) -> list[Mark]:
    """Stands in for the clip art, counters and logos on worksheets."""
    marks = []
    for _ in range(rng.randint(2, 9)):
        x, y, reach = rng.uniform(0, size), rng.uniform(0, size), rng.log_uniform(0.05, 0.4) * size
        shape = rng.choice((
            arc(x, y, reach, reach * rng.uniform(0.5, 1.3), 0, rng.uniform(2, 9)),
            rectangle(x, y, x + reach, y + reach),
            np.array([(x + rng.gauss(0, reach), y + rng.gauss(0, reach)) for _ in range(5)]),
        ))  # fmt: skip
        pen = 0 if rng.chance(0.3) else rng.uniform(0.04, 0.15)
        marks.append(paths([shape.clip(0, size)], pen, rng.uniform(0.15, 1)))
    return marks

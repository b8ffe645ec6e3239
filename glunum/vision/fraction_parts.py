"""A line's stacked fractions, each read by itself.

In one search, the doubts about six small numbers multiply, and crowd out most of the vote.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from glunum.alphabet import FRACTION, LOWERED_DIGITS, RAISED_DIGITS
from glunum.vision import ctc
from glunum.vision.readings import Readings

FRACTION_TOKENS = re.compile(f"[{RAISED_DIGITS}]*[{LOWERED_DIGITS}{FRACTION}]+")


class Parts(NamedTuple):
    """`outline` has a `FRACTION` for each of `fractions`, whose `places` go from 0 to 1."""

    outline: Readings
    fractions: list[Readings]
    places: list[float]


def parts_of(
    frames: np.ndarray, tokens: Sequence[str], spelled: Callable[[np.ndarray], Readings]
) -> Parts:
    small = np.isin(tokens, [*RAISED_DIGITS, *LOWERED_DIGITS, FRACTION])
    path, starts = ctc.best_path(frames)
    bounds = [-1, *starts.tolist(), len(frames)]
    outline, fractions, places = frames.copy(), [], []
    for found in FRACTION_TOKENS.finditer("".join(tokens[at] for at in path)):
        # It has all the frames between its neighbours, as a digit may have been missed there.
        before, first, last, after = (
            bounds[at] for at in (found.start(), found.start() + 1, found.end(), found.end() + 1)
        )
        span = np.s_[before + 1 : after]
        fractions.append(ctc.readings(_only(frames[span], small), tokens))
        outline[span] = _only(frames[span], ~small)
        outline[first] = np.array(tokens) == FRACTION
        places.append((first + last) / 2 / len(frames))
    return Parts(spelled(outline), fractions, places)


def _only(frames: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The other tokens count as blank."""
    kept = frames * wanted
    kept[:, 0] = 1 - kept[:, 1:].sum(axis=1)
    return np.asarray(kept)

"""From the line reader's scores, a row for each frame, to readings and their probabilities."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from glunum.vision.readings import likeliest, summed

_BEAM = 18
_MOST_READINGS = 10
_MOST_TOKENS = 4
_LEAST_TOKEN = 4e-3
_LEAST_READING = 1e-3
# Frames in a row: their chance, the first one's token, the text after that, and the last one's.
_Run = tuple[float, str, str, str]


def softmax(logits: np.ndarray) -> np.ndarray:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(exponentials / exponentials.sum(axis=-1, keepdims=True))


def best_path(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest token of each frame, without blanks and repeats, and those frames."""
    path = scores.argmax(axis=-1)
    starts = path != 0
    starts[1:] &= path[1:] != path[:-1]
    (frames,) = starts.nonzero()
    return path[frames], frames


def exact_lines(scores: np.ndarray, tokens: np.ndarray) -> float:
    """The share of lines whose best path is their label."""
    pairs = zip(scores, tokens, strict=True)
    return float(np.mean([np.array_equal(best_path(line)[0], row[row > 0]) for line, row in pairs]))


def with_one_of(probabilities: np.ndarray, pairs: Sequence[tuple[int, int]]) -> np.ndarray:
    """Of each pair of tokens, the one that is likelier in and round a frame takes both chances."""
    merged = probabilities.copy()
    for first, second in pairs:
        ours, theirs = probabilities[:, first], probabilities[:, second]
        if theirs.max() > _LEAST_TOKEN:
            lead = np.convolve(theirs - ours, (1, 1, 1), "same") if first else theirs - ours
            merged[:, second] = (ours + theirs) * (lead > 0)
            merged[:, first] = ours + theirs - merged[:, second]
    return merged


def readings(probabilities: np.ndarray, tokens: Sequence[str]) -> dict[str, float]:
    """The likeliest texts, down to a thousandth of the best. Their chances add up to at most 1."""
    # A beam is a text and the token of its last frame, which decides if a repeat is a new token.
    beams = [(("", ""), 1.0)]
    for options in _choices(probabilities, tokens):
        floor = _LEAST_READING * beams[0][1] * options[0][0]
        grown: dict[tuple[str, str], float] = {}
        for chance, first, more, end in options:
            for (text, last), so_far in beams:
                if (both := so_far * chance) < floor:
                    break
                key = (text if first == last else text + first) + more, end
                grown[key] = grown.get(key, 0) + both
        beams = likeliest(grown, _BEAM)
    texts = summed((text, chance) for (text, _), chance in beams)
    return dict(likeliest(texts, _MOST_READINGS))


def _choices(probabilities: np.ndarray, tokens: Sequence[str]) -> list[list[_Run]]:
    """For each frame that is in doubt, the few runs that are worth following, likeliest first.

    Most frames leave no choice, and all of those in a row make one run.
    """
    worth = probabilities > _LEAST_TOKEN
    # Of several frames in a row that are surely blank, the first says it all.
    blank = probabilities[:, 0] > 1 - _LEAST_TOKEN
    worth[0, 0] &= not blank[0]
    worth[1:, 0] &= ~(blank[1:] & blank[:-1])
    places = np.flatnonzero(worth)
    frames: dict[int, list[_Run]] = defaultdict(list)
    for at, chance in zip(places.tolist(), probabilities.take(places).tolist(), strict=True):
        token = tokens[at % len(tokens)]
        frames[at // len(tokens)].append((chance, token, "", token))
    choices: list[list[_Run]] = []
    for options in frames.values():
        if len(options) == 1 and choices and len(choices[-1]) == 1:
            (so_far, first, more, last), (chance, token, _, _) = choices[-1][0], options[0]
            choices[-1][0] = so_far * chance, first, more + token * (token != last), token
        else:
            choices.append(sorted(options, reverse=True)[:_MOST_TOKENS])
    return choices

"""From the line reader's scores, a row for each frame, to readings and their probabilities."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from glunum.vision.readings import likeliest

_BEAM = 18
_MOST_READINGS = 10
_MOST_TOKENS = 4
_LEAST_TOKEN = 4e-3
_LEAST_READING = 1e-3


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
        floor = _LEAST_READING * beams[0][1] * options[0][1]
        grown: dict[tuple[str, str], float] = defaultdict(float)
        for token, chance in options:
            for (text, last), so_far in beams:
                if so_far * chance < floor:
                    break
                grown[text if token == last else text + token, token] += so_far * chance
        beams = likeliest(grown, _BEAM)
    texts: dict[str, float] = defaultdict(float)
    for (text, _), chance in beams:
        texts[text] += chance
    return dict(likeliest(texts, _MOST_READINGS))


def _choices(probabilities: np.ndarray, tokens: Sequence[str]) -> list[list[tuple[str, float]]]:
    """For each frame, the few tokens that are worth following, likeliest first."""
    worth = probabilities > _LEAST_TOKEN
    # Of several frames in a row that are surely blank, the first says it all.
    blank = probabilities[:, 0] > 1 - _LEAST_TOKEN
    worth[0, 0] &= not blank[0]
    worth[1:, 0] &= ~(blank[1:] & blank[:-1])
    frames: dict[int, dict[str, float]] = defaultdict(dict)
    for at, chance in zip(
        np.flatnonzero(worth).tolist(), probabilities[worth].tolist(), strict=True
    ):
        frames[at // len(tokens)][tokens[at % len(tokens)]] = chance
    return [likeliest(options, _MOST_TOKENS) for options in frames.values()]

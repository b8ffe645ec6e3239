"""From the line reader's scores, a row for each frame, to readings and their probabilities."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from operator import itemgetter

import numpy as np

_BEAM = 12
_LEAST_TOKEN = 2e-3
_LEAST_READING = 1e-4


def softmax(logits: np.ndarray) -> np.ndarray:
    exponentials = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(exponentials / exponentials.sum(axis=-1, keepdims=True))


def best_path(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest token of each frame, without blanks and repeats, and those frames."""
    path = scores.argmax(axis=-1)
    frames = np.flatnonzero((path != 0) & (np.diff(path, prepend=0) != 0))
    return path[frames], frames


def exact_lines(scores: np.ndarray, tokens: np.ndarray) -> float:
    """The share of lines whose best path is their label."""
    pairs = zip(scores, tokens, strict=True)
    return float(np.mean([np.array_equal(best_path(line)[0], row[row > 0]) for line, row in pairs]))


def readings(probabilities: np.ndarray, tokens: Sequence[str]) -> dict[str, float]:
    """The likeliest texts, by beam search. Their probabilities add up to at most 1."""
    frames, indices = np.nonzero(probabilities > _LEAST_TOKEN)
    choices: list[list[tuple[str, float]]] = [[] for _ in probabilities]
    for frame, index, chance in zip(
        frames.tolist(), indices.tolist(), probabilities[frames, indices].tolist(), strict=True
    ):
        choices[frame].append((tokens[index], chance))

    # A beam is a text and the token of its last frame, which decides if a repeat is a new token.
    beams = {("", ""): 1.0}
    for options in choices:
        grown: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in beams.items():
            for token, chance in options:
                grown[text if token == last else text + token, token] += so_far * chance
        beams = grown
        if len(options) > 1:
            floor = _LEAST_READING * max(grown.values())
            best = nlargest(2 * _BEAM, grown.items(), key=itemgetter(1))
            beams = {beam: chance for beam, chance in best if chance >= floor}
    texts: dict[str, float] = defaultdict(float)
    for (text, _), chance in beams.items():
        texts[text] += chance
    return dict(nlargest(_BEAM, texts.items(), key=itemgetter(1)))

import numpy as np
import pytest

from data_pipelines.sources.mnist import load_mnist
from data_pipelines.sources.symbol_sources import OPEN_STROKE_SOURCES, load_strokes
from data_pipelines.tasks.overlapped import (
    LABELS,
    OverlappedDigits,
    OverlappedSplit,
    compose,
    errors_by_group,
)
from data_pipelines.tasks.task import as_dataset


@pytest.fixture(scope="module")
def held_out():
    return OverlappedSplit("test")


def test_pairs_are_joined_by_bitwise_or():
    pair = compose(np.full((28, 28), 0b0110, np.uint8), np.full((28, 28), 0b0011, np.uint8), 0.75)
    assert pair[0].tolist() == [0b0110] * 7 + [0b0111] * 21 + [0b0011] * 7


def test_the_sizes_are_the_papers(held_out):
    assert (len(LABELS), len(OverlappedSplit("train")), len(held_out)) == (107, 1_070_000, 107_000)
    samples = [held_out.sample(107 * serial + 42) for serial in range(300)]
    overlaps = [overlap for _, overlap in samples]
    assert 0.5 <= min(overlaps) < 0.51 and 0.74 < max(overlaps) <= 0.75
    assert {picture.shape[1] for picture, _ in samples} == set(range(35, 43))


def test_a_test_pair_is_made_of_the_right_test_digits(held_out):
    images, labels = load_mnist("test")
    pair, _ = held_out.sample(107 * 5 + 37)
    for digit, frame in ((3, pair[:, :28]), (7, pair[:, -28:])):
        contained = ((images | frame) == frame).all(axis=(1, 2))
        assert digit in labels[contained]


def test_singles_are_topped_up_by_rotation(held_out):
    images, labels = load_mnist("test")
    fives = {image.tobytes() for image in images[labels == 5]}
    made = [held_out.sample(107 * serial + 5)[0].tobytes() for serial in range(1000)]
    assert set(made[:892]) == fives
    assert sum(picture in fives for picture in made[892:]) < 5


@pytest.mark.needs("symbols")
def test_writers_stay_apart(held_out):
    assert held_out.bank.sources == ("crohme",)
    assert "crohme" not in OverlappedSplit("train").bank.sources

    def writers(split):
        sets = (load_strokes(source, split).values() for source in OPEN_STROKE_SOURCES)
        return {
            writer for by_character in sets for samples in by_character for writer, _ in samples
        }

    assert writers("validation") and not writers("validation") & writers("train")


@pytest.mark.parametrize("style", ["paper", "tuned"])
def test_the_pipeline_is_seeded_and_can_start_at_any_step(style):
    task = OverlappedDigits(style)
    whole = list(as_dataset(task, 3, range(4), 16).as_numpy_iterator())
    (late,) = as_dataset(task, 3, range(3, 4), 16).as_numpy_iterator()
    assert late[0].shape == (16, 32, 32, 1)
    np.testing.assert_array_equal(late[0], whole[3][0])
    assert not np.array_equal(task.batch(4, 3, 16)[0], late[0])


def test_errors_are_counted_by_group():
    labels = np.array([3, 40, 41, 42, 43, 44, 100])
    logits = np.eye(107)[[3, 40, 41, 42, 43, 99, 1]] + 0.5 * np.eye(107)[labels]
    report = errors_by_group(logits, labels, np.array([0, 0.52, 0.57, 0.62, 0.67, 0.72, 0]))
    assert (report["top1_error"], report["top5_error"]) == (pytest.approx(2 / 7), 0)
    assert list(report["top1_error_by_group"].values()) == [0, 0.2, 1, 0, 0, 0, 0, 1]

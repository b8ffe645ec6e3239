import keras
import numpy as np
import pytest
from scipy.special import rel_entr, softmax

from distill import Distiller
from distill.divergences import decoupled_divergence, softened_divergence, standardised_divergence

RNG = np.random.default_rng(0)
X = RNG.normal(size=(8, 4)).astype("float32")
Y = RNG.integers(0, 7, 8)


def linear(kernel, **options):
    model = keras.Sequential(
        [keras.Input((len(kernel),)), keras.layers.Dense(len(kernel[0]), use_bias=False, **options)]
    )
    model.set_weights([np.array(kernel)])
    return model


def loss_of(distiller, *data, **options):
    distiller.compile(metrics=[])
    return distiller.test_on_batch(*data, **options, return_dict=True)["loss"]


def test_a_case_worked_on_paper():
    # The student says (1/2, 1/2). At T = 2 the teacher's (ln 9, 0) softens to (3/4, 1/4).
    # CE = ln 2 = 0.693147; KL = 3/4 ln 1.5 + 1/4 ln 0.5 = 0.130812.
    distiller = Distiller(linear([[0.0, 0.0]]), linear([[np.log(9), 0]]), temperature=2, alpha=0.25)
    expected = 0.75 * 0.693147 + 0.25 * 4 * 0.130812
    assert loss_of(distiller, np.ones((1, 1)), np.array([0])) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("temperature", "alpha"), [(1, 0), (10, 0.95), (2, 1)])
def test_smoothing_sample_weights_and_the_students_penalty_all_count(temperature, alpha):
    ours, theirs = RNG.normal(size=(2, 4, 7))
    weights = np.linspace(0, 3, 8)
    student = linear(ours, kernel_regularizer=keras.regularizers.L2(0.01))
    teacher = linear(theirs, kernel_regularizer=keras.regularizers.L2(5.0))
    targets = 0.9 * np.eye(7)[Y] + 0.1 / 7
    hard = -(targets * np.log(softmax(X @ ours, 1))).sum(1)
    soft = rel_entr(softmax(X @ theirs / temperature, 1), softmax(X @ ours / temperature, 1)).sum(1)
    each = (1 - alpha) * hard + alpha * temperature**2 * soft
    distiller = Distiller(student, teacher, temperature, alpha, label_smoothing=0.1)
    expected = (each * weights).mean() + 0.01 * (ours**2).sum()
    assert loss_of(distiller, X, Y, sample_weight=weights) == pytest.approx(expected, rel=1e-4)


def test_only_the_student_learns_and_it_is_saved_alone(tmp_path):
    teacher = keras.Sequential(
        [keras.Input((4,)), keras.layers.BatchNormalization(), keras.layers.Dense(7)]
    )
    student = linear(RNG.normal(size=(4, 7)))
    frozen = teacher.get_weights()
    distiller = Distiller(student, teacher, 2, 0.5)
    distiller.compile(keras.optimizers.Adam(0.05))
    history = distiller.fit(X, Y, epochs=20, verbose=0).history
    assert history["loss"][-1] < history["loss"][0] / 2
    for now, before in zip(teacher.get_weights(), frozen, strict=True):
        np.testing.assert_array_equal(now, before)

    ranked = np.argsort(-np.array(student(X)), axis=1) == Y[:, None]
    scores = distiller.evaluate(X, Y, verbose=0, return_dict=True)
    assert (scores["top1"], scores["top5"]) == (ranked[:, 0].mean(), ranked[:, :5].any(1).mean())

    distiller.save_student(tmp_path / "student.keras")
    saved = keras.saving.load_model(tmp_path / "student.keras")
    assert saved.count_params() == 28
    np.testing.assert_array_equal(saved(X), student(X))


@pytest.mark.parametrize("method", ["hinton", "standardised", "decoupled"])
def test_one_hot_labels_count_as_class_numbers_do(method):
    distiller = Distiller(*map(linear, RNG.normal(size=(2, 4, 7))), 3, 0.5, 0.1, method)
    distiller.compile(run_eagerly=True)
    numbers, column, one_hot = (
        distiller.evaluate(X, labels, verbose=0, return_dict=True)
        for labels in (Y, Y[:, None], np.eye(7)[Y])
    )
    assert numbers == pytest.approx(one_hot) and numbers == pytest.approx(column)


def test_a_checkpoint_goes_on_as_the_distiller_would(tmp_path):
    teacher = keras.Sequential([keras.layers.Dense(7)])  # not built yet
    distiller = Distiller(linear(RNG.normal(size=(4, 7))), teacher, 3, 0.7, 0.1, "decoupled")
    distiller.compile(keras.optimizers.Adam(0.05))
    callbacks = [
        keras.callbacks.ModelCheckpoint(tmp_path / "d.keras", "val_top1", save_best_only=True),
        keras.callbacks.ModelCheckpoint(tmp_path / "d.weights.h5", save_weights_only=True),
    ]
    distiller.fit(X, Y, validation_data=(X, Y), callbacks=callbacks, verbose=0)
    loaded = keras.saving.load_model(tmp_path / "d.keras")
    saved = np.array(distiller(X))
    ours, theirs = (each.fit(X, Y, epochs=3, verbose=0).history for each in (distiller, loaded))
    assert ours["loss"] == pytest.approx(theirs["loss"], rel=1e-4)
    assert ours["top1"] == theirs["top1"]
    loaded.load_weights(tmp_path / "d.weights.h5")
    np.testing.assert_array_equal(loaded(X), saved)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ((0, 0.5), "temperature"),
        ((float("nan"), 0.5), "temperature"),
        ((2, 1.1), "alpha"),
        ((2, 0.5, -0.1), "smoothing"),
        ((2, 0.5, 0, "Hintn"), "hinton, standardised, decoupled"),
    ],
)
def test_a_bad_setting_is_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Distiller(linear([[1.0, 0]]), linear([[0.0, 1]]), *settings)


def test_networks_that_cannot_be_paired_are_refused():
    layers, student = keras.layers, linear([[1.0, 0]])
    for ending in (
        [keras.Input((1,)), layers.Dense(2, "softmax")],
        [keras.Input((1,)), layers.Dense(2), layers.Lambda(keras.ops.softmax), layers.Flatten()],
        [layers.Dense(2), keras.Sequential([layers.Softmax()])],
    ):
        with pytest.raises(ValueError, match="teacher ends in softmax"):
            Distiller(student, keras.Sequential(ending), 2, 0.5)
    with pytest.raises(ValueError, match="teacher has 3 classes"):
        loss_of(Distiller(student, linear([[0.0, 1, 2]]), 2, 0.5), np.ones((1, 1)), np.zeros(1))


def test_standardised_logits_ignore_the_students_scale_and_offset():
    teacher = np.random.default_rng(0).normal(0, 3, (4, 7)).astype("float32")
    assert np.array(softened_divergence(teacher, 0.2 * teacher + 5, 2)).min() > 0.05
    np.testing.assert_allclose(standardised_divergence(teacher, 0.2 * teacher + 5, 2), 0, atol=1e-5)
    assert np.array(standardised_divergence(teacher, -teacher, 2)).min() > 0.05


def test_decoupled_distillation_by_hand():
    teacher, student = np.log([[[0.8, 0.15, 0.05]], [[0.5, 0.25, 0.25]]]).astype("float32")
    true_against_rest = 0.8 * np.log(0.8 / 0.5) + 0.2 * np.log(0.2 / 0.5)
    among_the_rest = 0.75 * np.log(0.75 / 0.5) + 0.25 * np.log(0.25 / 0.5)
    loss = decoupled_divergence(teacher, student, 1.0, np.array([0]))
    np.testing.assert_allclose(loss, true_against_rest + among_the_rest, rtol=1e-4)

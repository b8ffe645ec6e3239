"""Training a student on its labels and on a frozen teacher's softened answers."""

import os
from typing import Any

import keras
import numpy as np
from keras import ops
from keras.saving import register_keras_serializable

from distill.divergences import decoupled_divergence, softened_divergence, standardised_divergence
from glunum.vision.model_card import are_probabilities
from keras_models.training.devices import replicas
from keras_models.training.settings import Method, SettingError, check_distillation


@register_keras_serializable("glunum")
class Distiller(keras.Model):
    """loss = (1 − α)·CE + α·T²·KL + the student's weight penalties.

    Both networks give logits. Labels are class numbers or one-hot rows. Calling it calls the
    student; the teacher is frozen.
    """

    def __init__(
        self,
        student: keras.Model,
        teacher: keras.Model,
        temperature: float,
        alpha: float,
        label_smoothing: float = 0.0,
        method: Method = "hinton",
        **options: Any,
    ) -> None:
        check_distillation(temperature, alpha, label_smoothing, method)
        if student is teacher:
            raise SettingError("the student and the teacher are one model")
        for role, network in (("teacher", teacher), ("student", student)):
            if _ends_in_softmax(network):
                raise SettingError(f"the {role} ends in softmax: take that off, to give logits")
        super().__init__(**options)
        self.student = student
        self.teacher = teacher
        self.teacher.trainable = False
        self.temperature = float(temperature)
        self.alpha = float(alpha)
        self.label_smoothing = float(label_smoothing)
        self.method = method
        self._replicas = replicas()
        self.built = student.built and teacher.built

    def build(self, input_shape: Any) -> None:
        """For networks that were made without an input."""
        for network in (self.student, self.teacher):
            network(keras.KerasTensor(input_shape))

    def compile(self, optimizer: Any = "adam", loss: Any = None, **options: Any) -> None:
        if loss is not None:
            raise SettingError("a Distiller has a loss of its own: compile it without one")
        super().compile(optimizer, **{"metrics": [Top1(name="top1"), Top5(name="top5")], **options})

    def compile_from_config(self, config: dict[str, Any]) -> None:
        """Keras leaves this to any model that has a `compile` of its own."""
        self.compile(**keras.saving.deserialize_keras_object(config))
        self.optimizer.build(self.trainable_variables)

    def call(self, inputs: Any, training: bool = False) -> Any:
        return self.student(inputs, training=training)

    def compute_loss(
        self,
        x: Any = None,
        y: Any = None,
        y_pred: Any = None,
        sample_weight: Any = None,
        training: bool = True,
    ) -> Any:
        logits = ops.cast(y_pred, "float32")
        taught = ops.cast(ops.stop_gradient(self.teacher(x, training=False)), "float32")
        classes = logits.shape[-1]
        if taught.shape[-1] != classes:
            raise SettingError(f"the teacher has {taught.shape[-1]} classes, the student {classes}")
        targets = y if _is_one_hot(y) else ops.one_hot(_class_numbers(y), classes)
        hard = keras.losses.categorical_crossentropy(
            targets, logits, from_logits=True, label_smoothing=self.label_smoothing
        )
        if self.method == "decoupled":
            soft = decoupled_divergence(taught, logits, self.temperature, _class_numbers(y))
        elif self.method == "standardised":
            soft = standardised_divergence(taught, logits, self.temperature)
        else:
            soft = softened_divergence(taught, logits, self.temperature)
        losses = (1 - self.alpha) * hard + self.alpha * self.temperature**2 * soft
        if sample_weight is not None:
            losses = losses * ops.cast(ops.reshape(sample_weight, (-1,)), losses.dtype)
        # Mirrored devices add their losses up, and Keras divides only its own among them.
        return (ops.mean(losses) + sum(self.student.losses)) / self._replicas

    def save_student(self, path: str | os.PathLike[str]) -> None:
        self.student.save(path)

    def get_config(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "student": keras.saving.serialize_keras_object(self.student),
            "teacher": keras.saving.serialize_keras_object(self.teacher),
            "temperature": self.temperature,
            "alpha": self.alpha,
            "label_smoothing": self.label_smoothing,
            "method": self.method,
        }

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> "Distiller":
        return cls(**keras.saving.deserialize_keras_object(config))


@register_keras_serializable("glunum")
class Top1(keras.metrics.SparseCategoricalAccuracy):
    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        return super().update_state(_class_numbers(y_true), y_pred, sample_weight)


@register_keras_serializable("glunum")
class Top5(keras.metrics.SparseTopKCategoricalAccuracy):
    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        return super().update_state(_class_numbers(y_true), y_pred, sample_weight)


def _is_one_hot(labels: Any) -> bool:
    return len(labels.shape) == 2 and labels.shape[-1] != 1


def _class_numbers(labels: Any) -> Any:
    numbers = ops.argmax(labels, axis=-1) if _is_one_hot(labels) else ops.reshape(labels, (-1,))
    return ops.cast(numbers, "int32")


def _ends_in_softmax(network: keras.Layer) -> bool:
    """By its answer to a blank input or, where that has no fixed shape, by its last layer."""
    shape = getattr(network, "input_shape", None)
    if isinstance(shape, tuple) and None not in shape[1:]:
        answer = network(np.zeros((1, *shape[1:]), "float32"), training=False)
        return are_probabilities(ops.convert_to_numpy(ops.cast(answer, "float32")))
    if isinstance(network, keras.Model) and network.layers:
        return _ends_in_softmax(network.layers[-1])
    activation = getattr(network, "activation", None)
    return isinstance(network, keras.layers.Softmax) or activation is keras.activations.softmax

"""Training a student on its labels and on a frozen teacher's softened answers."""

from pathlib import Path
from typing import Any

import keras
from keras import ops

from keras_models.losses import smoothed_cross_entropy, top_metrics


def softened_divergence(teacher_logits: Any, student_logits: Any, temperature: float) -> Any:
    """KL(teacher ‖ student) at a temperature, one value a sample."""
    log_teacher = ops.log_softmax(teacher_logits / temperature)
    log_student = ops.log_softmax(student_logits / temperature)
    return ops.sum(ops.exp(log_teacher) * (log_teacher - log_student), axis=-1)


class Distiller(keras.Model):
    """loss = (1 − α)·CE + α·T²·KL + the student's weight penalties.

    Both networks give logits. Calling it calls the student; the teacher never changes.
    """

    def __init__(
        self,
        student: keras.Model,
        teacher: keras.Model,
        temperature: float,
        alpha: float,
        label_smoothing: float = 0.0,
    ) -> None:
        super().__init__()
        self.student = student
        self.teacher = teacher
        self.teacher.trainable = False
        self.temperature = temperature
        self.alpha = alpha
        self.label_smoothing = label_smoothing
        self.built = True

    def compile(self, optimizer: Any = "adam", **options: Any) -> None:
        super().compile(optimizer, **{"metrics": top_metrics(), **options})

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
        teacher_logits = ops.stop_gradient(self.teacher(x, training=False))
        hard = smoothed_cross_entropy(y, y_pred, self.label_smoothing)
        soft = softened_divergence(teacher_logits, y_pred, self.temperature)
        losses = (1 - self.alpha) * hard + self.alpha * self.temperature**2 * soft
        if sample_weight is not None:
            losses = losses * ops.cast(ops.reshape(sample_weight, (-1,)), losses.dtype)
        return ops.mean(losses) + sum(self.student.losses)

    def save_student(self, path: Path) -> None:
        self.student.save(path)

"""Training a student on its labels and on a frozen teacher's softened answers."""

from pathlib import Path
from typing import Any

import keras
from keras import ops

from keras_models.training.devices import replicas
from keras_models.training.losses import smoothed_cross_entropy, top_metrics


def softened_divergence(teacher_logits: Any, student_logits: Any, temperature: float) -> Any:
    """KL(teacher ‖ student) at a temperature, one value a sample."""
    log_teacher = ops.log_softmax(teacher_logits / temperature)
    log_student = ops.log_softmax(student_logits / temperature)
    return ops.sum(ops.exp(log_teacher) * (log_teacher - log_student), axis=-1)


def standardised_divergence(teacher_logits: Any, student_logits: Any, temperature: float) -> Any:
    """Logit standardisation: the student need match only the shape of the teacher's logits.

    Both get the teacher's deviation, where the method has 1, so that T keeps its meaning.
    """
    spread = ops.std(teacher_logits, axis=-1, keepdims=True)
    own = ops.sqrt(ops.var(student_logits, axis=-1, keepdims=True) + 1e-6)
    return softened_divergence(teacher_logits, student_logits * spread / own, temperature)


def decoupled_divergence(
    teacher_logits: Any, student_logits: Any, temperature: float, labels: Any
) -> Any:
    """Decoupled KD: the true class against the rest, plus the rest among themselves.

    Plain KL is the same, but for weighting the second term by the teacher's doubt.
    """
    true = ops.one_hot(ops.cast(ops.reshape(labels, (-1,)), "int32"), teacher_logits.shape[-1])

    def split(logits: Any) -> tuple[Any, Any]:
        logits = logits / temperature
        rest = logits - 1e4 * true
        return ops.stack([ops.sum(logits * true, axis=-1), ops.logsumexp(rest, axis=-1)], -1), rest

    parts = zip(split(teacher_logits), split(student_logits), strict=True)
    return sum(softened_divergence(teacher, student, 1.0) for teacher, student in parts)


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
        method: str = "hinton",
    ) -> None:
        super().__init__()
        self.student = student
        self.teacher = teacher
        self.teacher.trainable = False
        self.temperature = temperature
        self.alpha = alpha
        self.label_smoothing = label_smoothing
        self.method = method
        self._replicas = replicas()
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
        if self.method == "decoupled":
            soft = decoupled_divergence(teacher_logits, y_pred, self.temperature, y)
        elif self.method == "standardised":
            soft = standardised_divergence(teacher_logits, y_pred, self.temperature)
        else:
            soft = softened_divergence(teacher_logits, y_pred, self.temperature)
        losses = (1 - self.alpha) * hard + self.alpha * self.temperature**2 * soft
        if sample_weight is not None:
            losses = losses * ops.cast(ops.reshape(sample_weight, (-1,)), losses.dtype)
        # Mirrored devices add their losses up, and Keras divides only its own among them.
        return (ops.mean(losses) + sum(self.student.losses)) / self._replicas

    def save_student(self, path: Path) -> None:
        self.student.save(path)

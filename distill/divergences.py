"""How far a student's logits are from its teacher's. Each function gives one value a sample."""

from typing import Any

from keras import ops


def softened_divergence(teacher_logits: Any, student_logits: Any, temperature: float) -> Any:
    """KL(teacher ‖ student) at a temperature."""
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
    true = ops.one_hot(labels, teacher_logits.shape[-1])

    def split(logits: Any) -> tuple[Any, Any]:
        logits = logits / temperature
        rest = logits - 1e4 * true
        return ops.stack([ops.sum(logits * true, axis=-1), ops.logsumexp(rest, axis=-1)], -1), rest

    parts = zip(split(teacher_logits), split(student_logits), strict=True)
    return sum(softened_divergence(teacher, student, 1.0) for teacher, student in parts)

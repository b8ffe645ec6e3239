"""A recipe's optimiser and learning-rate schedule."""

from typing import Any

import keras
from keras import ops

from keras_models.training.cpu_kernels import fastest_policy
from keras_models.training.recipes import Recipe


class ConvMuon(keras.optimizers.Muon):
    """Keras's Muon leaves convolution kernels to Adam. This one treats them as matrices."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # The update needs only to be roughly orthogonal.
        self._rough = keras.DTypePolicy(fastest_policy()).compute_dtype

    def _should_use_adamw(self, variable: Any) -> bool:
        # Stems, gates, depthwise kernels and output layers are too thin to gain from it.
        if len(variable.shape) < 2 or min(variable.shape[-2:]) < 12:
            return True
        return "output" in variable.path or "logits" in variable.path

    def _muon_update_step(self, gradient: Any, variable: Any, lr: Any, m: Any) -> None:
        self.assign(m, gradient + self.momentum * m)
        matrix = ops.reshape(gradient + self.momentum * m, (-1, variable.shape[-1]))
        orthogonal = self.zeropower_via_newtonschulz5(ops.cast(matrix, self._rough), self.ns_steps)
        update = self.lr_adjust(lr * ops.cast(orthogonal, variable.dtype))
        self.assign_sub(variable, ops.reshape(update, variable.shape))


def build_schedule(recipe: Recipe) -> Any:
    schedules, rate, steps = keras.optimizers.schedules, recipe.learning_rate, recipe.steps
    if recipe.schedule == "cosine":
        warmup = min(200, steps // 10)
        return schedules.CosineDecay(0.0, steps - warmup, warmup_target=rate, warmup_steps=warmup)
    if recipe.schedule == "tenths":
        # After epochs 15 and 25 of 30.
        drops = [steps // 2, steps * 5 // 6]
        return schedules.PiecewiseConstantDecay(drops, [rate, rate / 10, rate / 100])
    if recipe.schedule == "hundreds":
        return schedules.ExponentialDecay(rate, 100, 0.94, staircase=True)
    return rate


def build_optimiser(recipe: Recipe) -> keras.optimizers.Optimizer:
    rate = build_schedule(recipe)
    if recipe.optimiser == "sgd":
        return keras.optimizers.SGD(rate)
    if recipe.optimiser in ("momentum", "nesterov"):
        return keras.optimizers.SGD(rate, momentum=0.9, nesterov=recipe.optimiser == "nesterov")
    if recipe.optimiser == "adam":
        return keras.optimizers.Adam(rate, weight_decay=recipe.weight_decay or None)
    return ConvMuon(rate, weight_decay=recipe.weight_decay, momentum=0.9, adam_beta_2=0.99)

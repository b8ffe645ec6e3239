"""Faster TensorFlow kernels for training on a CPU. The networks themselves stay plain Keras."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import keras

from keras_models.training.devices import gpu_count, training_devices


def _on_tensorflow_cpu() -> bool:
    return [device.device_type for device in training_devices()] == ["CPU"]


def fastest_policy() -> str:
    """bfloat16 on JAX's GPUs and on CPUs with instructions for it; other CPUs are far slower."""
    if keras.backend.backend() == "jax" and gpu_count():
        return "mixed_bfloat16"
    cpu = Path("/proc/cpuinfo")
    native = cpu.exists() and "avx512_bf16" in cpu.read_text()
    return "mixed_bfloat16" if native and _on_tensorflow_cpu() else "float32"


@contextmanager
def native_kernels() -> Iterator[None]:
    """Do batch norm, cropping and CTC with one quick TensorFlow kernel each."""
    if not _on_tensorflow_cpu():
        yield
        return
    with (
        mock.patch.object(keras.layers.BatchNormalization, "call", _fused_batch_norm),
        mock.patch.object(keras.layers.Cropping2D, "call", _sliced),
        mock.patch.object(keras.ops, "ctc_loss", _sparse_ctc),
    ):
        yield


_composed_batch_norm = keras.layers.BatchNormalization.call


def _fused_batch_norm(
    layer: Any, inputs: Any, training: bool | None = None, mask: Any = None
) -> Any:
    import tensorflow as tf

    plain = layer.axis == -1 and layer.scale and layer.center and mask is None
    if not (training and layer.trainable and plain and len(inputs.shape) == 4):
        return _composed_batch_norm(layer, inputs, training, mask)
    outputs, mean, variance = tf.compat.v1.nn.fused_batch_norm(
        inputs, layer.gamma.value, layer.beta.value, epsilon=layer.epsilon
    )
    for moving, now in ((layer.moving_mean, mean), (layer.moving_variance, variance)):
        moving.assign(moving.value * layer.momentum + now * (1 - layer.momentum))
    return outputs


def _sliced(layer: Any, inputs: Any) -> Any:
    """A strided slice's gradient is ten times as slow as a plain one's."""
    import tensorflow as tf

    before, after = tf.unstack(tf.constant([(0, 0), *layer.cropping, (0, 0)]), axis=1)
    cropped = tf.slice(inputs, before, tf.shape(inputs) - before - after)
    return tf.ensure_shape(cropped, layer.compute_output_shape(inputs.shape))


def _sparse_ctc(tokens: Any, logits: Any, lengths: Any, frames: Any, mask_index: int) -> Any:
    import tensorflow as tf

    labels = tf.RaggedTensor.from_tensor(tokens, lengths).to_sparse()
    return tf.nn.ctc_loss(labels, logits, None, frames, False, blank_index=mask_index)

"""From a Keras model to TFLite files that use built-in operators alone."""

import contextlib
import io
from collections.abc import Iterator
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf
from tensorflow.lite.python.convert import ConverterError

from tflite.verify import ExportError


def write_saved_model(model: keras.Model, folder: Path) -> None:
    """For one picture at a time: with a known batch, XNNPACK can take the whole graph."""
    signature = [tf.TensorSpec((1, *model.input_shape[1:]), tf.float32)]
    with contextlib.redirect_stdout(io.StringIO()):
        model.export(str(folder), input_signature=signature, verbose=False)


def convert(saved_model: Path, precision: str, pictures: np.ndarray) -> bytes:
    """`float16` stores half-size weights and computes in float32. `int8` is integer throughout."""
    converter = tf.lite.TFLiteConverter.from_saved_model(str(saved_model))
    converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS]
    if precision != "float32":
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if precision == "float16":
        converter.target_spec.supported_types = [tf.float16]
    if precision == "int8":

        def calibration() -> Iterator[list[np.ndarray]]:
            for picture in pictures:
                yield [picture[None].astype(np.float32) / 255]

        converter.representative_dataset = calibration
        converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
        converter.inference_input_type = converter.inference_output_type = tf.int8
        # Per-channel dense layers need an operator version that tflite-runtime 2.14 lacks.
        converter._experimental_disable_per_channel_quantization_for_dense_layers = True
    try:
        return bytes(converter.convert())
    except ConverterError as error:
        raise ExportError(
            f"the model has an operation that TFLite has not built in for {precision}"
        ) from error

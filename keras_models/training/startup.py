"""Loading Keras for a command."""

import os
from importlib.util import find_spec

from glunum.errors import GlunumError
from glunum.quiet import native_logs_hidden


def prepare_keras() -> None:
    """Load Keras without its chatter. TensorFlow reads these settings only once."""
    if find_spec("keras") is None:
        raise GlunumError('training needs the train extra: pip install ".[train]" in a checkout')
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")
    with native_logs_hidden():
        import keras

        keras.ops.zeros(1)  # the first operation looks for GPUs, and complains

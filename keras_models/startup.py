"""Loading Keras for a command."""

import os
from importlib.util import find_spec

from glunum.errors import GlunumError


def prepare_keras() -> None:
    """Call before importing Keras: TensorFlow reads these settings only once."""
    if find_spec("keras") is None:
        raise GlunumError('training needs the train extra: pip install ".[train]" in a checkout')
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

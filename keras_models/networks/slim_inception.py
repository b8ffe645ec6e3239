"""The improved Inception block in tf-slim, as the paper has it. It runs inside a `tf.Graph`."""

from typing import Any

import tensorflow as tf
import tf_slim as slim


def improved_inception_model(inputs: Any, kernel: int, o_channels: int, depth: int) -> Any:
    """`kernel` is how many 1 × 1 filters open each branch, and `depth` the depth multiplier.

    The paper's listing has biases where its text, and so the Keras block, has batch norm. Once
    trained, a batch norm folds into exactly such a kernel and bias.
    """
    branches = [
        slim.separable_conv2d(slim.conv2d(inputs, kernel, 1), o_channels, size, depth)
        for size in (3, 5)
    ]
    return tf.concat([*branches, slim.max_pool2d(inputs, 3, stride=1, padding="SAME")], axis=3)

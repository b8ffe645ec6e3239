"""The detector's first two convolutions, rewritten to work on blocks of 4 × 4 pixels.

The outputs are the same. For each new size of picture, XNNPACK builds a table with a pointer for
every tap of every convolution, and a 5 × 5 kernel on single pixels is most of that table.
"""

import keras
import numpy as np
from keras import layers

_BLOCK = 4


def with_stem_folded(network: keras.Model) -> keras.Model:
    """`network` starts with a 5 × 5 and a 3 × 3 convolution, each with a stride of 2."""
    first, norm, second = [layer for layer in network.layers if layer.weights][:3]
    image = keras.Input(network.input_shape[1:])
    x = layers.ZeroPadding2D(((1, 3), (1, 3)))(image)
    # TFLite's own space-to-depth is slower than a convolution that does the same.
    x = _convolved(x, np.eye(_BLOCK**2).reshape(_BLOCK, _BLOCK, 1, -1), strides=_BLOCK)
    shifted = [_placed(first.get_weights()[0], 2 * _BLOCK, y, x) for y in (0, 2) for x in (0, 2)]
    x = _convolved(x, _in_blocks(np.concatenate(shifted, axis=-1), _BLOCK))
    tiled = layers.BatchNormalization(epsilon=norm.epsilon)
    x = layers.ReLU()(tiled(x))
    tiled.set_weights([np.tile(weights, len(shifted)) for weights in norm.get_weights()])
    x = _convolved(x, _in_blocks(_placed(second.get_weights()[0], 4, 0, 0), 2), padding="same")
    return keras.Model(image, keras.Model(second.output, network.output)(x), name=network.name)


def _convolved(
    x: keras.KerasTensor, kernel: np.ndarray, strides: int = 1, padding: str = "valid"
) -> keras.KerasTensor:
    layer = layers.Conv2D(kernel.shape[-1], kernel.shape[:2], strides, padding, use_bias=False)
    x = layer(x)
    layer.set_weights([kernel])
    return x


def _placed(kernel: np.ndarray, side: int, top: int, left: int) -> np.ndarray:
    spare = side - len(kernel)
    return np.pad(kernel, ((top, spare - top), (left, spare - left), (0, 0), (0, 0)))


def _in_blocks(kernel: np.ndarray, block: int) -> np.ndarray:
    """A kernel two blocks square, for an input whose channels hold the cells of one block."""
    split = kernel.reshape(2, block, 2, block, *kernel.shape[2:]).swapaxes(1, 2)
    return split.reshape(2, 2, -1, kernel.shape[-1])

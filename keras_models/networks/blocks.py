"""The blocks of Li and Wang's figures 2 to 4.

They are functions over stock layers, so a saved model loads without this package.
"""

from keras import KerasTensor as Tensor
from keras import initializers, layers

Size = int | tuple[int, int]
EXTRA = "extra"  # starts the names of layers that an earlier run may lack


def batch_norm(x: Tensor) -> Tensor:
    return layers.BatchNormalization(momentum=0.9)(x)


def conv_bn(x: Tensor, filters: int, kernel: Size = 3, strides: Size = 1) -> Tensor:
    return batch_norm(layers.Conv2D(filters, kernel, strides, "same", use_bias=False)(x))


def conv_bn_relu(x: Tensor, filters: int, kernel: Size = 3, strides: Size = 1) -> Tensor:
    return layers.ReLU()(conv_bn(x, filters, kernel, strides))


def extra_context(x: Tensor, kernel: Size, number: int) -> Tensor:
    """A residual convolution that starts out faint, so that a trained network can take it on."""
    name = f"{EXTRA}_{number}"
    y = layers.Conv2D(x.shape[-1], kernel, padding="same", use_bias=False, name=name)(x)
    faint = initializers.Constant(0.1)
    y = layers.BatchNormalization(momentum=0.9, gamma_initializer=faint, name=f"{name}_norm")(y)
    return layers.Add()([x, layers.ReLU()(y)])


def basic_conv2d(x: Tensor, filters: int, kernel: Size) -> Tensor:
    """A convolution with a shortcut round it (where the widths agree), batch norm and ReLU."""
    y = layers.Conv2D(filters, kernel, padding="same", use_bias=False)(x)
    if x.shape[-1] == filters:
        y = layers.Add()([y, x])
    return layers.ReLU()(batch_norm(y))


def scse(x: Tensor, reduction: int = 4) -> Tensor:
    """Channel and spatial attention side by side: x·cSE(x) + x·sSE(x)."""
    channels = x.shape[-1]
    squeezed = layers.GlobalAveragePooling2D(keepdims=True)(x)
    squeezed = layers.Conv2D(max(1, channels // reduction), 1, activation="relu")(squeezed)
    cse = layers.Conv2D(channels, 1, activation="sigmoid")(squeezed)
    sse = layers.Conv2D(1, 1, activation="sigmoid")(x)
    return layers.Multiply()([x, layers.Add()([cse, sse])])


def four_branch_block(
    x: Tensor, filters: int, inner: int | None = None, attention: bool = True
) -> Tensor:
    """Four branches, concatenated, weighted by scSE and added to the input."""
    out = filters // 4
    inner = inner or out
    branch0 = basic_conv2d(x, out, 1)
    branch1 = basic_conv2d(basic_conv2d(x, inner, 1), out, 3)
    branch2 = basic_conv2d(basic_conv2d(basic_conv2d(x, inner, 1), inner, 3), out, 3)
    branch3 = basic_conv2d(layers.AveragePooling2D(3, 1, "same")(x), out, 1)
    joined = layers.Concatenate()([branch0, branch1, branch2, branch3])
    return _with_shortcut(scse(joined) if attention else joined, x)


def one_branch_block(x: Tensor, filters: int, inner: int) -> Tensor:
    """For the ablation: branch 1 alone, as wide as all four."""
    return _with_shortcut(scse(basic_conv2d(basic_conv2d(x, inner, 1), filters, 3)), x)


def _with_shortcut(y: Tensor, x: Tensor) -> Tensor:
    filters = y.shape[-1]
    return layers.Add()([y, x if x.shape[-1] == filters else layers.Conv2D(filters, 1)(x)])

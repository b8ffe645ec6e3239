"""Blocks, networks, recipes and the training loop.

A network is a function of `(input_shape, classes)` that returns an untrained Keras model, which
takes pictures from 0 to 1 and gives logits. A block is a function from a tensor to a tensor.
"""

from importlib import import_module
from typing import Any

_NETWORKS = {
    "glunumnet": "glunumnet_paper glunumnet_tuned glunumnet_without_scse glunumnet_one_branch",
    "resnet": "resnet101 resnet152 resnet18",
    "small_teacher": "small_teacher wide_teacher",
    "inception": "inception_paper inception_plain inception_tuned",
    "lenet": "lenet5 lenet5_normalised",
    "hwdb_net": "hwdb_paper hwdb_tuned hwdb_deep",
    "line_reader": "line_reader deep_reader",
    "detector": "detector",
    "baselines": "stock_vgg16 stock_vgg19 stock_inception_v3 stock_nasnet stock_mobilenet",
}
_BLOCKS = {
    "blocks": "basic_conv2d scse four_branch_block one_branch_block conv_bn conv_bn_relu",
    "inception": "improved_inception plain_inception",
    "resnet": "bottleneck",
    "heads": "tens_and_ones_head",
}
_MODULE_OF = {
    name: module
    for module, names in (*_NETWORKS.items(), *_BLOCKS.items())
    for name in names.split()
}
NETWORK_NAMES = tuple(name for names in _NETWORKS.values() for name in names.split())
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    """Keras loads on first use, so that the commands can set it up, or answer --help, before."""
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.networks.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__

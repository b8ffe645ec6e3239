"""Knowledge distillation, from data to an exported model."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from distill.distiller import Distiller

__all__ = ["Distiller"]


def __getattr__(name: str) -> Any:
    """Keras loads on first use, so that the commands can set it up, or answer --help, before."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from distill.distiller import Distiller

    return Distiller

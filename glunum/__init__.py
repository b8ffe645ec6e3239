"""Read handwritten arithmetic, and mark a photographed page of it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from glunum.errors import GlunumError, ModelError, PictureError, SheetError
    from glunum.marking.pages import mark, mark_class, mark_pages
    from glunum.marking.reading import read, read_pages
    from glunum.marking.results import MarkedPage, Problem, Reading
    from glunum.marking.sheets.sheet import Sheet
    from glunum.vision.runtime import Model

__version__ = "0.4.0"
__all__ = [
    "GlunumError", "MarkedPage", "Model", "ModelError", "PictureError", "Problem", "Reading",
    "Sheet", "SheetError", "mark", "mark_class", "mark_pages", "read", "read_pages",
]  # fmt: skip
_HOMES = (
    "errors",
    "vision.runtime",
    "marking.results",
    "marking.reading",
    "marking.pages",
    "marking.sheets.sheet",
)


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that the command can set NumPy up before it is imported."""
    if name in __all__:
        for home in _HOMES:
            if found := getattr(import_module(f"glunum.{home}"), name, None):
                globals()[name] = found
                return found
    raise AttributeError(f"module 'glunum' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

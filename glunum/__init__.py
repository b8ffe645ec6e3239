"""Read handwritten arithmetic, and mark a photographed page of it."""

from glunum.errors import GlunumError, ModelError, PictureError
from glunum.marking import mark, mark_pages
from glunum.reading import read, read_pages
from glunum.results import MarkedPage, Problem, Reading
from glunum.runtime import Model

__version__ = "0.1.0"
__all__ = [
    "GlunumError", "MarkedPage", "Model", "ModelError", "PictureError", "Problem", "Reading",
    "mark", "mark_pages", "read", "read_pages",
]  # fmt: skip

"""Saving marked pages without ever replacing a file."""

import os
from itertools import count
from pathlib import Path

from glunum.files import atomic
from glunum.results import MarkedPage

_LONGEST_STEM = 200  # in bytes, which leaves room for the ending under the usual 255


def save_marked(page: MarkedPage, folder: Path) -> Path:
    """As NAME-marked.jpg, NAME-p2-marked.jpg or, where that is taken, NAME-marked-2.jpg."""
    stem = os.fsencode(Path(page.file or "page").stem)[:_LONGEST_STEM].decode(errors="ignore")
    stem += f"-p{page.page}-marked" if page.page > 1 else "-marked"
    names = (folder / f"{stem}{f'-{number}' * (number > 1)}.jpg" for number in count(1))
    path = next(name for name in names if not os.path.lexists(name))
    with atomic(path) as scratch:
        page.draw().save(scratch, "JPEG", quality=90)
    return path

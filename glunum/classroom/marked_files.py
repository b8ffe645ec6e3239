"""The files that marking saves. None ever replaces another."""

import io
import os
import re
from pathlib import PurePath

from glunum.io.clutter import MARKED_COMMENT, MARKED_ENDING
from glunum.marking.results import MarkedPage

_LONGEST_STEM = 200  # in bytes, which leaves room for the ending under the usual 255
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.')  # on Windows, or on a memory stick


def marked_jpeg(page: MarkedPage) -> bytes:
    encoded = io.BytesIO()
    page.draw().save(encoded, "JPEG", quality=90, comment=MARKED_COMMENT)
    return encoded.getvalue()


def marked_name(page: MarkedPage, pupil: str = "") -> str:
    """NAME-marked.jpg or NAME-p2-marked.jpg, after the pupil's name if that is another."""
    stem = PurePath(page.file or "page").stem
    if pupil and not f"{pupil} ".startswith(f"{stem} "):
        stem = f"{pupil}-{stem}"
    stem = os.fsencode(_NOT_IN_NAMES.sub("_", stem))[:_LONGEST_STEM].decode(errors="ignore")
    return stem + f"-p{page.page}" * (page.page > 1) + MARKED_ENDING

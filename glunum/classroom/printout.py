"""Marked pages as one PDF, each under its pupil's name and score."""

import io
import unicodedata
from collections.abc import Iterable
from typing import IO, NamedTuple

from PIL import Image

from glunum.classroom.photos import encoded, one_at_a_time
from glunum.marking.results import MarkedPage

_MARGIN, _HEAD = 28, 44  # in points
_NAME_SIZE, _SMALL_SIZE = 16, 9
_PRINTED_PIXELS = (1800, 1800)


class Leaf(NamedTuple):
    """`lettered` is a picture of the name, for a script that a PDF's own fonts lack."""

    page: MarkedPage
    name: str
    score: str
    lettered: Image.Image | None = None


def write_pdf(file: IO[bytes], title: str, leaves: Iterable[Leaf]) -> None:
    from reportlab import rl_config
    from reportlab.lib.pagesizes import A4
    from reportlab.lib.utils import ImageReader
    from reportlab.pdfgen.canvas import Canvas

    class Undecoded(ImageReader):
        """A JPEG goes in as it is. Its pixels would serve only to name it, and stay in memory."""

        _dataA = None

        def getRGBData(self) -> bytes:
            return bytes(self.jpeg_fh().read())

    rl_config.useA85 = 0  # which makes each picture a quarter larger, slowly
    width, height = A4
    room, line = width - 2 * _MARGIN, height - _MARGIN - _NAME_SIZE
    pdf = Canvas(file, A4)
    pdf.setTitle(title)
    for page, name, score, lettered in leaves:
        pdf.setFont("Helvetica-Bold", _NAME_SIZE)
        pdf.drawRightString(width - _MARGIN, line, score)
        beside = room - pdf.stringWidth(score) - _NAME_SIZE
        if lettered:
            box = _MARGIN, line - 0.4 * _NAME_SIZE, beside, 1.5 * _NAME_SIZE
            pdf.drawImage(ImageReader(lettered), *box, preserveAspectRatio=True, anchor="w")
        else:
            fitting = _NAME_SIZE * beside / max(beside, pdf.stringWidth(_western(name)))
            pdf.setFont("Helvetica-Bold", fitting)
            pdf.drawString(_MARGIN, line, _western(name))
        if "?" not in _western(title):
            pdf.setFont("Helvetica", _SMALL_SIZE)
            pdf.drawString(_MARGIN, line - 1.8 * _SMALL_SIZE, _western(title))
        picture = Undecoded(io.BytesIO(_drawn(page)))
        box = _MARGIN, _MARGIN, room, height - 2 * _MARGIN - _HEAD
        pdf.drawImage(picture, *box, preserveAspectRatio=True, anchor="n")
        pdf.showPage()
    pdf.save()


def _drawn(page: MarkedPage) -> bytes:
    with one_at_a_time:
        drawing = page.draw()
        drawing.thumbnail(_PRINTED_PIXELS)
        return encoded(drawing, quality=80)


def _western(text: str) -> str:
    """A letter that the font lacks loses its accent, or becomes a question mark."""
    letters = (
        letter if letter.encode("cp1252", "ignore") else unicodedata.normalize("NFKD", letter)[0]
        for letter in text
    )
    return "".join(letters).encode("cp1252", "replace").decode("cp1252")

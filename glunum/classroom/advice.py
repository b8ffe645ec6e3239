"""Why a file or a page was not marked, put so that a teacher knows what to do next."""

from glunum.marking.results import MarkedPage

_NOTHING_FOUND = "take a sharper and closer photo, or add its problems by hand"
OWN_FAULT = "glunum failed on this page: take the photo again, or save it as a JPEG"
_SMALLER = "save a smaller copy, or split it, and add that"
# The first whose words are in the cause is given. A library's own words stand after "damaged".
_ADVICE = (
    ("not a picture", "not a picture or PDF: add a photo or a scan of the page"),
    ("damaged zip", "the zip is damaged: download or pack it again"),
    ("damaged", "the file is damaged or incomplete: copy it again, or take a new photo"),
    ("is empty", "{}: copy it again, or take a new photo"),
    ("password", "{}: save a copy without one, and add that"),
    ("deflate", "{}: unpack the zip, and add its files"),
    ("no pictures", "{}: add a zip of photos or PDFs"),
    ("more than", "{}: " + _SMALLER),
    ("larger than", "{}: " + _SMALLER),
    ("memory", "{}: " + _SMALLER),
    (": ", "{}"),
    ("", "{}: save it as a JPEG or a PDF, and add that"),
)


def with_advice(cause: str) -> str:
    return next(advice for words, advice in _ADVICE if words in cause).format(cause)


def warning_on(page: MarkedPage) -> str | None:
    """A page without problems must not pass for one without mistakes."""
    if page.score[1]:
        return page.note
    return "nothing on this page was marked" + (
        f"; {page.note}" if page.note else f": {_NOTHING_FOUND}"
    )

"""How the kinds see a page. Marking gives them one that runs the reader."""

from typing import NamedTuple, Protocol

from glunum.kinds.weighing import Weighed
from glunum.vision.fraction_parts import Parts
from glunum.vision.readings import Readings
from glunum.vision.strips import Strip


class View(NamedTuple):
    """Margins in heights of the strip. Looking in several ways is test-time augmentation."""

    sideways: float
    up_and_down: float
    stretch: float = 1.0
    second: bool = False  # the other network takes this look


# The wider ones catch what the detector cut short.
LINE_VIEWS = (
    View(0.4, 0.14),
    View(0.55, 0.28, 1.12, second=True),
    View(0.3, 0.06, 0.88, second=True),
)
FRACTION_VIEWS = (View(0.3, 0.08, 1.5), View(0.25, 0.04, 1.1, second=True))
PROSE_VIEW = View(0.4, 0.14, 0.8)  # long, and wanted only for its digits
ROW_VIEWS = (View(0.3, 0.14), View(0.35, 0.22), View(0.25, 0.05, second=True))


class Page(Protocol):
    def look(self, strip: Strip, view: View) -> Readings: ...

    def glance(self, strip: Strip, view: View) -> str:
        """Only the likeliest tokens, which are much quicker to find in words."""

    def read(self, strip: Strip) -> Weighed:
        """A line, looked at until it is settled."""

    def cuts(self, strip: Strip, numbered: bool = True) -> list[float]:
        """Where one problem ends and another begins. `numbered`: it may have a question number."""

    def parts(self, strip: Strip, view: View) -> Parts:
        """With its `places` along the strip's own axis."""

    def with_fractions_flat(self, strip: Strip, reading: Weighed) -> Weighed: ...

    def contrast(self, strip: Strip) -> float: ...

    def stroke_contrast(self, strip: Strip) -> float:
        """Of what is in it besides level lines and dots."""

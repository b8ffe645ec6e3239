"""What lies among homework and is none: desktops' files, photos' sidecars and glunum's output."""

import os
import re
from collections.abc import Callable, Iterable

# What glunum saves, named here so that marking a folder again can pass over it.
SPREADSHEET = "marks.xlsx"
INCOMPLETE_SPREADSHEET = "marks-incomplete.xlsx"
MARKED_ENDING = "-marked.jpg"
MARKED_COMMENT = b"Marked by glunum"

_OWN_NAME = re.compile(r"(^|/)marks(-incomplete)?(-[0-9]+)?\.xlsx$|-marked(-[0-9]+)?\.jpg$")
_CLUTTER = re.compile(
    r"(^|/)(\.(?!\.?/)|~\$|__MACOSX(/|$)|(thumbs\.db|desktop\.ini)$)|Zone\.Identifier$",
    re.IGNORECASE,
)
_EDITS = (".aae", ".xmp")
# Without a photo of the same name, one of these may be what a child handed in.
_COMPANIONS = (".mov", ".mp4", ".mp", ".thm", ".json")


def is_clutter(name: str) -> bool:
    """Hidden files, and what desktops leave in folders and zips."""
    return bool(_CLUTTER.search(name))


def sidecars_among(names: Iterable[str]) -> set[str]:
    """The files that only go with a photo, such as a live photo's film and a record of edits."""
    folded = {name: name.casefold() for name in names}
    photos = {name for name in folded.values() if not name.endswith(_EDITS + _COMPANIONS)}
    photos |= {_without_ending(name) for name in photos}
    return {
        name
        for name, plain in folded.items()
        if plain.endswith(_EDITS)
        or (plain.endswith(_COMPANIONS) and _without_ending(plain) in photos)
    }


def _without_ending(name: str) -> str:
    return os.path.splitext(name)[0]  # noqa: PTH122 (Path would also tidy the folders)


def is_named_as_own_output(name: str) -> bool:
    return bool(_OWN_NAME.search(name))


def is_own_output(name: str, content: Callable[[], bytes]) -> bool:
    """`content` gives at least the file's start. A teacher may also call a photo a-marked.jpg."""
    return is_named_as_own_output(name) and (
        name.endswith(".xlsx") or MARKED_COMMENT in content()[:64]
    )

"""Names as people type them, and as files carry them."""

import re
import unicodedata
from collections.abc import Container, Mapping
from itertools import chain, count
from pathlib import PurePosixPath

from glunum.printable import printable

LONGEST_NAME = 200
_JOINERS = re.compile("([\u200c\u200d])")  # Persian, Indic scripts and emoji are spelt with them
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_UNSPACED_SCRIPT = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")


def readable(text: str) -> str:
    """Spaces of any width become plain ones. Only what no name holds gets an escape code."""
    plain = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())
    return "".join(p if at % 2 else printable(p) for at, p in enumerate(_JOINERS.split(plain)))


def tidy(name: str) -> str:
    """A long path keeps its end, which tells it from the others."""
    return readable(name[-4 * LONGEST_NAME :])[-LONGEST_NAME:].strip()


def folded(name: str) -> str:
    """The same for two spellings of one name."""
    return unicodedata.normalize("NFKC", name).casefold()


def numbered(name: str, taken: Container[str]) -> str:
    """Ann, or else Ann (2) and so on. `taken` holds folded names."""
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in names if folded(each) not in taken)


def pupils_in(path: str, pupils: Mapping[int, str]) -> list[int]:
    """Those whom a file's name, or else its nearest folder, may be after. Only one is a match."""
    file = PurePosixPath(path)
    folders = (re.sub(r"(?i)\.zip$", "", folder) for folder in reversed(file.parent.parts))
    names = {id: _words(name) for id, name in pupils.items()}
    for part in map(_words, (file.stem, *folders)):
        letters = _letters(part)
        whole = {id: _parts(name) for id, name in names.items() if _holds(part, name)}
        # Ann Lee.jpg is not Ann's, but Ann 2.jpg may be Ann's second page as well as Ann (2)'s.
        found = [id for id in whole if not any(whole[id] < other for other in whole.values())]
        if letters and not found:
            found = [id for id, name in names.items() if letters <= set(name)]
        if found:
            return found
    return []


def _holds(part: list[str], name: list[str]) -> bool:
    if not _letters(name):
        return bool(name) and part == name
    joined = "".join(name)
    if _UNSPACED_SCRIPT.fullmatch(joined):
        return joined in "".join(part)
    return set(name) <= set(part) or joined in part


def _parts(name: list[str]) -> set[str]:
    """Its words, or its characters in a script without spaces."""
    joined = "".join(name)
    return set(joined) if _UNSPACED_SCRIPT.fullmatch(joined) else _letters(name)


def _letters(words: list[str]) -> set[str]:
    return {word for word in words if not word.isdigit()}


def _words(text: str) -> list[str]:
    """Without the accents of Latin letters, which files often lack."""
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    spaced = "".join(
        letter if unicodedata.category(letter)[0] in "LMN" else " "
        for letter in unicodedata.normalize("NFC", bare)
    )
    return re.findall(r"\d+|[^\d\s]+", spaced)

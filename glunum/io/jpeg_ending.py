"""Telling a JPEG that lacks only its end marker from one that was cut short."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from PIL import Image

_END = b"\xff\xd9"
_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)
_START_OF_SCAN = b"\xda"
_COEFFICIENTS = 64
# With each restart marker, so that a decoder that waits for one of them reads on too.
_FILLER = b"".join(bytes(range(1, 255)) + bytes([0xFF, 0xD0 + n % 8]) for n in range(9))


def with_its_end(content: bytes, decode: Callable[[bytes], Image.Image]) -> bytes | None:
    """The mended file, or None if part of the picture is missing too."""
    content = content.removesuffix(_END[:1])
    # Given an end marker, libjpeg makes up what is missing. Only a whole scan ignores filler.
    with suppress(OSError):
        bare, filled = decode(content + _END), decode(content + _FILLER + _END)
        if bare.tobytes() == filled.tobytes() and _has_every_scan(content):
            return content + _END
    return None


def _has_every_scan(content: bytes) -> bool:
    """A progressive JPEG sends each coefficient's lowest bit last (ITU T.81, B.2.3)."""
    finished: dict[int, set[int]] = {}
    for header in _scan_headers(content):
        first, last, bits = header[-3:]
        for component in header[1:-3:2]:
            done = finished.setdefault(component, set())
            done.update(range(first, last + 1) if bits & 0xF == 0 else ())
    return all(len(done) == _COEFFICIENTS for done in finished.values())


def _scan_headers(content: bytes) -> Iterator[bytes]:
    at = 0
    while segment := _SEGMENT.search(content, at):
        at = segment.start(2) + int.from_bytes(segment[2], "big")
        if segment[1] == _START_OF_SCAN:
            yield content[segment.end() : at]

"""CASIA's .gnt files: one writer's characters, record after record."""

import struct
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

import numpy as np

from data_pipelines.locations import DataError

_HEADER = struct.Struct("<I2sHH")
_LARGEST_SIDE = 4096  # the scans are about 80 pixels high


def read_gnt(stream: IO[bytes], name: str) -> Iterator[tuple[str, np.ndarray]]:
    """Each character with its picture, dark on white. Pictures of size zero are left out."""
    offset = 0

    def damaged(cause: str) -> DataError:
        return DataError(f"{name} is damaged at offset {offset}: {cause}")

    def read(count: int, may_end: bool = False) -> bytes:
        try:
            content = stream.read(count)
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise damaged(str(error)) from error
        if len(content) < count and (content or not may_end):
            raise damaged("the file ends inside a record")
        return content

    while header := read(_HEADER.size, may_end=True):
        size, tag, width, height = _HEADER.unpack(header)
        if size != _HEADER.size + width * height or max(width, height) > _LARGEST_SIDE:
            raise damaged(f"a record of {size} bytes claims a picture of {width} × {height}")
        pixels = read(width * height)
        if pixels:
            character = _decoded(tag)
            if len(character) != 1:
                raise damaged(f"the tag {tag.hex(' ')} is not a GBK character")
            yield character, np.frombuffer(pixels, np.uint8).reshape(height, width)
        offset += size


def _decoded(tag: bytes) -> str:
    """GB18030 takes in GBK and GB2312. Letters, digits and punctuation are padded with 00."""
    try:
        return tag.removesuffix(b"\0").decode("gb18030")
    except UnicodeDecodeError:
        return ""

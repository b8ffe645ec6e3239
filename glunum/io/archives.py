"""Reading a zip of homework, within limits. Nothing is unpacked to disk."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from glunum.errors import PictureError
from glunum.io.pictures import MOST_BYTES, TOO_LARGE

MOST_ENTRIES = 10_000
MOST_UNPACKED = 10_000_000_000
_MOST_DIRECTORY_BYTES = 4_000_000
_MOST_EXPANSION = 100  # photos do not compress at all
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1
_UNICODE_PATH = 0x7075  # section 4.6.9 of PKWARE's APPNOTE
# In Shift-JIS, GBK and Big5, a character's second byte may be that of a backslash.
_PERHAPS_HALF_A_CHARACTER = re.compile(r"(?<=[^\x00-\x7f])\\")
_TOO_MANY = f"the zip has more than {MOST_ENTRIES} entries"
_OFFICE_FILE = "[Content_Types].xml"


class _Guarded(io.BufferedReader):
    """zipfile reads the whole directory at once and parses it, however long it is."""

    longest_read: int | None = _MOST_DIRECTORY_BYTES

    def read(self, size: int | None = -1, /) -> bytes:
        if self.longest_read and (size or 0) > self.longest_read:
            raise PictureError(_TOO_MANY)
        return super().read(size)


@contextmanager
def open_zip(source: Path | bytes) -> Iterator[zipfile.ZipFile]:
    with _Guarded(io.BytesIO(source) if isinstance(source, bytes) else io.FileIO(source)) as stream:
        size = stream.seek(0, io.SEEK_END)
        with _explained():
            archive = zipfile.ZipFile(stream)
        stream.longest_read = None
        entries = archive.infolist()
        if len(entries) > MOST_ENTRIES:
            raise PictureError(_TOO_MANY)
        if _OFFICE_FILE in archive.namelist():
            raise PictureError("an Office document: save it as a PDF")
        limit = min(MOST_UNPACKED, MOST_BYTES + _MOST_EXPANSION * size)
        if sum(entry.file_size for entry in entries) > limit:
            raise PictureError(f"the zip would unpack to more than {limit // 10**6} MB")
        yield archive


def entry_name(entry: zipfile.ZipInfo, legacy_encoding: str | None = None) -> str:
    """Names in an unknown code page come out garbled, but those that differ still do."""
    name = _unicode_name(entry)
    if name is None and legacy_encoding:
        name = _stored_name(entry).decode(legacy_encoding, "replace")
    elif name is None:
        name = _PERHAPS_HALF_A_CHARACTER.sub("＼", entry.orig_filename)
    return name.partition("\0")[0].replace("\\", "/")


def has_legacy_name(entry: zipfile.ZipInfo) -> bool:
    return _unicode_name(entry) is None


def _stored_name(entry: zipfile.ZipInfo) -> bytes:
    return entry.orig_filename.encode("utf-8" if entry.flag_bits & _UTF8_NAMES else "cp437")


def _unicode_name(entry: zipfile.ZipInfo) -> str | None:
    """macOS writes UTF-8 without saying so. Other programs add it in a field of its own."""
    with suppress(UnicodeDecodeError):
        return (_unicode_path_field(entry) or _stored_name(entry)).decode()
    return None


def _unicode_path_field(entry: zipfile.ZipInfo) -> bytes:
    """Only Python 3.12 and later read it. It is stale if the entry was renamed without it."""
    version_and_checksum = struct.pack("<BL", 1, zlib.crc32(_stored_name(entry)))
    fields = entry.extra
    while len(fields) >= 4:
        kind, length = struct.unpack_from("<HH", fields)
        field, fields = fields[4 : 4 + length], fields[4 + length :]
        if kind == _UNICODE_PATH and field.startswith(version_and_checksum):
            return field.removeprefix(version_and_checksum)
    return b""


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.file_size > MOST_BYTES:
        raise PictureError(TOO_LARGE)
    if entry.flag_bits & _ENCRYPTED:
        raise PictureError("locked with a password")
    # Python unpacks the other methods without regard to the size that the entry declares.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PictureError("packed by a method other than deflate")
    with _explained(), archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise PictureError("there is not enough memory to unpack it") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise PictureError(f"damaged zip: {error}") from error

"""Reading a zip of homework, within limits. Nothing is unpacked to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from glunum.errors import PictureError
from glunum.io.pictures import MOST_BYTES, TOO_LARGE

MOST_ENTRIES = 10_000
MOST_UNPACKED = 10_000_000_000
_MOST_DIRECTORY_BYTES = 4_000_000
_MOST_EXPANSION = 100  # photos do not compress at all
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1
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


def entry_name(entry: zipfile.ZipInfo, legacy_encoding: str = "cp437") -> str:
    """macOS writes UTF-8 names without saying so. Windows writes its own code page."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAMES and name == entry.orig_filename:
        stored = name.encode("cp437")
        try:
            name = stored.decode()
        except UnicodeDecodeError:
            name = stored.decode(legacy_encoding, "replace")
    return name.replace("\\", "/")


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

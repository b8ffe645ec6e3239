import io
import struct
import zipfile
import zlib

import glunum
from glunum.classroom.marked_files import marked_jpeg
from glunum.io import archives
from glunum.io.inputs import Failure, Input, list_files, unpacked


def zip_of(path, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in entries:
            archive.writestr(name, content)
    return path


def causes(path):
    return [getattr(item, "error", None) for item in unpacked(Input("z", path))]


def test_zips_past_the_limits_are_refused_unread(tmp_path):
    path = tmp_path / "z.zip"
    for count in (archives.MOST_ENTRIES + 1, 100_000):
        zip_of(path, ((str(number), b"") for number in range(count)), zipfile.ZIP_STORED)
        assert causes(path) == ["the zip has more than 10000 entries"]
    bomb = bytearray(zip_of(path, [("a.png", b"0" * 100)]).read_bytes())
    struct.pack_into("<I", bomb, bomb.index(b"PK\1\2") + 24, 3_000_000_000)
    assert causes(bytes(bomb)) == ["the zip would unpack to more than 400 MB"]
    assert "deflate" in causes(zip_of(path, [("a.png", b"0")], zipfile.ZIP_BZIP2))[0]


def test_a_zips_bad_entries_do_not_stop_its_good_ones(tmp_path):
    path = tmp_path / "z.zip"
    entries = [("a", b"damaged"), ("b.zip", zip_of(path, []).read_bytes()), ("../c", b"fine")]
    content = zip_of(path, [*entries, ("__MACOSX/._a", b"")], zipfile.ZIP_STORED).read_bytes()
    fine, damaged, nested = causes(content.replace(b"damaged", b"changed"))
    assert fine is None and "damaged zip" in damaged and "inside a zip" in nested
    assert "damaged zip" in causes(content[:40])[0]


def test_empty_folders_and_links_that_loop(tmp_path):
    assert list_files([str(tmp_path)]) == [Failure(str(tmp_path), "the folder has no pictures")]
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "a.png").touch()
    assert [file.name for file in list_files([str(tmp_path)])] == [str(tmp_path / "a.png")]


def legacy_zip(*names, extra=b""):
    """zipfile itself writes only ASCII or UTF-8."""
    entries = [
        zipfile.ZipInfo(letter * len(name)) for letter, name in zip("QXZ", names, strict=False)
    ]
    entries[0].extra = extra
    content = zip_of(io.BytesIO(), [(entry, b"page") for entry in entries]).getvalue()
    for entry, name in zip(entries, names, strict=True):
        content = content.replace(entry.filename.encode(), name)
    return content


def names_and_warnings(content):
    warnings = []
    return [item.name[2:] for item in unpacked(Input("z", content), warnings.append)], warnings


def unicode_path(name, made_for):
    field = struct.pack("<BL", 1, zlib.crc32(made_for)) + name.encode()
    return struct.pack("<HHB", 0x5455, 1, 0) + struct.pack("<HH", 0x7075, len(field)) + field


def test_a_unicode_path_field_counts_unless_it_is_stale():
    stored = "三班\\张伟.jpg".encode("gbk")
    field = unicode_path("三班\\张伟.jpg", made_for=stored)
    assert names_and_warnings(legacy_zip(stored, extra=field)) == (["三班/张伟.jpg"], [])
    assert names_and_warnings(legacy_zip(b"Renamed.jpg", extra=field)) == (["Renamed.jpg"], [])


def test_utf8_that_is_not_flagged_needs_no_warning():
    assert names_and_warnings(legacy_zip("Zoë\\1.jpg".encode())) == (["Zoë/1.jpg"], [])


def test_half_a_character_is_no_backslash():
    stored = [f"3a\\{name}.jpg".encode("shift_jis") for name in ("ソラ", "ダラ", "能登")]
    names, (warning,) = names_and_warnings(legacy_zip(*stored))
    assert len(set(names)) == 3 and {name.rpartition("/")[0] for name in names} == {"3a"}
    assert "UTF-8" in warning


def test_sidecars_and_earlier_output_are_passed_over(printed_page, tmp_path):
    wanted = ["Ann.HEIC", "Ben.mov", "Cy-marked.jpg"]
    others = ["Ann.MOV", "Ann.HEIC.json", "IMG_O1.AAE", "marks-incomplete-2.xlsx", "~$marks.xlsx"]
    files = dict.fromkeys(wanted + others, b"any")
    files["Ann-marked-2.jpg"] = marked_jpeg(glunum.mark(printed_page("3 + 5 = 8")))
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert [file.source.name for file in list_files([str(tmp_path)])] == wanted
    assert names_and_warnings(zip_of(io.BytesIO(), files.items()).getvalue())[0] == wanted
    assert [file.name for file in list_files(["Ann.HEIC", "Ann.MOV"])] == ["Ann.HEIC"]
    assert [file.name for file in list_files(["Ann.AAE"])] == ["Ann.AAE"]

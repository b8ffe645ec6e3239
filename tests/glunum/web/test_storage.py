"""What is on the disk: after kills, a full disk, deletions and upgrades."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from urllib.error import HTTPError

import pytest

from benchmarks.markbook_kills import killed, page_of_sums
from benchmarks.markbook_server import Server
from glunum import GlunumError
from glunum.classroom.markbook import schema, store
from glunum.classroom.markbook.marker import Marker
from glunum.classroom.markbook.store import DATABASE, Store
from glunum.web.app import create_app

FORMAT_1 = Path(__file__).parents[1] / "stored" / "markbook-1.sql"


def test_no_acknowledged_change_is_lost_in_a_kill(tmp_path):
    figures = killed(tmp_path, kills=3)
    assert (figures["lost"], figures["integrity"], figures["stray files"]) == (0, "ok", 0)
    assert figures["acknowledged"]["corrections"] > 0


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_refuses_changes_and_loses_none(tmp_path):
    import resource

    def verdicts():
        return [each["verdict"] for each in server.view(work)["pages"][0]["marks"]["problems"]]

    with Server(tmp_path).running() as server:
        work = server.call("POST", "quick")["id"]
        server.add(work, [page_of_sums(20)])
        server.call("POST", "corrections", problems=[1], verdict="wrong")
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1000, limits[1]))
        with pytest.raises(HTTPError, match="507") as refusal:
            server.call("POST", "corrections", problems=[2], verdict="wrong")
        assert b"make room" in refusal.value.read()
        assert verdicts() == ["wrong", "right", "right", "right"]
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
        server.call("POST", "corrections", problems=[3], verdict="blank")
        server.process.kill()
    with server.running():
        assert verdicts() == ["wrong", "right", "blank", "right"]


def test_a_nearly_full_disk_holds_photos_back_but_takes_corrections(
    teacher, marker, files, monkeypatch
):
    teacher.start().add(("Ann.png", files.sum()))
    teacher.send(("Ben.png", files.sum()))
    with monkeypatch.context() as patch:
        patch.setattr(store, "RESERVED_BYTES", 2 * shutil.disk_usage(marker.store.folder).total)
        marker.catch_up()
        assert "disk is full" in teacher.call("GET", f"assignments/{teacher.work}")["trouble"]
        teacher.correct(1, verdict="wrong")
    assert teacher.problems("verdict") == [["wrong"], ["right"]]
    assert len(list(marker.store.folder.glob("photos/*"))) == 2


@pytest.mark.parametrize(
    ("path", "is_pupil_kept"),
    [
        ("pages/1", True),
        ("assignments/1", True),
        ("pupils/1", False),
        ("classes/1", False),
        ("book", False),
    ],
)
def test_what_is_deleted_is_gone_from_every_file(teacher, marker, files, path, is_pupil_kept):
    def on_disk():
        paths = (path for path in marker.store.folder.rglob("*") if path.is_file())
        return b"".join(path.read_bytes() for path in paths)

    teacher.start("Quentin").add(("Quentin private.png", files.sum()))
    teacher.correct(1, text="31415+1=31416")
    (photo,) = (path.read_bytes() for path in marker.store.folder.glob("photos/*"))
    traces = (b"private.png", b"31415+1", b"20+10=30", photo)
    assert all(trace in on_disk() for trace in traces)
    teacher.call("DELETE", path)
    assert not any(trace in on_disk() for trace in traces)
    assert (b"Quentin" in on_disk()) == is_pupil_kept


@pytest.mark.skipif(os.name != "posix", reason="these are POSIX's permissions")
def test_only_its_user_can_read_the_folder(teacher, marker, files):
    teacher.start().add(("Ann.png", files.sum()))
    teacher.send(("Ben.png", files.sum()))
    paths = [marker.store.folder, *marker.store.folder.rglob("*")]
    assert len(paths) == 6 and not any(path.stat().st_mode & 0o077 for path in paths)


def test_a_folder_in_other_use_is_refused_and_left_alone(marker, tmp_path):
    with pytest.raises(GlunumError, match="another glunum serve is using it"):
        Store(marker.store.folder)
    with pytest.raises(GlunumError, match="holds other files"):
        Store(tmp_path)
    (tmp_path / DATABASE).write_text("damaged " * 100)
    with pytest.raises(GlunumError, match="put back a copy"):
        Store(tmp_path)
    assert (tmp_path / DATABASE).read_text() == "damaged " * 100


@pytest.fixture
def released(tmp_path, files):
    """A folder in format 1, with one corrected page."""
    folder = tmp_path / "released"
    (folder / "photos").mkdir(parents=True)
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript(FORMAT_1.read_text("utf-8"))
        ((photo,),) = database.execute("SELECT file FROM pages")
    (folder / "photos" / photo).write_bytes(files.page("3 + 5 = 8", "20 + 10 = 30"))
    return folder


def opened(folder):
    with closing(Store(folder)) as kept:
        client = create_app(Marker(kept)).test_client()
        client.post("/api/join", json={"key": kept.value("SELECT key FROM books")})
        (page,) = client.get("/api/pages?assignment=1").json["pages"]
        assert client.get("/api/problems/1/picture").status_code == 200
        assert client.get("/api/problems/1").json["suggestions"][0]["text"] == "3+5=6"
        marks = [(each["text"], each["verdict"], each["corrected"]) for each in page["problems"]]
        assert (page["pupil"], marks) == (
            "Zoë",
            [("3+5=6", "wrong", True), ("20+10=30", "right", False)],
        )
        assert client.get("/api/book").json["undo"]
        return kept.value("PRAGMA user_version")


def test_the_first_format_opens_whole(released):
    assert opened(released) == len(schema.STEPS)


def test_a_migration_is_taken_whole_or_not_at_all(released, monkeypatch):
    steps, added = schema.STEPS, "ALTER TABLE pupils ADD COLUMN house TEXT"
    monkeypatch.setattr(schema, "STEPS", (*steps, added, "DELETE FROM pages; SELECT nonsense"))
    with pytest.raises(GlunumError, match="cannot open the markbook"):
        Store(released)
    monkeypatch.setattr(schema, "STEPS", (*steps, added))
    assert opened(released) == opened(released) == len(steps) + 1
    monkeypatch.setattr(schema, "STEPS", steps)
    with pytest.raises(GlunumError, match="upgrade glunum"):
        Store(released)

import io
import json
import os
import socket
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import openpyxl
import pytest
from PIL import Image

import glunum
from data_pipelines.sources.own_lines import load_lines
from glunum.classroom.marked_files import marked_jpeg
from glunum.cli import main
from glunum.web.app import create_app
from glunum.web.workspace import IDLE_SECONDS, Workspaces


@pytest.fixture
def workspaces():
    return Workspaces()


@pytest.fixture
def app(workspaces):
    return create_app(workspaces, threads=2)


@pytest.fixture
def client(app):
    return app.test_client()


def saved(image, kind="PNG", **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def add(client, content, **query):
    lines = client.post("/api/pages", data=content, query_string=query).text.splitlines()
    return [json.loads(line) for line in lines]


def test_a_body_or_a_form_gives_the_commands_records(client, example):
    record = {**glunum.mark(example).to_json(), "file": "a.jpg"}
    as_curl_sends = {
        "data": example.read_bytes(),
        "content_type": "application/x-www-form-urlencoded",
    }
    assert client.post("/api/mark?name=a.jpg", **as_curl_sends).json == {"pages": [record]}
    form = {"file": [(example.open("rb"), "a.jpg"), (io.BytesIO(b""), "b.jpg")]}
    failure = {"file": "b.jpg", "error": "the file is empty"}
    assert client.post("/api/mark", data=form).json == {"pages": [record, failure]}
    assert client.get("/api/pages").json == {"pages": []}


def test_reading(client, printed_page):
    line = saved(printed_page("12 + 7 = 19").crop((40, 50, 260, 105)))
    assert client.post("/api/read", data=line).json["pages"][0]["text"] == "12+7=19"
    assert client.post("/api/read?as=word", data=line).status_code == 400


def test_what_cannot_be_marked_gets_its_cause(client):
    answer = client.post("/api/mark", data=b"hello")
    assert answer.status_code == 422 and "not a picture" in answer.json["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:9"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "rebound.example"},
        {"Host": "localhost.rebound.example"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.get("/api/pages", headers=headers).status_code == 403
    assert client.post("/api/mark", headers=headers).status_code == 403


def test_with_a_token_every_route_needs_it(workspaces):
    app = create_app(workspaces, token="sixteen-letters!")
    values = {"id": 1, "number": 0, "name": "marked", "filename": "main.js"}
    for rule in app.url_map.iter_rules():
        path = rule.build({name: values[name] for name in rule.arguments})[1]
        for method in rule.methods:
            for query in ("", "?token=", "?token=é"):
                assert app.test_client().open(path + query, method=method).status_code == 401
    bearer = {"Authorization": "Bearer sixteen-letters!"}
    assert app.test_client().get("/api/pages", headers=bearer).status_code == 200


def test_each_browser_sees_only_its_own_pages_until_they_expire(app, client, workspaces, example):
    add(client, example.read_bytes())
    stranger = app.test_client()
    assert stranger.get("/api/pages").json == {"pages": []}
    assert stranger.get("/api/pages/1/picture").status_code == 404
    workspaces.forget_idle(time.monotonic() + IDLE_SECONDS - 60)
    assert client.get("/api/pages/1/picture").status_code == 200
    workspaces.forget_idle(time.monotonic() + IDLE_SECONDS + 60)
    assert client.get("/api/pages/1/picture").status_code == 404


def test_no_picture_that_leaves_has_the_photos_metadata(client, example):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[27] = "secret place"
    photo = saved(Image.open(example), "JPEG", exif=exif, comment="secret", xmp=b"<secret/>")
    assert photo.count(b"secret") == 3
    add(client, photo)
    client.patch("/api/pages/1/problems/0", json={"text": "36+27=63"})
    for path in ("pages/1/picture", "pages/1/problems/0/picture", "marked.zip", "corrections.zip"):
        answer = client.get(f"/api/{path}")
        assert len(answer.data) > 1000 and b"secret" not in answer.data


def test_photos_of_one_name_are_not_one_pupil(client, printed_page):
    page = saved(printed_page("3 + 5 = 8"))
    for query in ({}, {}, {"pupil": "../Ann"}, {"pupil": "../Ann"}):
        add(client, page, name="image.jpg", **query)
    rows = list(
        openpyxl.load_workbook(io.BytesIO(client.get("/api/marks.xlsx").data))["Pupils"].values
    )
    assert [row[:2] for row in rows[1:]] == [("../Ann", 2), ("image", 1), ("image (2)", 1)]
    names = zipfile.ZipFile(io.BytesIO(client.get("/api/marked.zip").data)).namelist()
    assert len(set(names)) == 5 and not any("/" in name for name in names)


@pytest.mark.parametrize(
    "edit", [{}, [], {"text": 5}, {"text": ""}, {"text": "=cmd()"}, {"verdict": "good"}, {"a": "b"}]
)
def test_a_bad_correction_changes_nothing(client, printed_page, edit):
    (page,) = add(client, saved(printed_page("3 + 5 = 8")))
    answer = client.patch("/api/pages/1/problems/0", json=edit)
    assert answer.status_code == 400 and answer.json["error"]
    assert client.get("/api/pages").json["pages"][0]["problems"] == page["problems"]


def test_only_confirmed_lines_are_exported_and_they_read_back(client, example, tmp_path):
    add(client, saved(Image.open(example).rotate(90, expand=True)))
    edits = {
        0: {"verdict": "right"},
        1: {"verdict": "wrong"},  # which does not say what was written
        2: {"verdict": "wrong"},
        3: {"text": "72 : 9 = 8"},
        10: {"text": "487+256=743"},  # a column sum
    }
    for number, edit in edits.items():
        assert client.patch(f"/api/pages/1/problems/{number}", json=edit).status_code == 200
    (tmp_path / "c.zip").write_bytes(client.get("/api/corrections.zip").data)
    lines = load_lines([tmp_path / "c.zip"])
    assert {line.text for line in lines} == {"36+27=63", "72÷9=8"}
    assert all(glunum.read(line.grey).text == line.text for line in lines)


def test_thirty_uploads_at_once_leave_no_file_and_get_their_own_marks(
    serving, printed_page, tmp_path
):
    pages = [saved(printed_page(f"{number} + 10 = {number + 10}")) for number in range(20, 50)]
    with serving(TMPDIR=str(tmp_path)) as (_, url), ThreadPoolExecutor(30) as pool:
        answers = pool.map(lambda page: json.load(urlopen(f"{url}api/pages", page)), pages)
        texts = [[problem["text"] for problem in answer["problems"]] for answer in answers]
        assert not list(tmp_path.iterdir())
    assert texts == [[f"{number}+10={number + 10}"] for number in range(20, 50)]


def test_it_listens_on_loopback_and_refuses_a_large_body_before_it_is_sent(serving):
    with serving() as (process, url):
        if Path("/proc/net/tcp").exists():
            listening = f"0100007F:{urlsplit(url).port:04X} 00000000:0000 0A"
            assert listening in Path("/proc/net/tcp").read_text()
        with pytest.raises(HTTPError, match="413"):
            urlopen(Request(f"{url}api/mark", b"", {"Content-Length": "400000001"}), timeout=20)
    assert process.returncode == 0 or os.name == "nt"


def test_a_taken_port_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "choose another --port" in capsys.readouterr().err


def add_together(client, files, **query):
    """As the page does it."""
    plan = client.post("/api/batches", json=[path for path, _ in files]).json
    sent = [file for file, wanted in zip(files, plan["wanted"], strict=True) if wanted]
    return [
        r
        for path, content in sent
        for r in add(client, content, name=path, batch=plan["batch"], **query)
    ]


def test_a_dropped_folder_follows_the_commands_rules(client, printed_page):
    page = printed_page("3 + 5 = 8")
    paths = "Ann.png Ann.MOV .DS_Store Di/1.png Di/2.png late/Ben.png late/Cy.png".split()
    files = [(f"class/{path}", saved(page)) for path in paths]
    files.append(("class/Di/Di-1-marked.jpg", marked_jpeg(glunum.mark(page))))
    records = add_together(client, files)
    assert [record["pupil"] for record in records] == ["Ann", "Di", "Di", "late/Ben", "late/Cy"]
    (warning,) = [warning for record in records for warning in record["warnings"]]
    assert '"late"' in warning
    client.delete("/api/pages")
    records = add_together(client, files, name_by="folder")
    assert [record["pupil"] for record in records] == ["Ann", "Di", "Di", "late", "late"]


def test_namesakes_stay_apart(client, printed_page):
    page, packed = saved(printed_page("3 + 5 = 8")), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("Ann.png", page)
        archive.writestr("Ben.png", page)
    batches = (
        [("3a.zip", packed.getvalue()), ("3b.zip", packed.getvalue())],
        [("3c/Ann.png", page)],
        [("3d/Ann.png", page)],
        [("image.jpg", page)] * 2,
    )
    assert [record["pupil"] for files in batches for record in add_together(client, files)] == [
        "3a/Ann", "3a/Ben", "3b/Ann", "3b/Ben", "Ann", "Ann (2)", "image", "image (2)",
    ]  # fmt: skip


def test_a_bad_batch_is_refused(client):
    assert client.post("/api/batches", json=[1]).status_code == 400
    assert client.post("/api/pages?batch=unknown", data=b"x").status_code == 400

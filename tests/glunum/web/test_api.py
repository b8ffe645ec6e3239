"""The documented JSON interface, and who may use it."""

import io
import json
import os
import re
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product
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


def test_reading(client, printed_page, files):
    line = files.saved(printed_page("12 + 7 = 19").crop((40, 50, 260, 105)))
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


def every_request(app):
    """With each of a route's choices, and 1 for every id."""
    for rule in app.url_map.iter_rules():
        pattern = re.sub(r"<(int|path):\w+>", "1", rule.rule)
        choice = re.search(r"<any\((.*)\):\w+>", pattern)
        paths = (
            [pattern.replace(choice[0], w) for w in choice[1].split(", ")] if choice else [pattern]
        )
        yield from product(rule.methods, paths)


def test_with_a_token_every_route_needs_it(marker):
    app = create_app(marker, token="sixteen-letters!")
    for method, path in every_request(app):
        for query in ("", "?token=", "?token=é"):
            assert app.test_client().open(path + query, method=method).status_code == 401
    bearer = {"Authorization": "Bearer sixteen-letters!"}
    assert app.test_client().get("/api/pages", headers=bearer).status_code == 200


def test_another_browser_can_neither_see_nor_change_anything(app, teacher, files):
    teacher.start("Ann Secret", "Ben").set_sheet(blank=files.worksheet(), key=files.worksheet("23"))
    teacher.add(("Ann Secret.jpg", files.worksheet("23")))
    teacher.correct(1, verdict="wrong")
    before = teacher.call("GET", "assignments/1")
    stranger, place = app.test_client(), files.place(1)
    stranger.post("/api/quick")
    bodies = (
        {"name": "x"}, {"pupil": "x"}, {"verdict": "blank"}, {"problems": [1], "verdict": "blank"},
        {"into": 2}, {"pupils": ["x"]}, {"files": []}, {"after": 0}, {"pages": [1]},
        {"place": place}, {"answer": "5"}, {"sheet_page": 1, "place": place, "answer": "5"},
        {"assignment": 2},
    )  # fmt: skip
    for method, path in every_request(app):
        for body in bodies if method in ("POST", "PUT", "PATCH") else [None]:
            answer = stranger.open(f"{path}?assignment=1", method=method, json=body)
            assert b"Secret" not in answer.data
            if "/1" in path and method != "OPTIONS":
                assert answer.status_code in (400, 404, 409), (method, path, body)
    assert teacher.call("GET", "assignments/1") == before


def test_no_picture_that_is_kept_or_leaves_has_the_photos_metadata(client, marker, example, files):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[27] = "secret place"
    photo = files.saved(Image.open(example), "JPEG", exif=exif, comment="secret", xmp=b"<secret/>")
    assert photo.count(b"secret") == 3
    add(client, photo)
    client.patch("/api/pages/1/problems/0", json={"text": "36+27=63"})
    for path in (
        "pages/1/picture",
        "pages/1/top",
        "pages/1/problems/0/picture",
        "marked.zip",
        "marked.pdf",
        "corrections.zip",
    ):
        answer = client.get(f"/api/{path}")
        assert len(answer.data) > 1000 and b"secret" not in answer.data
    assert not any(b"secret" in path.read_bytes() for path in marker.store.folder.glob("photos/*"))


def test_photos_of_one_name_are_not_one_pupil(client, files):
    for number, query in enumerate(({}, {}, {"pupil": "../Ann"}, {"pupil": "../Ann"})):
        add(client, files.sum(20 + number), name="image.jpg", **query)
    rows = list(
        openpyxl.load_workbook(io.BytesIO(client.get("/api/marks.xlsx").data))["Pupils"].values
    )
    assert [row[:2] for row in rows[1:]] == [("../Ann", 2), ("image", 1), ("image (2)", 1)]
    names = zipfile.ZipFile(io.BytesIO(client.get("/api/marked.zip").data)).namelist()
    assert len(set(names)) == 5 and not any("/" in name for name in names)


@pytest.mark.parametrize(
    "edit", [{}, [], {"text": 5}, {"text": ""}, {"text": "=cmd()"}, {"verdict": "good"}, {"a": "b"}]
)
def test_a_bad_correction_changes_nothing(client, edit, files):
    (page,) = add(client, files.page("3 + 5 = 8"))
    answer = client.patch("/api/pages/1/problems/0", json=edit)
    assert answer.status_code == 400 and answer.json["error"]
    assert client.get("/api/pages").json["pages"][0]["problems"] == page["problems"]


def test_only_confirmed_lines_are_exported_and_they_read_back(client, example, tmp_path, files):
    add(client, files.saved(Image.open(example).rotate(90, expand=True)))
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


def test_thirty_uploads_at_once_leave_no_file_and_get_their_own_marks(serving, tmp_path, files):
    pages = [files.page(f"{number} + 10 = {number + 10}") for number in range(20, 50)]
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


def test_a_taken_port_gets_one_line(capsys, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--data", str(tmp_path), "--port", str(taken.getsockname()[1])]) == 1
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


def test_a_dropped_folder_follows_the_commands_rules(client, printed_page, files):
    page = printed_page("3 + 5 = 8")
    paths = "Ann.png Ann.MOV .DS_Store Di/1.png Di/2.png late/Ben.png late/Cy.png".split()
    chosen = [(f"class/{path}", files.saved(page)) for path in paths]
    chosen.append(("class/Di/Di-1-marked.jpg", marked_jpeg(glunum.mark(page))))
    records = add_together(client, chosen)
    assert [record["pupil"] for record in records] == ["Ann", "Di", "Di", "late/Ben", "late/Cy"]
    (warning,) = [warning for record in records for warning in record["warnings"]]
    assert '"late"' in warning
    client.delete("/api/pages")
    records = add_together(client, chosen, name_by="folder")
    assert [record["pupil"] for record in records] == ["Ann", "Di", "Di", "late", "late"]


def test_namesakes_stay_apart(client, files):
    page, packed = files.page("3 + 5 = 8"), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("Ann.png", page)
        archive.writestr("Ben.png", page)
    batches = (
        [("3a.zip", packed.getvalue()), ("3b.zip", packed.getvalue())],
        [("3c/Ann.png", page)],
        [("3d/Ann.png", page)],
        [("image.jpg", page), ("image.jpg", files.page("2 + 3 = 5"))],
    )
    assert [record["pupil"] for each in batches for record in add_together(client, each)] == [
        "3a/Ann", "3a/Ben", "3b/Ann", "3b/Ben", "Ann", "Ann (2)", "image", "image (2)",
    ]  # fmt: skip


def test_a_bad_batch_is_refused(client):
    assert client.post("/api/batches", json=[1]).status_code == 400
    assert client.post("/api/pages?batch=unknown", data=b"x").status_code == 400


def test_the_same_zip_can_be_sent_again_after_a_cut(client, files):
    pages = {f"{name}/{n}.png": files.sum(20 + n) for name in ("Ann", "Ben") for n in (1, 2)}
    packed = files.zip(pages)
    cut = client.post("/api/pages?name=3a.zip", data=packed, buffered=False)
    first = json.loads(next(cut.response))
    cut.close()
    records = add(client, packed, name="3a.zip")
    assert records[0]["id"] == first["id"]
    assert [record["to_come"] for record in records] == [3, 2, 1, 0]
    kept = client.get("/api/pages").json["pages"]
    assert [page["pupil"] for page in kept] == ["Ann", "Ann", "Ben", "Ben"]


def test_clearing_stops_a_request_under_way(client, files):
    stack = files.stack(*([f"{number} + 10 = {number + 10}"] for number in range(20, 26)))
    lines = client.post("/api/pages", data=stack, buffered=False).response
    next(lines)
    client.delete("/api/pages")
    assert "cleared" in json.loads(next(lines))["error"]
    assert client.get("/api/pages").json == {"pages": []}


@pytest.mark.parametrize("together", [False, True])
def test_each_childs_zip_of_one_photo_is_that_childs(client, files, together):
    zips = [(f"{name}.zip", files.zip({"IMG_0001.jpg": files.sum()})) for name in ("Ann", "Ben")]
    batches = [zips] if together else [[each] for each in zips]
    assert [r["pupil"] for each in batches for r in add_together(client, each)] == ["Ann", "Ben"]


def test_a_stray_file_is_no_pupil_and_its_message_says_what_to_do(client, files):
    page = files.sum()
    strays = [("notes.txt", b"hello"), ("Ann/read me.txt", b"hello"), ("Cy.png", page[:200])]
    records = add_together(client, [("Ann/1.png", page), ("Ann/2.png", page), *strays])
    assert [record["pupil"] for record in records if "error" not in record] == ["Ann", "Ann"]
    assert records[2]["error"] == "not a picture or PDF: add a photo or a scan of the page"
    assert records[4]["error"].endswith("damaged or incomplete: copy it again, or take a new photo")
    book = openpyxl.load_workbook(io.BytesIO(client.get("/api/marks.xlsx").data))
    assert [row[0] for row in book["Pupils"].values] == ["Pupil", "Ann"]
    assert book["Pages"].max_row == 6


def test_a_form_of_many_files_is_taken_or_told_why_not(client):
    def post(count):
        return client.post(
            "/api/mark", data={"f": [(io.BytesIO(b"x"), "a.jpg") for _ in range(count)]}
        )

    assert len(post(1001).json["pages"]) == 1001
    assert "more than 5000 files" in post(5001).json["error"]


@pytest.mark.parametrize("path", ["nothing", "pages/9/picture", f"pages/{10**30}/picture", "mark"])
def test_an_error_is_in_our_own_words(client, path):
    error = client.get(f"/api/{path}").json["error"]
    assert error[0].islower() and ": " in error


def exported_texts(client):
    labels = zipfile.ZipFile(io.BytesIO(client.get("/api/corrections.zip").data)).read("labels.tsv")
    return [line.split("\t")[1] for line in labels.decode().splitlines()[1:]]


@pytest.mark.parametrize(
    ("edits", "texts"),
    [
        ([{"verdict": "right"}, {"verdict": "wrong"}], []),
        ([{"verdict": "wrong"}, {"verdict": "right"}], ["3+5=8"]),
        ([{"text": "3+5=6"}, {"verdict": "right"}], []),
        ([{"text": "3+5=6"}, {"verdict": "right"}, {"verdict": "wrong"}], ["3+5=6"]),
        ([{"text": "3+5=6"}, {"text": "3+5=9"}], ["3+5=9"]),
        ([{"text": "2+3=2+3"}, {"verdict": "none"}], []),
        ([{"text": "3+5=6"}, {"text": "8"}], []),  # the question was not typed
    ],
)
def test_the_corrections_follow_a_change_of_mind(client, files, edits, texts):
    add(client, files.page("3 + 5 = 8"))
    for edit in edits:
        client.patch("/api/pages/1/problems/0", json=edit)
    assert exported_texts(client) == texts

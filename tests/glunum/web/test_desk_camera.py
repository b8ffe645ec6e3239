"""The server's camera, with a stand-in that shows whatever the test lays on the desk."""

import itertools
import threading
import time

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from glunum.classroom.markbook import camera_feed
from glunum.errors import GlunumError
from glunum.io.camera import Frame
from glunum.web.app import create_app


class Desk:
    def __init__(self):
        self.picture, self.released = np.full((400, 520, 3), 90, np.uint8), threading.Event()

    def frames(self):
        try:
            for step in itertools.count():
                if self.picture is None:
                    raise GlunumError("the camera 0 has stopped")
                yield Frame(step / 5, self.picture)
                time.sleep(0.01)
        finally:
            self.released.set()


@pytest.fixture
def desk():
    return Desk()


@pytest.fixture
def app(marker, desk):
    feed = camera_feed.CameraFeed(marker, desk.frames)
    yield create_app(marker, camera=feed)
    feed.close()


def once(teacher, **wanted):
    for _ in range(3000):
        status = teacher.call("GET", f"assignments/{teacher.work}/camera")
        if wanted.items() <= status.items():
            return status
        time.sleep(0.01)
    raise AssertionError(status)


def test_each_resting_page_is_added_once_and_dealt(teacher, desk, printed_page):
    path = f"assignments/{teacher.start('Ann', 'Ben').work}/camera"
    teacher.call("PUT", path)
    once(teacher, state="nothing new", added=0)
    for count, line in enumerate(("3 + 5 = 8", "20 + 5 = 26"), 1):
        desk.picture = np.asarray(printed_page(line))
        once(teacher, state="added", added=count)
    preview = np.frombuffer(teacher.client.get(f"/api/{path}/preview").data, np.uint8)
    assert cv2.absdiff(cv2.imdecode(preview, cv2.IMREAD_COLOR), desk.picture).mean() < 2

    assert teacher.call("DELETE", path)["state"] == "off" and desk.released.wait(10)
    assert teacher.owners() == ["Ann", "Ben"]
    assert teacher.problems("verdict") == [["right"], ["wrong"]]


def test_another_markbook_can_neither_see_nor_take_nor_stop_it(teacher, app, marker):
    path = f"/api/assignments/{teacher.start().work}/camera"
    teacher.client.put(path)
    once(teacher, state="nothing new")
    other = type(teacher)(app.test_client(), marker).start()
    assert other.client.get(f"{path}/preview").status_code == 404
    assert other.client.put(path).status_code == 404
    assert other.client.put(f"/api/assignments/{other.work}/camera").status_code == 409
    other.client.delete(path)
    assert teacher.client.get(path).json["state"] == "nothing new"


def test_it_turns_off_when_nobody_watches_and_tells_of_a_failure(teacher, desk, monkeypatch):
    path = f"assignments/{teacher.start().work}/camera"
    with monkeypatch.context() as patch:
        patch.setattr(camera_feed, "_UNWATCHED_SECONDS", 0.05)
        teacher.call("PUT", path)
        assert desk.released.wait(10)
    once(teacher, state="off", error=None)
    desk.picture = None
    teacher.call("PUT", path)
    once(teacher, state="off", error="the camera 0 has stopped")


def test_a_server_has_no_camera_unless_it_is_asked_for(marker):
    client = create_app(marker).test_client()
    client.post("/api/quick")
    assert client.get("/api/assignments/1/camera").json == {"state": "absent"}
    assert "--camera" in client.put("/api/assignments/1/camera").json["error"]


def test_the_page_shows_a_preview_and_the_added_page(serving, visit, printed_page, pi_camera):
    pi_camera(printed_page("3 + 5 = 8"), "2048x1536", count=1000)
    with serving("--camera") as (_, address):
        tab = visit(address)
        tab.open_assignment("Ann")
        tab.button("Start the camera").click()
        expect(tab.locator(".camera")).to_contain_text("1 page added")
        expect(tab.get_by_alt_text("What the camera sees")).to_have_js_property("naturalWidth", 960)
        expect(tab.locator(".stack .score")).to_have_text("1 of 1")
        tab.button("Stop the camera").click()
        expect(tab.button("Start the camera")).to_be_visible()

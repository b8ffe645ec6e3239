import json
from contextlib import closing

import cv2
import numpy as np
import openpyxl
import pytest
from PIL import Image

import glunum
from glunum.cli import main
from glunum.errors import GlunumError
from glunum.io import camera
from glunum.io.camera import Frame
from glunum.marking.steadiness import steady_pages


def on_desk(page, shift=0):
    desk = np.full((480, 720, 3), 90, np.uint8)
    desk[40:440, 100:620] = np.asarray(page)
    return np.roll(desk, shift, axis=1)


def test_each_page_in_a_video_is_marked_once_when_it_rests(printed_page, tmp_path, capsys):
    first, second = printed_page("3 + 5 = 8", "9 - 3 = 5"), printed_page("20 + 5 = 25")
    hand = cv2.circle(on_desk(first), (200, 200), 120, (90, 120, 180), -1)
    scenes = [
        *[np.full((480, 720, 3), 90, np.uint8)] * 10,
        *[on_desk(first, shift) for shift in range(96, 0, -6)],
        *[on_desk(first)] * 20, hand, hand, *[on_desk(first)] * 10,
        *[on_desk(second, shift) for shift in range(96, 0, -12)],
        *[on_desk(second)] * 10,
    ]  # fmt: skip
    path, rng = str(tmp_path / "desk.avi"), np.random.default_rng(0)
    video = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), 10, (720, 480))
    for scene in scenes:
        flicker = scene * rng.uniform(0.85, 0.95) + rng.normal(0, 4, (480, 720, 1))
        video.write(flicker.clip(0, 255).astype(np.uint8))
    video.release()

    assert main(["mark", "--camera", path, "--json", "--out", str(tmp_path)]) == 0
    records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [[(p["text"], p["verdict"]) for p in record["problems"]] for record in records] == [
        [("3+5=8", "right"), ("9-3=5", "wrong")],
        [("20+5=25", "right")],
    ]
    assert openpyxl.load_workbook(tmp_path / "marks.xlsx")["Pages"].max_row == 3


def test_a_slow_drift_is_not_rest(printed_page):
    page = printed_page("3 + 5 = 8")
    drifting = (Frame(step / 30, on_desk(page, step)) for step in range(60))
    assert not list(steady_pages(drifting, glunum.mark))


def test_the_pis_camera_is_read_and_its_failure_loses_nothing(
    printed_page, pi_camera, python, tmp_path
):
    pi_camera(printed_page("3 + 5 = 8"))
    done = python("-m", "glunum", "mark", "--camera", "--out", tmp_path)
    assert "3+5=8" in done.stdout and (tmp_path / "marks.xlsx").exists()
    assert done.returncode == 1 and done.stderr.endswith("the sensor failed\n")


@pytest.mark.parametrize(
    ("sensor", "size"), [("4608x2592", (1296, 2304)), ("4056x3040", (1534, 2048))]
)
def test_the_pis_frame_has_the_sensors_shape_and_its_brightest_shades(pi_camera, sensor, size):
    colours = [(255, 255, 255), (243, 243, 243), (200, 30, 30)]
    pi_camera(Image.fromarray(np.uint8([colours]).repeat(50, axis=1)), sensor)
    with closing(camera.frames("auto")) as frames:
        bgr = next(frames).bgr
    assert bgr.shape[:2] == size
    seen = bgr[100, [size[1] // 6, size[1] // 2, size[1] * 5 // 6], ::-1]
    np.testing.assert_allclose(seen, colours, atol=1)


def test_a_camera_that_falls_silent_gets_a_message(pi_camera, monkeypatch):
    pi_camera(Image.new("RGB", (8, 8)), ending="time.sleep(600)")
    frames = camera.frames("pi")
    next(frames)
    monkeypatch.setattr(camera, "_PI_PATIENCE", 0.5)
    with pytest.raises(GlunumError, match="sends no picture.*ribbon"):
        list(frames)


def test_no_camera_gets_one_line(tmp_path, capsys):
    assert main(["mark", "--camera", str(tmp_path / "absent.avi")]) == 1
    assert "cannot get a picture" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="2"):
        main(["mark", "a.jpg", "--camera"])

"""Frames from an OpenCV device, a video file or the Raspberry Pi's camera."""

import math
import re
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from glunum.errors import GlunumError
from glunum.quiet import native_logs_hidden

_PI_PIXELS, _PI_RATE = 3_100_000, 5
_PI_ROW_STEP = 128  # rows of any other length are padded
_PI_PATIENCE = 15.0  # seconds
_PI_PROGRAM = "rpicam-vid"


class Frame(NamedTuple):
    seconds: float
    bgr: np.ndarray


def frames(device: str) -> Iterator[Frame]:
    """`device` is "pi", a number, a device's or video's path, or "auto"."""
    if device == "auto":
        device = "pi" if shutil.which(_PI_PROGRAM) and _pi_sensor() else "0"
    return _pi_frames() if device == "pi" else _opencv_frames(device)


def _pi_sensor() -> tuple[int, int] | None:
    """The first camera's width and height."""
    listing = subprocess.run([_PI_PROGRAM, "--list-cameras"], capture_output=True, text=True)
    size = re.search(r"^0 : \S+ \[(\d+)x(\d+)", listing.stdout + listing.stderr, re.MULTILINE)
    return (int(size[1]), int(size[2])) if size else None


def _opencv_frames(device: str) -> Iterator[Frame]:
    is_video = not device.isdecimal() and Path(device).is_file()
    with native_logs_hidden():
        capture = cv2.VideoCapture(int(device)) if device.isdecimal() else cv2.VideoCapture(device)
    try:
        if not is_video:
            # Uncompressed, USB carries large frames slowly or not at all.
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            # Webcams start at 640 × 480, too coarse for a page. Each picks its nearest size.
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
        count = 0
        while (read := capture.read())[0]:
            count += 1
            seconds = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 if is_video else time.monotonic()
            yield Frame(seconds, read[1])
        if not count:
            raise GlunumError(f"cannot get a picture from the camera or video {device}")
        if not is_video:
            raise GlunumError(f"the camera {device} has stopped")
    finally:
        capture.release()


def _pi_frames() -> Iterator[Frame]:
    """Through the Pi's own program, as its Python library does not install with pip."""
    if not shutil.which(_PI_PROGRAM):
        raise GlunumError(f"the Pi's camera needs {_PI_PROGRAM}: sudo apt install rpicam-apps-lite")
    if not (sensor := _pi_sensor()):
        raise GlunumError("the Pi finds no camera: check both ends of its ribbon cable")
    width, height = _whole_view(*sensor)
    command = (
        f"{_PI_PROGRAM} --timeout 0 --nopreview --codec yuv420 --width {width} "
        f"--height {height} --framerate {_PI_RATE} --verbose 0 --flush --output -"
    ).split()
    size, stalled = width * height * 3 // 2, threading.Event()
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as camera,
    ):

        def give_up() -> None:
            stalled.set()
            camera.kill()

        def next_planes() -> bytes:
            assert camera.stdout
            # When the camera does not answer, the program restarts it for ever.
            watchdog = threading.Timer(_PI_PATIENCE, give_up)
            watchdog.start()
            try:
                return camera.stdout.read(size)
            finally:
                watchdog.cancel()

        try:
            while len(planes := next_planes()) == size:
                yield Frame(time.monotonic(), from_full_range(planes, width, height))
        finally:
            camera.kill()
        if stalled.is_set():
            raise GlunumError(
                "the Pi's camera sends no picture: check both ends of its ribbon cable"
            )
        log.seek(0)
        last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise GlunumError(f"the Pi's camera has stopped: {last_words}")


def _whole_view(sensor_width: int, sensor_height: int) -> tuple[int, int]:
    """A size of the sensor's own shape. For any other, the Pi crops the picture."""
    shape = sensor_width / sensor_height
    width = round(math.sqrt(_PI_PIXELS * shape) / _PI_ROW_STEP) * _PI_ROW_STEP
    return width, 2 * round(width / shape / 2)


def from_full_range(planes: bytes, width: int, height: int) -> np.ndarray:
    """YUV 4:2:0 as BGR. OpenCV's own conversion is for video range, and clips faint pencil."""
    luma, chroma = np.split(np.frombuffer(planes, np.uint8), [width * height])
    blue, red = (cv2.resize(c, (width, height)) for c in chroma.reshape(2, height // 2, width // 2))
    return cv2.cvtColor(cv2.merge([luma.reshape(height, width), red, blue]), cv2.COLOR_YCrCb2BGR)

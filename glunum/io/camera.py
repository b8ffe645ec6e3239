"""Frames from an OpenCV device, a video file or the Raspberry Pi's camera."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from glunum.errors import GlunumError
from glunum.quiet import native_logs_hidden

# Rows are padded to a multiple of up to 128 bytes, which this width already is.
_PI_WIDTH, _PI_HEIGHT, _PI_RATE = 2048, 1536, 5
_PI_PROGRAM = "rpicam-vid"


class Frame(NamedTuple):
    seconds: float
    bgr: np.ndarray


def frames(device: str) -> Iterator[Frame]:
    """`device` is "pi", a number, a device's or video's path, or "auto"."""
    if device == "auto":
        device = "pi" if _has_pi_camera() else "0"
    return _pi_frames() if device == "pi" else _opencv_frames(device)


def _has_pi_camera() -> bool:
    if not shutil.which(_PI_PROGRAM):
        return False
    listing = subprocess.run([_PI_PROGRAM, "--list-cameras"], capture_output=True, text=True)
    return "Available cameras" in listing.stdout + listing.stderr


def _opencv_frames(device: str) -> Iterator[Frame]:
    is_video = not device.isdecimal() and Path(device).is_file()
    with native_logs_hidden():
        capture = cv2.VideoCapture(int(device)) if device.isdecimal() else cv2.VideoCapture(device)
    try:
        if not is_video:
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
    command = (
        f"{_PI_PROGRAM} --timeout 0 --nopreview --codec yuv420 --width {_PI_WIDTH} "
        f"--height {_PI_HEIGHT} --framerate {_PI_RATE} --verbose 0 --flush --output -"
    ).split()
    size = _PI_WIDTH * _PI_HEIGHT * 3 // 2
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as camera,
    ):
        assert camera.stdout
        try:
            while len(planes := camera.stdout.read(size)) == size:
                yuv = np.frombuffer(planes, np.uint8).reshape(-1, _PI_WIDTH)
                yield Frame(time.monotonic(), cv2.cvtColor(yuv, cv2.COLOR_YUV2BGR_I420))
        finally:
            camera.kill()
        log.seek(0)
        last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise GlunumError(f"the Pi's camera has stopped: {last_words}")

import os
import sys

import pytest

FAKE_PI_CAMERA = """#!{python}
import sys, time, cv2
option = lambda name: sys.argv[sys.argv.index(name) + 1]
if "--list-cameras" in sys.argv:
    sys.exit(print("Available cameras\\n-----------------\\n0 : imx708 [{sensor} 10-bit RGGB] (/base)"))
size = int(option("--width")), int(option("--height"))
assert option("--codec") == "yuv420" and size[0] % 128 == 0
luma, red, blue = cv2.split(cv2.cvtColor(cv2.resize(cv2.imread("{picture}"), size), cv2.COLOR_BGR2YCrCb))
for _ in range({count}):
    sys.stdout.buffer.write(luma.tobytes() + blue[::2, ::2].tobytes() + red[::2, ::2].tobytes())
    sys.stdout.buffer.flush()
    time.sleep(0.3)
{ending}
"""  # noqa: E501


@pytest.fixture
def pi_camera(tmp_path, monkeypatch):
    def install(
        picture, sensor="3280x2464", ending='sys.exit("ERROR: the sensor failed")', count=5
    ):
        picture.save(tmp_path / "page.png")
        program = tmp_path / "rpicam-vid"
        facts = {"picture": tmp_path / "page.png", "sensor": sensor, "ending": ending}
        program.write_text(FAKE_PI_CAMERA.format(python=sys.executable, count=count, **facts))
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install

"""Cutting and resizing are integer arithmetic, so that marks do not depend on the processor."""

import numpy as np
import pytest

from glunum.vision.strips import Strip

CHECKSUMS = """
import zlib, numpy as np
from glunum.vision.resizing import resized_exactly
from glunum.vision.strips import Strip
grey = (np.arange(300 * 400).reshape(300, 400) ** 2 % 251).astype(np.uint8)
pictures = [resized_exactly(grey, 400 * scale, 300 * scale) for scale in (0.3, 0.6, 0.83, 1.7)]
pictures += [Strip(0.07, 30.3, 20.6, 350.1, low).cut_from(grey) for low in (41.2, 80.9, 190.4)]
print(zlib.crc32(b"".join(picture.tobytes() for picture in pictures)))
"""


def test_two_releases_of_opencv_give_the_pixels_that_arm_gave(python, legacy_python):
    assert python("-c", CHECKSUMS).stdout == "1058950373\n"
    assert python("-c", CHECKSUMS, executable=legacy_python).stdout == "1058950373\n"


@pytest.mark.parametrize("turns", range(4))
def test_a_level_strip_is_cut_pixel_for_pixel(turns):
    grey = np.random.default_rng(0).integers(0, 256, (100, 100), np.uint8)
    x, y = [(0, 0), (0, -100), (-100, -100), (-100, 0)][turns]
    cut = Strip(turns * np.pi / 2, x + 10, y + 20, x + 90, y + 60).cut_from(grey)
    np.testing.assert_array_equal(cut, np.rot90(grey, turns)[20:60, 10:90])


@pytest.mark.parametrize(("width", "low"), [(40_000, 70), (9_000, 24)])
def test_a_strip_may_be_longer_than_opencv_can_count(width, low):
    grey = np.zeros((100, width), np.uint8)
    grey[:, width // 2 :] = 200
    assert Strip(0, 0, 20, width, low).cut_from(grey).mean() == pytest.approx(100, abs=1)

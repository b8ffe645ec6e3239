import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.filled_sheets import photographed
from data_pipelines.synthetic.pen.drawing import Rng

STORIES = (
    "Ann has 14 apples and buys 9 more. How many has she?",
    "A rope of 7 m is cut in two. How long is each part?",
    "What share of a pizza is left if a quarter is eaten?",
    "School ends 90 minutes after two. What is the time?",
    "Which sign belongs between 38 and 83?",
    "How wide are 5 tiles of 12 cm, side by side?",
)
SUMS = ("36 + 27 =", "7 × 8 =", "52 - 19 =", "48 + 34 =", "6 × 9 =", "90 - 25 =")


class Worksheet:
    """Six printed questions. Stories have a line for the answer under them."""

    def __init__(self, questions):
        self._are_sums = questions[0].endswith("=")
        self.blank = Image.new("RGB", (1130, 1600), "white")
        pen = ImageDraw.Draw(self.blank)
        pen.text((90, 80), "Homework for Friday       Name:", "black", font_size=40)
        pen.text((90, 1480), "Check your work, and hand it in.", "black", font_size=30)
        for row, question in enumerate(questions):
            top = 260 + 200 * row
            first, times, rest = question.partition("×")
            pen.text((90, top), first + "x" * len(times) + rest, "black", font_size=34)
            if not self._are_sums:
                pen.line((200, top + 125, 700, top + 125), "black", 2)

    def place(self, row):
        return (290, 256 + 200 * row) if self._are_sums else (230, 325 + 200 * row)

    def filled(self, *answers, pen="#556", size=44, shift=(0, 0), on=None):
        page = (on or self.blank).copy()
        for row, answer in enumerate(answers):
            corner = tuple(np.add(self.place(row), shift))
            ImageDraw.Draw(page).text(corner, answer, pen, ImageFont.load_default(size))
        return page

    @staticmethod
    def photo(page, seed=0):
        return photographed(np.asarray(page), Rng(seed)).jpeg


@pytest.fixture(scope="session")
def worksheet():
    cv2.setNumThreads(1)
    return Worksheet


@pytest.fixture(scope="session")
def stories(worksheet):
    return worksheet(STORIES)


@pytest.fixture(scope="session")
def sums(worksheet):
    return worksheet(SUMS)


@pytest.fixture(scope="session")
def answers():
    return "23", "3.5", "3/4", "3:30", "<", "60cm"

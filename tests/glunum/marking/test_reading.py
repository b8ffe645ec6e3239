import json
import shutil

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

import glunum
from benchmarks import accuracy, papers, symbols
from data_pipelines.sources.mnist import load_mnist
from data_pipelines.tasks import overlapped
from data_pipelines.tasks.overlapped import compose
from glunum.vision.runtime import SHIPPED


def printed(text, size=40, margin=12):
    font = ImageFont.load_default(size)
    picture = Image.new("L", (round(font.getlength(text)) + 2 * margin, size + 2 * margin), 255)
    ImageDraw.Draw(picture).text((margin, margin - size // 8), text, 20, font)
    return picture


@pytest.fixture(scope="module")
def handwritten():
    images, labels = load_mnist("validation")
    first = {str(digit): images[labels == digit][0] for digit in range(10)}
    first["37"] = compose(first["3"], first["7"], 0.55)
    return {text: Image.fromarray(np.invert(image)) for text, image in first.items()}


def shaded(picture):
    return np.uint8(np.asarray(picture) * np.linspace(0.6, 1, picture.width))


def banded(picture):
    grey = np.array(ImageOps.expand(ImageOps.scale(picture, 4), 150, 255))
    grey[:, 90:210] = grey[:, 90:210] * 0.6
    return grey


def specked(picture):
    picture = ImageOps.expand(picture, 100, 255)
    picture.putpixel((20, 30), 0)
    return picture


CHANGES = {
    "as it is": lambda picture: picture,
    "large": lambda picture: ImageOps.scale(picture, 50),
    "light on dark": ImageOps.invert,
    "blue on cream": lambda picture: ImageOps.colorize(picture, "blue", "#fff4d0"),
    "yellow on white": lambda picture: ImageOps.colorize(picture, "#ffd700", "white"),
    "off-centre": lambda picture: ImageOps.expand(picture, (300, 20, 10, 200), 255),
    "tiny on a large sheet": lambda picture: ImageOps.expand(picture, 1500, 255),
    "no margin": lambda picture: picture.crop(ImageOps.invert(picture).getbbox()),
    "in shadow": shaded,
    "half in a hard shadow": lambda picture: papers.shadowed(np.asarray(picture)),
    "chalk in uneven light": lambda picture: np.invert(papers.shadowed(np.asarray(picture))),
    "under a band of shadow": banded,
    "large, with no margin": lambda picture: ImageOps.scale(CHANGES["no margin"](picture), 6),
    "with a speck": specked,
}


@pytest.mark.parametrize("change", CHANGES)
def test_size_colour_polarity_and_margin_do_not_change_a_symbol(change, handwritten):
    read = [
        glunum.read(CHANGES[change](picture), "symbol").text for picture in handwritten.values()
    ]
    assert read == list(handwritten)


@pytest.mark.parametrize(
    "change",
    [
        "as it is",
        "light on dark",
        "blue on cream",
        "off-centre",
        "tiny on a large sheet",
        "no margin",
        "in shadow",
    ],
)
def test_nor_a_line(change):
    assert glunum.read(CHANGES[change](printed("36 + 27 = 53"))).text == "36+27=53"


def test_a_line_may_be_long():
    text = "+".join(map(str, range(100, 140)))
    assert glunum.read(printed(text)).text == text


def test_digits_keep_leading_zeros_and_lose_separators():
    assert glunum.read(printed("0049 301-22.80"), "digits").text == "00493012280"


@pytest.mark.parametrize("kind", ["line", "digits", "symbol"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 1), (60, 200)])
def test_an_empty_picture_has_empty_text(kind, shape):
    paper = np.random.default_rng(0).integers(228, 234, shape, np.uint8)
    assert glunum.read(paper, kind).text == ""


def test_a_model_says_what_it_reads(handwritten):
    assert glunum.read(handwritten["37"], model=SHIPPED / "symbol").text == "37"
    with pytest.raises(glunum.ModelError, match="reads a symbol, not a line"):
        glunum.read(handwritten["37"], "line", model=SHIPPED / "symbol")


def test_a_damaged_or_newer_model_is_refused(tmp_path):
    folder = shutil.copytree(SHIPPED / "symbol", tmp_path / "model")
    (folder / "model.tflite").write_bytes((folder / "model.tflite").read_bytes()[:-9])
    with pytest.raises(glunum.ModelError, match="checksum"):
        glunum.Model(folder)
    (folder / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(glunum.ModelError, match="upgrade"):
        glunum.Model(folder)


def test_the_shipped_weights_fit_their_budget():
    sizes = {path: path.stat().st_size for path in SHIPPED.glob("*/*.tflite")}
    assert sizes[SHIPPED / "symbol" / "model.tflite"] <= 1.8e6
    assert sum(sizes.values()) <= 8e6


def test_the_shipped_student_on_a_fifth_of_the_test_set(monkeypatch):
    monkeypatch.setitem(overlapped.PER_CLASS, "test", 200)
    assert symbols.on_test_set()["top1_error"] <= 0.021


@pytest.mark.needs("symbols")
@pytest.mark.parametrize("source", ["crohme", "sagyam"])
def test_real_symbols_through_the_command(source):
    assert symbols.through_command(source, every=3)["accuracy"] >= 0.95


@pytest.mark.needs("lines")
@pytest.mark.needs("pages")
@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("problem_crops", 0.96),
        ("tal_math", 0.426),
        ("crohme_train", 0.884),
        ("car_a_train", 0.82),
        ("car_b_train", 0.82),
    ],
)
def test_real_lines(name, least):
    assert accuracy.lines(name, "report", with_rival=False)["glunum"] >= least


@pytest.mark.parametrize("form", papers.DIGIT_FORMS)
def test_the_tuned_inception_reads_picture_files(form, pytestconfig):
    model, change = pytestconfig.rootpath / "results/inception-tuned", papers.DIGIT_FORMS[form]
    digits = papers.digits(validation=False)[:: 1 if form == "dark on light" else 20]
    right = [glunum.read(change(grey), model=model).text == text for grey, text in digits]
    assert np.mean(right) >= (0.996 if form == "dark on light" else 0.99)


@pytest.mark.needs("hwdb")
def test_the_hwdb_net_reads_any_polarity_size_place_and_pen(pytestconfig):
    model = pytestconfig.rootpath / "results/hwdb-polished"
    characters = papers.characters(validation=False)[::30]
    for form, change in papers.CHARACTER_FORMS.items():
        right = [glunum.read(change(grey), model=model).text == text for grey, text in characters]
        assert np.mean(right) >= 0.95, form
    assert "research only" in glunum.Model(model).card.licence

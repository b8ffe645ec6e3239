import io
import struct
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from data_pipelines.locations import DataError, data_root
from data_pipelines.sources.gnt import read_gnt
from data_pipelines.tasks.hwdb import Characters, chosen_classes, holds_hwdb
from keras_models.training.own_data import on_chosen_data
from keras_models.training.recipes import RECIPES

# 啊 opens GB2312; 丂 and 镕 are in GBK alone; the rest are padded with 00.
TAGS = {"啊": b"\xb0\xa1", "丂": b"\x81\x40", "镕": b"\xe9\x46", "A": b"A\0", "7": b"7\0"}
SAMPLES = st.lists(
    st.tuples(
        st.sampled_from(list(TAGS)),
        arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, min_side=0, max_side=6)),
    ),
    max_size=5,
)


def record(character, picture):
    tag = TAGS.get(character) or character.encode("gbk")
    height, width = picture.shape
    return struct.pack("<I2sHH", 10 + picture.size, tag, width, height) + picture.tobytes()


def read(content):
    return [(name, grey.tolist()) for name, grey in read_gnt(io.BytesIO(content), "1001-c.gnt")]


@given(SAMPLES)
def test_what_is_written_is_read_back_without_the_empty_pictures(samples):
    content = b"".join(record(*sample) for sample in samples)
    assert read(content) == [(name, grey.tolist()) for name, grey in samples if grey.size]


@given(SAMPLES.filter(len), st.data())
def test_a_truncated_or_corrupt_record_is_named_with_its_offset(samples, data):
    *before, last = (record(*sample) for sample in samples)
    start = b"".join(before)
    cut = last[: data.draw(st.integers(1, len(last) - 1))]
    wrong_size = struct.pack("<I", len(last) + data.draw(st.integers(1, 2**31))) + last[4:]
    for damaged in (cut, wrong_size):
        with pytest.raises(DataError, match=f"1001-c.gnt is damaged at offset {len(start)}:"):
            read(start + damaged)


@given(st.binary(max_size=40), st.binary(min_size=2, max_size=2))
def test_any_bytes_give_characters_or_a_data_error(noise, tag):
    try:
        found = read(struct.pack("<I2sHH", 11, tag, 1, 1) + b"\0" + noise)
    except DataError:
        return
    assert all(len(name) == 1 for name, _ in found)


def bars(count, writer):
    """一, 二 or 三, each writer's with a length of their own."""
    picture = np.full((60, 70), 255, np.uint8)
    for bar in range(count):
        picture[10 + 16 * bar : 14 + 16 * bar, 5 : 30 + 3 * writer] = 60
    return picture


def write_split(folder, split, writers, layout):
    files = {}
    for writer in writers:
        drawn = {name: bars(count, writer) for count, name in enumerate("一二三", 1)}
        if "gnt" in layout:
            records = [record(*pair) for pair in drawn.items()] + [record("A", bars(1, 0))]
            files[f"{1000 + writer}-c.gnt"] = b"".join(records)
            continue
        for name, picture in drawn.items():
            Image.fromarray(picture).convert("RGB").save(content := io.BytesIO(), "PNG")
            files[f"{name}/{writer + 1}.PNG"] = content.getvalue()
    if "zip" in layout:
        with zipfile.ZipFile(folder / f"Gnt1.1{split}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return
    for name, content in files.items():
        (folder / split / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / split / name).write_bytes(content)


@pytest.mark.parametrize("layout", ["gnt folder", "gnt zip", "picture folder", "picture zip"])
def test_each_layout_keeps_its_last_writer_for_validation(layout, tmp_path, monkeypatch):
    monkeypatch.setenv("GLUNUM_CACHE", str(tmp_path / "cache"))
    write_split(tmp_path, "Train", range(10), layout)
    write_split(tmp_path, "Test", [10, 11], layout)
    task = Characters("paper", str(tmp_path), "三, 二")
    assert task.labels == ("三", "二")
    validation = {picture.tobytes() for picture in task.validation()[0]}
    training = {picture.tobytes() for picture in task.batch(0, 0, 18)[0]}
    assert (len(validation), len(training), validation & training) == (2, 18, set())
    always_first = task.report(lambda pictures: np.tile([1, 0], (len(pictures), 1)))
    assert (always_first["samples"], always_first["commonest_confusions"]) == (4, {"二 as 三": 2})
    assert Characters("tuned", str(tmp_path), "all").labels == ("一", "三", "二")
    # Nothing says that these pictures are CASIA's, so they must not get its credit.
    chosen = on_chosen_data(RECIPES["hwdb-tuned"], tmp_path, whole=False)
    assert chosen.data == ("hwdb-tuned" if "gnt" in layout else "own-characters")


@pytest.mark.parametrize(
    ("choice", "cause"), [("5", "has 3"), ("1", "at least 2"), ("一龙", "no 龙")]
)
def test_classes_that_are_not_there_are_named(choice, cause):
    with pytest.raises(DataError, match=cause):
        chosen_classes(choice, ["A", "一", "三", "二"])


@pytest.mark.needs("hwdb")
def test_the_hundred_classes_are_split_between_writers():
    task = Characters("paper")
    assert (len(task.labels), task.labels[0], task.labels[-1]) == (100, "一", "仑")
    assert len(task.validation()[1]) == 2379
    assert "research only" in task.licence and holds_hwdb(data_root() / "hwdb")

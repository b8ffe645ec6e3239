"""How well the real sets and the generated pages are read and marked."""

from collections import Counter
from typing import Any

from PIL import Image, ImageOps

import glunum
from benchmarks import rival
from benchmarks.generated_pages import KINDS, WORKED_KINDS, worksheet
from benchmarks.real_sets import WORKBOOK_PHOTOS, Half, load_set
from benchmarks.scores import calibration, paired, score_marks
from glunum.io.pictures import open_picture

LINE_SETS = (
    "problem_crops",
    "tal_math",
    "crohme_train",
    "crohme_algebra",
    "car_a_train",
    "car_b_train",
    "car_a_test",
)
_PAGES_OF_A_KIND = 12
_DISTURBANCES = (
    ((1, 0), 1, 0), ((0, 1), 1, 0), ((2, 3), 1, 0), ((0, 0), 0.9, 0), ((0, 0), 1.13, 0),
    ((0, 0), 1, 1.5), ((1, 1), 0.95, -3),
)  # fmt: skip


def lines(name: str, half: Half, with_rival: bool) -> dict[str, Any]:
    samples, digits = load_set(name, half), name.startswith("car")
    texts = [sample.labels[0].text for sample in samples]
    readings = [glunum.read(sample.content, "digits" if digits else "line") for sample in samples]
    exact = [reading.text == text for reading, text in zip(readings, texts, strict=True)]
    score: dict[str, Any] = {"lines": len(samples), "glunum": round(sum(exact) / len(exact), 4)}
    if with_rival:
        theirs = [rival.read_line(sample.content, digits) for sample in samples]
        score["rapidocr"] = round(sum(map(str.__eq__, theirs, texts)) / len(texts), 4)
    return {**score, "calibration": calibration([r.confidence for r in readings], exact)}


def marks(name: str, half: Half | None) -> dict[str, Any]:
    samples = load_set(name, half)
    return score_marks(
        p for s in samples for p in paired(s.labels, glunum.mark(s.content).problems)
    )


def photos(half: Half, with_rival: bool) -> dict[str, Any]:
    groups: dict[str, list] = {}
    found_by_rival: Counter[str] = Counter()
    for sample in load_set("photos", half):
        kind = sample.labels[0].kind
        if kind == "inline":
            kind += ", workbook" if sample.name in WORKBOOK_PHOTOS else ", other pages"
        groups.setdefault(kind, []).extend(
            paired(sample.labels, glunum.mark(sample.content).problems)
        )
        if with_rival and kind.startswith("inline"):
            # Generous: its lines are run together, so a split or a merged problem still counts.
            text = "".join(rival.read_page(sample.content))
            found_by_rival[kind] += sum(label.text in text for label in sample.labels)
    return {
        kind: score_marks(pairs)
        | ({"rapidocr read": found_by_rival[kind]} if kind in found_by_rival else {})
        for kind, pairs in groups.items()
    }


def disturbed_photos() -> dict[str, Any]:
    """Every photo that has a wrong answer, a little shifted, scaled and tilted."""
    pairs = []
    for sample in load_set("photos"):
        if all(label.verdict != "wrong" for label in sample.labels):
            continue
        photo = open_picture(sample.content).colour()
        for shift, scale, tilt in _DISTURBANCES:
            moved = photo.rotate(tilt, Image.Resampling.BICUBIC, translate=shift, fillcolor="#bbb")
            pairs += paired(sample.labels, glunum.mark(ImageOps.scale(moved, scale)).problems)
    return score_marks(pairs)


def generated(half: Half) -> dict[str, Any]:
    first = 0 if half == "study" else 1000
    scores = {}
    for kind in (*KINDS, *WORKED_KINDS, "prose"):
        pages = (worksheet(kind, first + seed) for seed in range(_PAGES_OF_A_KIND))
        scores[kind] = score_marks(
            pair for photo, labels in pages for pair in paired(labels, glunum.mark(photo).problems)
        )
    return scores

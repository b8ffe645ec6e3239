"""RapidOCR on one thread, with its look-alike characters mapped to the labels' plain form."""

import re
import unicodedata
from functools import cache
from typing import Any

_LOOK_ALIKES = str.maketrans({
    **dict.fromkeys("xX*✕", "×"), **dict.fromkeys(":/", "÷"), **dict.fromkeys("−–—_一", "-"),
    **dict.fromkeys("oOD〇", "0"), **dict.fromkeys("lI|!", "1"), **dict.fromkeys(",、。·", "."),
    **dict.fromkeys("sS", "5"), **dict.fromkeys("zZ", "2"), **dict.fromkeys("qg", "9"),
    "b": "6", "B": "8", "十": "+", "t": "+", "二": "=", " ": None,
})  # fmt: skip


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    threads = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
    return RapidOCR(params={**threads, "Global.log_level": "error"})


def _plain(text: str) -> str:
    text = re.sub("^[①-⑳]", "", text)
    return unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)


def read_line(content: bytes, digits_only: bool = False) -> str:
    result = _engine()(content, use_det=False, use_cls=False, use_rec=True)
    text = _plain("".join(result.txts or ()))
    return re.sub(r"\D", "", text) if digits_only else text


def read_page(content: bytes) -> list[str]:
    result = _engine()(content, use_det=True, use_cls=False, use_rec=True)
    return [_plain(text) for text in result.txts or ()]

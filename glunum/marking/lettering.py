"""Text spelt so that Pillow's own font, which has little beyond ASCII, can draw it."""

import re
import unicodedata

from glunum.alphabet import RAISED_DIGITS

_SIGNS = {
    "×": "x", "÷": ":", "−": "-", "…": "..", "□": "_", "≈": "~", "≤": "<=", "≥": ">=", "≠": "=/=",
    "√": "sqrt ", "⁄": "/", "€": " EUR ", "£": " GBP ", "¥": "Y", "¢": "c",
}  # fmt: skip
# A unit without an international symbol, and a part of a unit, is given in pinyin.
_UNITS = {
    "千米": "km", "公里": "km", "分米": "dm", "厘米": "cm", "毫米": "mm", "米": "m",
    "千克": "kg", "公斤": "kg", "毫克": "mg", "克": "g", "吨": "t", "毫升": "mL", "升": "L",
    "平方": "sq", "立方": "cu", "公顷": "ha", "小时": "h", "时": "h", "分钟": "min", "秒": "s",
    "元": "yuan", "角": "jiao", "分": "fen", "斤": "jin", "里": "li", "天": "tian", "年": "nian",
    "月": "yue", "日": "ri", "厘": "li", "毫": "hao", "千": "qian", "平": "ping", "方": "fang",
    "立": "li", "公": "gong", "顷": "qing", "小": "xiao", "钟": "zhong",
}  # fmt: skip
_UNIT = re.compile("|".join(sorted(_UNITS, key=len, reverse=True)))
_NOT_IN_THE_FONT = re.compile(r"[^ -~°±·]")


def drawable(text: str) -> str:
    text = _UNIT.sub(lambda unit: f" {_UNITS[unit[0]]} ", text)
    text = re.sub(f"[{RAISED_DIGITS}]+", r"^\g<0>", text)
    signs = str.maketrans(_SIGNS)
    # Once before, as ≠ would fall apart into = and a stroke, and once for what falls out of ½.
    text = unicodedata.normalize("NFKD", text.translate(signs)).translate(signs)
    letters = "".join(letter for letter in text if not unicodedata.combining(letter))
    return _NOT_IN_THE_FONT.sub("?", " ".join(letters.split()))

"""What users saved with an earlier release. The reader here is the one that 0.3.0 shipped."""

import json
from pathlib import Path

import glunum

READER = Path(__file__).parent / "reader-0.3.0"


def test_its_reader_still_marks_a_page(example, python):
    done = python("-m", "glunum", "mark", "--json", "--model", READER, example)
    problems = json.loads(done.stdout)["problems"]
    firm = [(each["text"], each["verdict"]) for each in problems if each["verdict"] != "unsure"]
    assert len(problems) == 12 and len(firm) >= 11
    assert set(firm) <= {(each.text, each.verdict) for each in glunum.mark(example).problems}


def test_its_one_token_for_two_signs_of_division_still_divides(printed_page):
    page = printed_page("72 : 9 = 8", "10 : 8 : 4 = 5 : 4 : 2")
    marks = [(p.text, p.verdict) for p in glunum.mark(page, model=READER).problems]
    assert marks == [("72÷9=8", "right"), ("10:8:4=5:4:2", "right")]

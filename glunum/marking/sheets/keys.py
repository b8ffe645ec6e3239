"""Reading the teacher's filled-in copy. A misread key would mark a whole class falsely."""

from collections.abc import Iterator, Sequence

from glunum import thresholds
from glunum.marking.sheets.answers import answer_of, same
from glunum.marking.sheets.questions import KeyAnswer, Question
from glunum.marking.sheets.sums import Sum
from glunum.marking.sheets.writings import Writing, by_area, standing
from glunum.vision import boxes
from glunum.vision.handwriting import Handwriting
from glunum.vision.line_reader import LineReader
from glunum.vision.overlay import Overlay

_WORDS = "the key has a word or a drawing here, so it is for you to judge"
_UNCLEAR = "the key's answer is unclear"


def questions_in(key: Overlay, sums: Sequence[Sum], reader: LineReader) -> list[Question]:
    """A question for each answer in the key, and for each clear sum that it leaves out."""
    hand = Handwriting(key.writing(), key.blank.print)
    at_sums, others = by_area(hand, [each.area for each in sums], reader, thresholds.KEY_REACH)
    questions = []
    for each, writings in zip(sums, at_sums, strict=True):
        writings = standing(writings)
        if not writings and each.problem.verdict == "blank":
            questions.append(Question(each.area, None, each))
        elif question := _of_sum(each, writings, others):
            questions.append(question)
        else:
            others += writings
    others = [each for each in others if not each.is_struck and not _is_aside(each, key, hand)]
    questions += _apart(others, key)
    return [_doubted_if_hidden(question, key, hand.unit) for question in questions]


def _of_sum(asked: Sum, writings: list[Writing], others: list[Writing]) -> Question | None:
    """None if the writing may be several answers. Working under a sum is taken from `others`."""
    if asked.gaps > 1 or not writings:
        return None
    rows = list(writings)
    if asked.problem.kind != "inline":
        while below := next(
            (each for each in others if rows[-1].is_above(each) and each not in rows), None
        ):
            rows.append(below)
    for writing in reversed(rows):
        decision = asked.judged(writing.readings)
        if decision.verdict == "right" and (answer := _true_answer(asked, writing)):
            others[:] = [each for each in others if each not in rows]
            if asked.problem.kind == "inline":
                others += [e for e in rows if e is not writing and not e.is_working and e.is_answer]
            return Question(writing.box, answer, asked)
    if len(writings) > 1:
        return None
    key = _as_read(writings[0])
    expected = answer_of(asked.problem.expected or "")
    if key.answer and not key.doubt:
        disagrees = expected and same(expected, key.answer) is False
        if disagrees or asked.judged(writings[0].readings).verdict == "wrong":
            says = f"gives {expected.text}" if expected else "does not"
            key = key._replace(doubt=f"the key reads {key.answer.text}, but its sum {says}")
    return Question(writings[0].box, key, asked)


def _true_answer(asked: Sum, writing: Writing) -> KeyAnswer | None:
    expected = answer_of(asked.problem.expected or "")
    for answer, share in writing.vote.shares:
        if expected and same(expected, answer):
            return KeyAnswer(answer, share, confirmed=True)
    read = _as_read(writing)
    return None if read.doubt else read


def _as_read(writing: Writing) -> KeyAnswer:
    answer, confidence = writing.vote.best, writing.vote.confidence
    if not answer or not writing.is_answer:
        return KeyAnswer(None, 0.0, _WORDS)
    if answer.is_false:
        return KeyAnswer(answer, confidence, "the key's own working looks false")
    return KeyAnswer(answer, confidence, _UNCLEAR if confidence < thresholds.KEY_FROM else None)


def _is_aside(writing: Writing, key: Overlay, hand: Handwriting) -> bool:
    """A title or a date on the line for the name, or a stray mark."""
    is_title = writing.box[3] < thresholds.HEADING_SHARE * len(key.grey)
    is_small = boxes.height_of(writing.box) < thresholds.CARRY_BELOW * hand.unit
    return (is_title or is_small) and not (
        writing.is_answer and not writing.vote.shares[0][0].is_unfinished
    )


def _apart(writings: list[Writing], key: Overlay) -> Iterator[Question]:
    """Lines of working, or of words, go with the line under them, if nothing is printed between."""
    areas = {each: each.box for each in writings}
    for upper in sorted(writings, key=lambda each: each.box[1]):
        if upper.is_working or not upper.is_answer:
            lower = next((each for each in areas if upper.is_above(each)), None)
            if lower and (upper.is_working or not lower.is_answer):
                x0, y0, x1, y1 = both = boxes.around((areas[upper], areas[lower]))
                level = x0 - round(4 * upper.size), y0, x1, y1
                if not len(boxes.centred_in(key.blank.print.glyphs, level)):
                    areas[lower] = both
                    del areas[upper]
    return (Question(area, _as_read(each)) for each, area in areas.items())


def _doubted_if_hidden(question: Question, key: Overlay, unit: float) -> Question:
    if (
        question.key
        and not question.key.confirmed
        and key.hides(boxes.grown(question.area, unit / 3))
    ):
        return question._replace(key=question.key._replace(doubt="part of the key is hidden here"))
    return question

"""Reading the teacher's filled-in copy. A misread key would mark a whole class falsely."""

from collections.abc import Iterator, Sequence

from glunum import thresholds
from glunum.marking.sheets.answers import Answer, Vote, answer_of, same
from glunum.marking.sheets.questions import UNCLEAR_KEY, KeyAnswer, Question
from glunum.marking.sheets.sums import Sum
from glunum.marking.sheets.writings import Writing, by_area, standing
from glunum.maths.look_alikes import with_twin_digits
from glunum.vision import boxes
from glunum.vision.boxes import Box
from glunum.vision.handwriting import Handwriting
from glunum.vision.line_reader import LineReader
from glunum.vision.overlay import Overlay

_WORDS = "the key has a word or a drawing here, so it is for you to judge"


def questions_in(key: Overlay, sums: Sequence[Sum], reader: LineReader) -> list[Question]:
    """A question for each answer in the key, and for each clear sum that it leaves out."""
    hand = Handwriting(key.ink, key.writing(key.ink), key.blank.print)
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
    others = [each for each in others if not _is_aside(each, others, key, hand.unit)]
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
    expected = answer_of(asked.problem.expected or "")
    for writing in reversed(rows):
        if answer := _true_answer(asked, expected, writing):
            # Rows over a column's answer are its working. Any other number is a question too.
            in_rows = asked.problem.kind != "inline"
            working = rows[: rows.index(writing) + 1] if in_rows else [writing]
            rest = [each for each in rows if each not in working and not each.is_working]
            others[:] = [e for e in others if e not in rows] + [e for e in rest if e.is_answer]
            return Question(_place(asked, writing), answer, asked)
    if len(writings) > 1:
        return None
    key = _as_read(writings[0])
    if key.vote.best and not key.doubt:
        disagrees = expected and same(expected, key.vote.best) is False
        if disagrees or asked.judged(writings[0].readings).verdict == "wrong":
            says = f"gives {expected.text}" if expected else "does not"
            key = key._replace(doubt=f"the key reads {key.text}, but its sum {says}")
    return Question(_place(asked, writings[0]), key, asked)


def _place(asked: Sum, writing: Writing) -> Box:
    """The teacher's answer may fill only a corner of the room for it."""
    (left, _, right, _), (x0, y0, x1, y1) = asked.area, writing.box
    return (x0, y0, x1, y1) if asked.is_open_within else (min(left, x0), y0, max(right, x1), y1)


def _true_answer(asked: Sum, expected: Answer | None, writing: Writing) -> KeyAnswer | None:
    """The sum settles what the ink leaves open, which a 1 against a 7 always is."""
    for answer, share in writing.vote.shares:
        if not expected or share <= thresholds.KEY_PLAUSIBLE_FROM:
            continue
        for meant in (answer, *filter(None, map(answer_of, with_twin_digits(answer.text)))):
            if same(expected, meant):
                return KeyAnswer(Vote([(meant, 1.0)]), confirmed=True)
    read = _as_read(writing)
    return read if not read.doubt and asked.judged(writing.readings).verdict == "right" else None


def _as_read(writing: Writing) -> KeyAnswer:
    vote = writing.vote
    if not vote.best or not writing.is_answer:
        return KeyAnswer(Vote([]), _WORDS)
    if vote.best.is_false:
        return KeyAnswer(vote, "the key's own working looks false")
    return KeyAnswer(vote, UNCLEAR_KEY if vote.confidence < thresholds.KEY_FROM else None)


def _is_aside(writing: Writing, others: list[Writing], key: Overlay, unit: float) -> bool:
    """A title on the line for the name, the paper's edge, a carry or a stray mark."""
    answer, box = writing.vote.best if writing.is_answer else None, writing.box
    inner = key.blank.within(thresholds.EDGE_SHARE)
    if writing.is_struck or boxes.nearest([box], [inner])[0][1]:
        return writing.is_struck or not answer or answer.text in "-=1" or key.hides(box)
    if boxes.height_of(box) < thresholds.CARRY_BELOW * unit:
        is_carry = any(
            boxes.gap_between(box, each.box) < unit for each in others if each is not writing
        )
        return not answer or (is_carry and bool(answer.nodes))
    is_title = box[3] < thresholds.HEADING_SHARE * len(key.grey)
    return is_title and (not answer or answer.is_unfinished)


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

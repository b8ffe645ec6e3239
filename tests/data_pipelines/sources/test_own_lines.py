import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_pipelines.locations import DataError
from data_pipelines.sources.label_table import labelled_folder, parse_labels
from data_pipelines.sources.own_lines import OwnLine, load_lines, split_by_page
from data_pipelines.tasks.label_tokens import tokens_for

NAMES = st.from_regex(r"[aé][a ,;\"é]{0,4}\.png", fullmatch=True)
TEXTS = st.text("0123456789+-×=.,/", min_size=1, max_size=8)


@given(
    rows=st.lists(st.tuples(NAMES, TEXTS), min_size=1, max_size=4),
    separator=st.sampled_from("\t;,"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    order=st.sampled_from([1, -1]),
    titles=st.sampled_from([[], [["Class 3b, week 2"], []]]),
    gaps=st.sampled_from([[], [[]], [["", ""]]]),
)
def test_a_table_gives_the_same_rows_however_it_was_saved(
    rows, separator, ending, quoting, case, order, titles, gaps
):
    content = io.StringIO(newline="")
    table = csv.writer(content, delimiter=separator, lineterminator=ending, quoting=quoting)
    table.writerows([*titles, [case("file"), case("text ")][::order]])
    for row in rows:
        table.writerows([*gaps, row[::order]])
    assert [(row.file, row.text) for row in parse_labels(content.getvalue(), "t")] == rows


@given(st.text('file,text\t;"\n\0a', max_size=30), st.booleans())
def test_any_text_gives_whole_rows_or_a_data_error(noise, with_header):
    try:
        rows = parse_labels("file,text\n" * with_header + noise, "t")
    except DataError:
        return
    assert rows and all(row.file and row.text for row in rows)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a.png\t12", "no header"),
        (b"file,text\na.png,1,5", "line 2 has more cells"),
        (b"file\ttext\n\na.png\t", "line 3 needs both"),
        (b"file\ttext\nb.png\t12", "line 2: there is no file b.png"),
        (b"file\ttext\na.png\t04-Mar", "in '04-Mar', 'mar' is not a digit"),
        ("file\ttext\na.png\t12".encode("utf-16"), "not UTF-8"),
    ],
)
def test_what_is_wrong_with_a_table_is_named(content, cause, printed_page, tmp_path):
    printed_page().save(tmp_path / "a.png")
    (tmp_path / "Labels.TSV").write_bytes(content)
    with pytest.raises(DataError, match=cause):
        load_lines([tmp_path])


def test_a_byte_order_mark_is_no_part_of_the_header(tmp_path):
    (tmp_path / "mine.csv").write_text("file;text\na.png;007", "utf-8-sig")
    assert labelled_folder(tmp_path / "mine.csv")[1][0].text == "007"


def test_a_page_is_never_on_both_sides():
    lines = [OwnLine(None, "1", f"page {number % 10}", "") for number in range(50)]
    training, held_out = split_by_page(lines)
    assert len(held_out) == 10
    assert not {line.page for line in training} & {line.page for line in held_out}


@pytest.mark.parametrize(
    ("text", "seen", "tokens"),
    [
        ("3+4=7", "(2)#3+4=1", "(2)#3+4=7"),
        ("3+4=7", "3+▣9=7", "3+▣4=7"),
        ("1.5×2=3", "1,5·2=8", "1,5·2=3"),
        ("1/2+1/4=3/4", "¹₂+¹₄=³₉", "¹₂+¹₄=³₄"),
        ("7÷2=3……1", "?", "7÷2=3…1"),
        ("38117", "38.177.-", "38.117.-"),
    ],
)
def test_a_label_keeps_what_the_reader_rightly_saw_around_it(text, seen, tokens):
    assert tokens_for(text, {seen: 1.0}, text.isdigit()) == tokens

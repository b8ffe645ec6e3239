import json

import openpyxl
import pytest

from glunum.cli import main
from glunum.cli.console import Console
from glunum.cli.sheets import checked_by_the_class
from glunum.marking.results import MarkedPage, no_picture


def test_a_class_with_two_pages_in_any_order(python, stories, sums, tmp_path):
    folder, out = tmp_path / "class", tmp_path / "out"
    folder.mkdir()

    def save(name, first, *later):
        first.save(folder / name, save_all=True, append_images=later, quality=95)

    save("blank.pdf", stories.blank, sums.blank)
    save("key.pdf", sums.filled("63", "56", "33", "82", "54", "65"), stories.filled("23", "3.5"))
    save("Ann.pdf", sums.filled("63", "58", "33", "82", "54", "65"), stories.filled("25", "3.5"))
    for name in ("Ben", "Cy"):
        (folder / f"{name}.jpg").write_bytes(stories.photo(stories.filled("25", "6"), 4))
    options = ("--sheet", folder / "blank.pdf", "--key", folder / "key.pdf", "--out", out)
    done = python("-m", "glunum", "mark", folder, *options, "--threads", 2, "--json")
    assert done.returncode == 0, done.stderr
    assert [json.loads(line)["sheet_page"] for line in done.stdout.splitlines()] == [2, 1, 1, 1]
    assert "2. 3.5" in done.stderr and "check question 1: the key reads 23" in done.stderr
    assert {"key-marked.jpg", "key-p2-marked.jpg", "Cy-marked.jpg"} < {
        f.name for f in out.iterdir()
    }
    titles, ann, ben, _ = openpyxl.load_workbook(out / "marks.xlsx")["Grid"].values
    assert titles[:5] == ("Pupil", "Question 1", "Question 2", "3. 36+27", "4. 7×8")
    assert ann[:5] == ("Ann", "unsure", "right", "right", "wrong")
    assert ben[:4] == ("Ben", "unsure", "wrong", None)


def test_a_key_needs_a_sheet_that_can_be_opened(example, tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["mark", str(example), "--key", str(example)])
    out = tmp_path / "out"
    assert main(["mark", str(example), "--sheet", "missing.pdf", "--out", str(out)]) == 1
    first, second = capsys.readouterr().err.splitlines()
    assert "--key needs --sheet" in first and "missing.pdf cannot be opened" in second
    assert not out.exists()


def test_pages_that_wait_for_the_class_survive_an_interruption():
    def interrupted():
        yield MarkedPage((), "Ann.jpg", 1, 0, (9, 9), no_picture), b""
        raise KeyboardInterrupt

    results = checked_by_the_class(interrupted(), Console(False, 0))
    assert next(results)[0].file == "Ann.jpg"
    with pytest.raises(KeyboardInterrupt):
        next(results)

import json

import pytest

import glunum
from data_pipelines.tasks import lines, tuning_lines
from distill.fine_tune import main


@pytest.mark.fonts
def test_the_reader_learns_a_hand_and_still_marks(printed_page, example, tmp_path, monkeypatch):
    """This pupil writes 8 as K."""
    monkeypatch.setattr(tuning_lines, "_GENERATED_LINES", 200)
    held_out = lines.GeneratedLines._held_out
    monkeypatch.setattr(lines.GeneratedLines, "_held_out", lambda s, seed, _: held_out(s, seed, 32))
    rows = ["File;Text"]
    for number in range(40):
        printed_page(f"{number + 10} + K3").crop((50, 55, 190, 100)).save(
            tmp_path / f"{number}.png"
        )
        rows.append(f"{number}.png;{number + 10}+83")
    (tmp_path / "labels.csv").write_text("\n".join(rows))

    out = tmp_path / "run"
    assert main([str(tmp_path), "--out", str(out), "--steps", "40"]) == 0
    report = json.loads((out / "metrics.json").read_text())["held_out"]
    assert (report["lines"], report["before"]["all"]) == (8, 0) and report["after"]["all"] > 0.7
    assert "private" in glunum.Model(out).card.licence
    assert glunum.mark(example, model=out).problems[2].text == "91-45=46"

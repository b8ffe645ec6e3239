import shutil

import pytest

from glunum.files import read_json, write_json
from keras_models.reports.glunumnet_claims import PAPER_STEPS, glunumnet
from keras_models.results_page import results_page


def run(name, steps, error):
    return {
        "recipe": {"name": name, "steps": steps},
        "parameters": 1,
        "validation": {"top1": 1 - error},
        "test": {"top1_error": error, "top5_error": 0},
    }


def save(results, name, content, file="metrics.json"):
    (results / name).mkdir(exist_ok=True)
    write_json(results / name / file, content)


@pytest.fixture
def results(pytestconfig, tmp_path):
    """As committed, without any run of the paper's recipe."""
    left_out = shutil.ignore_patterns(
        "*.keras", "*.png", "*-short", "glunumnet-paper", "resnet*", "*-baselines", "*-distilled"
    )
    return shutil.copytree(pytestconfig.rootpath / "results", tmp_path / "results", ignore=left_out)


def test_a_claim_without_a_run_is_not_measured(results):
    assert [claim.faithful for claim in glunumnet(results)][:7] == ["not measured"] * 7


def test_each_verdict_follows_from_the_runs_and_their_length(results):
    comparison = {
        "teacher": run("resnet101-short", 8000, 0.025),
        "student alone": run("alone", 4000, 0.05),
        "distilled student": run("glunumnet-short", 4000, 0.06),
    }
    save(results, "glunumnet-short", {"comparison": comparison})
    save(results, "glunumnet-short", [{"step": 1500, "val_top1": 0.92}], "history.json")
    study = read_json(results / "study-ablations/metrics.json")
    variants = {
        name: {"parameters": 1, "validation_error": error, "test_error": error}
        for name, mean in (("GluNumNet", 0.1001), ("ResNet18", 0.1))
        for error in [{"mean": mean, "deviation": None}]
    }
    save(results, "study-light-distilled", {**study, "steps": 1500, "variants": variants})

    teacher, student, gain, settings, _, _, distilled, _ = glunumnet(results)
    assert (teacher.faithful, teacher.verdict) == ("2.50% at 3.2% of the schedule", "yes, already")
    assert student.verdict == "not in so short a run"
    assert (gain.faithful[:5], gain.verdict) == ("-1.00", "no, early in training")
    assert settings.verdict == "yes, early in training"
    assert distilled.faithful == "ResNet18 at 0.6% of the schedule"
    assert distilled.verdict.startswith("too close to tell")
    assert "--teacher runs/resnet101-short" in results_page(results)

    save(results, "resnet101-paper", run("resnet101-paper", PAPER_STEPS, 0.04))
    assert next(glunumnet(results)).verdict == "no: ours is higher"

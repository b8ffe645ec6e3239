import json
import statistics
from dataclasses import replace

import keras
from distributed import LocalCluster

from keras_models.results_page import results_page
from keras_models.study import main, run_study
from keras_models.training.studies import STUDIES, Study

LENET = STUDIES["optimisers"].variants["B: momentum"]


def test_a_study_gives_its_spread_and_trains_nothing_twice(tmp_path):
    study = Study("s", {"fast": LENET, "slow": replace(LENET, name="slow", learning_rate=1e-6)}, 40)
    run_study(study, tmp_path, steps=40)
    first = (tmp_path / "slow-steps40/model.keras").stat().st_mtime_ns
    summary = run_study(study, tmp_path, steps=40, seeds=2)
    assert (tmp_path / "slow-steps40/model.keras").stat().st_mtime_ns == first
    fast, slow = (variant["test_error"] for variant in summary["variants"].values())
    assert fast["mean"] < 0.6 < slow["mean"]
    assert fast["deviation"] == statistics.stdev(fast["each"]) > 0


def test_a_dask_cluster_takes_the_runs_and_a_short_one_is_no_measurement(tmp_path, capsys):
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **options) as cluster:
        arguments = ["--steps", "2", "--dask", cluster.scheduler_address, "--out", str(tmp_path)]
        assert main(["optimisers", *arguments]) == 0
        with cluster.get_client() as client:
            assert all(
                client.run(
                    lambda: "keras_models.training.loop" in __import__("sys").modules
                ).values()
            )
    summary = json.loads((tmp_path / "study-optimisers/metrics.json").read_text())
    assert [variant["test_error"] for variant in summary["variants"].values()] == [None] * 4
    assert not summary["measured"] and "Not a measurement" in capsys.readouterr().out


ON_DEVICES = """
import contextlib, sys
from pathlib import Path
import tensorflow as tf
(cpu,) = tf.config.list_physical_devices("CPU")
tf.config.set_visible_devices([cpu])
tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
from distill.chain import train_student
from keras_models.training import devices
from keras_models.training import loop
from keras_models.training.recipes import Recipe

out = Path(sys.argv[1])
teacher = Recipe("teacher", "lenet5_normalised", "mnist", 30)
student = Recipe("student", "lenet5", "mnist", 5, optimiser="sgd", learning_rate=0.1,
                 schedule="constant", l2=0.01, teacher=teacher, temperature=2, alpha=0.5)
with devices.on_all_devices():
    assert devices.replicas() == 2
assert loop.train(teacher, out / "teacher", tested=False)["validation"]["top1"] > 0.6
loop.train(Recipe("start", "lenet5", "mnist", 1), out / "start", tested=False)
for name in ("two", "one"):
    train_student(student, out / name, out / "teacher", out / "start", tested=False)
    loop.on_all_devices = contextlib.nullcontext
"""


def test_two_devices_take_the_same_steps_as_one(python, tmp_path):
    done = python("-c", ON_DEVICES, tmp_path)
    assert done.returncode == 0, done.stderr[-2000:]
    start, one, two = (
        keras.saving.load_model(tmp_path / name / "model.keras").get_weights()[-2]
        for name in ("start", "one", "two")
    )
    assert abs(one - two).max() < 0.01 * abs(one - start).max()


def test_the_results_page_is_not_stale(pytestconfig):
    page = (pytestconfig.rootpath / "docs/results.md").read_text("utf-8")
    hint = "run python -m keras_models.results_page"
    assert page == results_page(pytestconfig.rootpath / "results"), hint

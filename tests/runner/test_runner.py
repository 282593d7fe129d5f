"""The learner's curve, and the processes behind it."""

import subprocess
import sys
import time

import numpy as np
import pytest

from tests.courses import Learner, study_at, write_course
from tests.exercises import FIT, LESSON, RIGHT, RISK, is_cleared_up, send_code, spinning
from tutor.course.course import open_course
from tutor.runner import overlay
from tutor.runner.messages import RunLimits

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
def folder(tmp_path):
    return write_course(tmp_path / "course", LESSON, "code.md")


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def fitting(folder, source):
    study = study_at(open_course(folder), "code/fit")
    send_code(study, source)
    study.finish()
    return study


def curves(study):
    return {series.label: series for series in study.view.picture.series}


def test_the_curve_is_the_learners_and_follows_the_knobs(folder):
    study = fitting(folder, "def fit(x, y, degree):\n    return np.polyfit(x, y, degree)[::-1] / 2")
    for keys in ("", "d", "nsr"):
        screen = Learner(study).press(*keys).screen
        assert "yours" in screen
        assert curves(study)["yours"].role == "rival"
        np.testing.assert_allclose(curves(study)["yours"].y, curves(study)["fit"].y / 2, atol=1e-9)


def test_a_curve_that_lies_on_the_fit_can_still_be_seen(folder):
    screen = Learner(fitting(folder, open_course(folder).question(FIT).solution({})), glyphs="ascii").screen
    assert "lies on the tutor's fit" in screen
    assert screen.count("~") > 10
    assert screen.count("*") > 10


@pytest.mark.parametrize("body", ["return 1 / 0", "return None", "import os; os._exit(0)"])
def test_code_that_gives_no_curve_leaves_the_panel_working(folder, body):
    study = fitting(folder, f"def fit(x, y, degree):\n    {body}")
    assert "yours" not in curves(study)
    assert "no curve" in Learner(study).press("d").screen


@on_linux
def test_a_dropped_curve_stops_its_work(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(overlay, "LIMITS", RunLimits(cpu_seconds=300, wall_seconds=300))
    question, note = open_course(folder).question(FIT), tmp_path / "note"
    settings = question.panel.settings
    views = question.overlay(question.panel.experiment.final(settings), settings, spinning(note, "fit(*_)"))
    while not note.exists():
        assert next(views).done < 1
    assert not is_cleared_up(note)
    del views
    eventually(lambda: is_cleared_up(note))


@on_linux
def test_children_end_with_a_run_that_passes(folder, tmp_path):
    source = spinning(tmp_path / "note", "start()").replace("sum(range(10**15))", "pass") + "start()\n" + RIGHT
    assert open_course(folder).question(RISK).grade(source, {}).right
    eventually(lambda: is_cleared_up(tmp_path / "note"))


@on_linux
def test_nothing_outlives_a_tutor_that_is_killed(folder, tmp_path):
    note, mine = tmp_path / "note", tmp_path / "mine.py"
    mine.write_text(spinning(note))
    with subprocess.Popen([sys.executable, "-m", "tutor", "--lessons", folder, "answer", RISK, mine]) as tutor:
        eventually(note.exists)
        tutor.kill()
    eventually(lambda: is_cleared_up(note))


def test_stray_modules_in_the_current_folder_are_ignored(folder, tmp_path):
    for name in ("numpy", "random", "json"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(9)")
    (tmp_path / "mine.py").write_text("import numpy, random\nopen('litter', 'w')\n" + RIGHT)
    command = [sys.executable, "-m", "tutor", "--lessons", folder, "answer", RISK, "mine.py"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode == 0
    assert not (tmp_path / "litter").exists()

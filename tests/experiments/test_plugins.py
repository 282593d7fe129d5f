"""Plug-ins, as an author uses them. The examples are those of the manual."""

import json
import re
from unittest.mock import patch

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.svm import SVR

from tests.courses import Learner, study_at, write_course
from tests.generated import DOCS
from tutor import experiments
from tutor.course.course import open_course
from tutor.experiments.plugin_guard import LOADED
from tutor.experiments.plugins import load_plugin
from tutor.ml import models
from tutor.study.presenter.panel import numpy_listing
from tutor.study.sharing import open_shared, share_line

KERNEL, WRAPPER, EXPERIMENT = re.findall(r"```python\n(.*?)```", (DOCS / "plugins.md").read_text("utf-8"), re.DOTALL)
FINE = (np.arange(40_000)[:, None] + 0.5) / 20_000 - 1
MODEL = """\
from tutor.api import Dial, Model
class Own(Model):
    name = "own"
    size = Dial("depth", "how deep", 1, (1, 2, 3))
    def fit(self, sample, depth):
        {}
"""
NEEDS_KERNEL = '# L\n\n## S\n\n```panel\n{}set = {{ model = "kernel" }}\n```\n'


@pytest.fixture(autouse=True)
def forgetting_plugins():
    with patch.dict(LOADED), patch.dict(models._ADDED), patch.dict(experiments._ADDED):
        yield


@pytest.fixture
def saved(tmp_path):
    def save(source, name="kernel.py"):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def shown(tutor_says):
    def show(*words):
        code, out, err = tutor_says("show", "lab", "--json", *words)
        assert (code, err) == (0, "")
        return json.loads(out)

    return show


def assert_risks_are_those_of(predict, panel):
    x, y = np.array(panel["sample"]["x"])[:, None], np.array(panel["sample"]["y"])
    assert panel["metrics"]["train"] == pytest.approx(np.mean((predict(x) - y) ** 2), rel=1e-6)
    test = np.mean((predict(FINE) - np.sin(np.pi * FINE[:, 0])) ** 2) + 0.09
    assert panel["metrics"]["test"] == pytest.approx(test, rel=2e-5)


def test_the_manuals_kernel_ridge(saved, shown):
    panel = shown("--plugin", saved(KERNEL), "--set", "model=kernel", "--set", "width=0.2")
    assert list(panel["knobs"])[:3] == ["n", "noise", "penalty"]
    x, y = np.array(panel["sample"]["x"])[:, None], np.array(panel["sample"]["y"])
    rival = KernelRidge(alpha=30 * 1e-3, kernel="rbf", gamma=1 / (2 * 0.2**2)).fit(x, y - y.mean())
    assert_risks_are_those_of(lambda at: y.mean() + rival.predict(at), panel)


def test_the_manuals_wrapper(saved, shown):
    panel = shown("--plugin", saved(WRAPPER), "--set", "model=svr", "--set", "cost=3")
    rival = SVR(C=3).fit(np.array(panel["sample"]["x"])[:, None], panel["sample"]["y"])
    assert_risks_are_those_of(rival.predict, panel)


def test_the_manuals_experiment(saved, shown, tutor_says):
    words = "--plugin", saved(EXPERIMENT), "--set", "experiment=shrink"
    assert shown(*words, "--set", "degree=0")["metrics"]["test"] > shown(*words)["metrics"]["test"] > 0.09
    assert "The true mean is 0." in tutor_says("show", "lab", *words)[1]


@pytest.mark.parametrize("target", ["abs(x)", "stripes", "spiral"])
@pytest.mark.parametrize("experiment", ["fit", "validation", "learning-curve", "stability"])
def test_one_fit_method_serves_every_general_experiment(saved, shown, experiment, target):
    few = KERNEL.replace("most_points = 400", "most_points = 20")
    panel = shown("--plugin", saved(few), "--set", f"model=kernel, experiment={experiment}, target={target}")
    assert 0 <= panel["metrics"]["train"] < panel["metrics"]["test"] < 1


def test_plugins_may_come_before_and_after_the_command(saved, tutor_says):
    code, out, _ = tutor_says("--plugin", saved(KERNEL), "show", "lab", "--json", "--plugin", saved(WRAPPER, "b.py"))
    assert (code, json.loads(out)["knobs"]["model"]["choices"][-2:]) == (0, ["kernel", "svr"])


def test_its_listing_runs(saved, sample):
    load_plugin(saved(KERNEL))
    study, names = study_at(sample, "lab", model="kernel", width=0.1), {}
    study.finish()
    exec(numpy_listing(study), names)
    assert names["test"] == pytest.approx(study.view.metrics["test"], rel=1e-4)


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("import no_such_module", 1, "needs the module no_such_module; install it"),
        ("\ndef broken(:", 2, "can't read the plug-in"),
        ("import sys\nsys.exit(3)", 2, "SystemExit"),
        ("x = 1", None, "defines no model or experiment"),
        (MODEL.format("return 1 / 0"), 6, "ZeroDivisionError"),
        (MODEL.format("return lambda x: x[:, 5]"), 6, "IndexError"),
        (MODEL.format("pass"), None, "no predictor"),
        (MODEL.format("return lambda x: 0.0"), None, "one number for each row"),
        (MODEL.format("return lambda x: x[:, 0] * float('nan')"), None, "gave nan"),
        (MODEL.format("pass").replace('"own"', '"knn"'), None, "taken"),
        (MODEL.format("pass").replace('"depth"', '"noise"'), None, "taken"),
        (MODEL.format("pass").replace("(1, 2, 3)", "[3, 1]"), None, "don't rise"),
        (MODEL.format("pass").replace("(1, 2, 3)", "[0.5, 1, 2]"), None, "not whole stops"),
        (MODEL.format("pass").replace("def fit", "def fitt"), None, "give it a method fit"),
        (MODEL.format("pass").replace("size =", "sized ="), None, "no size knob"),
    ],
)
def test_a_fault_gets_one_line_with_its_place(saved, tutor_says, source, line, words):
    path = saved(source)
    code, out, err = tutor_says("show", "lab", "--plugin", path, "--set", "model=own")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"{path}:{line}: " if line else f"{path}: ")
    assert words in err


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("np.arange(n), y)", "np.arange(3), y)", "3 x and 30 y"), ('"data", "data"', '"dots", ""', "unknown role")],
)
def test_a_view_that_cannot_be_drawn_is_the_plugins_fault(saved, tutor_says, old, new, words):
    code, _, err = tutor_says("show", "lab", "--plugin", saved(EXPERIMENT.replace(old, new)), "--set=experiment=shrink")
    assert code == 2
    assert words in err


def test_a_failure_in_a_lesson_leaves_the_tutor_running(saved, sample):
    load_plugin(saved(MODEL.format("return (lambda x: x[:, 0]) if sample.n <= 30 else {}['boom']")))
    learner = Learner(study_at(sample, "sample", model="own"), (140, 30))
    assert "KeyError: 'boom'" in " ".join(learner.press("n").screen.split())
    assert "KeyError" not in learner.press("N").screen
    assert learner.study.view.metrics["test"] > 0


def test_a_fit_that_changes_its_sample_harms_no_other(saved, shown):
    spoiler = MODEL.format("sample.y[:] = 0; sample.x[:] = 0; return lambda x: x[:, 0]")
    assert shown("--plugin", saved(spoiler), "--set", "model=own")["sample"] == shown()["sample"]


@pytest.mark.parametrize(
    ("key", "words"), [('plugin = "kernel.py"\n', "needs the plug-in kernel.py"), ("", "add --plugin FILE.py")]
)
def test_a_lesson_says_that_it_needs_one_and_never_loads_it(tmp_path, tutor_says, key, words):
    folder = write_course(tmp_path / "course", NEEDS_KERNEL.format(key))
    write_course(folder, KERNEL, "kernel.py")
    code, _, err = tutor_says("check", folder)
    assert (code, err.count("\n"), LOADED) == (1, 1, {})
    assert words in err
    assert tutor_says("check", folder, "--plugin", folder / "kernel.py")[0] == 0


def test_a_shared_line_names_the_plugin_but_opening_it_runs_nothing(saved, tmp_path):
    load_plugin(path := saved(KERNEL))
    course = open_course(write_course(tmp_path / "course"))
    line = share_line(study_at(course, "lab", model="kernel", width=0.5))
    assert line.endswith(f"--plugin {path}")
    other = study_at(course, "lab")
    open_shared(other, f"{line} --plugin {saved('raise SystemExit', 'trap.py')}")
    assert (other.live.settings["width"], len(LOADED)) == (0.5, 1)

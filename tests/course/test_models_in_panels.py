"""Lessons on other models, on an author's own curve, and on an author's own table."""

import json

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from tests.courses import Learner, study_at, write_course
from tutor.course.course import open_course
from tutor.study.sharing import open_shared, share_line

RENTS = "area,floor,rent\n" + "".join(
    f"{20 + i * 7 % 83},{i % 6},{300 + 9 * (i * 7 % 83) + i % 11}\n" for i in range(60)
)
MODELS = """\
# L

## S

```panel
set = { model = "knn", target = "(x > 0) * (1 + x)", n = 80, k = 1 }
knobs = ["model"]
ranges = { k = [1, 30], leaves = [1, 8] }
claims = [
  { holds = "train == 0 and model == 'knn'" },
  { before = { model = "tree", leaves = 1 }, at = { leaves = 3 }, holds = "test < before.test / 2" },
]
```

```question
id = "tree"
kind = "goal"
ask = "Beat k = {k} with a tree."
reach = "leaves >= 2 and test < before.test"
keep = ["n", "noise", "seed"]
solution = { model = "tree", leaves = 3 }
```
"""


def lesson(panel):
    return f"# L\n\n## S\n\n```panel\n{panel}\n```\n"


@pytest.fixture
def folder(tmp_path):
    return write_course(tmp_path / "course", RENTS, "rents.csv")


def test_a_lesson_can_compare_models(folder, tutor_says):
    write_course(folder, MODELS)
    assert tutor_says("check", folder)[::2] == (0, "")
    learner = Learner(study_at(open_course(folder), "sample"))
    assert learner.press("d").settings["k"] == 2
    learner.study.set({"model": "tree", "leaves": 1})
    assert learner.status("sample/s/tree") is None
    assert "k" not in learner.settings
    assert learner.study.panel.knobs["leaves"].stops[-1] == 8
    learner.press("d", "d")
    assert learner.status("sample/s/tree") == "solved"
    assert learner.press("0").settings == learner.study.step.panel.settings


def test_knobs_carry_over_only_if_they_mean_the_same(sample):
    study = study_at(sample, "lab", n=100_000, noise=1.5, degree=9)
    study.set({"model": "knn"})
    assert (study.live.settings["n"], study.live.settings["noise"]) == (study.panel.knobs["n"].stops[-1], 1.5)
    study.set({"target": "circle"})
    assert study.live.settings["noise"] == study.panel.knobs["noise"].default < 0.5


@pytest.mark.parametrize(
    "settings",
    [{"model": "ridge", "degree": 3}, {"target": "xor", "noise": 0.3}, {"target": "max(x, 0) * (x == x)", "n": 9}],
)
def test_a_shared_line_reopens_the_same_screen(sample, settings):
    study, other = study_at(sample, "sample/guess", **settings), study_at(sample, "lab")
    open_shared(other, share_line(study))
    assert other.live.settings == study.live.settings


def test_the_labs_text_follows_the_model(sample):
    learner = Learner(study_at(sample, "lab"), (140, 40))
    learner.study.set({"model": "tree"})
    assert "leaves:" in learner.screen
    assert "polynomial" not in learner.screen


def test_a_pair_that_makes_no_sense_says_why(sample, tutor_says):
    reason = "logistic predicts two classes, and here y is numbers"
    assert reason in Learner(study_at(sample, "lab", model="logistic")).screen
    code, _, err = tutor_says("show", "lab", "--set", "model=logistic")
    assert (code, reason in err) == (2, True)
    assert "has no knob 'k'; turn degree, or set model=knn" in tutor_says("show", "lab", "--set", "k=3")[2]


def test_the_plane_is_labelled_and_rounded_to_its_accuracy(sample):
    learner = Learner(study_at(sample, "lab", model="knn", target="circle", n=400, noise=0.05))
    learner.study.finish()
    assert f"test {learner.study.view.metrics['test']:.2f} (±0.003)" in " ".join(learner.screen.split())


@pytest.mark.parametrize("student", [(), ("--student", "ann")])
def test_a_lesson_runs_on_its_own_table(folder, tutor_says, student):
    write_course(folder, lesson('data = "rents.csv"\nset = { y = "rent", x = ["area"], model = "knn", k = 1 }'))
    code, out, _ = tutor_says("--lessons", folder, *student, "show", "sample", "--json")
    panel = json.loads(out)
    held, trained = (next(s for s in panel["charts"][0]["series"] if s["role"] == role) for role in ("fresh", "data"))
    x, at = np.array(trained["x"])[:, None], np.array(held["x"])[:, None]
    # Either of two equally near rows may be taken, so the risk lies between those of the two ways to break a tie.
    costs = [(KNeighborsRegressor(1).fit(x, trained["y"]).predict(at + e) - held["y"]) ** 2 for e in (-1e-6, 1e-6)]
    assert (code, len(x), len(at)) == (0, 45, 15)
    assert np.min(costs, axis=0).mean() - 1e-9 <= panel["metrics"]["test"] <= np.max(costs, axis=0).mean() + 1e-9


def test_a_code_for_missing_is_settled_in_the_panel(folder, tutor_says):
    write_course(folder, RENTS + "-999,1,400\n-999,2,500\n-999,3,450\n-999,1,470\n", "rents.csv")
    write_course(folder, lesson('data = "rents.csv"'))
    assert "-999" in tutor_says("check", folder)[2]
    write_course(folder, lesson('data = "rents.csv"\nmissing = -999'))
    assert study_at(open_course(folder), "sample").view.metrics["dropped"] == 4


@pytest.mark.parametrize(
    ("panel", "words"),
    [
        ('data = "../secret.csv"', "outside the course's folder"),
        ('data = "link.csv"', "outside the course's folder"),
        ('data = "SECRET"', "outside the course's folder"),
        ('data = "rent.csv"', "there is no file 'rent.csv'"),
        ('data = "."', "there is no file"),
        ('data = "empty.csv"', "empty.csv"),
        ('data = "rents.csv"\nset = { y = "rant" }', "did you mean 'rent'"),
        ('data = "rents.csv"\nexperiment = "descent"', "can't use a table"),
        ('data = "rents.csv"\nexperiment = "bias-variance"', "which a table doesn't give"),
        ('set = { target = "sinee" }', "did you mean 'sine'"),
        ('set = { target = "log(x)" }', "not finite at x = -1"),
        ('set = { target = "x", edge = 0.5 }\nexperiment = "biased"', "unknown target"),
        ('set = { model = "logistic" }', "predicts two classes"),
        ('set = { model = "knn", degree = 3 }', "turn k"),
    ],
)
def test_a_fault_gets_one_line_with_its_place(folder, tutor_says, panel, words):
    secret = folder.parent / "secret.csv"
    secret.write_text(RENTS, encoding="utf-8")
    (folder / "link.csv").symlink_to(secret)
    (folder / "empty.csv").touch()
    write_course(folder, lesson(panel.replace("SECRET", str(secret))))
    code, _, err = tutor_says("check", folder)
    assert (code, err.count("\n")) == (1, 1), err
    assert err.startswith(f"{folder / '01-sample.md'}:")
    assert words in err


def test_a_category_can_be_a_feature_or_the_classes(folder):
    rows = "".join(
        f"{i % 17},{('north', 'south', 'west')[i % 3]},{'yes' if i % 17 + i % 5 > 9 else 'no'},{i * i % 13}\n"
        for i in range(80)
    )
    write_course(folder, "age,district,sold,rent\n" + rows, "rents.csv")
    write_course(
        folder,
        lesson('data = "rents.csv"\nset = { y = "sold", x = ["age", "district"], model = "logistic", degree = 1 }'),
    )
    study = study_at(open_course(folder), "sample")
    study.finish()
    assert study.live.settings["x"] == ("age", "district_south", "district_west")
    assert set(study.view.y) == {0, 1}
    assert study.view.metrics["test"] * 20 == pytest.approx(round(study.view.metrics["test"] * 20))
    assert 0 < study.view.metrics["train"] < 0.2
    study.set({"y": "rent"})
    assert "rent is not a column of 0 and 1" in str(study.view.refusal)

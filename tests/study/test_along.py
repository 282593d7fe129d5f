import json
from dataclasses import replace

import numpy as np
import pytest

from tests.courses import BUNDLED, SAMPLE, Learner, study_at, write_course
from tests.experiments.oracles import fit_excess
from tutor.cli.main import main
from tutor.core import gradual
from tutor.core.errors import TutorError
from tutor.course.course import open_course
from tutor.course.lab import lab_step
from tutor.experiments import experiment_named, experiment_names
from tutor.study.sharing import open_shared, share_line


def lab(**settings):
    study = study_at(BUNDLED, "lab", **settings)
    study.finish()
    return study


def line(study, role):
    return next((series for series in study.view.risks.series if series.role == role), None)


def drawn_x(study, role):
    series = line(study, role)
    return series.x[~np.isnan(series.y)].tolist() if series else []


def counting(name="fit"):
    """Open an experiment that notes the settings of each run, as a plug-in that has no quick route would be."""
    runs = []
    experiment = experiment_named(name)

    def run(settings):
        runs.append(settings)
        return experiment.run(settings)

    study = study_at(BUNDLED, "lab")
    study.enter(lab_step(replace(experiment, run=run, run_for_risks=None, rebuild=None)))
    return study, runs


@pytest.mark.parametrize(
    ("settings", "turns"),
    [
        ({}, ["degree", "n", "noise", "degree"]),
        ({"model": "knn"}, ["k", "n", "noise", "k"]),
        ({"experiment": "learning-curve"}, ["n", "noise", "degree", "n"]),
        ({"experiment": "descent"}, ["steps", "degree", "n", "noise", "steps"]),
    ],
)
def test_the_key_goes_round_the_main_knobs_and_the_experiments_own(settings, turns):
    learner = Learner(lab(**settings))
    for name in turns:
        assert learner.study.view.risks.x.label == name
        learner.press("a")


@pytest.mark.parametrize("along", ["n", "noise"])
def test_the_lines_are_those_of_fitting_at_each_stop(along):
    study = lab(along=along, degree=2)
    train, test = line(study, "train"), line(study, "test")
    assert train.x.size >= 12
    for value, train_risk, test_risk in zip(train.x, train.y, test.y, strict=True):
        settings = {**study.live.settings, along: int(value) if along == "n" else value}
        sample = study.panel.experiment.final(settings)
        if settings["n"] > 2:
            fitted = np.polyval(np.polyfit(sample.x, sample.y, 2), sample.x)
            assert train_risk == pytest.approx(np.mean((fitted - sample.y) ** 2), abs=1e-12)
            assert test_risk == pytest.approx(fit_excess(sample.x, sample.y, 2) + settings["noise"] ** 2, rel=1e-4)


@pytest.mark.parametrize("name", experiment_names())
def test_every_experiment_charts_the_risks_that_it_prints(name):
    study = lab(experiment=name)
    own = study.live.along_now
    for along in {"n", "noise", study.panel.experiment.size} - {own}:
        knob = study.panel.knobs[along]
        study.enter(replace(study.step, panel=replace(study.step.panel, ranges={along: knob.stops[1:3]})))
        study.set({"along": along, along: knob.stops[1]})
        study.finish()
        chart = study.live.view.risks
        printed = study.panel.experiment.final({**study.live.settings, along: knob.stops[2]}).metrics
        assert (chart.x.label, chart.present) == (along, knob.stops[1])
        for series in chart.series[:2]:
            assert series.value_at(knob.stops[2]) == pytest.approx(printed[series.role], rel=1e-6, nan_ok=True)


@pytest.mark.parametrize("model", ["knn", "tree", "ridge", "logistic"])
def test_the_quick_route_agrees_with_the_whole_run(model):
    study = lab(model=model, target="circle", points="add 0.1, 0.2, 1")
    experiment, settings = study.panel.experiment, study.live.settings
    size = study.panel.knobs[experiment.always_shown[0]]
    for value in size.stops[1:4]:  # one size, then all of them, and then one that was kept
        turned = {**settings, size.name: value}
        *_, quick = experiment.run_for_risks(turned)
        whole = experiment.final(turned).metrics
        assert quick.metrics == pytest.approx({name: whole[name] for name in ("train", "test")})


def test_guides_follow_the_knob():
    assert line(lab(along="n"), "floor").y.tolist() == [0.09]
    floor = line(lab(along="noise"), "floor")
    assert floor.y == pytest.approx(floor.x**2)
    study = lab(experiment="validation", along="n")
    assert line(study, "validation").value_at(200) == study.step.panel.values({"n": 200})["validation"]
    assert line(lab(experiment="gradient", along="n"), "rival") is None  # a tangent along θ


def test_turning_the_charts_own_knob_or_coming_back_runs_nothing_again():
    study, runs = counting()
    learner = Learner(study).press("a")
    runs.clear()
    learner.press("n", "n", "N")
    assert [settings["n"] for settings in runs] == [40, 50, 40]
    learner.press("d")
    runs.clear()
    learner.press("D")
    assert len(runs) == 1


def test_the_first_frame_has_the_present_risks_and_waits_for_one_stop_at_most(monkeypatch):
    clock = iter(range(10_000))
    monkeypatch.setattr(gradual, "thread_time", lambda: next(clock) * 0.6 * gradual.SLICE_SECONDS)
    study, runs = counting("event")
    study.live.draw_along("n")
    assert line(study, "test").value_at(30) == study.view.metrics["test"]
    assert (len(runs), study.view.done, study.live.is_unfinished) == (2, 1, True)


def test_a_value_past_the_swept_range_is_charted_too():
    study = lab(along="n", n=50_000)
    assert study.view.risks.x.high == 100_000
    assert drawn_x(study, "test")[-2:] == [10_000, 50_000]


def test_a_stop_that_is_refused_is_a_gap():
    experiment = experiment_named("event")

    def run(settings):
        if settings["n"] < 10:
            raise TutorError("too few points", "add some")
        return experiment.run(settings)

    study = lab()
    study.enter(lab_step(replace(experiment, run=run, run_for_risks=None)), {"along": "n"})
    study.finish()
    assert 10 <= min(drawn_x(study, "test")) < 20


def test_a_sealed_test_risk_is_on_no_chart_and_stays_unspent():
    learner = Learner(lab(experiment="challenge"))
    for _ in range(3):
        learner.press("a")
        assert line(learner.study, "test") is None
        assert learner.study.view.own_risks is None
    assert learner.study.seal.is_first_look({**learner.settings, "test_set": "open"})


def test_what_lies_ahead_of_a_prediction_is_cut_on_every_chart(tmp_path):
    course = open_course(write_course(tmp_path, SAMPLE.replace("at = { degree = 10 }", "at = { n = 100 }")))
    learner = Learner(study_at(course, "sample/guess")).press("a")
    assert max(drawn_x(learner.study, "test")) == max(drawn_x(learner.study, "train")) == 12
    learner.study.set({"n": 100})
    assert drawn_x(learner.press("a").study, "test") == []


def test_the_coach_keeps_quiet_about_a_chart_that_has_been_replaced(sample):
    learner = Learner(study_at(sample, "sample/guess")).press("a")
    assert learner.study.view.coach == ""
    assert "best_degree" not in learner.study.view.metrics


def test_charting_meets_no_goal(sample):
    learner = Learner(study_at(sample, "sample/guess", degree=9)).press("a", "a")
    assert learner.status("sample/guess/gap") is None


def test_a_step_names_its_chart_and_a_question_returns_to_it(tmp_path):
    course = open_course(write_course(tmp_path, SAMPLE.replace("ranges =", 'along = "noise"\nranges =')))
    learner = Learner(study_at(course, "sample/guess"))
    assert (learner.study.view.risks.x.label, share_line(learner.study).count("along")) == ("noise", 0)
    assert "--set along=degree" in share_line(learner.press("a").study)
    assert learner.press("enter", "a").study.view.risks.x.label == "noise"
    assert learner.ui.answer.text == "a"


@pytest.mark.parametrize("entry", ['along = "nose"', 'along = "seed"', 'along = "target"', "along = 3", 'select = "k"'])
def test_a_name_that_does_not_suit_is_a_fault(tmp_path, entry):
    course = open_course(write_course(tmp_path, SAMPLE.replace("ranges =", f"{entry}\nranges =")))
    with pytest.raises(TutorError, match=r"01-sample\.md:11"):
        course.lesson("sample")


@pytest.mark.parametrize("settings", [{}, {"model": "knn"}, {"model": "ridge"}, {"experiment": "descent"}])
def test_the_shared_line_reopens_each_chart(settings):
    learner, other = Learner(lab(**settings)), lab()
    for _ in range(4):
        open_shared(other, share_line(learner.press("a").study))
        assert other.live.along_now == learner.study.live.along_now


def test_a_wrong_name_changes_nothing():
    study = lab()
    with pytest.raises(TutorError, match="use degree, n, noise"):
        study.set({"along": "seed", "n": 50})
    assert (study.live.along_now, study.live.settings["n"]) == ("degree", 30)


def test_show_gives_the_finished_chart(capsys):
    assert main(["show", "lab", "--set", "along=n", "--json"]) == 0
    risks = json.loads(capsys.readouterr().out)["charts"][1]
    assert (risks["x"]["label"], risks["series"][1]["x"][-1]) == ("n", 10_000)


def test_starting_over_brings_back_the_steps_own_chart(sample):
    learner = Learner(study_at(sample, "sample/plain")).press("a")
    assert learner.study.view.risks.x.label == "n"
    assert learner.press("0").study.view.risks.x.label == "degree"

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.courses import study_at, write_course
from tutor.core import gradual
from tutor.core.plots import cursor
from tutor.core.view import Axis, Chart, Series
from tutor.course.course import open_course
from tutor.study.axes.held_axis import HeldAxis, can_be_fitted
from tutor.study.axes.needs import Landmarks, needs_of
from tutor.study.live_panel import LivePanel

PANEL = "set = { n = 30, noise = 0.3, degree = 3 }\nranges = { degree = [0, 12] }\n"
NOISY_CLAIM = 'claims = [{ at = { noise = 1.5 }, holds = "test > 2" }]'
PREDICTION = """kind = "predict"
ask = "What next?"
at = { noise = 1.5 }
options = [{ text = "Falls", holds = "test < before.test" }, { text = "Rises", holds = "test > before.test" }]"""
NUMBER = 'kind = "number"\nask = "What is the test risk?"\nvalue = "test"\nhide = ["test", "truth"]'


@pytest.fixture
def step_with(tmp_path):
    def make(panel=PANEL, question=""):
        block = f'```question\nid = "q"\n{question}\n```\n' if question else ""
        return study_at(open_course(write_course(tmp_path, f"## S\n```panel\n{panel}\n```\n{block}")), "sample")

    return make


def axes(study):
    study.finish()
    return study.view.picture.y, study.view.risks.y


def axes_along(study, name, values):
    found = []
    for value in values:
        study.set({name: value})
        found.append(axes(study))
    return found


def test_a_new_step_fills_its_frames(step_with):
    study = step_with()
    picture, risks = axes(study)
    assert np.ptp(study.view.y) > 0.9 * (picture.high - picture.low)
    assert risks.low < study.view.metrics["train"] < study.view.metrics["test"] < risks.high < 30 * risks.low


def test_axes_hold_still_while_the_values_stay_inside(step_with):
    study = step_with()
    assert {axes(study)} == set(axes_along(study, "degree", [4, 5, 2, 1, 0, 3]))


def test_a_value_that_leaves_gets_one_refit_and_a_turn_back_gets_none(step_with):
    study = step_with()
    _, first = axes(study)
    noise = next(value for value in np.arange(0.3, 2, 0.05) if axes_along(study, "noise", [value])[0][1] != first)
    _, refitted = axes(study)
    assert refitted.high > 1.5 * study.view.metrics["test"] > first.high
    assert {risks for _, risks in axes_along(study, "noise", [noise - 0.05, noise, noise + 0.05])} == {refitted}
    study.restore()
    assert axes(study)[1] == first


def test_a_risk_that_blows_up_is_left_to_an_arrow(step_with):
    study = step_with("set = { n = 12, degree = 3 }")
    axes(study)
    ((_, risks),) = axes_along(study, "degree", [11])
    assert study.view.metrics["test"] > 1000 > 20 > risks.high


def test_a_claims_settings_are_in_the_frame_from_the_start(step_with):
    study = step_with(PANEL + NOISY_CLAIM)
    _, first = axes(study)
    assert axes_along(study, "noise", [1.5])[0][1] == first
    assert first.high > study.view.metrics["test"]


def test_an_open_prediction_gets_no_hint_from_its_outcome_or_a_claim(step_with):
    study = step_with(PANEL + NOISY_CLAIM, PREDICTION)
    assert axes(study) == axes(step_with(PANEL, PREDICTION.replace("1.5", "0.05")))
    study.quiz.record(study.quiz.ask(), "b", study.step.questions[0].grade("b", {}))
    assert axes(study)[1].high > study.view.metrics["test"] > 2


def test_axes_do_not_depend_on_what_is_hidden(step_with, monkeypatch):
    honest = axes(step_with(PANEL + NOISY_CLAIM, NUMBER))
    real = LivePanel.view.fget

    def tripled(chart):
        series = (replace(one, y=3 * one.y) if one.role in ("test", "truth") else one for one in chart.series)
        return replace(chart, series=tuple(series))

    def altered(live):
        view = real(live)
        return replace(view, picture=tripled(view.picture), risks=tripled(view.risks))

    shown = axes(step_with())
    monkeypatch.setattr(LivePanel, "view", property(altered))
    assert axes(step_with(PANEL + NOISY_CLAIM, NUMBER)) == honest
    assert all(one != other for one, other in zip(axes(step_with()), shown, strict=True))


def test_a_panels_own_axes_win(step_with):
    study = step_with(PANEL + "axes = { risks = [0.05, 0.2], picture = [-1, 1] }")
    ((picture, risks),) = axes_along(study, "noise", [1.5])
    assert (picture.low, picture.high, risks.low, risks.high) == (-1, 1, 0.05, 0.2)


@pytest.mark.parametrize("experiment", ["validation", "bias-variance"])
def test_axes_do_not_depend_on_the_speed_of_the_machine(step_with, monkeypatch, experiment):
    found = set()
    for seconds in (0, 100):
        monkeypatch.setattr(gradual, "SLICE_SECONDS", seconds)
        study = step_with(f'experiment = "{experiment}"\nset = {{ model = "knn", n = 20 }}\n{NOISY_CLAIM}')
        while study.view.done < 1:
            study.refine()
        found.add(axes(study))
    assert len(found) == 1


anything = st.floats(allow_nan=True, allow_infinity=True) | st.floats(-3, 3)


@given(
    st.builds(Axis, st.just("y"), anything, anything, st.booleans()).filter(can_be_fitted),
    st.sampled_from(["test", "train", "bias", "data", "fit", "floor"]),
    st.lists(st.lists(anything, min_size=3, max_size=3), min_size=2, max_size=4),
    st.booleans(),
)
def test_no_values_break_an_axis(usual, role, rows, is_risks):
    charts = [Chart("", usual, usual, (Series(role, "", np.arange(3.0), np.array(row)), cursor(1))) for row in rows]
    first, *later = (needs_of(chart, Landmarks(), is_risks) for chart in charts)
    held = HeldAxis(usual, first, leaves_room=is_risks)
    for needs in later:
        held.follow(needs)
        assert -np.inf < held.axis.low < held.axis.high < np.inf


@pytest.mark.parametrize("start", ["noise = 0.3", "noise = 0", "noise = 0, target = 'cubic'", "n = 16, degree = 15"])
def test_along_the_noise_most_of_the_floor_is_in_the_frame(step_with, start):
    study = step_with(f'set = {{ {start} }}\nalong = "noise"')
    _, axis = axes(study)
    assert axis.low < 0.3**2
    assert axis.high > 0.7**2


def test_a_question_that_sets_the_knobs_gets_axes_of_its_own(step_with):
    question = 'kind = "number"\nask = "What is the floor?"\nvalue = "noise**2"\nat = { noise = 0.5 }'
    study = step_with(question=question)
    study.quiz.ask()
    fitted_there = axes(study)
    study = step_with(question=question)
    axes_along(study, "degree", [3, 12])
    study.quiz.ask()
    assert axes(study) == fitted_there


def test_an_axis_takes_in_a_line_that_is_revealed():
    sizes = np.arange(5.0)
    train = Series("train", "train", sizes, np.array([0.12, 0.1, 0.09, 0.08, 0.07]))
    test = Series("test", "test", sizes, np.array([0.5, 0.11, 0.1, 0.3, 0.6]))
    usual = Axis("risk", 0.001, 10, log=True)
    hidden = Chart("risk", Axis("degree", 0, 4), usual, (train, cursor(2)))
    held = HeldAxis(usual, needs_of(hidden, Landmarks(), is_risks=True), leaves_room=False)
    assert held.axis.high < 0.2
    revealed = needs_of(replace(hidden, series=(train, test, cursor(2))), Landmarks(), is_risks=True)
    held.reconsider(revealed, leaves_room=False, has_new_lines=True)
    assert held.axis.high >= 0.6


def test_a_decide_far_from_the_steps_own_risks_is_framed_without_them(step_with):
    decide = 'kind = "decide"\nask = "Choose."\nreach = "excess < 1"\nsolution = { degree = 5 }\n'
    study = step_with(question=decide + "vary = { noise = [1.5], seed = [2, 3] }")
    own_train = study.view.metrics["train"]
    study.quiz.ask()
    assert axes(study)[1].low > 4 * own_train

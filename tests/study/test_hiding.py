import re
from dataclasses import replace

import numpy as np
import pytest

from tests.courses import Learner, study_at, write_course
from tutor.core.errors import TutorError
from tutor.core.experiment import Metric
from tutor.core.numbers import figure
from tutor.core.view import Axis, Chart, Grid, Series
from tutor.course.course import open_course
from tutor.study.hiding_faults import hiding_faults
from tutor.study.live_panel import LivePanel
from tutor.study.presenter.panel import coach_line, numpy_listing, readings
from tutor.study.redact import chart_short_of, chart_without, grid_without, with_revealers

PANEL = 'set = { n = 12, degree = 3 }\nranges = { degree = [0, 11] }\nprint = ["excess"]'
KEEP = 'keep = ["n", "noise", "seed"]\nsolution = { degree = 9 }'
TRAIN_GOAL = f'kind = "goal"\nask = "Fit closely."\nreach = "train < before.train / 2"\n{KEEP}'
TEST_GOAL = f'kind = "goal"\nask = "Overfit."\nreach = "test > 1"\n{KEEP}'
NUMBER = 'kind = "number"\nask = "What is the test risk?"\nvalue = "test"\nhide = ["test"]'
PREDICTION = """kind = "predict"
ask = "From {before.test}, what next?"
at = { degree = 10 }
options = [{ text = "Falls", holds = "test < before.test" }, { text = "Rises", holds = "test > before.test" }]"""


@pytest.fixture
def step_with(tmp_path):
    """Opens a step that has these questions, whose ids are q0, q1 and so on."""

    def make(*questions, panel=PANEL):
        blocks = "".join(f'```question\nid = "q{number}"\n{text}\n```\n' for number, text in enumerate(questions))
        return study_at(open_course(write_course(tmp_path, f"## S\n```panel\n{panel}\n```\n{blocks}")), "sample")

    return make


def roles(chart):
    return {series.role for series in chart.series}


def faults(study):
    return " ".join(map(str, hiding_faults(study.step)))


def test_revealing_is_followed_through_other_metrics_and_round_a_cycle():
    metrics = {"a": Metric("", ("b",)), "b": Metric("", ("c", "a")), "c": Metric("", ("truth",)), "d": Metric("")}
    assert with_revealers(["truth"], metrics) == {"truth", "a", "b", "c"}
    assert with_revealers(["b"], metrics) == {"a", "b"}


def test_series_go_by_role_and_by_metric_and_cells_by_role():
    series = Series("test", ""), Series("rival", "", shows="mine"), Series("train", "")
    chart = Chart("", Axis("n", 0, 1), Axis("risk", 0, 1), series)
    assert roles(chart_without(chart, frozenset({"test", "mine"}))) == {"train"}
    assert grid_without(Grid("", ((("1", "test"), ("2", "")),)), frozenset({"test"})).rows == ((("?", ""), ("2", "")),)


def test_a_band_is_cut_short_at_both_edges():
    band = Series("band", "", np.arange(3.0), np.zeros(3), np.ones(3))
    (cut,) = chart_short_of(Chart("", Axis("n", 0, 2), Axis("", 0, 1), (band,)), start=1, end=0).series
    np.testing.assert_equal((cut.y, cut.top), ([np.nan, 0, 0], [np.nan, 1, 1]))


def test_a_printed_metric_that_reveals_a_hidden_one_is_hidden(step_with):
    panel = 'experiment = "validation"\nset = { test_set = "open" }\nprint = ["chosen_test", "validation"]'
    study = step_with(NUMBER, panel=panel)
    printed = dict(readings(study, study.view))
    assert (printed["chosen_test"], printed["test"]) == ("hidden", "hidden")
    assert printed["validation"] == figure(study.live.view.metrics["validation"], 3)


@pytest.mark.parametrize(
    ("experiment", "hide", "drawn"),
    [
        ("luck", '"lower"', {"data", "fit", "truth", "fresh"}),
        ("luck", '"picture", "truth"', {"data", "fit", "fresh"}),
        ("design-matrix", '"rank", "fit"', {"data", "truth"}),
        ("spread", '"high"', {"data", "fit", "truth"}),
        ("luck", '"coach"', {"fit", "level"}),
    ],
)
def test_the_givens_stand_in_for_a_picture_of_which_nothing_is_left(step_with, experiment, hide, drawn):
    question = f'kind = "text"\nask = "Why?"\nexplain = "So."\nhide = [{hide}]'
    study = step_with(question, panel=f'experiment = "{experiment}"')
    study.finish()
    assert roles(study.view.picture) == drawn


def test_a_hide_holds_behind_an_open_goal(step_with):
    study = step_with(TRAIN_GOAL, NUMBER)
    for keys in ((), ("enter",), ("d",)):
        assert re.search(r"excess hidden +train 0\.\d+ +test hidden", Learner(study).press(*keys).screen)
        assert "test" not in roles(study.view.risks)
    assert faults(study) == ""


def test_what_an_earlier_goal_needs_is_hidden_only_near_the_later_question(step_with):
    study = step_with(TEST_GOAL, NUMBER + "\nat = { degree = 1 }")
    assert "test" in study.view.metrics
    assert "test" not in roles(study.view.risks)  # the chart passes through degree 1
    study.set({"degree": 1})
    assert "test" not in study.view.metrics
    study.set({"degree": 9})
    assert "test" in study.view.metrics
    study.quiz.dismiss()
    assert "test" not in study.view.metrics
    assert faults(study) == ""


@pytest.mark.parametrize(
    "questions",
    [(TEST_GOAL, NUMBER), (TEST_GOAL, NUMBER + "\nat = { degree = 9 }"), (TEST_GOAL, PREDICTION), (PREDICTION, NUMBER)],
    ids=["same settings", "at the solution", "a prediction's outcome", "after a prediction"],
)
def test_where_both_cannot_be_had_the_hide_wins_and_it_is_a_fault(step_with, questions):
    study = step_with(*questions)
    assert "hides test, which the earlier question 'q0' needs" in faults(study)
    study.set({"degree": 9})
    assert "test" not in study.view.metrics


def test_a_placeholder_for_a_hidden_value_is_masked_and_is_a_fault(step_with):
    study = step_with(NUMBER.replace("risk?", "risk, if {excess} is the excess and {train} the training risk?"))
    train = figure(study.live.view.metrics["train"])
    assert f"if (hidden) is the excess and {train} the" in study.quiz.ask().prompt()
    assert "{excess} is hidden" in faults(study)


def test_another_questions_placeholder_is_masked_until_the_hider_is_closed(step_with):
    study = step_with(NUMBER, 'kind = "text"\nask = "Why is it {test}?"\nexplain = "So."')
    assert "Why is it (hidden)?" in Learner(study).screen
    assert "Why is it 0.11?" in Learner(study).press("enter").type("0.1").press(*"hy", "enter", "escape").screen
    assert faults(study) == ""


def test_a_prediction_may_quote_where_it_starts_from(step_with):
    study = step_with(PREDICTION + '\nhide = ["test"]')
    assert "From 0.11," in study.quiz.ask().prompt()
    assert faults(study) == ""


@pytest.mark.parametrize("hidden", ["test", "fit", "picture", "excess"])
def test_the_listing_is_refused_while_it_would_show_anything_hidden(step_with, hidden):
    with pytest.raises(TutorError, match="give away"):
        numpy_listing(step_with(NUMBER.replace('["test"]', f'["{hidden}"]')))
    assert "import numpy" in numpy_listing(step_with(NUMBER.replace('["test"]', '["coach"]')))


def test_the_reply_of_answer_tells_only_what_the_screen_would(step_with, tutor_says, tmp_path):
    step_with(TEST_GOAL.replace("test > 1", "excess > 1 and best_test > 0 and train > 0"), NUMBER)
    code, said, _ = tutor_says("--lessons", tmp_path, "answer", "sample/s/q0", "degree=4")
    assert code == 1
    assert re.fullmatch(r"Not quite\. .* not met: excess is hidden, train is 0\.\d+\.\n", said)


def with_view(monkeypatch, **fields):
    real = LivePanel.view.fget
    monkeypatch.setattr(LivePanel, "view", property(lambda live: replace(real(live), **fields)))


def test_the_coach_names_no_better_setting_while_a_goal_is_open(step_with, monkeypatch):
    with_view(monkeypatch, coach="Underfitting.", advice="Try degree 9.")
    study = step_with(TEST_GOAL)
    assert coach_line(study, study.view) == "Underfitting."
    study.set({"degree": 9})
    assert coach_line(study, study.view) == "Underfitting. Try degree 9."


def test_a_refusal_shows_while_the_coach_is_hidden_and_is_no_answer(step_with, tutor_says, tmp_path):
    study = step_with(TEST_GOAL.replace("test > 1", "not test <= 1") + '\nhide = ["coach"]')
    study.set({"model": "cuts"})
    assert "cuts predicts two classes" in coach_line(study, study.view)
    assert study.quiz.open_goals()
    code, _, errors = tutor_says("--lessons", tmp_path, "answer", "sample/s/q0", "model=cuts")
    assert (code, "cuts predicts two classes" in errors) == (2, True)


DECIDE = """kind = "decide"
ask = "Choose."
reach = "test < 2 * noise**2"
keep = ["n", "noise", "seed"]
solution = { degree = 4 }
"""
ELSEWHERE = "vary = { n = [40], seed = [7, 8] }"


def test_a_decide_at_other_settings_hides_nothing_from_an_earlier_prediction(step_with):
    study = step_with(PREDICTION, DECIDE + ELSEWHERE)
    assert faults(study) == ""
    assert "test" in study.view.metrics
    learner = Learner(study).press("enter", "b", "enter")
    assert learner.settings["degree"] == 10
    assert "test" in roles(study.view.risks)
    study.back_to_text()
    assert "test" in study.view.metrics


def test_a_waiting_decide_hides_at_each_of_its_variants(step_with):
    study = step_with(TEST_GOAL, DECIDE + ELSEWHERE)
    for seed, is_shown in [(6, True), (7, False), (8, False)]:
        study.set({"n": 40, "seed": seed})
        assert ("test" in study.view.metrics) == is_shown
        assert ("test" in roles(study.view.risks)) == is_shown
    study.set({"n": 12, "along": "n"})
    study.finish()
    assert "test" not in roles(study.view.risks)


def test_once_a_decide_has_been_put_up_a_knob_one_stop_away_shows_nothing(step_with):
    study = step_with(TEST_GOAL, DECIDE + ELSEWHERE)
    goal, decide = study.step.questions
    study.quiz.ask(decide)
    study.back_to_text()
    study.turn("n", 1)
    assert "test" not in study.view.metrics
    study.quiz.ask(goal)
    assert "test" in study.view.metrics


def test_a_decide_at_the_same_settings_still_hinders_an_earlier_goal(step_with):
    assert "give every variant other kept settings" in faults(step_with(TEST_GOAL, DECIDE))


def test_a_decide_that_no_earlier_question_needs_hides_from_the_start(step_with):
    assert "test" not in step_with(TRAIN_GOAL, DECIDE + ELSEWHERE).view.metrics


def test_a_picture_with_no_line_left_gives_way_to_its_stand_in_less_what_is_hidden(step_with):
    number = 'kind = "number"\nask = "What is it?"\nvalue = "excess"\nhide = ["excess", "data"]'
    study = step_with(number, panel='experiment = "learning-curve"')
    study.finish()
    assert roles(study.view.picture) == {"fit", "truth"}


def test_a_stand_in_waits_until_a_prediction_has_cut_the_whole_line(step_with):
    prediction = PREDICTION.replace("degree = 10", "n = 1000")
    for start, has_curve in ((100, False), (400, True)):
        study = step_with(prediction, panel=f'experiment = "learning-curve"\nset = {{ n = {start} }}')
        study.finish()
        assert ("excess" in roles(study.view.picture)) == has_curve

from functools import partial

import numpy as np
import pytest

from tests.courses import BUNDLED, Learner, study_at
from tests.experiments.oracles import SINE, fit_excess, sine_samples
from tests.experiments.sweeps import about, least_squares, squared_distance, sweep
from tests.experiments.views import final
from tutor.render.screen.frame import compose

view_at = partial(final, "replicate")


@pytest.mark.parametrize(("n", "degree", "versus", "seed"), [(15, 6, 3, 241), (15, 6, 3, 1), (100, 2, 1, 5)])
def test_the_tally_is_that_of_fitting_each_sample_alone(n, degree, versus, seed):
    view = view_at(n=n, noise=0.3, degree=degree, versus=versus, seed=seed)
    samples = sine_samples([0], n, count=100, seed=seed)
    wins = sum(fit_excess(x, y, degree) < fit_excess(x, y, versus) for x, y in samples)
    here = "beats" if fit_excess(view.x, view.y, degree) < fit_excess(view.x, view.y, versus) else "loses to"
    assert view.metrics["wins"] == wins
    assert view.metrics["rival"] == pytest.approx(0.09 + fit_excess(view.x, view.y, versus), rel=1e-4)
    assert view.coach == f"Degree {degree} {here} degree {versus} here; it wins on {wins} of 100 other samples."


def test_the_first_lab_alone_gives_nothing_away_about_the_others():
    view = view_at(n=15, degree=6, versus=3, seed=241, show="fits")
    assert view.coach == "Degree 6 beats degree 3 on this sample."


def test_a_degree_never_beats_itself():
    view = view_at(degree=4, versus=4)
    assert view.metrics["wins"] == 0
    assert "the same" in view.coach


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("replicate", count=15):
        degrees = [settings["degree"], settings["versus"]]

        def excess_risks(x, y, degrees=degrees):
            return [squared_distance(least_squares(x, y, degree), SINE) for degree in degrees]

        own, rival = excess_risks(view.x, view.y)
        samples = sine_samples([0], settings["n"], count=100, noise=settings["noise"], seed=settings["seed"])
        wins = sum(np.less(*excess_risks(x, y)) for x, y in samples)
        assert (view.metrics["rival"], view.metrics["wins"]) == (about(rival + settings["noise"] ** 2), wins), settings
        assert ("beats" in view.coach, "loses to" in view.coach) == (own < rival, own > rival), settings


def test_each_lab_has_a_mark_of_its_own():
    view = view_at(n=15, degree=6, versus=3, seed=241)
    samples = sine_samples([0], 15, count=100, seed=241)
    expected = ["●" if fit_excess(x, y, 6) < fit_excess(x, y, 3) else "○" for x, y in samples]
    assert [text for row in view.picture.rows for text, _ in row] == expected


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (120, 40)])
def test_all_the_labs_are_on_screen_and_tell_nothing_until_the_prediction_is_made(size):
    learner = Learner(study_at(BUNDLED, "populations-and-samples/one-labs-discovery"), size)
    hidden = [text for line in compose(learner.ui) for text, role in line if role in ("fit", "ghost")]
    assert "".join(hidden).replace(" ", "") == "?" * 100
    learner.press("enter", "c", "enter")
    marks = "".join(text for line in compose(learner.ui) for text, role in line if role in ("fit", "ghost"))
    wins = learner.study.view.metrics["wins"]
    assert (marks.count("●"), marks.count("○")) == (wins, 100 - wins)

from functools import partial
from itertools import product

import numpy as np
import pytest

from tests.experiments.sweeps import about, least_squares, numbers_in, rounds_to, sweep
from tests.experiments.views import final
from tutor.ml.topics.labellings import INPUTS, error_rate, influence, smooth_labels

view_at = partial(final, "free-lunch")


def labelled(chart, label):
    return next(series for series in chart.series if series.label == label)


@pytest.mark.parametrize("noise", [0, 0.2])
@pytest.mark.parametrize("degree", [0, 1, 4, 10])
def test_one_world_is_scored_by_the_sign_of_the_least_squares_fit(degree, noise):
    view = view_at(n=17, degree=degree, noise=noise, seed=6)
    fit, unseen = np.polynomial.Polynomial.fit(view.x, view.y, degree), labelled(view.picture, "unseen")
    missed = np.sign(fit(unseen.x)) != unseen.y
    assert sorted([*view.x, *unseen.x]) == INPUTS.tolist()
    assert view.metrics["train"] == pytest.approx(np.mean(np.sign(fit(view.x)) != view.y))
    assert view.metrics["test"] == pytest.approx(np.where(missed, 1 - noise, noise).mean())
    np.testing.assert_array_equal(labelled(view.picture, "missed").x, unseen.x[missed])


def test_over_every_labelling_of_ten_inputs_each_degree_gets_exactly_half_wrong():
    x, labels = INPUTS[[3, 30, 11, 18, 0, 25, 7, 14, 21, 28]], np.array(list(product([-1.0, 1.0], repeat=10)))
    by_degree = influence(x[:6], 8, x)
    assert [error_rate(labels[:, :6] @ one[:, 6:], labels[:, 6:]) for one in by_degree] == [0.5] * 9
    assert [error_rate(labels[:, :6] @ one[:, :6], labels[:, :6]) > 0 for one in by_degree] == [True] * 5 + [False] * 4


def test_the_mean_over_coin_worlds_is_a_half_at_every_degree():
    view = view_at(worlds=2000)
    assert labelled(view.risks, "test").y == pytest.approx(0.5, abs=0.01)
    assert f"{view.metrics['test']:.3f}" in view.coach


def test_a_twin_loses_what_its_world_wins():
    world, twin = (view_at(labels="smooth", worlds=100, noise=0.1, twin=twin) for twin in ("off", "on"))
    assert world.metrics["test"] < 0.3
    assert labelled(world.risks, "test").y + labelled(twin.risks, "test").y == pytest.approx(1)
    assert world.metrics["train"] == twin.metrics["train"]
    assert "better than guessing" in world.coach
    assert "worse than guessing" in twin.coach


def test_at_a_noise_of_a_half_nothing_can_be_learnt():
    view = view_at(labels="smooth", noise=0.5)
    assert view.metrics["test"] == pytest.approx(0.5)
    assert "coin flip" in view.coach


def test_smooth_labels_come_in_two_or_three_runs():
    assert set(np.count_nonzero(np.diff(smooth_labels(1, 2000)), axis=1)) == {1, 2}


def test_what_is_said_of_one_world_is_true_at_any_settings():
    for settings, view in sweep("free-lunch", worlds=[1]):
        noise = settings["noise"]
        fit = least_squares(view.x, view.y, settings["degree"])
        unseen = labelled(view.picture, "unseen")
        train = np.mean((fit(view.x) > -1e-9) != (view.y > 0))
        test = np.where((fit(unseen.x) > -1e-9) != (unseen.y > 0), 1 - noise, noise).mean()
        assert view.metrics == about({"train": train, "test": test}), settings
        if "about as good" in view.coach:
            assert abs(test - 0.5) < 0.0501, settings
        elif "than guessing" in view.coach:
            assert ("better" if test < 0.5 else "worse") in view.coach, settings
            assert rounds_to(abs(test - 0.5), *numbers_in(view.coach)), settings
        else:
            assert noise == 0.5 if "Noise" in view.coach else settings["labels"] == "coins", settings

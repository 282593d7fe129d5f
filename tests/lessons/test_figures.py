"""Figures in the prose that a claim can't check, because they follow a rule across several degrees."""

import numpy as np
import pytest

from tests.courses import BUNDLED
from tests.experiments.views import final, series


@pytest.fixture(scope="module")
def diagnoses():
    """The training and test risks of 400 samples like that of `overfitting/diagnose-it`: each (samples, degrees)."""
    charts = [final("fit", n=25, noise=0.2, target="mystery", seed=seed).risks for seed in range(1, 401)]
    return [np.array([series(chart, role).y[:15] for chart in charts]) for role in ("train", "test")]


def test_stopping_where_train_drops_below_the_noise_works_about_six_times_in_ten(diagnoses):
    train, test = diagnoses
    stops = np.argmax(train < 0.2**2, axis=1)
    assert np.mean(test[np.arange(len(test)), stops] < 2 * 0.2**2) == pytest.approx(0.6, abs=0.05)


@pytest.mark.parametrize("spare", [6, 12, 25])
def test_a_spare_cut_adds_roughly_two_over_n(spare):
    n = 200 * spare
    risks = [final("classify", n=n, noise=0.2, degree=3 + spare, seed=seed).metrics["test"] for seed in range(1, 13)]
    assert np.mean(risks) == pytest.approx(0.21, abs=0.003)


def test_scaling_n_by_the_square_of_the_noise_keeps_the_labs_vote():
    question = BUNDLED.question("populations-and-samples/one-labs-discovery/make-it-a-law")
    for variant in question.variants:
        assert question.is_met_by({"n": round(120 * (variant["noise"] / 0.3) ** 2)}, variant), variant


def test_the_bottom_of_the_test_risk_does_not_balance_the_residuals():
    question = BUNDLED.question("least-squares/average-the-pulls/balance")
    for variant in question.variants:
        thetas = question.panel.knobs["theta"].stops
        lowest = min(thetas, key=lambda theta: question.panel.values(variant, {"theta": theta})["test"])
        assert not question.is_met_by({"theta": lowest}, variant), variant


def test_even_the_best_degree_usually_trains_below_the_noise(diagnoses):
    train, test = diagnoses
    assert np.mean(train[np.arange(len(train)), test.argmin(axis=1)] < 0.2**2) > 0.7


@pytest.mark.parametrize(
    "question_id",
    ["bias-and-variance/the-trade/lowest-sum", "consistency-and-rates/let-the-class-grow/grow-both"],
)
def test_a_question_that_asks_for_the_best_degree_accepts_that_one_alone(question_id):
    question = BUNDLED.question(question_id)
    degrees = question.panel.knobs["degree"].stops
    for variant in question.variants:
        risks = {degree: question.panel.values(variant, {"degree": degree})["test"] for degree in degrees}
        accepted = [degree for degree in degrees if question.is_met_by({"degree": degree}, variant)]
        assert accepted == [min(risks, key=risks.get)], variant


def nearest_n(question, wanted):
    return min(question.panel.knobs["n"].stops, key=lambda stop: abs(stop - wanted))


def law_cases(question_id):
    """Yield a question with each variant, and the knobs and metrics where that starts."""
    question = BUNDLED.question(question_id)
    for variant in question.variants:
        yield question, variant, question.panel.values(variant)


@pytest.mark.parametrize(
    ("question_id", "law"),
    [
        (
            "consistency-and-rates/the-price-of-a-coefficient/cheap-instrument",
            lambda start: 100 * (start["noise"] / 0.5) ** 2,
        ),
        (
            "fitting-and-stability/stability-measured/hold-still",
            lambda start: start["n"] * start["loss_change"] / 0.002,
        ),
    ],
)
def test_the_stop_nearest_to_the_n_that_the_law_gives_is_right(question_id, law):
    for question, variant, start in law_cases(question_id):
        assert question.is_met_by({"n": nearest_n(question, law(start))}, variant), variant


def test_a_stop_above_the_n_that_the_law_with_a_floor_gives_meets_the_tolerance():
    for question, variant, start in law_cases("consistency-and-rates/is-there-always-enough/within-reach"):
        rooms = [start["epsilon"] - question.panel.values(variant, {"degree": degree})["approx"] for degree in range(7)]
        degree = next(degree for degree, room in enumerate(rooms) if room > 0)
        knob = question.panel.knobs["n"]
        n = knob.turned(nearest_n(question, start["noise"] ** 2 * (degree + 1) / rooms[degree]), 1)
        assert question.is_met_by({"degree": degree, "n": n}, variant), variant


def test_the_first_n_that_earns_the_cubic_is_the_first_at_which_it_beats_a_constant():
    for question, variant, _ in law_cases("bias-and-variance/is-the-true-model-the-best/earn-the-cubic"):
        sizes = [n for n in question.panel.knobs["n"].stops if n <= 200]
        risks = {
            n: [question.panel.values({**variant, "n": n, "degree": degree})["test"] for degree in (0, 3)]
            for n in sizes
        }
        first_win = next(n for n, (constant, cubic) in risks.items() if cubic < constant)
        assert next(n for n in sizes if question.is_met_by({"n": n}, variant)) == first_win, variant


def test_the_degree_that_is_twice_as_bad_is_the_lowest_whose_retest_is_twice_its_train():
    for question, variant, _ in law_cases("bias-and-variance/what-the-training-risk-hides/twice-as-bad"):
        degrees = question.panel.knobs["degree"].stops
        risks = [question.panel.values(variant, {"degree": degree}) for degree in degrees]
        lowest = next(one["degree"] for one in risks if one["retest"] > 2 * one["train"])
        assert [degree for degree in degrees if question.is_met_by({"degree": degree}, variant)] == [lowest], variant


def test_stopping_just_after_train_passes_the_noise_is_in_time():
    for question, variant, start in law_cases("gradient-descent/stop-it-yourself/stop-in-time"):
        stops = question.panel.knobs["steps"].stops
        below = [
            steps for steps in stops if question.panel.values(variant, {"steps": steps})["train"] < start["noise"] ** 2
        ]
        assert all(question.is_met_by({"steps": steps}, variant) for steps in below[:3]), variant

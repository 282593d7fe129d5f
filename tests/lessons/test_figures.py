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

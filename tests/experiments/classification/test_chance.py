import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from tests.experiments.views import final, series


def test_the_fit_and_its_training_risks_are_scikit_learns():
    view = final("chance", degree=3, noise=0.1)
    powers = view.x[:, None] ** [1, 2, 3]
    oracle = LogisticRegression(C=np.inf, tol=1e-10).fit(powers, view.y)
    assert view.metrics["intercept"] == pytest.approx(oracle.intercept_[0], abs=1e-4)
    assert view.metrics["slope"] == pytest.approx(oracle.coef_[0, 0], abs=1e-4)
    assert view.metrics["train"] == pytest.approx(log_loss(view.y, oracle.predict_proba(powers)))
    assert view.metrics["mistakes"] == pytest.approx(1 - oracle.score(powers, view.y))


def test_boldness_steepens_the_drawn_fit_and_changes_no_class():
    plain, bold = (final("chance", n=500, boldness=boldness) for boldness in (1.0, 3.0))
    chance = series(plain.picture, "fit").y
    assert series(bold.picture, "fit").y == pytest.approx(chance**3 / (chance**3 + (1 - chance) ** 3))
    assert bold.metrics["error_rate"] == pytest.approx(plain.metrics["error_rate"])
    assert bold.metrics["test"] > plain.metrics["test"] > plain.metrics["lowest"]

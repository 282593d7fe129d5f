from functools import partial

import numpy as np
import pytest

from tests.experiments.oracles import sine_excess
from tests.experiments.views import final
from tutor.ml.models.ridge import PENALTY

view_at = partial(final, "ridge")


@pytest.mark.parametrize("penalty", [1e-8, 0.0037, 100])
def test_its_numbers_are_those_of_least_squares_with_a_row_for_each_charge(penalty):
    seen = view_at(penalty=penalty, show="coefficients")
    design = np.vstack([np.vander(seen.x, 13, increasing=True), np.sqrt(15 * penalty) * np.eye(13)[1:]])
    theta = np.linalg.lstsq(design, np.append(seen.y, np.zeros(12)))[0]
    excess = sine_excess(np.polynomial.Polynomial(theta))
    assert seen.metrics["test"] == pytest.approx(excess + 0.09, rel=1e-5)
    assert seen.metrics["norm"] == pytest.approx(np.linalg.norm(theta[1:]))
    listed = {row[i][0].strip(): float(row[i + 1][0]) for row in seen.picture.rows for i in range(0, len(row), 2)}
    assert len(listed) == 13
    assert [listed["1"], listed["x³"], listed["x¹²"]] == pytest.approx(theta[[0, 3, 12]], abs=0.005)


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_coach_points_towards_the_best_stop(seed):
    views = {penalty: view_at(seed=seed, penalty=penalty) for penalty in PENALTY.stops}
    best = min(views, key=lambda penalty: views[penalty].metrics["test"])
    for penalty, seen in views.items():
        if seen.metrics["test"] > 1.1 * views[best].metrics["test"]:
            assert ("overfitting" if penalty < best else "underfitting") in seen.coach.lower()
    assert views[best].coach.startswith("About right")
    assert views[best].metrics["chosen"] == min(views, key=lambda penalty: views[penalty].metrics["validation"])

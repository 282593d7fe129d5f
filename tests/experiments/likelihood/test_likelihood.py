import numpy as np
import pytest
from scipy import stats

from tests.experiments.views import final, series


def test_with_normal_errors_assumed_the_fit_is_least_squares_at_any_width():
    view = final("likelihood", width=0.7, errors="wild")
    residuals = view.y - np.polyval(np.polyfit(view.x, view.y, 3), view.x)
    assert view.metrics["log_likelihood"] == pytest.approx(stats.norm.logpdf(residuals, scale=0.7).sum())
    assert view.metrics["best_width"] ** 2 == pytest.approx(view.metrics["train"])
    band = series(view.picture, "band")
    assert band.top - band.y == pytest.approx(1.4)


def test_only_least_squares_follows_a_far_point_further_out():
    def fit(assumed, height):
        return series(final("likelihood", assume=assumed, points=f"add 0.2, {height}").picture, "fit").y

    assert fit("laplace", 3) == pytest.approx(fit("laplace", 2), abs=1e-9)
    assert np.abs(fit("normal", 3) - fit("normal", 2)).max() > 0.03


def test_the_histogram_counts_far_residuals_too():
    bars = series(final("likelihood", show="residuals", width=0.02).picture, "band")
    assert np.trapezoid(bars.top, bars.x) == pytest.approx(1)
    assert bars.top[0] > 0.3


def test_a_mystery_is_normal_or_wild_and_the_far_residuals_tell_which():
    counts = [final("likelihood", n=1000, degree=5, errors="mystery", seed=seed).metrics["far"] for seed in range(16)]
    # Past 3 standard deviations, 2.7 of 1,000 normal errors are expected, and 32 wild ones.
    assert {"normal" if count < 9 else "wild" if count > 18 else "neither" for count in counts} == {"normal", "wild"}


def test_the_coach_counts_the_points_in_the_band():
    view = final("likelihood", n=20, width=0.2)
    residuals = view.y - np.polyval(np.polyfit(view.x, view.y, 3), view.x)
    assert view.coach.startswith(f"{5 * np.count_nonzero(np.abs(residuals) <= 0.2)}% of the points")

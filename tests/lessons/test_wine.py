"""The questions on the wine table quote their figures, so as to work without it. Here those meet the table itself."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from tests.courses import BUNDLED

DENSITY = 7
ALCOHOL = 10


@pytest.fixture
def wines(reference_data):
    return np.loadtxt(reference_data / "winequality-red.csv", delimiter=";", skiprows=1)


def assert_true_of_the_table(name, figures, answer):
    """Check that a question quotes these figures, to 3 digits, and accepts the answer that the table gives."""
    question = BUNDLED.question(f"real-tables/a-table-of-wines/{name}")
    for figure in figures:
        assert f"{figure:.3g}".replace("-", "−") in question.ask
    assert question.grade(str(answer), question.variants[0]).right


def test_the_share_that_a_linear_fit_removes(wines):
    x, y = wines[:, :-1], wines[:, -1]
    fit = LinearRegression().fit(x, y)
    assert_true_of_the_table("share-explained", [y.std(), np.mean((fit.predict(x) - y) ** 2)], fit.score(x, y))


def test_alcohol_moves_the_guess_further_than_density(wines):
    coefficients = LinearRegression().fit(wines[:, :-1], wines[:, -1]).coef_[[DENSITY, ALCOHOL]]
    deviations = wines.std(axis=0)[[DENSITY, ALCOHOL]]
    by_density, by_alcohol = np.abs(coefficients * deviations)
    assert_true_of_the_table("larger-coefficient", [*coefficients, *deviations], by_alcohol / by_density)


def test_the_share_of_a_random_test_set_that_has_a_copy_in_training(wines):
    distinct, kinds, counts = np.unique(wines, axis=0, return_inverse=True, return_counts=True)
    assert (len(wines), len(wines) - len(distinct)) == (1599, 240)
    assert np.mean(counts[counts > 1] == 2) > 0.9
    rng = np.random.default_rng(0)
    shuffles = (rng.permutation(kinds.ravel()) for _ in range(200))
    leaked = np.mean([np.isin(rows[:400], rows[400:]).mean() for rows in shuffles])
    assert_true_of_the_table("how-much-leaks", [counts[counts > 1].sum()], leaked)

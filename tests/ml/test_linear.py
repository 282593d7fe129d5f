"""Least squares on tables, against normal equations solved in 100 digits."""

import mpmath
import numpy as np
import pytest

from tutor.ml.numerics.coefficients import raw_coefficients
from tutor.ml.numerics.leave_out import REFIT_WORK, leave_out_errors
from tutor.ml.numerics.repeats import label_repeats, shuffle_together, split
from tutor.ml.numerics.term_basis import term_basis
from tutor.ml.numerics.terms import count_terms, term_name, terms_up_to


def oracle(x, y, terms, rows):
    """Coefficients from the given rows, and predictions on every row."""
    with mpmath.workdps(100):
        design = [[mpmath.fprod(mpmath.mpf(point[j]) for j in term) for term in terms] for point in x.T]
        train = mpmath.matrix([design[row] for row in rows])
        solution = mpmath.lu_solve(train.T * train, train.T * mpmath.matrix(y[rows].tolist()))
        return np.array(list(solution), float), np.array(list(mpmath.matrix(design) * solution), float)


def awkward(seed, features, rows):
    """Skewed features, far from 0 and on very different scales."""
    random = np.random.default_rng(seed)
    x = (random.lognormal(size=(features, rows)) + 1000) * 10.0 ** random.integers(-6, 6, (features, 1))
    return x, random.normal(size=rows) + 50


def test_terms():
    names = [term_name(term, "ab") for term in terms_up_to(2, 2)]
    assert names == ["intercept", "a", "b", "a^2", "a*b", "b^2"]
    assert count_terms(11, 3) == len(list(terms_up_to(11, 3))) == 364


@pytest.mark.parametrize(("features", "degree"), [(1, 8), (2, 4), (3, 2), (6, 1)])
def test_every_degree_predicts_as_the_oracle_does_on_rows_seen_and_unseen(features, degree):
    x, y = awkward(degree, features, 40)
    fits = term_basis(x, 32, degree).predictions(y[:32], degree)
    for own_degree in range(degree + 1):
        _, expected = oracle(x, y, list(terms_up_to(features, own_degree)), list(range(32)))
        np.testing.assert_allclose(fits[own_degree], expected, rtol=1e-9)


@pytest.mark.parametrize(("features", "degree"), [(1, 8), (2, 4), (3, 2)])
@pytest.mark.parametrize(("exact_cells", "tolerance"), [(10**6, 1e-11), (0, 1e-8)])
def test_raw_coefficients(monkeypatch, features, degree, exact_cells, tolerance):
    monkeypatch.setattr("tutor.ml.numerics.coefficients.EXACT_CELLS", exact_cells)
    x, y = awkward(degree, features, 30)
    found = raw_coefficients(x, y, term_basis(x, 30, degree), degree)
    expected, _ = oracle(x, y, list(terms_up_to(features, degree)), list(range(30)))
    np.testing.assert_allclose([float(value) for value in found.values()], expected, rtol=tolerance)


def test_later_rows_shape_nothing():
    x, _ = awkward(0, 2, 30)
    moved = x.copy()
    moved[:, 20:] *= 1e6
    one, other = term_basis(x, 20, 2), term_basis(moved, 20, 2)
    assert np.array_equal(one.q[:, :20], other.q[:, :20])
    assert np.array_equal(one.centre, other.centre)


def test_dependent_terms_are_found_and_the_rest_still_fit():
    random = np.random.default_rng(0)
    a, b = random.uniform(100, 101, (2, 30)).round(2)
    flag, y = random.integers(0, 2, 30), random.normal(size=30)
    x = np.array([a, b, (a + b).round(2), flag, np.full(30, 0.1)])
    basis = term_basis(x, 30, 2)
    kept = [term_name(term, "abcdk") for term in basis.kept]
    assert kept == ["intercept", "a", "b", "d", "a^2", "a*b", "a*d", "b^2", "b*d"]
    np.testing.assert_allclose(basis.predictions(y, 2)[2], oracle(x, y, list(basis.kept), list(range(30)))[1], 1e-9)


@pytest.mark.parametrize("outlier", [1.0, 1e5])
def test_leaving_out_agrees_with_refitting_even_for_repeats_and_outliers(outlier):
    random = np.random.default_rng(1)
    x, y = random.normal(size=(2, 14)), random.normal(size=14)
    x[0, 5] *= outlier
    x, y = np.hstack([x, x[:, [0, 0, 3]]]), np.append(y, y[[0, 0, 3]])
    labels = label_repeats([*x, y])
    errors = leave_out_errors(x, y, labels, term_basis(x, 17, 2), 2, REFIT_WORK)
    for row in range(17):
        others = np.flatnonzero(y != y[row]).tolist()
        assert errors[row] == pytest.approx(y[row] - oracle(x, y, list(terms_up_to(2, 2)), others)[1][row], rel=1e-7)


def test_the_wine_leave_one_out_risk(reference_data):
    *x, y = np.loadtxt(reference_data / "winequality-red.csv", delimiter=";", skiprows=1).T
    x = np.array(x)
    errors = leave_out_errors(x, y, np.arange(y.size), term_basis(x, y.size, 1), 1, REFIT_WORK)
    assert np.mean(errors**2) == pytest.approx(0.4247753065, abs=1e-10)
    assert label_repeats([*x, y]).max() + 1 == 1359


def test_labels_pair_exactly_the_equal_rows_and_no_split_parts_them():
    rows = np.random.default_rng(0).choice([0.0, -0.0, 1.0, -1.0, 2.0, np.nan], (3, 400))
    labels = label_repeats(rows)
    spelt = np.array([str(row + 0.0) for row in rows.T])
    assert np.array_equal(labels[:, None] == labels, spelt[:, None] == spelt)
    for seed in range(10):
        train, test = split(shuffle_together(labels, seed), labels, 300)
        assert (train.size, set(spelt[train]) & set(spelt[test])) == (300, set())
        assert test.size > 70

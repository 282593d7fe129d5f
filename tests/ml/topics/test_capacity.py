"""Counts and complexities, against a list of every labelling."""

from itertools import product

import numpy as np
import pytest

from tutor.ml.topics import capacity


def every_and_made(n, cuts):
    every = np.array(list(product([-1, 1], repeat=n)))
    return every, every[np.count_nonzero(np.diff(every), axis=1) <= cuts]


def test_the_reference_values():
    assert capacity.labelling_count(10, 3) == 260
    assert capacity.sauer_bound(10, capacity.vc_dimension(3)) == 386
    complexities = capacity.best_agreements(capacity.every_labelling(10), 3).mean(axis=1)
    assert complexities[[0, 1, 3]] == pytest.approx([0.246094, 0.528125, 0.7953125], abs=5e-7)


@pytest.mark.parametrize("n", range(1, 9))
@pytest.mark.parametrize("cuts", [0, 1, 2, 5])
def test_counts_and_agreements_are_those_of_the_whole_list(n, cuts):
    every, made = every_and_made(n, cuts)
    dimension = capacity.vc_dimension(cuts)
    assert capacity.labelling_count(n, cuts) == len(made) <= capacity.sauer_bound(n, dimension)
    assert (len(made) == 2**n) == (n <= dimension)
    agreements = capacity.best_agreements(every.T > 0, cuts)[-1]
    np.testing.assert_allclose(agreements, (every @ made.T).max(axis=1) / n)


def test_sauer_is_met_by_the_rules_with_few_ones():
    every, _ = every_and_made(9, 0)
    assert capacity.sauer_bound(9, 3) == np.count_nonzero(np.sum(every > 0, axis=1) <= 3)


def test_label_changes_are_counted_from_left_to_right():
    assert capacity.label_changes(np.array([0.5, -1, 0, 0.7]), np.array([0.0, 0, 1, 1])) == 3

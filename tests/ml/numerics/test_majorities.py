import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from tutor.ml.numerics.majorities import Majorities, suits_majorities
from tutor.ml.worlds.plane import PlaneWorld


def mistakes_of(labels_by_nearness, counts, wanted):
    votes = labels_by_nearness.cumsum(axis=1)[:, counts - 1]
    return ((votes > counts / 2) != wanted[:, None]).sum(axis=0)


@pytest.mark.parametrize(
    ("target", "noise", "n"),
    [
        ("circle", 0.1, 1),
        ("xor", 0, 3),
        ("blobs", 0.2, 30),
        ("circle", 0.1, 200),
        ("blobs", 0.5, 400),
        ("spiral", 0.1, 2000),
    ],
)
def test_it_counts_exactly_the_mistakes_that_scikit_learns_neighbours_make(target, noise, n):
    sample = PlaneWorld(target, noise, 3).sample(n)
    wanted = np.random.default_rng(0).random(len(sample.probes)) < 0.5  # so that any wrong vote is likely to show
    search = NearestNeighbors(n_neighbors=min(n, 50)).fit(sample.x)
    labels = sample.y[search.kneighbors(sample.probes, return_distance=False)]
    assert suits_majorities(sample.x, sample.probes)
    for ks in (range(1, 51), [1], [2, 49]):
        counts = np.minimum(ks, n)
        found = Majorities(sample.x, sample.y, sample.probes, counts).mistakes(wanted)
        np.testing.assert_array_equal(found, mistakes_of(labels, counts, wanted))


@pytest.mark.parametrize("share_of_ones", [0, 0.03, 0.5, 1])
def test_of_equally_near_points_the_earlier_counts(share_of_ones):
    """The oracle works in whole numbers, whose ties are exact. Many points and queries are copies of others."""
    luck = np.random.default_rng(1)
    points = 10 * luck.integers(-3, 4, (90, 2))
    queries = luck.integers(-30, 31, (5000, 2))
    labels = 1.0 * (luck.random(90) < share_of_ones)
    wanted = luck.random(5000) < 0.5
    counts = np.arange(1, 51)
    order = ((queries[:, None] - points) ** 2).sum(axis=2).argsort(stable=True)
    found = Majorities(points / 30, labels, queries / 30, counts).mistakes(wanted)
    np.testing.assert_array_equal(found, mistakes_of(labels[order], counts, wanted))


def test_it_leaves_other_shapes_of_data_to_a_plain_search():
    queries = np.zeros((5000, 2))
    assert not suits_majorities(np.full((9, 2), 1.5), queries)
    assert not suits_majorities(np.zeros((9, 2)), queries[:100])
    assert not suits_majorities(np.zeros((5000, 2)), queries)
    assert not suits_majorities(np.zeros((9, 3)), np.zeros((5000, 3)))

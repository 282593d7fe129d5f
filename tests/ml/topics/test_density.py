"""The cosine series, against a density built from mirrored normals and integrated numerically."""

import numpy as np
import pytest

from tutor.ml.topics.density import (
    CENTRES,
    SHARES,
    WIDTH,
    draw_points,
    estimate_coefficients,
    risks,
    series,
    true_coefficients,
)

Z = np.linspace(-1, 1, 4001)


def mirrored_normals(noise):
    deviation = np.hypot(WIDTH, noise)
    return sum(
        share * np.exp(-(((Z - image - 4 * turn) / deviation) ** 2) / 2) / (deviation * np.sqrt(2 * np.pi))
        for share, centre in zip(SHARES, CENTRES, strict=True)
        for image in (centre, 2 - centre)
        for turn in range(-2, 3)
    )


@pytest.mark.parametrize("noise", [0, 0.1, 0.5])
def test_the_true_series_is_the_jittered_density(noise):
    np.testing.assert_allclose(series(true_coefficients(noise), Z), mirrored_normals(noise), atol=1e-13)


@pytest.mark.parametrize("noise", [0, 0.5])
def test_points_are_drawn_from_that_density(noise):
    points, density = np.sort(draw_points(1, 100_000, noise)), mirrored_normals(noise)
    assert -1 <= points[0] < points[-1] <= 1
    below = np.searchsorted(points, Z) / points.size
    assert np.abs(below - np.cumsum(density) * (Z[1] - Z[0])).max() < 0.007


def test_more_points_extend_the_same_sample():
    np.testing.assert_array_equal(draw_points(3, 50, 0.2)[:20], draw_points(3, 20, 0.2))


@pytest.mark.parametrize(("n", "noise"), [(1, 0), (30, 0.05), (500, 0.4)])
def test_risks_are_the_mean_loss_on_the_sample_and_on_the_population(n, noise):
    points = draw_points(2, n, noise)
    estimated = estimate_coefficients(points, 30)
    train, test = risks(estimated, true_coefficients(noise))
    for degree in (0, 1, 4, 17, 30):
        curve, at_points = series(estimated[: degree + 1], Z), series(estimated[: degree + 1], points)
        square = np.trapezoid(curve**2, Z)
        assert np.trapezoid(curve, Z) == pytest.approx(1)
        assert train[degree] == pytest.approx(square - 2 * at_points.mean())
        assert test[degree] == pytest.approx(square - 2 * np.trapezoid(curve * mirrored_normals(noise), Z))

import mpmath
import numpy as np
import pytest

from tutor.ml.numerics.quadrature import NODES, WEIGHTS
from tutor.ml.numerics.refit import refit
from tutor.ml.worlds.line import draw, draw_batch
from tutor.ml.worlds.targets import TARGETS


@pytest.mark.parametrize(("target", "own_degree"), [("line", 1), ("cubic", 3)])
def test_a_noiseless_polynomial_is_found_at_every_higher_degree_below_n(target, own_degree):
    x, _ = draw_batch(seed=1, n=13, count=500)
    excess = refit(x, TARGETS[target](x), degree=12).excess(TARGETS[target])
    assert excess[:, own_degree:].max() < 1e-20


def test_the_tiny_last_term_of_a_smooth_curve_is_kept():
    x, _ = draw(seed=685593, n=16)
    with mpmath.workdps(60):
        powers = mpmath.matrix([[mpmath.mpf(one) ** power for power in range(16)] for one in x])
        fit = np.polynomial.Polynomial(list(mpmath.lu_solve(powers, [mpmath.sinpi(one) for one in x])))
        misses = np.array([float(fit(node) - mpmath.sinpi(node)) for node in NODES])
    *_, without_it, with_it = refit(x, np.sin(np.pi * x), degree=15).excess(TARGETS["sine"])
    assert abs(with_it - misses**2 @ WEIGHTS) < without_it / 5

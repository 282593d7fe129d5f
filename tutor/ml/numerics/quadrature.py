"""Exact expectations over x uniform on [−1, 1], by Gauss quadrature: E g(x) = WEIGHTS · g(NODES)."""

from functools import cache

import numpy as np
from numpy.polynomial.legendre import leggauss, legvander

from tutor.core.view import Array

_gauss = cache(leggauss)


def gauss_rule(order: int, edges: Array) -> tuple[Array, Array]:
    """Give nodes, and weights that sum to 1. They are exact for a polynomial of degree below 2·order in each cell."""
    nodes, weights = _gauss(order)
    starts, widths = edges[:-1, None], np.diff(edges)[:, None]
    return (starts + widths * (nodes + 1) / 2).ravel(), (widths * weights).ravel() / (2 * widths.sum())


@cache
def quadrature(order: int, edges: tuple[float, ...] = (-1.0, 0.0, 1.0)) -> tuple[Array, Array]:
    """Give a Gauss rule that is used again and again."""
    return gauss_rule(order, np.array(edges))


# Split at 0, the one place where a bundled target has a kink or a jump.
NODES, WEIGHTS = quadrature(48)


def excess_risk(predictions: Array, truth: Array) -> Array:
    """E (f(x) − truth(x))², from values at NODES (..., nodes). Add noise² for the population risk."""
    return np.asarray((predictions - truth) ** 2 @ WEIGHTS)


@cache
def _legendre_at_nodes(degree: int) -> Array:
    return np.asarray(legvander(NODES, degree).T, dtype=float)


@cache
def legendre_projector(degree: int) -> Array:
    """(degree + 1, nodes): takes g at NODES to the Legendre coefficients (2k + 1)·E g·Pₖ of the nearest polynomial."""
    return np.asarray((2 * np.arange(degree + 1) + 1)[:, None] * _legendre_at_nodes(degree) * WEIGHTS)


def best_in_class(truth: Array, degree: int, at: Array) -> Array:
    """(degree + 1, m): for each degree, the polynomial nearest to the truth (given at NODES), evaluated `at` (m,)."""
    coefficients = legendre_projector(degree) @ truth
    polynomials = _legendre_at_nodes(degree) if at is NODES else legvander(at, degree).T
    return np.asarray(np.cumsum(coefficients[:, None] * polynomials, axis=0))


def approximation_errors(truth: Array, degree: int) -> Array:
    """(degree + 1,): the excess risk of the best polynomial of each degree."""
    return excess_risk(best_in_class(truth, degree, NODES), truth)

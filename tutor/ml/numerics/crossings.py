"""Where polynomials on [−1, 1] are positive, from their roots."""

import numpy as np
from numpy.polynomial.legendre import legroots, legtrim, legval

from tutor.core.view import Array
from tutor.ml.numerics.quadrature import legendre_projector
from tutor.ml.path import Staircases

TOP_DEGREE = 20


def side_staircases(at_nodes: Array) -> Staircases:
    """Give steps that are 1 where a polynomial is positive, and otherwise 0, from its values (sizes, NODES)."""
    edges = np.ones((len(at_nodes), TOP_DEGREE + 2))
    edges[:, 0] = -1
    heights = np.empty((len(at_nodes), TOP_DEGREE + 1))
    for row, coefficients in enumerate(at_nodes @ legendre_projector(TOP_DEGREE).T):
        # Higher terms that are only rounding error would make the search for roots ill conditioned.
        trimmed = legtrim(coefficients, 1e-12 * np.abs(coefficients).max())
        # A complex root's real part is a harmless extra edge.
        edges[row, 1 : trimmed.size] = np.sort(np.clip(legroots(trimmed).real, -1, 1))
        heights[row] = legval((edges[row, 1:] + edges[row, :-1]) / 2, trimmed) > 0
    return Staircases(edges, heights)

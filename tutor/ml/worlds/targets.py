"""True functions on [−1, 1], and how far a fit is from one: E (f(x) − target(x))² for uniform x."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from numpy.polynomial.legendre import legval, legvander

from tutor.core.knobs import Switch
from tutor.core.view import Array
from tutor.ml.numerics.adaptive import integrate
from tutor.ml.numerics.quadrature import NODES, excess_risk, gauss_rule
from tutor.ml.path import Staircases
from tutor.ml.streams import Purpose, stream

Target = Callable[[Array], Array]

EVEN_KNOTS = np.linspace(-1, 1, 1025)
TOP_POLYNOMIAL = 47  # the highest degree whose square NODES integrate exactly
_PIECES_AT_ONCE = 10_000  # of staircases, which then stay in the processor's cache
_ROUNDING = 1e-13  # of the target's mean square: what is left when a staircase matches it


@dataclass(frozen=True, eq=False)
class Curve:
    """A true function, with the cells on which it is smooth."""

    function: Target
    source: str  # the same in numpy, for a listing
    setup: str = ""  # lines that the source needs
    # Rising from −1 to 1. None means that it is smooth on each side of 0, so that NODES are enough.
    own_knots: Array | None = field(default=None, repr=False)
    error: float = 0.0  # how far an integral of its square may be off

    def __call__(self, x: Array) -> Array:
        return self.function(x)

    @property
    def knots(self) -> Array:
        return EVEN_KNOTS if self.own_knots is None else self.own_knots

    def cells(self, count: int) -> Array:
        """Give the edges of so many equal cells, which must divide 1,024, split wherever the curve is not smooth."""
        return np.union1d(EVEN_KNOTS[:: (EVEN_KNOTS.size - 1) // count], self.breaks)

    def distance_of_polynomials(self, at_nodes: Array) -> Array:
        """Give the exact mean squared distance of polynomials, from their values at NODES (..., nodes)."""
        nearest, beyond = self.polynomial_part
        return excess_risk(at_nodes, nearest) + beyond

    def distance_of_staircases(self, stairs: Staircases) -> Array:
        """Give the exact mean squared distance of each staircase: (sizes,)."""
        step = max(1, _PIECES_AT_ONCE // stairs.heights.shape[1])
        distances = np.empty(len(stairs.heights))
        for start in range(0, distances.size, step):
            some = slice(start, start + step)
            edges = stairs.edges[:1] if stairs.has_shared_edges else stairs.edges[some]
            heights = stairs.heights[some] - self.mean  # centred, so that an offset costs no digits
            areas = np.diff(self._area_up_to(edges))
            distances[some] = np.vecdot(heights, heights * np.diff(edges) / 2 - areas) + self.variance
        return np.where(distances < _ROUNDING * self.variance, 0.0, distances)

    def distance_of(self, predictor: Target, hints: Array) -> tuple[float, float]:
        """Give the mean squared distance of any function, and its error. `hints` are places where it may jump."""
        edges = np.union1d(self.cells(256), hints)
        with np.errstate(over="ignore", invalid="ignore"):
            integral = integrate(lambda x: (predictor(x) - self(x)) ** 2, edges, tolerance=2e-5)
        return integral.value / 2, integral.error / 2

    @cached_property
    def polynomial_part(self) -> tuple[Array, float]:
        """The nearest polynomial of degree TOP_POLYNOMIAL at NODES, and its mean squared distance from the curve.

        By Pythagoras, the distance of any lower polynomial is its distance from that one, plus that remainder.
        """
        if self.own_knots is None:
            return self(NODES), 0.0
        x, weights = gauss_rule(8, self.knots)
        values = self(x)
        basis = legvander(x, TOP_POLYNOMIAL)
        coefficients = (2 * np.arange(TOP_POLYNOMIAL + 1) + 1) * ((weights * values) @ basis)
        return np.asarray(legval(NODES, coefficients), dtype=float), float(
            (values - basis @ coefficients) ** 2 @ weights
        )

    @cached_property
    def variance(self) -> float:
        values, weights = self._on_cells
        return float((values.ravel() - self.mean) ** 2 @ weights)

    @cached_property
    def span(self) -> tuple[float, float]:
        """Its least and greatest value."""
        values = self(self.knots)
        return float(values.min()), float(values.max())

    @cached_property
    def breaks(self) -> Array:
        """Where an author's own curve jumps or has a kink."""
        return np.setdiff1d(self.knots, EVEN_KNOTS)

    @cached_property
    def _on_cells(self) -> tuple[Array, Array]:
        """Its values at three Gauss points in each cell (cells, 3), and their weights."""
        x, weights = gauss_rule(3, self.knots)
        return self(x).reshape(-1, 3), weights

    @cached_property
    def mean(self) -> float:
        values, weights = self._on_cells
        return float(values.ravel() @ weights)

    @cached_property
    def _area_cubics(self) -> Array:
        """For each cell, the cubic in the share u of the way across it that gives the area from −1: (4, cells)."""
        shares = (gauss_rule(3, np.array([-1.0, 1.0]))[0] + 1) / 2
        parabolas = np.linalg.solve(np.vander(shares, increasing=True), (self._on_cells[0] - self.mean).T)
        rises = parabolas / np.array([[1], [2], [3]]) * np.diff(self.knots)
        starts = np.cumulative_sum(rises.sum(axis=0), include_initial=True)[:-1]
        return np.vstack([starts, rises])

    def _area_up_to(self, x: Array) -> Array:
        """Integrate the centred curve from −1 to each x."""
        if self.own_knots is None:
            places = (x + 1) * ((EVEN_KNOTS.size - 1) / 2)
        else:
            places = np.interp(x, self.knots, np.arange(self.knots.size))
        cells = np.minimum(places.astype(np.intp), self.knots.size - 2)
        u = places - cells
        start, linear, square, cube = (row.take(cells) for row in self._area_cubics)
        return np.asarray(start + u * (linear + u * (square + u * cube)))


TARGETS = {
    "sine": Curve(lambda x: np.sin(np.pi * x), "np.sin(np.pi * x)"),
    "line": Curve(lambda x: 0.8 * x + 0.2, "0.8 * x + 0.2"),
    "cubic": Curve(lambda x: 4 * x**3 - 3 * x, "4 * x**3 - 3 * x"),
    "step": Curve(lambda x: np.where(x < 0, -1.0, 1.0), "np.where(x < 0, -1.0, 1.0)"),
    "abs": Curve(np.abs, "np.abs(x)"),
    "runge": Curve(lambda x: 1 / (1 + 25 * x**2), "1 / (1 + 25 * x**2)"),
}
TARGET = Switch("target", "the true function; a mystery changes with the seed", "sine", (*TARGETS, "mystery"))


@lru_cache(maxsize=8)
def mystery(seed: int) -> Curve:
    """Make a smooth target that differs from seed to seed: two waves, with |target| ≤ 1.4."""
    luck = stream(seed, Purpose.MYSTERY_TARGET)
    slow, fast, first_phase, second_phase = luck.uniform([1, 3, 0, 0], [3, 7, 2 * np.pi, 2 * np.pi])
    return Curve(
        lambda x: 0.8 * np.sin(slow * x + first_phase) + 0.6 * np.sin(fast * x + second_phase),
        source="0.8 * np.sin(a * x + c) + 0.6 * np.sin(b * x + d)",
        setup=f"a, b, c, d = rng({Purpose.MYSTERY_TARGET:d}).uniform([1, 3, 0, 0], [3, 7, 2 * np.pi, 2 * np.pi])\n",
    )


def target_named(name: str, seed: int) -> Curve:
    """Find one of TARGET's choices."""
    return mystery(seed) if name == "mystery" else TARGETS[name]

"""The two-class targets in the square [−1, 1]². Each gives half of all x to either class."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array
from tutor.ml.sample import Flags

_RADIUS = np.sqrt(2 / np.pi)  # of a circle that holds half of the square
_TWIST = 5  # how far the spiral turns, in radians, for each unit of distance from the centre


def _evenly(u: Array) -> Array:
    return 2 * u - 1


@dataclass(frozen=True, eq=False)
class Shape:
    """Where x falls, and its label before any is flipped."""

    clean: Callable[[Array], Flags]  # whether each x (m, 2) is of class 1
    clean_source: str  # the same in numpy, for a listing
    boundary: Callable[[], tuple[Array, Array]]  # the two coordinates along the line between the classes
    place: Callable[[Array], Array] = _evenly  # turns points that are uniform on [0, 1]² into x
    place_source: str = "place = lambda u, v: 2 * np.c_[u, v] - 1"  # the same in numpy, from two columns


def _in_blobs(u: Array) -> Array:
    """Spread points over two normal clouds, less the outer twentieth of each, which would leave the square."""
    side = 2 * u[:, :1] - 1
    radius = 0.25 * np.sqrt(-2 * np.log(1 - 0.95 * np.abs(side)))
    angle = 2 * np.pi * u[:, 1:]
    return np.asarray(0.35 * np.sign(side) + radius * np.hstack([np.cos(angle), np.sin(angle)]))


_IN_BLOBS = """\
cloud = lambda s, v: np.sqrt(-np.log(1 - 0.95 * s) / 8) * np.cos(2*np.pi * v)
place = lambda u, v: .35 * np.sign(u - .5) + cloud(abs(2*u - 1), v - [0, .25])"""


def _diagonal() -> tuple[Array, Array]:
    return np.array([-1.0, 1.0]), np.array([1.0, -1.0])


def _circle() -> tuple[Array, Array]:
    angle = np.linspace(0, 2 * np.pi, 49)
    return _RADIUS * np.cos(angle), _RADIUS * np.sin(angle)


def _cross() -> tuple[Array, Array]:
    return np.array([-1, 1, np.nan, 0, 0]), np.array([0, 0, np.nan, -1, 1])


def _spiral() -> tuple[Array, Array]:
    """Trace both arms as one line through the centre. Parts of it lie outside the square."""
    distance = np.linspace(-np.sqrt(2), np.sqrt(2), 97)
    angle = _TWIST * np.abs(distance)
    return distance * np.cos(angle), distance * np.sin(angle)


SHAPES = {
    "blobs": Shape(
        clean=lambda x: x[:, 0] + x[:, 1] > 0,
        clean_source="x[:, 0] + x[:, 1] > 0",
        boundary=_diagonal,
        place=_in_blobs,
        place_source=_IN_BLOBS,
    ),
    "circle": Shape(
        clean=lambda x: np.hypot(*x.T) < _RADIUS,
        clean_source="np.hypot(*x.T) < np.sqrt(2 / np.pi)",
        boundary=_circle,
    ),
    "xor": Shape(
        clean=lambda x: x[:, 0] * x[:, 1] < 0,
        clean_source="x[:, 0] * x[:, 1] < 0",
        boundary=_cross,
    ),
    "spiral": Shape(
        clean=lambda x: np.sin(np.arctan2(*x.T[::-1]) - _TWIST * np.hypot(*x.T)) > 0,
        clean_source=f"np.sin(np.arctan2(*x.T[::-1]) - {_TWIST} * np.hypot(*x.T)) > 0",
        boundary=_spiral,
    ),
}

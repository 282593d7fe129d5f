"""What an experiment yields: metrics and chart data, with no colours or sizes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# A role fixes how a series looks, through the whole course.
Role = Literal[
    # Points.
    "data",  # the training sample
    "fresh",  # points that the fit never saw
    "class0",  # the training sample of a classifier, by label
    "class1",
    "mark",  # a point singled out
    "train",
    "test",
    "validation",  # any estimate of the test risk
    "excess",
    "bias",  # also approximation error
    "variance",  # also estimation error
    # Curves, broken at NaN.
    "fit",
    "truth",
    "rival",  # a second predictor or a reference curve
    "ghost",  # faint: refits, contours, residuals
    # The area from y up to top.
    "band",
    # Horizontal rules at each y.
    "floor",  # the lowest risk there is
    "level",  # any other threshold
    # Vertical rules at each x.
    "cursor",
]


def _nothing() -> Array:
    return np.empty(0)


@dataclass(frozen=True)
class Axis:
    """Fixed limits. A label that is a knob's name makes the axis follow a step's narrower range of that knob."""

    label: str
    low: float
    high: float
    log: bool = False
    ticks: tuple[float, ...] = ()  # chosen to suit the chart's size if empty
    whole: bool = False  # ticks fall only on whole numbers


@dataclass(frozen=True, eq=False)
class Series:
    """Any values are safe to draw. A series with no label is left out of the legend."""

    role: Role
    label: str
    x: Array = field(default_factory=_nothing)
    y: Array = field(default_factory=_nothing)
    top: Array = field(default_factory=_nothing)
    shows: str = ""  # the metric that it draws, where its role has another name; hiding that hides this


@dataclass(frozen=True, eq=False)
class Regions:
    """A colour field behind a chart's series: where a classifier says class 0, and where class 1."""

    # (rows, columns) of equal cells that tile the axes, row 0 the lowest: the vote for class 1, which wins above 0.5.
    votes: Array


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    regions: Regions | None = None  # part of the fit, and hidden with it


@dataclass(frozen=True)
class Grid:
    """A picture made of text, such as a matrix. A cell is its text and a role, or "" for none."""

    title: str
    rows: tuple[tuple[tuple[str, Role | Literal[""]], ...], ...]
    shows: tuple[str, ...] = ()  # the metrics and series that its title or cells give away; hiding any hides it all


@dataclass(frozen=True, eq=False)
class View:
    metrics: Mapping[str, float]  # always `train` and `test`; counts are ints
    picture: Chart | Grid
    risks: Chart
    coach: str  # one true sentence about the present state, of at most 78 columns
    x: Array = field(default_factory=_nothing)  # the training sample
    y: Array = field(default_factory=_nothing)
    test_note: str = ""  # printed after the test risk unless that is exact, such as "held out"
    done: float = 1.0  # below 1 while a simulation is still rough
    hidden: frozenset[str] = frozenset()  # what the open questions have taken out of it
    advice: str = ""  # follows the coach, and names a better setting; withheld while a goal is open
    refusal: str = ""  # why the model can't work at these settings; shown even while the coach is hidden

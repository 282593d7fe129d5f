"""What an experiment yields: metrics and chart data, with no colours or sizes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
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

# Each of these would give the test risk away, so it is hidden whenever that is.
TELLS_TEST = frozenset({"excess", "estimation", "gap", "best_degree", "best_test"})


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
    hidden: frozenset[str] = frozenset()
    advice: str = ""  # follows the coach, and names a better setting; withheld while a goal is open

    def without(self, names: frozenset[str]) -> "View":
        """Strip metrics and series by name. The coach could tell of any of them, so it goes too."""
        if not names:
            return self
        gone = names | TELLS_TEST if "test" in names else names
        return replace(
            self,
            metrics={name: value for name, value in self.metrics.items() if name not in gone},
            picture=_without(self.picture, gone),
            risks=replace(self.risks, series=tuple(s for s in self.risks.series if s.role not in gone)),
            coach="",
            hidden=self.hidden | names,
        )

    def short_of(self, start: float, end: float) -> "View":
        """Strip the part of the risk chart that lies past `start` in the direction of `end`."""

        def cut(series: Series) -> Series:
            if series.role == "cursor" or not series.x.size:
                return series
            return replace(series, y=np.where((series.x - start) * (end - start) > 0, np.nan, series.y))

        view = self.without(frozenset({"best_degree", "best_test"}))
        risks = replace(view.risks, series=tuple(map(cut, view.risks.series)))
        return replace(view, risks=risks, hidden=self.hidden | {"ahead"})


def _without(picture: Chart | Grid, roles: frozenset[str]) -> Chart | Grid:
    if "picture" in roles:
        return Grid("picture hidden", ())
    if isinstance(picture, Chart):
        kept = tuple(series for series in picture.series if series.role not in roles)
        return replace(picture, series=kept, regions=None if "fit" in roles else picture.regions)
    rows = tuple(tuple(("?", "") if cell[1] in roles else cell for cell in row) for row in picture.rows)
    return replace(picture, rows=rows)  # type: ignore[arg-type]

"""What an experiment yields: metrics and chart data, with no colours or sizes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import nan
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from tutor.core.errors import TutorError
from tutor.core.numbers import figure

Array = NDArray[np.float64]

# A role fixes how a series looks, through the whole course.
Role = Literal[
    # Points.
    "data",  # the training sample
    "fresh",  # points that the fit never saw
    "class0",  # the training sample of a classifier, by label
    "class1",
    "mark",  # a point singled out
    "hand",  # the point that the learner has taken
    "hand0",  # likewise, if it is of class 0 in the plane
    # Trends: values along a knob, in order of x.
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
    "contender",  # a second predictor whose risk is charted too: it has a level's hue, not the test risk's
    "ghost",  # faint: refits, contours
    "residual",  # sticks from the points to the fit
    "earlier",  # the fit before the last change, which the panel adds
    # The area from y up to top.
    "band",
    # Horizontal rules at each y or, given an x for each y, one rule that bends.
    "floor",  # the lowest risk there is
    "level",  # any other threshold
    # Vertical rules at each x.
    "cursor",  # one with no label is the present setting
]
TRENDS = ("train", "test", "validation", "excess", "bias", "variance")
RULES = ("floor", "level")


def panel_digits(metric: str) -> int:
    """Give the significant digits to which the panel prints a metric."""
    return 2 if metric in ("train", "test") else 3


def _nothing() -> Array:
    return np.empty(0)


@dataclass(frozen=True)
class Axis:
    """The usual limits. A panel fits a vertical axis to the step, unless it has ticks of its own or is fixed.

    A label that is a knob's name makes a horizontal axis follow a step's narrower range of that knob.
    """

    label: str
    low: float
    high: float
    log: bool = False
    ticks: tuple[float, ...] = ()  # chosen to suit the chart's size if empty
    whole: bool = False  # ticks fall only on whole numbers
    is_fixed: bool = False
    has_zero_row: bool = True  # for ≈0, under a logarithmic axis that goes below 1


@dataclass(frozen=True)
class Link:
    """How a knob follows a handle that is dragged to (x, y): it becomes per_x · x + per_y · y + plus."""

    knob: str
    per_x: float = 0.0
    per_y: float = 0.0
    plus: float = 0.0


@dataclass(frozen=True)
class Handle:
    """A drawn point that can be dragged, to set knobs. It moves only along the axes that its links read."""

    name: str
    links: tuple[Link, ...]


@dataclass(frozen=True, eq=False)
class Series:
    """Any values are safe to draw. A series with no label is left out of the legend."""

    role: Role
    label: str
    x: Array = field(default_factory=_nothing)
    y: Array = field(default_factory=_nothing)
    top: Array = field(default_factory=_nothing)
    shows: str = ""  # the metric that it draws, where its role has another name; hiding that hides this
    handles: tuple[Handle, ...] = ()  # one for each of its points, if they can be dragged
    is_binary: bool = False  # each y is a label, 0 or 1, so a crowd of points can be drawn as piles

    @property
    def is_bent_rule(self) -> bool:
        """Whether it is a floor or a level whose height changes along x, as noise² does along the noise."""
        return self.role in RULES and self.x.size == self.y.size > 1

    def height_at(self, x: float | None) -> float:
        """Read a floor or a level at x. Gives NaN if it has no height there."""
        if self.is_bent_rule:
            return nan if x is None else self.value_at(x)
        return float(self.y[0]) if self.y.size else nan

    def value_at(self, x: float) -> float:
        """Read a trend at x, between its points if need be. Gives NaN in a gap, and past either end."""
        after = int(self.x.searchsorted(x))
        if after < self.x.size and self.x[after] == x:
            return float(self.y[after])
        if not 0 < after < self.x.size:
            return nan
        left, right = self.x[after - 1 : after + 1].tolist()
        first, second = self.y[after - 1 : after + 1].tolist()
        share = (x - left) / (right - left) if right > left else nan
        return float((1 - share) * first + share * second)


@dataclass(frozen=True, eq=False)
class Regions:
    """A colour field behind a chart's series: where a classifier says class 0, and where class 1."""

    # (rows, columns) of equal cells that tile the axes, row 0 the lowest: the vote for class 1, which wins above 0.5.
    votes: Array
    earlier_votes: Array = field(default_factory=_nothing)  # before the last change; only their boundary is drawn


@dataclass(frozen=True, eq=False)
class Surface:
    """A colour field behind a chart's series: a risk over two parameters, seen from above."""

    heights: Array  # tiles, as for Regions; 0 is the bottom, and the shade changes at 1, 2, 3 and 4
    shows: str = ""  # the metric that it gives away; hiding that hides this


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    regions: Regions | None = None  # part of the fit, and hidden with it
    surface: Surface | None = None

    @property
    def shows_sample(self) -> bool:
        return any(series.role in ("data", "class0") for series in self.series)

    @property
    def present(self) -> float | None:
        """The x of the present setting, if the chart runs along a knob."""
        cursors = [series for series in self.series if series.role == "cursor" and not series.label]
        return float(cursors[-1].x[0]) if cursors and cursors[-1].x.size else None


@dataclass(frozen=True)
class Grid:
    """A picture made of text, such as a matrix. A cell is its text and a role, or "" for none."""

    title: str
    rows: tuple[tuple[tuple[str, Role | Literal[""]], ...], ...]
    shows: tuple[str, ...] = ()  # the metrics and series that its title or cells give away; hiding any hides it all
    stand_in: "Grid | None" = None  # what is shown in its place while it is hidden
    is_tally: bool = False  # each cell is one mark, and the rows may be cut anew to fit


@dataclass(frozen=True)
class Coaching:
    """The coach's line, in two parts as a View has it."""

    coach: str
    advice: str = ""


class Judge(Protocol):
    """Something that compares the sizes on a risk chart, such as `coach.Ranking`."""

    @property
    def knob(self) -> str: ...

    def coaching(self, low: float, high: float) -> Coaching:
        """Say how the present size does, naming no other size unless it is from `low` to `high`."""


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
    is_fit_rough: bool = False  # the fit in the picture is still being trained
    hidden: frozenset[str] = frozenset()  # what the open questions have taken out of it
    advice: str = ""  # follows the coach, and names a better setting; withheld while a goal is open
    judge: Judge | None = None  # what the coach's line came from, so that a step can narrow the sizes that it names
    errors: Mapping[str, float] = field(default_factory=dict)  # how far a metric may be off, unless it is exact
    own_risks: Chart | None = None  # the experiment's own chart, where `risks` runs along another knob; never shown
    stand_in: Chart | None = None  # the givens, shown in the picture's place while hiding leaves it blank
    refusal: TutorError | None = None  # why there is nothing to show; never hidden
    numbers: NDArray[np.intp] | None = None  # of the sample's points, as in edits.py, unless they are 1 to n

    @property
    def places(self) -> Array:
        """Where the picture has each point of the sample: (n, 2)."""
        return self.x if self.x.ndim == 2 else np.column_stack([self.x, self.y])

    def row_of(self, number: int) -> int | None:
        """Find a point in the sample by its number."""
        if self.numbers is None:
            return number - 1 if 1 <= number <= self.y.size else None
        return next(iter(np.flatnonzero(self.numbers == number).tolist()), None)

    def judged_by(self, judge: Judge, low: float = -np.inf, high: float = np.inf) -> "View":
        """Take the coach's line from a judge."""
        coaching = judge.coaching(low, high)
        return replace(self, coach=coaching.coach, advice=coaching.advice, judge=judge)

    def coach_line(self, with_advice: bool = True) -> str:
        """Give the coach's whole line, or what can be said without naming a better setting."""
        if with_advice and self.advice:
            return f"{self.coach} {self.advice}".strip()
        return self.coach.removesuffix(":") + "." if self.coach.endswith(":") else self.coach

    def printed(self, name: str, digits: int | None = None) -> str:
        """Spell a metric to so many digits, by default the panel's, or to as many of them as are known."""
        digits = digits or panel_digits(name)
        return figure(self.metrics[name], digits, self.errors.get(name, 0.0))

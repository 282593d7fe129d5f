"""Which of a chart's values its vertical axis has to show."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from tutor.core.numbers import ZERO
from tutor.core.view import RULES, TRENDS, Array, Axis, Chart, Series

FAR = 10  # a risk within this factor of the step's own is never left to an arrow
# On a logarithmic risk chart, as multiples of the best risk on it: the values that are worth a refit, ...
REACH = (1 / 20, 100)
REACH_OF_PARTS = (1 / 200, 100)  # ... or where bias and variance are drawn, which are only parts of a risk, ...
REACH_OF_OWN = (1 / 1000, 1000)  # ... or near the step's own risks, ...
CONTEXT = (1 / 3, 8)  # ... and the stretch of the lines that is shown for its shape.
CONTEXT_ALONG_NOISE = (1 / 3, 50)  # as multiples of the present risk: these lines rise as noise², and have no dip
WIDEST_ALONG_NOISE = 1e4  # the most that the top of such a frame is over its bottom
DIP = 1.5  # test risks within this factor of the best stay in the frame, so that the minimum can be seen
ABOVE_FLOOR = 5  # the best risk counts as no more than this many times the floor, so that the floor stays in sight
# On any other chart, how far the axis follows beyond each end of its usual range, as a share of that range.
USUAL_REACH = 2
SAMPLE_REACH = 0.25  # less, since a long tail would flatten the curves
STRAY = 0.02  # the share of a sample that may lie beyond each edge
MOST_POINTS = 1000  # of a sample, which are enough to measure it by
_SCORES = ("test", "validation", "excess")
_SAMPLES = ("data", "fresh", "class0", "class1")


@dataclass(frozen=True)
class Landmarks:
    """The risks at the settings that a step is about."""

    own: Mapping[str, float] = field(default_factory=dict)  # by role, at the step's own settings
    others: tuple[float, ...] = ()


@dataclass(frozen=True)
class Needs:
    present: list[float]  # if one of these leaves the frame, the axis is fitted again
    wanted: list[float]  # a new fit shows these too
    context: list[float]  # and these, though they are a reason for one only when a line is revealed
    onward: list[float]  # where the present values may go next, along the chart
    has_zero: bool = False  # one of the present values, or of the landmarks, is 0


def present_values(chart: Chart) -> dict[str, float]:
    """Read each trend at the present setting, by role."""
    x = chart.present
    if x is None:
        return {}
    return {series.role: series.value_at(x) for series in chart.series if series.role in TRENDS}


def needs_of(chart: Chart, landmarks: Landmarks, is_risks: bool) -> Needs:
    """Sort out a chart's values. Its own axis, which is the experiment's, says what range is usual."""
    if is_risks and chart.y.log:
        needs = _needs_of_risks(chart, landmarks)
        return _along_noise(chart, needs) if chart.x.label == "noise" else needs
    return _needs_within_usual_range(chart, landmarks)


def _needs_of_risks(chart: Chart, landmarks: Landmarks) -> Needs:
    """Keep to what is near the best risk, since a fit that blows up would flatten all the rest."""
    now = present_values(chart)
    rules = _rules(chart, RULES)
    minima = [_least(series.y) for series in chart.series if series.role in _SCORES]
    best = _best_risk(chart, now, minima)
    reach = REACH_OF_PARTS if "bias" in now or "variance" in now else REACH

    def near(values: Iterable[float], factors: tuple[float, float] = reach) -> list[float]:
        return _within(values, best * factors[0], best * factors[1])

    like_own = [risk for role, risk in now.items() if risk / FAR <= landmarks.own.get(role, np.nan) <= risk * FAR]
    marked = [*landmarks.own.values(), *landmarks.others]
    lines = _values(chart, TRENDS)
    dip = _within(_values(chart, _SCORES), best, best * DIP)
    return Needs(
        present=near([*now.values(), *rules]) + near(dip) + near(like_own, REACH_OF_OWN),
        wanted=near([*minima, *marked]),
        context=near(lines, CONTEXT),
        onward=near(lines),
        has_zero=any(abs(risk) < ZERO for risk in (*now.values(), *marked)),
    )


def _along_noise(chart: Chart, needs: Needs) -> Needs:
    """Frame the lines around the present risks. Their lowest point is at no noise, which says little."""
    now = [*present_values(chart).values(), *_rules(chart, RULES)]
    usual = _median(np.array(_values(chart, ("floor",))))
    lowest = min(_within(now, ZERO, chart.y.high), default=usual / CONTEXT_ALONG_NOISE[1])
    if np.isnan(lowest):  # the risks are 0 or have blown up, and there is no floor to go by
        return needs
    high = float(np.fmax(lowest * CONTEXT_ALONG_NOISE[1], usual))
    low = max(lowest * CONTEXT_ALONG_NOISE[0], high / WIDEST_ALONG_NOISE)
    lines = _within(_values(chart, (*TRENDS, "floor")), low, high)
    present = _within(now, low, high)
    return replace(needs, present=present, wanted=_within(needs.wanted, low, high), context=lines, onward=lines)


def _best_risk(chart: Chart, now: Mapping[str, float], minima: list[float]) -> float:
    """Give the lowest test risk in sight, or what stands in for it, but nothing far below all the present risks."""
    risks = [risk for role, risk in now.items() if role in (*_SCORES, "train")]
    lowest_now = _least(np.array(risks or list(now.values())))
    floor = _least(np.array(_rules(chart, ("floor",))))
    best = _least(np.array([*minima, ABOVE_FLOOR * floor])) if minima else floor
    stand_ins = (best, _median(np.array(_values(chart, TRENDS))), chart.y.low)
    best = next(risk for risk in stand_ins if not np.isnan(risk))
    if lowest_now <= chart.y.high:  # above that it has blown up, and is not to be followed
        best = max(best, lowest_now / REACH[1] * 2)
    return min(best, chart.y.high)


def _needs_within_usual_range(chart: Chart, landmarks: Landmarks) -> Needs:
    """Show the sample and the truth wherever they are, and the rest as far as it keeps to the usual range."""
    usual = chart.y
    low, high = _reach_around(usual, USUAL_REACH)
    now = present_values(chart)
    present = _within([*now.values(), *_rules(chart, RULES)], low, high)
    context = _within(_values(chart, TRENDS), usual.low, usual.high)
    for series in chart.series:
        if series.role in ("truth", "mark", "hand", "hand0"):
            present += _within(_ends(series.y, 0), low, high)
        elif series.role in _SAMPLES or (series.role in TRENDS and not now):
            least, most = _reach_around(usual, SAMPLE_REACH)
            present += [min(max(end, least), most) for end in _ends(series.y, STRAY)]
        elif series.role in ("fit", "rival", "contender", "ghost", "band") and not now:
            heights = _heights(series)
            present += _within(_ends(heights, 0.25), usual.low, usual.high)
            context += _ends(heights[(usual.low <= heights) & (heights <= usual.high)], STRAY)
    return Needs(
        present=present,
        wanted=_within([*landmarks.own.values(), *landmarks.others], low, high),
        context=context,
        onward=[],
        has_zero=usual.log and any(abs(value) < ZERO for value in now.values()),
    )


def _reach_around(usual: Axis, share: float) -> tuple[float, float]:
    """Give the limits past which a value gets an arrow, and the axis doesn't follow."""
    if usual.log:
        factor = (usual.high / usual.low) ** min(share, 0.5)
        return usual.low / factor, usual.high * factor
    room = share * (usual.high - usual.low)
    return usual.low - room, usual.high + room


def _heights(series: Series) -> Array:
    return np.concatenate([series.y, series.top]) if series.top.size else series.y


def _ends(values: Array, share: float) -> list[float]:
    """Give the least and greatest of the finite values, leaving out a share of them at each end."""
    values = values[:: max(1, values.size // MOST_POINTS)]
    ordered = np.sort(values[np.isfinite(values)])
    if not ordered.size:
        return []
    skipped = int(share * ordered.size)
    return [float(ordered[skipped]), float(ordered[-1 - skipped])]


def _values(chart: Chart, roles: tuple[str, ...]) -> list[float]:
    return [value for series in chart.series if series.role in roles for value in series.y.tolist()]


def _rules(chart: Chart, roles: tuple[str, ...]) -> list[float]:
    return [series.height_at(chart.present) for series in chart.series if series.role in roles]


def _within(values: Iterable[float], low: float, high: float) -> list[float]:
    return [value for value in values if low <= value <= high]


def _least(risks: Array) -> float:
    """Give the least risk above 0, or NaN if there is none."""
    positive = risks[risks >= ZERO]
    return float(positive.min()) if positive.size else np.nan


def _median(risks: Array) -> float:
    """Give the middle one of the risks above 0, or NaN if there is none."""
    positive = np.sort(risks[risks >= ZERO])
    return float(positive[positive.size // 2]) if positive.size else np.nan

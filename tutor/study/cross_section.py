"""What a view's risk chart shows at the present settings, and joining many such readings into lines."""

from collections.abc import Mapping
from math import isclose, nan
from typing import NamedTuple

import numpy as np

from tutor.core.view import RULES, TRENDS, Role, Series, View

_RISKS: tuple[Role, ...] = ("train", "test")


class SeriesReading(NamedTuple):
    y: float = nan
    top: float = nan  # of a band
    shows: str = ""  # as the series has it, so that whatever hid that hides this


CrossSection = dict[tuple[Role, str], SeriesReading]  # by role and label


def cross_section(view: View) -> CrossSection:
    """Read the two printed risks, and every guide that has one value at the present settings."""
    drawn = {series.role: series for series in reversed(view.risks.series)}
    section = {}
    for role in _RISKS:
        series = drawn.get(role) or Series(role, role)
        section[role, series.label] = SeriesReading(float(view.metrics[role]), shows=series.shows)
    for series in view.risks.series:
        if series.role not in _RISKS and (reading := _guide_at_present(series, view)):
            section[series.role, series.label] = reading
    return section


def joined(sections: Mapping[float, CrossSection], like: CrossSection) -> list[Series]:
    """Make a series for each one in `like`, from its readings at each value of a knob. A rule stays flat if it can."""
    values = sorted(sections)
    x = np.array(values, dtype=float)
    lines = []
    for (role, label), present in like.items():
        readings = [sections[value].get((role, label), SeriesReading()) for value in values]
        y = np.array([reading.y for reading in readings])
        if role in RULES and all(isclose(known, present.y) for known in y[~np.isnan(y)].tolist()):
            lines.append(Series(role, label, y=np.array([present.y]), shows=present.shows))
        elif role == "band":
            top = np.array([reading.top for reading in readings])
            lines.append(Series(role, label, x, y, top, shows=present.shows))
        else:
            lines.append(Series(role, label, x, y, shows=present.shows))
    return lines


def _guide_at_present(series: Series, view: View) -> SeriesReading | None:
    if series.role in RULES and not series.is_bent_rule:
        return SeriesReading(float(series.y[0]), shows=series.shows) if series.y.size == 1 else None
    rows = np.flatnonzero(series.x == view.risks.present)
    if not rows.size or not series.y.size:
        return None
    y = float(series.y[rows[0]])
    if series.role == "band":
        return SeriesReading(y, float(series.top[rows[0]]), series.shows)
    if series.role in (*TRENDS, *RULES) or isclose(y, view.metrics.get(series.shows, nan)):
        return SeriesReading(y, shows=series.shows)
    return None  # any other curve, such as a tangent, means something only along the chart's own knob

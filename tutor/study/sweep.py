"""The risks of any experiment along any of its numeric knobs, found by running it at some of that knob's stops."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import Cache
from tutor.core.errors import TutorError
from tutor.core.knobs import Dial, Settings
from tutor.core.plots import cursor
from tutor.core.view import Axis, Chart, View
from tutor.course.panel import Panel
from tutor.study.cross_section import CrossSection, cross_section, joined

MOST_STOPS = 16
MOST_POINTS = 10_000  # one fit to more would hold up a key, and the risks have settled by then
LOG_FACTOR = 10  # a range at least this wide gets a logarithmic axis


class RiskSweep:
    """The other knobs are fixed. Where this one stands decides only the order of the work."""

    def __init__(self, panel: Panel, name: str, settings: Settings, cache: Cache) -> None:
        knob = panel.knobs[name]
        assert isinstance(knob, Dial)
        self._knob = knob
        self._run = panel.experiment.run_for_risks or panel.experiment.run
        self._settings = settings
        self._swept = _affordable(knob)
        self._sections: dict[float, CrossSection] = {}
        self._cache = cache
        self._views: Iterator[View] | None = None  # of the next stop, once it is begun

        # A prediction cuts the chart short at the step's own value, so the lines must have a point there.
        start = self._swept.nearest(panel.settings.get(name, knob.default))
        stops = {*_spread_stops(self._swept), start}
        here = knob.position(settings[name])
        self._to_do = sorted(stops, key=lambda stop: abs(knob.position(stop) - here), reverse=True)

    @property
    def is_finished(self) -> bool:
        return not self._to_do

    def advance(self) -> None:
        """Do one short piece of work. The lines grow outwards from the present value."""
        stop = self._to_do[-1]
        try:
            with self._cache.in_use():
                self._views = self._views or iter(self._run({**self._settings, self._knob.name: stop}))
                view = next(self._views)
            if view.done < 1:
                return
            self._sections[stop] = cross_section(view)
        except TutorError:
            self._sections[stop] = {}  # a gap; turning the knob to it says why
        self._to_do.pop()
        self._views = None

    def chart(self, present: View, settings: Settings) -> Chart:
        """Chart the stops that are done, and the present value, which costs nothing since its view is at hand."""
        value = settings[self._knob.name]
        sections = dict(self._sections)
        if present.done == 1 or value not in sections:
            sections[value] = cross_section(present)
        across = _axis(self._swept if value <= self._swept.stops[-1] else self._knob)
        series = (*joined(sections, like=sections[value]), cursor(value))
        return replace(present.risks, x=across, series=series, regions=None)


def _affordable(knob: Dial) -> Dial:
    """Give the part of a knob's range that is swept."""
    if knob.name == "n" and LOG_FACTOR * knob.stops[0] <= MOST_POINTS:
        return knob.at_most_within(1, MOST_POINTS)
    return knob


def _axis(knob: Dial) -> Axis:
    low = knob.stops[0]
    high = knob.stops[-1]
    middle = knob.stops[len(knob.stops) // 2]
    if low == 0 and 0 < LOG_FACTOR * middle < high:  # the stops rise by factors, after a 0 that has no place
        return Axis(knob.name, knob.stops[1], high, log=True)
    is_even = len(knob.stops) > 2 and np.isclose(knob.stops[2] - knob.stops[1], high - knob.stops[-2])
    is_log = 0 < LOG_FACTOR * low <= high and (knob.name == "n" or not is_even)
    return Axis(knob.name, low, high, log=bool(is_log), whole=isinstance(knob.default, int) and not is_log)


def _spread_stops(knob: Dial) -> list[float]:
    """Pick stops that are evenly spaced on the chart, with both ends."""
    if len(knob.stops) <= MOST_STOPS:
        return list(knob.stops)
    axis = _axis(knob)
    stops = [stop for stop in knob.stops if stop >= axis.low]
    places = np.log(np.array(stops, dtype=float)) if axis.log else np.array(stops, dtype=float)
    wanted = np.linspace(places[0], places[-1], MOST_STOPS)
    return [stops[index] for index in np.abs(places - wanted[:, None]).argmin(axis=1)]

"""A running panel: the present settings, and the views that they give."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import switch_to
from tutor.core.knobs import Dial, Settings
from tutor.core.view import Chart, View
from tutor.course.panel import Panel


class LivePanel:
    """Nothing is computed until a view is wanted, so a burst of keys costs one refit."""

    def __init__(self, panel: Panel) -> None:
        switch_to(panel.experiment.name)
        self.panel = panel
        self.settings = panel.settings
        self.overlay: Callable[[View, Settings], Iterator[View]] | None = None
        self._view: View | None = None
        self._later: Iterator[View] = iter(())

    def set(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.restart()

    def restart(self) -> None:
        """Drop the present view, and any work towards a better one."""
        self._view, self._later = None, iter(())

    @property
    def view(self) -> View:
        if self._view is None:
            self._later = _views(self.panel, self.settings, self.overlay)
            self._view = next(self._later)
        return self._view

    def refine(self) -> bool:
        """Move on to the next view, if this one is rough."""
        better = next(self._later, None) if self.view.done < 1 else None
        self._view = better or self._view
        return better is not None


def _views(
    panel: Panel, settings: Settings, overlay: Callable[[View, Settings], Iterator[View]] | None
) -> Iterator[View]:
    for view in panel.experiment.run(settings):
        for shown in overlay(view, settings) if overlay and view.done == 1 else (view,):
            picture = _framed(shown.picture, "picture", panel) if isinstance(shown.picture, Chart) else shown.picture
            yield replace(shown, picture=picture, risks=_framed(shown.risks, "risks", panel))


def _framed(chart: Chart, name: str, panel: Panel) -> Chart:
    """The chart on this step's own ranges."""
    if name in panel.axes:
        low, high = panel.axes[name]
        chart = replace(chart, y=replace(chart.y, low=low, high=high, log=chart.y.log and low > 0, ticks=()))
    knob = panel.knobs.get(chart.x.label)
    if not isinstance(knob, Dial) or knob in panel.experiment.knobs:
        return chart
    low, high = max(chart.x.low, knob.stops[0]), min(chart.x.high, knob.stops[-1])
    series = []
    for one in chart.series:
        if one.x.size and one.y.size:
            kept = np.flatnonzero((low <= one.x) & (one.x <= high))
            one = replace(one, x=one.x[kept], y=one.y[kept], top=one.top[kept] if one.top.size else one.top)
        series.append(one)
    return replace(chart, x=replace(chart.x, low=low, high=high), series=tuple(series)) if low < high else chart

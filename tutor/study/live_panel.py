"""A running panel: the present settings, and the views that they give."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import nan

import numpy as np

from tutor.core.cache import Cache
from tutor.core.errors import TutorError
from tutor.core.knobs import Dial, Settings
from tutor.core.plots import RISK_AXIS
from tutor.core.view import Axis, Chart, Grid, Series, View
from tutor.course.panel import Panel
from tutor.study.along import AlongChart
from tutor.study.axes.step_axes import PanelState, StepAxes
from tutor.study.earlier_fit import EarlierFit, knobs_turned
from tutor.study.hiding import Hiding

WIDE_AXIS = 100  # an author's logarithmic axis of a smaller factor is a close-up, with no row to spare for ≈0

Overlay = Callable[[View, Settings], Iterator[View]]


class LivePanel:
    """Nothing is computed until a view is wanted, so a burst of keys costs one refit."""

    def __init__(self, panel: Panel, cache: Cache | None = None) -> None:
        self.panel = panel
        self.settings = panel.settings
        self.overlay: Overlay | None = None
        self.along = AlongChart(panel)
        self.is_dragged = False  # meanwhile the axes hold still, and no goal is judged
        self._cache = cache or Cache()
        self._view: View | None = None
        self._later: Iterator[View] = iter(())
        self._axes = StepAxes(panel)
        self._earlier: EarlierFit | None = None

    def set(self, settings: Settings) -> None:
        """Move to other settings. If that only draws a new sample, the present fit stays as the earlier one."""
        if settings == self.settings:
            return
        turned = knobs_turned(self.settings, settings)
        if turned == {"seed"} and self._view:
            self._earlier = EarlierFit(self.settings, self._view, turned)
        elif self._earlier and not self._earlier.lasts_at(settings):
            self._earlier = None
        self.settings = settings
        self.restart()

    def keep_fit(self, settings: Settings) -> None:
        """Keep the present fit as the earlier one, for a move to these settings that is about to be made."""
        if turned := knobs_turned(self.settings, settings):
            self._earlier = EarlierFit(self.settings, self.own_view, turned)

    def start_afresh(self) -> None:
        """Forget the earlier fit, and how the axes have moved."""
        self._earlier = None
        self._axes.reset()

    def restart(self) -> None:
        """Drop the present view, and any work towards a better one."""
        self._view = None
        self._later = iter(())

    @property
    def view(self) -> View:
        """The latest view, with its risks along the chosen knob."""
        return self.along.applied_to(self.own_view, self.settings)

    @property
    def is_unfinished(self) -> bool:
        """Whether a simulation, or a chart along another knob, has work left."""
        return self.view.done < 1 or self.along.is_unfinished

    @property
    def own_view(self) -> View:
        """The experiment's latest view. If it can't run at these settings, it is one that says why."""
        if self._view is None:
            self._later = _views(self.panel.under(self.settings), self.settings, self.overlay)
            with self._cache.in_use():
                self._view = next(self._later)
        return self._view

    @property
    def along_now(self) -> str:
        """The name of what the risks are drawn along."""
        return self.along.knob(self.own_view, self.settings)

    @property
    def along_next(self) -> str:
        """The name of what they are drawn along next."""
        return self.along.following_knob(self.own_view, self.settings)

    def draw_along(self, typed: str | None = None, settings: Settings | None = None) -> None:
        """Draw the risks along a knob, by default the next. `settings` are any that are about to be set."""
        typed = self.along_next if typed is None else typed
        settings = settings or self.settings
        own = self.own_view if settings == self.settings else next(_views(self.panel.under(settings), settings, None))
        self.along.choose(self.along.accept(typed, own, settings))

    def extend_chart(self) -> bool:
        """Do a slice of work on a chart along another knob, if it has any left."""
        return self.is_unfinished and self.along.extend()

    def seen(self, hiding: Hiding) -> View:
        """Give the view as the learner has it: less what is hidden, with the earlier fit, and on the held axes."""
        view = hiding.conceal(self.view, self.settings)
        if self._earlier:
            view = self._earlier.drawn_into(view, hiding)
        return self._axes.framed(
            view, PanelState(self.view, self.settings, hiding, self.is_unfinished, self.is_dragged)
        )

    def refine(self) -> bool:
        """Move on to the next view, if this one is rough."""
        if self.own_view.done == 1:
            return False
        with self._cache.in_use():
            better = next(self._later, None)
        self._view = better or self._view
        return better is not None

    def final_view(self) -> View:
        """Run the experiment to its end, and give its view. Raises TutorError if it refuses these settings."""
        while self.refine():
            pass
        if self.view.refusal:
            raise self.view.refusal
        return self.view


def _views(panel: Panel, settings: Settings, overlay: Overlay | None) -> Iterator[View]:
    try:
        for view in panel.experiment.run(settings):
            framed = _framed(view, panel)
            yield from overlay(framed, settings) if overlay and view.done == 1 else (framed,)
    except TutorError as error:
        yield _refusal(panel, error)


def _refusal(panel: Panel, error: TutorError) -> View:
    risks = Chart("risk", Axis(panel.experiment.size, 0, 1, ticks=(2,)), RISK_AXIS, ())
    return View(dict.fromkeys(panel.experiment.metrics, nan), Grid("nothing to draw", ()), risks, "", refusal=error)


def _framed(view: View, panel: Panel) -> View:
    """Fit the charts and the coach to the step's own ranges."""
    picture = _framed_chart(view.picture, "picture", panel) if isinstance(view.picture, Chart) else view.picture
    view = replace(view, picture=picture, risks=_framed_chart(view.risks, "risks", panel))
    if view.judge and (knob := _narrowed(view.judge.knob, panel)):
        return view.judged_by(view.judge, knob.stops[0], knob.stops[-1])
    return view


def _narrowed(name: str, panel: Panel) -> Dial | None:
    """Give the knob with this name, if the step allows less of it than the experiment does."""
    knob = panel.knobs.get(name)
    return knob if isinstance(knob, Dial) and knob not in panel.experiment.knobs else None


def _framed_chart(chart: Chart, name: str, panel: Panel) -> Chart:
    if name in panel.axes:
        low, high = panel.axes[name]
        given = replace(chart.y, low=low, high=high, log=chart.y.log and low > 0, ticks=(), is_fixed=True)
        has_zero_row = given.has_zero_row and high >= WIDE_AXIS * low
        chart = replace(chart, y=replace(given, has_zero_row=has_zero_row))
    if (knob := _narrowed(chart.x.label, panel)) is None:
        return chart
    low, high = max(chart.x.low, knob.stops[0]), min(chart.x.high, knob.stops[-1])
    if low >= high:
        return chart
    series = tuple(_between(one, low, high) for one in chart.series)
    return replace(chart, x=replace(chart.x, low=low, high=high), series=series)


def _between(series: Series, low: float, high: float) -> Series:
    if not series.x.size or not series.y.size:
        return series
    is_break = np.isnan(series.x)  # without these, separate lines would be joined end to end
    kept = np.flatnonzero(is_break | ((low <= series.x) & (series.x <= high)))
    return replace(series, x=series.x[kept], y=series.y[kept], top=series.top[kept] if series.top.size else series.top)

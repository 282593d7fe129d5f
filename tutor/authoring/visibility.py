"""Effects that a step is about, but that a learner at 80x24 could not see on its risk chart."""

from collections.abc import Iterator, Mapping

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.knobs import Settings
from tutor.core.numbers import ZERO, figure
from tutor.core.view import TRENDS, Chart
from tutor.course.lesson import Step
from tutor.course.panel import measuring_cache
from tutor.course.questions import AnswerForm
from tutor.render.charts.chart import axes_of
from tutor.render.charts.scale import Scale
from tutor.render.charts.styles import DOTS_PER_ROW
from tutor.study.axes.needs import FAR
from tutor.study.hiding import Hiding
from tutor.study.live_panel import LivePanel

CHART_SIZE = (38, 10)  # the least that a chart gets at 80x24
NOTABLE = 0.2  # a risk that moves by this share of itself has to be seen to move


def unseen_effects(step: Step) -> Iterator[TutorError]:
    """Go through a step as a learner would, and report each prediction, goal or claim whose effect doesn't show."""
    panel = step.panel
    live = LivePanel(panel, measuring_cache(panel.experiment.name))  # the other checks have just run these settings
    for index, question in enumerate(step.questions):
        is_goal = question.takes is AnswerForm.KNOBS and not question.needs_commit  # a `decide` hides its effect
        if question.is_prediction or is_goal:
            for variant in question.variants:
                start = question.settings_at(question.before(variant))
                end = question.shown_settings(variant)
                if start != live.settings:
                    live.start_afresh()
                _chart_at(live, start, Hiding(step, step.questions[index:], question, {question: variant}))
                moves = _unseen_moves(live, start, end, Hiding(step, step.questions[index + 1 :], question))
                yield from (fault.at(question.block.place()) for fault in moves)
    for claim in panel.claims:
        if claim.at:
            live.start_afresh()
            before = panel.apply(panel.settings, claim.before)
            moves = _unseen_moves(live, before, panel.apply(before, claim.at), Hiding(step, ()))
            yield from (fault.at(claim.holds.place) for fault in moves)


def vertical_scale(chart: Chart) -> Scale:
    """Lay a chart's vertical axis along the rows that it has at 80x24."""
    return axes_of(chart, *CHART_SIZE, "braille").up


def _unseen_moves(live: LivePanel, start: Settings, end: Settings, hiding: Hiding) -> Iterator[TutorError]:
    own = _drawn_risks(_chart_at(live, live.panel.settings, hiding))
    before = _drawn_risks(_chart_at(live, start, hiding))
    chart = _chart_at(live, end, hiding)
    scale = vertical_scale(chart)
    for name, risk in _drawn_risks(chart).items():
        earlier = before.get(name, risk)
        if not abs(risk - earlier) >= max(NOTABLE * abs(earlier), ZERO):
            continue
        if why := _why_unseen(scale, earlier, risk, own.get(name, earlier)):
            cause = f"{name} goes from {figure(earlier)} to {figure(risk)}, but at 80x24 {why}"
            yield TutorError(cause, "fit `axes = { risks = [low, high] }` to both, or make the effect larger")


def _why_unseen(scale: Scale, before: float, after: float, own: float) -> str:
    """Say why a move can't be seen on a scale, or give "" if it can."""
    places = scale.place(np.array([before, after]))
    is_beyond = (places < scale.first) | (places >= scale.cells)
    if not is_beyond.any():
        is_seen = abs(places[1] - places[0]) * DOTS_PER_ROW >= 1
        return "" if is_seen else "its line moves by less than a row of dots"
    beyond = [risk for risk, is_out in zip((before, after), is_beyond, strict=True) if is_out]
    # Where the step's own risk is the arrow, it is the other that must be far from it.
    others = [after if risk == own else risk for risk in beyond]
    return "" if all(_is_far(risk, own) for risk in others) else "it is only an arrow at the edge of the chart"


def _is_far(risk: float, own: float) -> bool:
    return abs(risk) >= FAR * abs(own) or FAR * abs(risk) <= abs(own)


def _chart_at(live: LivePanel, settings: Settings, hiding: Hiding) -> Chart:
    live.set(settings)
    while live.refine() or live.extend_chart():
        pass
    return live.seen(hiding).risks


def _drawn_risks(chart: Chart) -> Mapping[str, float]:
    """Give each trend's value at the present setting, and each level that draws a metric, by its label."""
    risks = {}
    for series in chart.series:
        if series.role in TRENDS and chart.present is not None:
            risks[series.label or series.role] = series.value_at(chart.present)
        elif series.role == "level" and series.shows:
            risks[series.label or series.shows] = series.height_at(chart.present)
    return risks

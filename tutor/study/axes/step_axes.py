"""The vertical axes of a live panel's two charts."""

from collections.abc import Set
from dataclasses import dataclass, replace

from tutor.core.knobs import Settings
from tutor.core.view import Axis, Chart, View
from tutor.course.panel import Panel
from tutor.course.questions import Question
from tutor.study.axes.held_axis import HeldAxis, can_be_fitted
from tutor.study.axes.needs import Landmarks, needs_of
from tutor.study.axes.survey import Survey
from tutor.study.hiding import Hiding


@dataclass(frozen=True)
class PanelState:
    """What a view was made from."""

    source: View  # before anything was hidden
    settings: Settings
    hiding: Hiding
    is_unfinished: bool  # the risk chart has work left, which it may have when the rest has none
    is_dragged: bool = False


@dataclass
class _Fitted:
    """An axis, and what it last followed."""

    held: HeldAxis
    source: View | None  # None while the axis is only a stopgap for rough views
    open_questions: tuple[Question, ...]
    roles: Set[str]  # of the series that were not hidden
    landmarks: Landmarks


class StepAxes:
    """A rough view never moves an axis for good, so the axes don't depend on how fast the machine is."""

    def __init__(self, panel: Panel) -> None:
        self._survey = Survey(panel)
        self._fitted: dict[tuple[bool, str, str, Axis], _Fitted] = {}  # a switch may put another chart in its place

    def reset(self) -> None:
        """Have the next view fitted afresh."""
        self._fitted.clear()

    def framed(self, view: View, state: PanelState) -> View:
        """Put the held axes on a view from which the hidden things have gone."""
        if view.refusal:
            return view
        if view.done == 1:
            self._survey.note(state.settings, state.source)
        picture = view.picture
        if isinstance(picture, Chart) and can_be_fitted(picture.y) and not (picture.regions or picture.surface):
            picture = replace(picture, y=self._axis(picture, state, is_risks=False, is_rough=view.done < 1))
        risks = view.risks
        if can_be_fitted(risks.y):
            risks = replace(risks, y=self._axis(risks, state, is_risks=True, is_rough=state.is_unfinished))
        return replace(view, picture=picture, risks=risks)

    def _axis(self, chart: Chart, state: PanelState, *, is_risks: bool, is_rough: bool) -> Axis:
        key = (is_risks, chart.title, chart.x.label, chart.y)
        fitted = self._fitted.get(key)
        if fitted and (is_rough or state.is_dragged):
            return fitted.held.axis

        open_questions = tuple(state.hiding.open_questions)
        roles = {series.role for series in chart.series} - {"earlier", "hand", "hand0", "ghost"}
        if fitted and fitted.source and (fitted.open_questions, fitted.roles) == (open_questions, roles):
            if fitted.source is not state.source:
                fitted.held.follow(needs_of(chart, fitted.landmarks, is_risks))
                fitted.source = state.source
            return fitted.held.axis

        landmarks = Landmarks()
        if is_risks and not is_rough:
            landmarks = self._survey.landmarks(chart, state.settings, state.hiding)
        needs = needs_of(chart, landmarks, is_risks)
        leaves_room = is_risks and any(question.is_prediction for question in open_questions)
        if fitted and fitted.source:
            held = fitted.held
            held.reconsider(needs, leaves_room, has_new_lines=bool(roles - fitted.roles))
        else:
            held = HeldAxis(chart.y, needs, leaves_room)
        self._fitted[key] = _Fitted(held, None if is_rough else state.source, open_questions, roles, landmarks)
        return held.axis

"""Finding the risks at the settings that a step is about: its own, and those of its questions and claims."""

from collections.abc import Iterator

from tutor.core.cache import Cache
from tutor.core.errors import TutorError
from tutor.core.experiment import TEST_SET
from tutor.core.gradual import pausing_at_once
from tutor.core.knobs import Settings
from tutor.core.view import TRENDS, Chart, View
from tutor.course.lesson import Step
from tutor.course.panel import Panel
from tutor.study.axes.needs import Landmarks, present_values
from tutor.study.hiding import Hiding

# These keep entering a step quick. Any settings that they leave out get a refit when they are reached.
MOST_RUNS = 2
MOST_POINTS = 2000


class Survey:
    """Each of the settings is run once at most, and only if that is quick."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._views: list[tuple[Settings, View | None]] = []
        self._runs_left = MOST_RUNS

    def note(self, settings: Settings, view: View) -> None:
        """Keep a finished view if it is the step's own, which saves running that."""
        if settings == self._panel.settings and all(known != settings for known, _ in self._views):
            self._views.append((settings, view))

    def landmarks(self, risks: Chart, settings: Settings, hiding: Hiding) -> Landmarks:
        """Give the risks that may be seen at the step's settings. `risks` is the present chart, less what is hidden."""
        if hiding.on_screen and hiding.on_screen.needs_commit and len(hiding.on_screen.variants) > 1:
            return Landmarks()  # it is a problem of its own, whose risks may be far from the step's
        own = self._risks_at(self._panel.settings, risks, settings, hiding)
        if _has_secrets(hiding, settings):
            return Landmarks(own)
        others = [self._risks_at(each, risks, settings, hiding) for each in _settings_of(hiding.step)]
        return Landmarks(own, tuple(risk for found in others for risk in found.values()))

    def _risks_at(self, wanted: Settings, risks: Chart, settings: Settings, hiding: Hiding) -> dict[str, float]:
        if wanted == settings:
            return present_values(risks)
        along = risks.x.label
        if along in wanted and {**settings, along: wanted[along]} == wanted:
            return {series.role: series.value_at(wanted[along]) for series in risks.series if series.role in TRENDS}
        view = self._view_at(wanted)
        return present_values(hiding.conceal(view, wanted).risks) if view else {}

    def _view_at(self, settings: Settings) -> View | None:
        for known, view in self._views:
            if known == settings:
                return view
        if not self._runs_left or settings["n"] > MOST_POINTS:
            return None
        view = _quick_view(self._panel.under(settings), settings)
        self._runs_left = self._runs_left - 1 if view else 0
        self._views.append((settings, view))
        return view


def _has_secrets(hiding: Hiding, settings: Settings) -> bool:
    """Say whether anything is yet to be revealed. Even a risk that is not hidden could hint at one that is."""
    if TEST_SET.name in settings or hiding.hidden_at(settings) - {"coach"}:
        return True
    return any(question.is_prediction or question.concealed - {"coach"} for question in hiding.open_questions)


def _settings_of(step: Step) -> Iterator[Settings]:
    """Yield the settings of each question that has only one variant, and then of each claim."""
    panel = step.panel
    unvaried = [question for question in step.questions if len(question.variants) == 1]
    changes = [question.shown_at(question.variants[0]) or {} for question in unvaried]
    for claim in panel.claims:
        changes += [claim.before, {**claim.before, **claim.at}]
    for change in changes:
        try:
            yield panel.apply(panel.settings, change)
        except TutorError:  # a fault in the lesson, which `check` reports
            continue


def _quick_view(panel: Panel, settings: Settings) -> View | None:
    """Run an experiment, unless it takes more than one piece of work. The clock has no say, so `show` never varies."""
    try:
        with Cache().in_use(), pausing_at_once():
            view = next(iter(panel.experiment.run(settings)))
    except TutorError:
        return None
    return view if view.done == 1 else None

"""What a step's open questions, and its seal, keep from the learner.

- A question's `hide` holds for as long as it is open, and takes with it whatever reveals the same, unless its `ask`
  quotes that to be worked from.
- A metric that an earlier question needs is hidden only near the settings that the later one is about.
- A prediction also hides its outcome: on a chart along its knob, and everywhere once the knobs are halfway there.
- A `decide` hides what it is judged by in the same way, after a wrong commit too, unless that unsealed the sample.
- But one that follows a question on the same metric waits until it is put up, or the knobs are at one of its variants.
- A seal hides the test risk.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tutor.core.experiment import is_sealed
from tutor.core.expression import BEFORE
from tutor.core.knobs import Dial, Settings
from tutor.core.view import Chart, Grid, View
from tutor.course.lesson import Step
from tutor.course.questions import AnswerForm, Question, Variant
from tutor.course.questions.placeholders import placeholders_in
from tutor.study.journey import Journey, journey_of
from tutor.study.redact import HIDDEN_PICTURE, chart_short_of, chart_without, grid_without, is_blank, with_revealers

# Besides what questions name, `View.hidden` may hold these.
AHEAD = "ahead"  # the part of a chart that lies towards a prediction's outcome
ELSEWHERE = "elsewhere"  # a metric that is printed, but that a chart would also show at other settings


@dataclass(frozen=True)
class Hiding:
    step: Step
    open_questions: Sequence[Question]
    on_screen: Question | None = None  # the question that is up, which may be closed
    variants: Mapping[Question, Variant] = field(default_factory=dict)  # for any that is left out, all of them count
    begun: Collection[Question] = ()  # those that take a commit and have been put up

    def hidden_at(self, settings: Settings, along: str = "") -> frozenset[str]:
        """Give the metrics and series that may not be seen at these settings, or on a chart along one knob."""
        hidden = self._with_revealers(["test"], settings) if is_sealed(settings) else frozenset()
        for question in self._hiders(settings, along):
            hidden |= self._hidden_by(question, settings, self._spared(question, settings, along))
            hidden |= self._with_revealers(self._outcome(question, settings, along), settings)
        return hidden

    def conceal(self, view: View, settings: Settings) -> View:
        """Give a view as the learner may see it. The coach could tell of anything, so it goes if anything does."""
        named = self._named(settings)
        hidden = self.hidden_at(settings)
        spans = self._spans_ahead(view)
        unprinted = hidden
        if spans:
            named |= {AHEAD}
            summaries = ["best_test", "chosen", "chosen_test", *(f"best_{knob}" for knob, _, _ in spans)]
            unprinted |= frozenset(summaries)  # each tells of the whole chart
        hidden_on = {chart: hidden | self.hidden_at(settings, along=chart.x.label) for chart in _charts(view)}
        if not named and not any(hidden_on.values()):
            return view
        charts = {}
        for chart in _charts(view):
            shown = chart_without(chart, hidden_on[chart])
            if len(shown.series) < len(chart_without(chart, hidden).series):
                named |= {ELSEWHERE}
            for knob, start, end in spans:
                if knob == chart.x.label:
                    shown = chart_short_of(shown, start, end)
            charts[chart] = shown
        picture = grid_without(view.picture, hidden) if isinstance(view.picture, Grid) else charts[view.picture]
        if "picture" in hidden:
            picture = HIDDEN_PICTURE
        if view.stand_in and is_blank(picture):
            picture = chart_without(view.stand_in, hidden)
        return replace(
            view,
            metrics={name: value for name, value in view.metrics.items() if name not in unprinted},
            picture=picture,
            risks=charts[view.risks],
            own_risks=None,
            coach="" if named else view.coach,
            advice="",
            hidden=named,
        )

    def hides_placeholder(self, question: Question, variant: Variant, change: Settings, placeholder: str) -> bool:
        """Say whether a placeholder in a question's text, read after a change, would show something hidden."""
        hiders = self.open_questions
        if placeholder.startswith(BEFORE):
            change = question.before(variant)
            # The value to start from is a given, where the question is about other settings.
            if question.takes is AnswerForm.KNOBS or journey_of(question, variant).turned:
                hiders = [other for other in hiders if other is not question]
        hidden = replace(self, open_questions=hiders, on_screen=question).hidden_at(question.settings_at(change))
        return placeholder.removeprefix(BEFORE) in hidden

    def needs(self, question: Question) -> frozenset[str]:
        """Give the knobs and metrics that a learner must see to answer a question, or to see how it came out."""
        quoted = [name for _, text in question.open_prose() for name in placeholders_in(text)]
        names = frozenset(name.removeprefix(BEFORE) for name in (*question.judged_by, *quoted))
        if question not in self.open_questions:
            return names
        return names - self._hidden_by(question, self.step.panel.settings)

    def _hiders(self, settings: Settings, along: str = "") -> list[Question]:
        """List the open questions, less any that is waiting or whose one look at this sample has been taken."""
        unspent = [question for question in self.open_questions if is_sealed(settings) or not question.has_one_look]
        return [question for question in unspent if not self._is_waiting(question, settings, along)]

    def _is_waiting(self, question: Question, settings: Settings, along: str) -> bool:
        """Say whether a `decide` hides nothing as yet, because an earlier question is about what it would hide."""
        if not question.needs_commit or question is self.on_screen:
            return False
        earlier = self.step.questions_before(question)
        if question in self.begun and self.on_screen not in earlier:
            return False
        hidden = self._hidden_by(question, settings)
        served = [other for other in earlier if not other.needs_commit]
        if not any(hidden & self.needs(other) for other in served):
            return False
        return not question.is_asked_at(settings, apart_from=along)

    def _hidden_by(self, question: Question, settings: Settings, spared: Collection[str] = ()) -> frozenset[str]:
        """Give what a question conceals and all that reveals it, but for the metrics that it gives to work from."""
        if not question.concealed:
            return frozenset()
        metrics = self.step.panel.under(settings).experiment.metrics
        others = {name: metrics[name] for name in metrics if name not in question.givens and name not in spared}
        return with_revealers(question.concealed.difference(spared), others)

    def _named(self, settings: Settings) -> frozenset[str]:
        """Give what the questions themselves call the hidden things, for the screen to say."""
        named: set[str] = set()
        for question in self._hiders(settings):
            if question.concealed:
                named |= (question.concealed - self._spared(question, settings)) or {"coach"}
            named |= self._outcome(question, settings)
        return frozenset(named)

    def _spared(self, question: Question, settings: Settings, along: str = "") -> frozenset[str]:
        """Give the metrics that earlier questions need, unless they would give this one away at these settings."""
        if not question.concealed:
            return frozenset()
        earlier = self.step.questions_before(question)
        served = [other for other in earlier if other in self.open_questions or other is self.on_screen]
        if not served or self._is_near(question, settings, along):
            return frozenset()
        metrics = self.step.panel.under(settings).experiment.metrics
        return frozenset(name for other in served for name in self.needs(other) if name in metrics)

    def _is_near(self, question: Question, settings: Settings, along: str) -> bool:
        """Say whether the settings are close to those that a question is about, apart from one knob."""
        if question.takes is AnswerForm.KNOBS:
            return True  # it is about all that it doesn't keep
        for journey in self._journeys(question):
            if all(0.5 <= journey.share_of_way(name, settings) <= 1.5 for name in journey.turned if name != along):
                return True
        return False

    def _outcome(self, question: Question, settings: Settings, along: str = "") -> frozenset[str]:
        """Give the metrics that a prediction is about, if the knobs are at least halfway to its change."""
        for journey in self._predicted(question):
            # A chart along one of the step's knobs is cut short. One along another model's has no start to cut at.
            turned = [name for name in journey.turned if name != along or name in self.step.panel.knobs]
            if all(journey.share_of_way(name, settings) >= 0.5 for name in turned):
                return question.judged_by.intersection(self.step.panel.under(settings).experiment.metrics)
        return frozenset()

    def _spans_ahead(self, view: View) -> list[tuple[str, float, float]]:
        """List each knob that a chart runs along and a prediction turns, with where it starts and ends."""
        return [
            (knob, journey.start[knob], journey.turned[knob])
            for question in self.open_questions
            for journey in self._predicted(question)
            for knob in (chart.x.label for chart in _charts(view))
            if knob in journey.turned and isinstance(journey.knobs.get(knob), Dial)
        ]

    def _journeys(self, question: Question) -> list[Journey]:
        variants = [self.variants[question]] if question in self.variants else question.variants
        return [journey_of(question, variant) for variant in variants]

    def _predicted(self, question: Question) -> list[Journey]:
        """List a prediction's journeys that turn any knob. Other questions give none."""
        return [journey for journey in self._journeys(question) if journey.turned] if question.is_prediction else []

    def _with_revealers(self, names: Iterable[str], settings: Settings) -> frozenset[str]:
        return with_revealers(names, self.step.panel.under(settings).experiment.metrics)


def _charts(view: View) -> list[Chart]:
    """List a view's charts. The coach and the metrics still tell of one that another has taken the place of."""
    return [chart for chart in (view.picture, view.risks, view.own_risks) if isinstance(chart, Chart)]

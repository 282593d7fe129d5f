"""Faults in what a step hides, found by going through its questions in order, as a learner would."""

from collections.abc import Iterable, Iterator, Sequence

from tutor.core.errors import TutorError
from tutor.core.knobs import Settings
from tutor.course.lesson import Step
from tutor.course.questions import Question, Variant
from tutor.course.questions.placeholders import placeholders_in
from tutor.study.hiding import Hiding
from tutor.study.journey import journey_of


def hiding_faults(step: Step) -> Iterator[TutorError]:
    """Yield a fault wherever a question is given away, or needs something that is hidden."""
    for index, question in enumerate(step.questions):
        for variant in question.variants:
            yield from _faults_in(step, question, variant, later=step.questions[index + 1 :])


def _faults_in(step: Step, question: Question, variant: Variant, later: Sequence[Question]) -> Iterator[TutorError]:
    while_open = Hiding(step, (question, *later), question, {question: variant})
    once_closed = Hiding(step, later, question)
    asked_at = question.asked_at(variant) or {}
    shown_at = question.shown_at(variant) or {}
    closing_prose = [text for text in question.prose() if text not in question.open_prose()]
    yield from _masked(while_open, question, variant, asked_at, question.open_prose())
    yield from _masked(once_closed, question, variant, shown_at, closing_prose)
    yield from _hindered(once_closed if question.is_prediction else while_open, question, shown_at, later)
    if question.is_prediction and _shows_outcome(step, question, variant):
        cause = f"the panel shows the outcome already{question.where(variant)}"
        yield TutorError(cause, "change a knob with `at`, or use `hide`", question.block.place("at"))


def _masked(
    hiding: Hiding, question: Question, variant: Variant, change: Settings, prose: Iterable[tuple[str, str]]
) -> Iterator[TutorError]:
    for place, text in prose:
        for name in placeholders_in(text):
            if hiding.hides_placeholder(question, variant, change, name):
                cause = f"{{{name}}} is hidden while this text shows"
                yield TutorError(cause, "leave it out of the text, or hide less", place)


def _hindered(hiding: Hiding, question: Question, change: Settings, later: Iterable[Question]) -> Iterator[TutorError]:
    """Yield a fault for each later question that hides what this one must show at its own settings."""
    settings = question.settings_at(change)
    needed = (hiding.needs(question) & question.judged_by) - Hiding(hiding.step, ()).hidden_at(settings)
    for other in later:
        if blocked := needed & Hiding(hiding.step, (other,), question).hidden_at(settings):
            names = ", ".join(sorted(blocked))
            cause = f"this question hides {names}, which the earlier question '{question.own_id}' needs"
            remedy = "put this one first or in a step of its own, or ask it at other settings with `at`"
            if other.needs_commit:
                remedy = "put this one first or in a step of its own, or give every variant other kept settings"
            yield TutorError(cause, remedy, other.block.place("hide"))


def _shows_outcome(step: Step, prediction: Question, variant: Variant) -> bool:
    journey = journey_of(prediction, variant)
    if journey.turned:
        return False
    outcome = prediction.judged_by.intersection(step.panel.under(journey.start).experiment.metrics)
    return not outcome & Hiding(step, (prediction,), variants={prediction: variant}).hidden_at(journey.start)

"""Placeholders that can't be filled in."""

from collections.abc import Iterator

from tutor.core.errors import TutorError, unknown
from tutor.core.expression import BEFORE
from tutor.course.questions.base import Question
from tutor.course.questions.placeholders import placeholders_in


def placeholder_faults(question: Question) -> Iterator[TutorError]:
    """Yield a fault for each placeholder that names no knob or metric, or that has no value in some variant."""
    for place, text in question.prose():
        try:
            _fill_in_every_variant(question, text, is_closed=(place, text) not in question.open_prose())
        except TutorError as error:
            yield error.at(place)
        yield from _unknown_names(question, text, place)


def _unknown_names(question: Question, text: str, place: str) -> Iterator[TutorError]:
    panel = question.panel
    known = dict.fromkeys([*panel.names, *panel.under(question.shown_at(question.variants[0]) or {}).names])
    for name in placeholders_in(text):
        if name.removeprefix(BEFORE) not in known:
            yield unknown("knob or metric", name, known, place)


def _fill_in_every_variant(question: Question, text: str, is_closed: bool) -> None:
    if "{= " in text:  # only arithmetic can fail
        for variant in question.variants:
            question.fill(text, variant, is_closed)

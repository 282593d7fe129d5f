"""Saved answers, judged by the lessons as they are now. The log keeps each verdict as it was given."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256

from tutor import __version__
from tutor.core.errors import TutorError
from tutor.core.text import counted
from tutor.course.course import Course
from tutor.course.questions import AnswerForm, Question
from tutor.progress.events import Event

_MOST_NAMED = 3


@dataclass(frozen=True)
class Marked:
    """One learner's events at one question, under its present key."""

    events: list[Event] = field(default_factory=list)  # those that count, with their present verdicts
    changed: list[Event] = field(default_factory=list)  # the answers among them whose verdict is not the saved one
    set_aside: list[Event] = field(default_factory=list)  # answers to the question when it was of another kind


def find_question(course: Course, question_id: str) -> Question | None:
    """Find a question by reading its lesson alone. None if it has gone, or its lesson has a fault."""
    lesson_id = question_id.partition("/")[0]
    if lesson_id not in course.files:
        return None
    with suppress(TutorError):
        for question in course.lesson(lesson_id).questions:
            if question.id == question_id:
                return question
    return None


@lru_cache(maxsize=1024)
def key_digest(question: Question) -> str:
    """Give a digest of what decides a question's verdicts. While it holds, no experiment need be run to check them."""
    panel = question.panel
    key = (__version__, panel.experiment.name, dict(panel.settings), question.block.values)
    return sha256(ascii(key).encode()).hexdigest()[:12]


def mark(events: Iterable[Event], question: Question | None) -> Marked:
    """Apply a question's present key to a learner's events at it. With no question, every saved verdict stands."""
    if question is None:
        return Marked(list(events))
    marked = Marked()
    key = key_digest(question)
    for saved in events:
        if saved.kind != "answer" or saved.key == key:
            marked.events.append(saved)
        elif present := _regraded(saved, question):
            marked.events.append(present)
            if present.right != saved.right:
                marked.changed.append(present)
        else:
            marked.set_aside.append(saved)
    return marked


def describe_changes(changed: Sequence[Event], set_aside: Sequence[Event]) -> str:
    """Say in one line what the present keys have changed, or nothing if they have changed nothing."""
    sentences = []
    if changed:
        now_right = sum(bool(answer.right) for answer in changed)
        sentences.append(
            f"A corrected key changed the mark of {counted(len(changed), 'answer')} "
            f"({now_right} now right, {len(changed) - now_right} now wrong), at {_name_questions(changed)}."
        )
    if set_aside:
        sentences.append(
            f"Kept but not counted, since the question has changed kind: {counted(len(set_aside), 'answer')}, "
            f"at {_name_questions(set_aside)}."
        )
    return " ".join(sentences)


def _name_questions(answers: Sequence[Event]) -> str:
    question_ids = list(dict.fromkeys(answer.subject for answer in answers))
    named = ", ".join(question_ids[:_MOST_NAMED])
    if len(question_ids) > _MOST_NAMED:
        return f"{named} and {len(question_ids) - _MOST_NAMED} more"
    return named


@lru_cache(maxsize=4096)  # practice gives the same answer to the same variant many times
def _verdict(question: Question, given: str, spelt_variant: str) -> bool | None:
    return question.regrade(given, spelt_variant)


def _regraded(answer: Event, question: Question) -> Event | None:
    """Give an answer with its present verdict, or None if it is no answer to the question as it now is."""
    if answer.right is None:  # a sentence
        return answer if question.takes is AnswerForm.SENTENCE else None
    if question.takes is AnswerForm.KNOBS and not answer.committed:
        return answer  # it was tried at a goal, which has no mark to correct
    right = _verdict(question, answer.text, answer.variant)
    if right is not None:
        return answer._replace(right=right, graded=question.needs_solving)
    if question.needs_solving and not answer.graded:  # a prediction
        return None
    return answer

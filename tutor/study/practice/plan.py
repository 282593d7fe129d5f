"""Which questions a practice or a test asks, and in what order."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, zip_longest
from typing import NamedTuple

from tutor.core.errors import TutorError
from tutor.course.course import Course
from tutor.course.lesson import Step
from tutor.course.questions import Question
from tutor.progress import Progress
from tutor.progress.activity import present_moment
from tutor.progress.mastery import Mastery, is_exploration

LENGTH = 10  # questions, at most


@dataclass(frozen=True)
class PracticeRequest:
    lesson_ids: Sequence[str] | None = None  # None for the lessons begun
    is_exam: bool = False


class PlacedQuestion(NamedTuple):
    step: Step
    question: Question


class Planner:
    def __init__(self, course: Course, progress: Progress, mastery: Mastery) -> None:
        self._course = course
        self._progress = progress
        self._mastery = mastery

    def plan(self, request: PracticeRequest) -> list[PlacedQuestion]:
        """Choose the questions, and mix their lessons. Raises if there is none to ask."""
        if request.lesson_ids is None:
            pool = self._reached(request.is_exam)
        else:
            pool = self._suitable(self._named_steps(request.lesson_ids), request.is_exam)
        if not pool:
            wanted = "question fit for a test" if request.is_exam else "question to practise"
            if request.lesson_ids is None:
                raise TutorError(f"this course has no {wanted}", "its author can add some")
            raise TutorError(f"there is no {wanted} there", "name another lesson or unit, or none")
        chosen = self._for_exam(pool) if request.is_exam else self._for_practice(pool)
        return _in_turn((placed for placed in pool if placed in chosen), _lesson_of)

    def _named_steps(self, lesson_ids: Sequence[str]) -> list[Step]:
        """List the steps of some lessons. If none of them can be read, raise the first one's fault."""
        return self._sound_steps(lesson_ids) or [step for one in lesson_ids for step in self._course.lesson(one).steps]

    def _sound_steps(self, lesson_ids: Iterable[str]) -> list[Step]:
        """List the steps of some lessons, passing over those with a fault. No other lesson is read."""
        steps: list[Step] = []
        for lesson_id in lesson_ids:
            with suppress(TutorError):
                steps += self._course.lesson(lesson_id).steps
        return steps

    def _suitable(self, steps: Iterable[Step], is_exam: bool) -> list[PlacedQuestion]:
        """List the questions of some steps that a test, or else a practice, may ask."""
        suits = _suits_an_exam if is_exam else self._is_worth_practising
        placed = (PlacedQuestion(step, question) for step in steps for question in step.questions)
        asked = (one for one in placed if self._progress.owner.is_asked(one.question))
        return [one for one in asked if self._can_stand_alone(one) and suits(one.question)]

    def _can_stand_alone(self, placed: PlacedQuestion) -> bool:
        """Say whether a question can be asked without giving away an earlier one that is still open."""
        if self._mastery.recall(placed.question).is_tried:
            return True
        earlier = placed.step.questions_before(placed.question)
        return not any(_keeps_a_secret(one) and self._progress.standing(one.id).is_open for one in earlier)

    def _is_worth_practising(self, question: Question) -> bool:
        """Goals and code take too long to be asked at random: they come back only while they are scheduled."""
        if is_exploration(question) or question.runs_code:
            return self._mastery.recall(question).due is not None
        return True

    def _reached(self, is_exam: bool) -> list[PlacedQuestion]:
        """List the questions that the learner has come to. A newcomer gets the first lesson's, or is tested on all."""
        begun = self._progress.lessons_begun()
        in_lessons = self._suitable(self._sound_steps(one for one in self._course.files if one in begun), is_exam)
        if not in_lessons:
            pool = self._suitable(self._course.steps(), is_exam)
            return [placed for placed in pool if is_exam or _lesson_of(placed) == _lesson_of(pool[0])]
        if is_exam:
            return in_lessons
        on_steps = [
            placed
            for placed in in_lessons
            if self._progress.visited(placed.step.id) or self._mastery.recall(placed.question).is_tried
        ]
        return on_steps or in_lessons

    def _for_practice(self, pool: list[PlacedQuestion]) -> list[PlacedQuestion]:
        """Choose what is weak and then what is longest overdue. If nothing is, choose what gains most from a try."""
        now = present_moment()
        recalls = {placed: self._mastery.recall(placed.question) for placed in pool}
        if due := [placed for placed in pool if recalls[placed].is_due(now)]:
            return sorted(due, key=lambda placed: (not recalls[placed].is_weak, recalls[placed].due or now))[:LENGTH]
        return sorted(_in_turn(pool, _lesson_of), key=self._gain_from_a_try)[:LENGTH]

    def _gain_from_a_try(self, placed: PlacedQuestion) -> tuple[bool, bool, datetime]:
        """Rank a question that is not due: it comes early if a try would count, and could raise its mark."""
        question = placed.question
        recall = self._mastery.recall(question)
        can_rise = question.graded and recall.mark < 1
        return self._mastery.is_resting(question), not can_rise, recall.last_seen

    def _for_exam(self, pool: list[PlacedQuestion]) -> list[PlacedQuestion]:
        """Choose evenly among the lessons and their steps, and there the questions that were seen longest ago."""
        last_seen = {placed: self._mastery.recall(placed.question).last_seen for placed in pool}
        luck = random.Random(ascii((self._progress.owner.learner, max(last_seen.values()).timestamp())))
        ranked = sorted(pool, key=lambda placed: (last_seen[placed], luck.random()))
        spread = _in_turn(_in_turn(ranked, lambda placed: placed.step.id), _lesson_of)
        # A line of a derivation is shown above the later questions of its step, which would tell how it went.
        chosen: list[PlacedQuestion] = []
        for placed in sorted(spread, key=lambda placed: self._mastery.is_resting(placed.question)):
            neighbours = [other.question for other in chosen if other.step is placed.step]
            would_tell = bool(neighbours) and any(one.is_derived for one in (placed.question, *neighbours))
            if len(chosen) < LENGTH and not would_tell:
                chosen.append(placed)
        return chosen


def lessons_named(course: Course, name: str) -> Sequence[str]:
    """Give the ids of the lessons that a lesson's id or a unit's name stands for."""
    lesson_id = name.strip().rstrip("/")
    if lesson_id in course.files:
        return [lesson_id]
    try:
        return course.lessons_in([name])
    except TutorError:
        return [course.lesson(lesson_id).id]  # which raises, and names the nearest lesson


def _suits_an_exam(question: Question) -> bool:
    """Code and one-look games tell how they are going as they are answered, so they can't wait for their verdict."""
    return question.graded and not question.runs_code and not question.has_one_look


def _keeps_a_secret(question: Question) -> bool:
    """Say whether the screen of a later question of its step would show its answer."""
    return question.is_derived or (question.graded and bool(question.concealed))


def _lesson_of(placed: PlacedQuestion) -> str:
    return placed.step.lesson_id


def _in_turn(questions: Iterable[PlacedQuestion], group_of: Callable[[PlacedQuestion], str]) -> list[PlacedQuestion]:
    """Take one from each group in turn, keeping the order within each."""
    groups: dict[str, list[PlacedQuestion]] = {}
    for placed in questions:
        groups.setdefault(group_of(placed), []).append(placed)
    return [placed for placed in chain.from_iterable(zip_longest(*groups.values())) if placed]

"""The course map: units, lessons and steps, with the learner's progress through each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tutor.course.lesson import Lesson, Step
from tutor.progress.mastery import MasterySummary
from tutor.study.errors import CommandError
from tutor.study.search import matching_steps
from tutor.study.study import Study

NO_UNIT = "Other lessons"
BROKEN_LESSON = "this lesson has a fault"


@dataclass(frozen=True)
class WorkDone:
    answered: int
    questions: int
    visited: int
    steps: int

    @property
    def share(self) -> float:
        """How much is done, from 0 to 1, counting steps visited and questions answered alike."""
        return (self.answered + self.visited) / max(1, self.questions + self.steps)


@dataclass(frozen=True)
class OutlineStep:
    id: str
    number: str  # such as 2.3
    title: str
    lesson_title: str
    is_here: bool
    work: WorkDone


@dataclass(frozen=True)
class OutlineLesson:
    id: str
    number: int
    title: str
    steps: tuple[OutlineStep, ...]  # none if the lesson has a fault, or is not read yet
    is_read: bool  # until it is, the title is made from the id
    is_here: bool
    work: WorkDone
    mastery: MasterySummary


@dataclass(frozen=True)
class OutlineUnit:
    title: str  # "" where the course has no units
    minutes: int
    lessons: tuple[OutlineLesson, ...]
    work: WorkDone


def outline(study: Study, as_far_as_read: bool = False) -> list[OutlineUnit]:
    """List the lessons in order, under their units. Each run of lessons in no unit has a heading of its own.

    With `as_far_as_read`, no lesson is read for it, so it is quick however long the course.
    """
    course = study.course
    if as_far_as_read:
        found = {lesson_id: course.parsed.get(lesson_id) for lesson_id in course.files}
        lessons = {lesson_id: lesson if isinstance(lesson, Lesson) else None for lesson_id, lesson in found.items()}
    else:
        lessons = course.readable_lessons()
    unit_of = {lesson_id: unit for unit in reversed(course.units) for lesson_id in unit.lessons}
    units = []
    for unit, run in groupby(lessons, key=unit_of.get):
        members = {lesson_id: lessons[lesson_id] for lesson_id in run}
        steps = [step for lesson in members.values() if lesson for step in lesson.steps]
        other_title = NO_UNIT if unit_of else ""
        units.append(
            OutlineUnit(
                title=unit.name if unit else other_title,
                minutes=unit.minutes if unit else 0,
                lessons=tuple(_lesson(study, lesson_id, lesson) for lesson_id, lesson in members.items()),
                work=_work(study, steps),
            )
        )
    return units


def search_outline(study: Study, search: str) -> list[OutlineStep]:
    """List the steps that match a search, best first."""
    return [_step(study, lesson, step) for lesson, step in matching_steps(study.course, search)]


def numbered_step(study: Study, lesson_number: int, step_number: int) -> Step:
    """Find a step by its numbers in the outline."""
    lesson_ids = list(study.course.files)
    if 1 <= lesson_number <= len(lesson_ids):
        steps = study.course.lesson(lesson_ids[lesson_number - 1]).steps
        if 1 <= step_number <= len(steps):
            return steps[step_number - 1]
    raise CommandError(f"nothing has the number {lesson_number}.{step_number}", "{map} lists the lessons and steps")


def _lesson(study: Study, lesson_id: str, lesson: Lesson | None) -> OutlineLesson:
    is_read = lesson_id in study.course.parsed
    stand_in = f"{lesson_id}: {BROKEN_LESSON}" if is_read else lesson_id.replace("-", " ").capitalize()
    return OutlineLesson(
        id=lesson_id,
        number=_lesson_number(study, lesson_id),
        title=lesson.title if lesson else stand_in,
        steps=tuple(_step(study, lesson, step) for step in lesson.steps) if lesson else (),
        is_read=is_read,
        is_here=lesson_id == study.step.lesson_id,
        work=_work(study, lesson.steps if lesson else ()),
        mastery=study.mastery.summary(lesson.questions if lesson else ()),
    )


def _step(study: Study, lesson: Lesson, step: Step) -> OutlineStep:
    return OutlineStep(
        id=step.id,
        number=f"{_lesson_number(study, lesson.id)}.{lesson.steps.index(step) + 1}",
        title=step.title,
        lesson_title=lesson.title,
        is_here=step.id == study.step.id,
        work=_work(study, [step]),
    )


def _lesson_number(study: Study, lesson_id: str) -> int:
    return list(study.course.files).index(lesson_id) + 1


def _work(study: Study, steps: Sequence[Step]) -> WorkDone:
    answered, questions = study.quiz.tally(steps)
    visited = sum(study.progress.visited(step.id) for step in steps)
    return WorkDone(answered=answered, questions=questions, visited=visited, steps=len(steps))

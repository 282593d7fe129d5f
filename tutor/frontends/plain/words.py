"""What is said about a step, its questions and its panel. Only `study.view` is read, so what is hidden stays so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tutor.core.knobs import Dial, Subset
from tutor.course.course import LAB
from tutor.course.lesson import Lesson, Step
from tutor.course.questions import LETTERS, Choice, Goal, Question, Text
from tutor.frontends.plain.tables import read_out
from tutor.study import Attempt, Study
from tutor.study.attempt import NOT_AVAILABLE
from tutor.study.readings import coach_line, goal_warning, readings
from tutor.study.search import matching_steps


@dataclass(frozen=True)
class Prose:
    markdown: str


Words = Iterator[str | Prose]  # a str is literal


def title(study: Study) -> str:
    step = study.step
    if step.id == LAB:
        return f"Lab: {step.title}"
    lesson = study.course.lesson(step.lesson_id)
    return f"{lesson.title}, step {lesson.steps.index(step) + 1} of {len(lesson.steps)}: {step.title}"


def text(study: Study) -> Words:
    yield title(study)
    yield Prose(study.step.prose)
    for question in study.step.questions:
        yield Prose(f"{_heading(study, question)} {question.fill(question.ask, study.learner)}")


def _heading(study: Study, question: Question) -> str:
    questions, status = study.step.questions, study.progress.standing(question.id).status
    status_words = f", {status}" * bool(status) if study.quiz.is_available(question) else ", not available"
    return f"{question.label} ({questions.index(question) + 1} of {len(questions)}{status_words}):"


def asking(study: Study, attempt: Attempt) -> Words:
    question = attempt.question
    yield Prose(f"{_heading(study, question)} {attempt.prompt()}")
    if not study.quiz.is_available(question):
        yield NOT_AVAILABLE
    elif not attempt.is_open:
        if attempt.verdict and isinstance(question, Text):
            yield f"You wrote: {attempt.verdict.given}"
    elif isinstance(question, Choice):
        yield from (
            Prose(f"Option {letter}: {option}") for letter, option in zip(LETTERS, attempt.options(), strict=False)
        )
        yield "Type the letters, such as a,c." if question.several else "Type a letter."
    elif question.runs_code:
        yield study.quiz.draft(question).rstrip()
        yield "Write it in a file, then type: answer FILE"
    elif isinstance(question, Goal):
        yield "Turn the knobs until it holds."
    else:
        yield "Type your answer on one line."


def panel(study: Study) -> list[str]:
    view, settings = study.view, study.live.settings
    knobs = ", ".join(f"{knob.name} {knob.spell(settings[knob.name])}" for knob in study.knobs)
    numbers = ", ".join(f"{name} {value}" for name, value in readings(study, view))
    note = f" ({view.test_note})" * bool(view.test_note)
    warnings = [goal_warning(study, goal) for goal in study.quiz.open_questions() if isinstance(goal, Goal)]
    lines = [f"Knobs: {knobs}.", f"Readings: {numbers}{note}.", coach_line(study, view), *dict.fromkeys(warnings)]
    return [line for line in lines if line]


def charts(study: Study) -> Words:
    view = study.view
    yield from read_out(view.picture)
    yield from read_out(view.risks)


def meanings(study: Study) -> Words:
    for knob in study.knobs:
        if isinstance(knob, Dial):
            values = knob.span
        else:
            values = "any of these, joined by +: " * isinstance(knob, Subset) + ", ".join(knob.limits()["choices"])
        yield f"Knob {knob.name}: {knob.meaning}; {values}."
    for name, _ in readings(study, study.view):
        yield f"Reading {name}: {study.panel.experiment.metrics[name].meaning}."


def course_map(study: Study, search: str) -> Words:
    """Every lesson and the steps of this one, or the steps that match a search."""
    if search:
        yield from (_step(study, lesson, step) for lesson, step in matching_steps(study.course, search))
    else:
        units = {unit.lessons[0]: unit for unit in study.course.units if unit.lessons}
        for number, (lesson_id, lesson) in enumerate(study.course.readable_lessons().items(), 1):
            if unit := units.get(lesson_id):
                yield f"Unit: {unit.name}" + f", {unit.minutes} minutes" * bool(unit.minutes)
            if lesson is None:
                yield f"{number} {lesson_id}: this lesson has a fault"
                continue
            yield f"{number} {lesson.title}{_tally(study, lesson.steps)}"
            if study.step in lesson.steps:
                yield from (_step(study, lesson, step) for step in lesson.steps)
    yield "To go to one, type go and its number."


def _step(study: Study, lesson: Lesson, step: Step) -> str:
    number = f"{list(study.course.files).index(lesson.id) + 1}.{lesson.steps.index(step) + 1}"
    standing = ", here" if step is study.step else ", visited" * study.progress.visited(step.id)
    return f"  {number} {step.title}{standing}{_tally(study, [step])}"


def _tally(study: Study, steps: Sequence[Step]) -> str:
    done, total = study.quiz.tally(steps)
    return f", {done} of {total} answered" * bool(total)

"""The presenter's data as sentences: a step, its questions, its panel, the map and help."""

from collections.abc import Iterator
from dataclasses import dataclass

from tutor.course.course import LAB
from tutor.course.questions import AnswerForm, Question
from tutor.frontends.plain.chart_tables import read_out
from tutor.progress.mastery import MasterySummary
from tutor.study import Attempt, Study
from tutor.study.errors import as_word
from tutor.study.practice.session import PracticeSession
from tutor.study.presenter.ending import lesson_ending
from tutor.study.presenter.help import knob_rows, reading_rows, word_rows
from tutor.study.presenter.outline import OutlineStep, WorkDone, outline, search_outline
from tutor.study.presenter.panel import coach_line, metric_title, readings, rounds_line
from tutor.study.presenter.questions import NOT_AVAILABLE, derivation, goal_warning
from tutor.study.presenter.results import results


@dataclass(frozen=True)
class MarkdownText:
    markdown: str


Speech = Iterator[str | MarkdownText]  # a str is literal


def step_text(study: Study) -> Speech:
    """Read a step's title, and its parts as far as they have been reached. A practice gives only the title."""
    if practice := study.practice:
        yield f"{practice.name.capitalize()}, {practice.number} of {len(practice.items)}."
        yield f"{study.course.lesson(study.step.lesson_id).title}: {study.step.title}"
        if practice.number == 1:
            yield "Type text for what leads up to a question, skip to pass it, or stop to end."
        return
    yield _title(study)
    for part in range(study.part + 1):
        yield from part_text(study, part)


def practice_results(study: Study, session: PracticeSession) -> Speech:
    """Read the results of a practice or a test, and say where the learner is now."""
    yield f"That is the end of the {session.name}."
    yield from map(MarkdownText, results(study, session))
    yield f"You are at {_title(study)}. Type text to read it, or practice or exam for more."


def part_text(study: Study, part: int) -> Speech:
    """Read one part of a step and list its questions, or read the lesson's ending."""
    if part == len(study.step.parts):
        yield MarkdownText(lesson_ending(study))
        return
    yield MarkdownText(study.texts[part])
    for question in study.step.parts[part].questions:
        yield MarkdownText(f"{_heading(study, question)} {study.quiz.fill(question, question.ask)}")


def asking(study: Study, attempt: Attempt) -> Speech:
    """Ask a question, and say how to answer it."""
    question = attempt.question
    yield from (MarkdownText(f"So far: {line}") for line in derivation(study, question))
    yield MarkdownText(f"{_heading(study, question)} {attempt.prompt()}")
    if attempt.withholds_solution:
        yield question.starter
        yield NOT_AVAILABLE
    elif attempt.is_open:
        yield from _how_to_answer(study, attempt)
    elif written := attempt.written_answer():
        yield f"You wrote: {written}"


def panel(study: Study) -> list[str]:
    """Give the settings, the readings, the coach, and whatever stands in the way of a goal."""
    view = study.view
    knobs = ", ".join(f"{knob.title} {knob.spell(study.live.settings[knob.name])}" for knob in study.knobs)
    numbers = ", ".join(f"{metric_title(study, name)} {value}" for name, value in readings(study, view))
    if view.test_note:
        numbers += f" ({view.test_note})"
    warnings = dict.fromkeys(goal_warning(study, goal, as_word) for goal in study.quiz.open_goals())
    lines = [f"Knobs: {knobs}.", f"Readings: {numbers}.", coach_line(study, view), rounds_line(study), *warnings]
    return [line for line in lines if line]


def charts(study: Study) -> Speech:
    """Read both charts as small tables."""
    view = study.view
    yield from read_out(view.picture)
    yield from read_out(view.risks)


def meanings(study: Study) -> Speech:
    """Say what each knob and reading means."""
    yield from (f"Knob {name}: {meaning}." for name, meaning in knob_rows(study))
    yield from (f"Reading {name}: {meaning}." for name, meaning in reading_rows(study))


def command_list() -> Speech:
    """List the commands."""
    yield from (f"{words}: {meaning}." for words, meaning in word_rows())
    yield "An empty line reads on too, and the word set may be left out."
    yield "An answer is letters, a number, a formula, a sentence, or the name of a file of code."


def course_map(study: Study, search: str) -> Speech:
    """List every lesson and the steps of this one, or the steps that match a search."""
    study.require_no_exam()
    if search:
        yield from map(_step, search_outline(study, search))
    else:
        yield from _outline(study)
    yield "To go to one, type go and its number. There are also practice, exam, notes and lab."


def _title(study: Study) -> str:
    step = study.step
    if step.id == LAB:
        return f"Lab: {step.title}"
    lesson = study.course.lesson(step.lesson_id)
    return f"{lesson.title}, step {lesson.steps.index(step) + 1} of {len(lesson.steps)}: {step.title}"


def _heading(study: Study, question: Question) -> str:
    questions = study.step.questions
    if study.practice:
        return f"{question.label}:"
    notes = [f"{questions.index(question) + 1} of {len(questions)}"]
    if not study.quiz.is_available(question):
        notes.append("not available")
    elif status := study.progress.standing(question.id).status:
        notes.append(status)
    return f"{question.label} ({', '.join(notes)}):"


def _how_to_answer(study: Study, attempt: Attempt) -> Speech:
    question = attempt.question
    draft = study.quiz.draft(question).rstrip()
    match question.takes:
        case AnswerForm.OPTIONS:
            yield from (MarkdownText(f"Option {letter}: {text}") for letter, text in attempt.options().items())
            yield "Type the letters, such as a,c." if question.several else "Type a letter."
        case AnswerForm.CODE:
            yield draft
            yield "Write it in a file, then type: answer FILE"
        case AnswerForm.KNOBS if attempt.awaits_commit:
            yield "Set the knobs, then type answer to commit."
        case AnswerForm.KNOBS:
            yield "Turn the knobs until it holds."
        case _:
            if draft:
                yield f"You had begun: {draft}"
            yield "Type your answer on one line."


def _outline(study: Study) -> Speech:
    for unit in outline(study):
        if unit.title:
            yield f"Unit: {unit.title}, {unit.minutes} minutes" if unit.minutes else f"Unit: {unit.title}"
        for lesson in unit.lessons:
            yield f"{lesson.number} {lesson.title}{_answered(lesson.work)}{_mastery(lesson.mastery)}"
            if lesson.is_here:
                yield from map(_step, lesson.steps)


def _step(step: OutlineStep) -> str:
    line = f"  {step.number} {step.title}"
    if step.is_here:
        line += ", here"
    elif step.work.visited:
        line += ", visited"
    return line + _answered(step.work)


def _mastery(mastery: MasterySummary) -> str:
    score = f", mastery {mastery.percentage}" if mastery.percentage else ""
    return f"{score}, {mastery.due} due" if mastery.due else score


def _answered(work: WorkDone) -> str:
    return f", {work.answered} of {work.questions} answered" if work.questions else ""

"""Every fault in one lesson, found by reading it, running it and drawing it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from tutor.authoring.formulas import hard_formulas
from tutor.authoring.legibility import clipped, hard_going
from tutor.authoring.slips import likely_slips
from tutor.authoring.visibility import unseen_effects
from tutor.core.errors import TutorError
from tutor.course.course import Course, bundled_folder
from tutor.course.faults import TEXT_WIDTH, markdown_faults, step_faults
from tutor.course.lesson import Step, Term
from tutor.course.questions import LETTERS, Question, Variant
from tutor.course.questions.blind import blind_commits
from tutor.study.hiding_faults import hiding_faults

_BULLET_INDENT = 2


@dataclass
class LessonFindings:
    """Plain data, so that another process can send it."""

    faults: list[TutorError] = field(default_factory=list)
    advice: list[TutorError] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    terms: tuple[Term, ...] = ()
    blind_commits: dict[str, list[bool]] = field(default_factory=dict)  # by question, whether each was right
    choice_places: list[str] = field(default_factory=list)  # of the questions that have one right option
    guesses: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # how many of those each rule gets


def check_lesson(course: Course, lesson_id: str) -> LessonFindings:
    """Check a lesson of a course. In the bundled course, what would be advice is a fault."""
    found = LessonFindings()
    try:
        lesson = course.parsed[lesson_id] = course.read_lesson(lesson_id, found.faults)
    except TutorError as error:
        found.faults.append(error)
        return found
    claims = sum(len(step.panel.claims) for step in lesson.steps)
    found.counts.update(step=len(lesson.steps), question=len(lesson.questions), claim=claims)
    found.terms = lesson.terms
    found.advice += hard_formulas(lesson)
    for term in lesson.terms:
        found.faults += markdown_faults(f"{term.name}: {term.meaning}", term.place, TEXT_WIDTH - _BULLET_INDENT)
    for step in lesson.steps:
        _check_step(course, step, found)
    if course.folder.resolve() == bundled_folder().resolve():
        found.faults += [*found.advice, *_unexplained(lesson.questions)]
        found.advice = []
    return found


def _check_step(course: Course, step: Step, found: LessonFindings) -> None:
    faults = [*step_faults(step, run_code=True), *clipped(course, step), *hiding_faults(step)]
    found.faults += faults
    if not faults:
        found.advice += [*unseen_effects(step), *hard_going(course, step), *likely_slips(step)]
    for question in step.questions:
        with suppress(TutorError):  # it can't be run, which is reported already
            found.blind_commits[question.id] = [commit.is_right for commit in blind_commits(question)]
            if question.options and question.graded and not question.several:
                _count_guesses(question, found)


def _unexplained(questions: list[Question]) -> Iterator[TutorError]:
    for question in questions:
        if question.graded and not question.explain:
            yield TutorError("the solution shows no working", 'add explain = "..."', question.block.place())


def _count_guesses(question: Question, found: LessonFindings) -> None:
    found.choice_places.append(question.block.place("options"))
    for variant in question.variants:
        for rule in _rules_that_pass(question, variant):
            found.guesses[rule] += 1 / len(question.variants)


def _rules_that_pass(question: Question, variant: Variant) -> Iterator[str]:
    """Name the blind rules, such as always picking the longest option, that get a variant right."""
    for right in question.right_options(variant)[:1]:
        yield f"option {LETTERS[right]}"
        lengths = [len(option.text) for option in question.options]
        right_length = lengths.pop(right)
        if right_length > max(lengths):
            yield "the longest option"
        if right_length < min(lengths):
            yield "the shortest option"

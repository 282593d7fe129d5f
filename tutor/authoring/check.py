"""Every fault in a course, found by reading it, running it and drawing it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tutor.authoring.formulas import hard_formulas
from tutor.authoring.legibility import clipped, hard_going
from tutor.authoring.visibility import unseen_effects
from tutor.core.errors import TutorError
from tutor.course.contents import unknown_lesson
from tutor.course.course import Course, bundled_folder, read_course
from tutor.course.faults import TEXT_WIDTH, markdown_faults, step_faults
from tutor.course.lesson import Lesson, Step
from tutor.course.questions import LETTERS, Question, Variant
from tutor.course.questions.blind import blind_commits
from tutor.study.hiding_faults import hiding_faults

ENOUGH_TO_JUDGE = 12  # questions with options
GUESSABLE = 0.6  # the share of them that a blind rule may not get right
_BULLET_INDENT = 2


@dataclass(frozen=True)
class Findings:
    faults: list[TutorError]
    advice: list[TutorError]  # what the bundled course is held to, and others are only told of
    counts: dict[str, int]  # of the lessons, steps, questions and claims that were checked
    notes: list[str]  # what is worth knowing, though it is no fault


def check_course(folder: Path) -> Findings:
    """Find every fault in a course, in order of place. Raises if the folder holds no course at all."""
    faults: list[TutorError] = []
    course = read_course(folder, faults)
    lessons = []
    for lesson_id in course.files:
        try:
            lessons.append(course.read_lesson(lesson_id, faults))
        except TutorError as error:
            faults.append(error)
    course.parsed.update({lesson.id: lesson for lesson in lessons})
    steps = [step for lesson in lessons for step in lesson.steps]
    advice = [fault for lesson in lessons for fault in hard_formulas(lesson)]
    for step in steps:
        own_faults = [*step_faults(step, run_code=True), *clipped(course, step), *hiding_faults(step)]
        faults += own_faults
        if not own_faults:
            advice += [*unseen_effects(step), *hard_going(course, step)]
    faults += [*_misnamed_files(course), *_unit_faults(course), *_glossary_faults(lessons), *_guessing_faults(steps)]
    counts = {
        "lesson": len(course.files),
        "step": len(steps),
        "question": sum(len(step.questions) for step in steps),
        "claim": sum(len(step.panel.claims) for step in steps),
    }
    notes = list(_blind_notes(steps))
    if folder.resolve() == bundled_folder().resolve():
        return Findings(_in_order([*faults, *advice, *_unexplained(steps)]), advice=[], counts=counts, notes=notes)
    return Findings(_in_order(faults), advice=_in_order(advice), counts=counts, notes=notes)


def _in_order(faults: list[TutorError]) -> list[TutorError]:
    distinct = {str(fault): fault for fault in faults}
    return sorted(distinct.values(), key=_by_place)


def _by_place(fault: TutorError) -> tuple[str, int]:
    found = re.fullmatch(r"(.*):(\d+)", fault.place)
    return (found[1], int(found[2])) if found else (fault.place, 0)


def _misnamed_files(course: Course) -> Iterator[TutorError]:
    """Yield a fault for each file that an editor has saved under a name that is passed over."""
    has_manifest = (course.folder / "course.toml").exists()
    for path in course.folder.iterdir():
        name = path.name.lower()
        if name.startswith((".", "readme")):
            continue
        if name.endswith((".md.txt", ".markdown")):
            yield TutorError("the file is not read as a lesson", "end its name in .md", f"{path}:1")
        elif name in ("course.toml", "course.toml.txt") and not has_manifest:
            yield TutorError("the file is not read", "name it course.toml", f"{path}:1")


def _unit_faults(course: Course) -> Iterator[TutorError]:
    names = Counter(unit.name.casefold() for unit in course.units)
    for unit in course.units:
        if names[unit.name.casefold()] > 1:
            yield TutorError(f"repeated unit '{unit.name}'", "give each its own name", unit.place)
        if unit.minutes < 0:
            yield TutorError(f"the unit takes {unit.minutes} minutes", "give its length, such as 90", unit.place)
        for lesson_id in unit.lessons:
            if lesson_id not in course.files:
                yield unknown_lesson(lesson_id, course.files).at(unit.place)


def _glossary_faults(lessons: list[Lesson]) -> Iterator[TutorError]:
    first_places: dict[str, str] = {}
    for term in (term for lesson in lessons for term in lesson.terms):
        yield from markdown_faults(f"{term.name}: {term.meaning}", term.place, TEXT_WIDTH - _BULLET_INDENT)
        if first_places.setdefault(term.name, term.place) != term.place:
            cause = f"repeated term '{term.name}', as at {first_places[term.name]}"
            yield TutorError(cause, "define it once", term.place)


def _unexplained(steps: list[Step]) -> Iterator[TutorError]:
    for step in steps:
        for question in step.questions:
            if question.graded and not question.explain:
                yield TutorError("the solution shows no working", 'add explain = "..."', question.block.place())


def _blind_notes(steps: list[Step]) -> Iterator[str]:
    """Say how often a blind commit is right: at each `decide` where one ever is, and over them all."""
    outcomes: list[bool] = []
    for question in (question for step in steps for question in step.questions):
        with suppress(TutorError):  # it can't be run, which is reported already
            own = [commit.is_right for commit in blind_commits(question)]
            outcomes += own
            if any(own):
                yield f"{question.id}: a blind commit is right in {sum(own)} of {len(own)} tries."
    if outcomes:
        yield f"A blind commit (staying put, or holding one key) is right in {sum(outcomes)} of {len(outcomes)} tries."


def _guessing_faults(steps: list[Step]) -> Iterator[TutorError]:
    """Yield a fault for each blind rule that passes, such as always picking the first option or the longest."""
    questions = [one for step in steps for one in step.questions if one.options and one.graded and not one.several]
    rules: dict[str, float] = defaultdict(float)
    for question in questions:
        with suppress(TutorError):  # it can't be run, which is reported already
            for variant in question.variants:
                for rule in _rules_that_pass(question, variant):
                    rules[rule] += 1 / len(question.variants)
    for rule, count in rules.items():
        if len(questions) >= ENOUGH_TO_JUDGE and count > GUESSABLE * len(questions):
            cause = f"{rule} is right in {count:.0f} of the course's {len(questions)} choice questions"
            yield TutorError(cause, "vary the right option's place and length", questions[0].block.place("options"))


def _rules_that_pass(question: Question, variant: Variant) -> Iterator[str]:
    for right in question.right_options(variant)[:1]:
        yield f"option {LETTERS[right]}"
        lengths = [len(option.text) for option in question.options]
        right_length = lengths.pop(right)
        if right_length > max(lengths):
            yield "the longest option"
        if right_length < min(lengths):
            yield "the shortest option"

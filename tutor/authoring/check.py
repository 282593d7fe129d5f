"""Checking a course: each lesson, on all the cores, and then what lies between them."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tutor.authoring.lesson_check import LessonFindings, check_lesson
from tutor.core.errors import TutorError
from tutor.course.contents import unknown_lesson
from tutor.course.course import Course, read_course
from tutor.course.lesson import Term
from tutor.experiments.plugin_guard import plugin_files

ENOUGH_TO_JUDGE = 12  # questions with options
GUESSABLE = 0.6  # the share of them that a blind rule may not get right
WORTH_SHARING = 60_000  # bytes of lessons; less is checked before other processes could start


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
    return _gathered(_check_lessons(course), [*faults, *_misnamed_files(course), *_unit_faults(course)])


def check_file(path: Path) -> Findings:
    """Find every fault in one lesson of the course that its folder holds."""
    faults: list[TutorError] = []
    course = read_course(path.parent, faults)
    lesson_id = next((name for name, own in course.files.items() if own.exists() and own.samefile(path)), None)
    if lesson_id is None:
        raise TutorError("this file is not a lesson of its course", "name a lesson's .md file, or a folder", str(path))
    return _gathered([check_lesson(course, lesson_id)], faults)


def _check_lessons(course: Course) -> list[LessonFindings]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    size = sum(path.stat().st_size for path in course.files.values() if path.exists())
    workers = min(cores, len(course.files))
    if workers == 1 or size < WORTH_SHARING:
        return [check_lesson(course, lesson_id) for lesson_id in course.files]
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A fresh process is safe on every system, which a fork is not.
    with ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (course.folder, plugin_files())) as pool:
        return list(pool.map(_check_in_worker, course.files))


_worker_course: Course


def _start_worker(folder: Path, plugins: list[str]) -> None:
    from tutor.experiments.plugins import load_plugin

    global _worker_course
    for file in plugins:
        load_plugin(Path(file))
    _worker_course = read_course(folder, faults=[])


def _check_in_worker(lesson_id: str) -> LessonFindings:
    return check_lesson(_worker_course, lesson_id)


def _gathered(lessons: list[LessonFindings], course_faults: list[TutorError]) -> Findings:
    terms = [term for lesson in lessons for term in lesson.terms]
    faults = [fault for lesson in lessons for fault in lesson.faults]
    totals = {thing: sum(lesson.counts[thing] for lesson in lessons) for thing in ("step", "question", "claim")}
    return Findings(
        faults=_in_order([*course_faults, *faults, *_repeated_terms(terms), *_guessing_faults(lessons)]),
        advice=_in_order([advice for lesson in lessons for advice in lesson.advice]),
        counts={"lesson": len(lessons), **totals},
        notes=list(_blind_notes(lessons)),
    )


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


def _repeated_terms(terms: list[Term]) -> Iterator[TutorError]:
    first_places: dict[str, str] = {}
    for term in terms:
        if first_places.setdefault(term.name, term.place) != term.place:
            cause = f"repeated term '{term.name}', as at {first_places[term.name]}"
            yield TutorError(cause, "define it once", term.place)


def _blind_notes(lessons: list[LessonFindings]) -> Iterator[str]:
    """Say how often a blind commit is right: at each `decide` where one ever is, and over them all."""
    outcomes: list[bool] = []
    for lesson in lessons:
        for question_id, own in lesson.blind_commits.items():
            outcomes += own
            if any(own):
                yield f"{question_id}: a blind commit is right in {sum(own)} of {len(own)} tries."
    if outcomes:
        yield f"A blind commit (staying put, or holding keys) is right in {sum(outcomes)} of {len(outcomes)} tries."


def _guessing_faults(lessons: list[LessonFindings]) -> Iterator[TutorError]:
    """Yield a fault for each blind rule that passes, such as always picking the first option or the longest."""
    places = [place for lesson in lessons for place in lesson.choice_places]
    rules: dict[str, float] = defaultdict(float)
    for lesson in lessons:
        for rule, count in lesson.guesses.items():
            rules[rule] += count
    for rule, count in rules.items():
        if len(places) >= ENOUGH_TO_JUDGE and count > GUESSABLE * len(places):
            cause = f"{rule} is right in {count:.0f} of the course's {len(places)} choice questions"
            yield TutorError(cause, "vary the right option's place and length", places[0])

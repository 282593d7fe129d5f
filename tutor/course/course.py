"""A course: its lessons in order, and look-ups across them.

A lesson is read when it is first needed, so launching doesn't slow as a course grows. A fault in one lesson is raised
only to those who ask for that lesson.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tutor.core.errors import TutorError, unknown
from tutor.course.contents import LAB, Unit, bundled_folder, read_contents
from tutor.course.lesson import Lesson, Step, read_lesson
from tutor.course.questions import Question

__all__ = ["LAB", "Course", "Unit", "bundled_folder", "open_course", "read_course"]

_UNIT_NUMBERS = re.compile(r"([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?")


@dataclass(frozen=True, eq=False)
class Course:
    id: str
    title: str
    folder: Path  # the course's own, which a borrowed lesson lies outside
    files: Mapping[str, Path]  # by lesson id, in order
    units: tuple[Unit, ...] = ()
    macros: tuple[str, ...] = ()  # LaTeX definitions, for its own lessons
    parsed: dict[str, Lesson | TutorError] = field(default_factory=dict)  # each lesson read so far, or its first fault

    def lesson(self, lesson_id: str) -> Lesson:
        """Give a lesson, or raise its first fault."""
        if lesson_id not in self.files:
            raise unknown("lesson", lesson_id, self.files)
        found = self._lesson_or_fault(lesson_id)
        if isinstance(found, TutorError):
            raise found.with_traceback(None)
        return found

    def read_lesson(self, lesson_id: str, faults: list[TutorError]) -> Lesson:
        """Read as much of a lesson as is sound, and add the rest to `faults`. Raises if it can't be read at all."""
        path = self.files[lesson_id]
        is_borrowed = path.parent != self.folder
        return read_lesson(path, lesson_id, faults, macros=() if is_borrowed else self.macros)

    def lessons(self) -> list[Lesson]:
        """Give every lesson that has no fault, in order. `faults` names the others."""
        return [lesson for lesson in self.readable_lessons().values() if lesson]

    def readable_lessons(self) -> dict[str, Lesson | None]:
        """Give every lesson by its id, in order, with None for one that has a fault."""
        read = {lesson_id: self._lesson_or_fault(lesson_id) for lesson_id in self.files}
        return {lesson_id: found if isinstance(found, Lesson) else None for lesson_id, found in read.items()}

    def faults(self) -> dict[str, TutorError]:
        """Give the first fault of each lesson that can't be read, by lesson id, in order."""
        read = {lesson_id: self._lesson_or_fault(lesson_id) for lesson_id in self.files}
        return {lesson_id: found for lesson_id, found in read.items() if isinstance(found, TutorError)}

    def fault_notice(self) -> str:
        """Say in one line which lessons are left out, and why the first is. Empty if none is."""
        faults = self.faults()
        if not faults:
            return ""
        first = next(iter(faults.values()))
        if len(faults) == 1:
            return f"The lesson {next(iter(faults))} is left out. {first}"
        return f"The lessons {', '.join(faults)} are left out, and `check` lists their faults. {first}"

    def units_named(self, names: Iterable[str]) -> list[Unit]:
        """Find units by their names in any case, their numbers, or ranges such as 1-6. They come in order."""
        chosen = [unit for name in names for unit in self._units_for(name)]
        return [unit for unit in self.units if unit in chosen]

    def lessons_in(self, unit_names: Iterable[str]) -> list[str]:
        """Give the ids of the lessons in the units that `units_named` finds, each once."""
        return list(dict.fromkeys(lesson_id for unit in self.units_named(unit_names) for lesson_id in unit.lessons))

    def steps(self) -> list[Step]:
        """Give the steps of every lesson that has no fault, in order."""
        return [step for lesson in self.lessons() for step in lesson.steps]

    def step(self, name: str) -> Step:
        """Find a step by `lesson/step`. A lesson's id alone means its first step."""
        lesson_id, _, step_name = name.partition("/")
        if lesson_id not in self.files:
            raise unknown("step", name, [*self.files, *(step.id for step in self.steps()), LAB])
        steps = {step.id: step for step in self.lesson(lesson_id).steps}
        if not step_name:
            return next(iter(steps.values()))
        if name not in steps:
            raise unknown("step", name, steps)
        return steps[name]

    def question(self, name: str) -> Question:
        """Find a question by `lesson/step/question`."""
        lesson_id = name.partition("/")[0]
        steps = self.lesson(lesson_id).steps if lesson_id in self.files else self.steps()
        questions = {question.id: question for step in steps for question in step.questions}
        if name not in questions:
            raise unknown("question", name, questions)
        return questions[name]

    def neighbour(self, step: Step, by: int) -> Step | None:
        """Give the next step (by = 1) or the previous (by = -1), passing over lessons that have a fault."""
        return self._walk(step, by)[0]

    def passed_over(self, step: Step, by: int) -> list[TutorError]:
        """Give the fault of each lesson that `neighbour` passes over."""
        return self._walk(step, by)[1]

    def _units_for(self, name: str) -> tuple[Unit, ...]:
        for unit in self.units:
            if unit.name.casefold() == name.strip().casefold():
                return (unit,)
        numbers = _UNIT_NUMBERS.fullmatch(name.strip())
        if not numbers or not self.units:
            raise unknown("unit", name, (unit.name for unit in self.units))
        first = int(numbers[1])
        last = int(numbers[2] or first)
        if not 1 <= first <= last <= len(self.units):
            raise TutorError(f"there are no units '{numbers[0]}'", f"they are numbered from 1 to {len(self.units)}")
        return self.units[first - 1 : last]

    def _walk(self, step: Step, by: int) -> tuple[Step | None, list[TutorError]]:
        steps = self.lesson(step.lesson_id).steps
        index = steps.index(step) + by
        if 0 <= index < len(steps):
            return steps[index], []
        lesson_ids = list(self.files) if by > 0 else list(self.files)[::-1]
        faults: list[TutorError] = []
        for lesson_id in lesson_ids[lesson_ids.index(step.lesson_id) + 1 :]:
            found = self._lesson_or_fault(lesson_id)
            if isinstance(found, Lesson):
                return found.steps[0 if by > 0 else -1], faults
            faults.append(found)
        return None, faults

    def _lesson_or_fault(self, lesson_id: str) -> Lesson | TutorError:
        if lesson_id not in self.parsed:
            faults: list[TutorError] = []
            try:
                lesson = self.read_lesson(lesson_id, faults)
                self.parsed[lesson_id] = faults[0] if faults else lesson
            except TutorError as error:
                self.parsed[lesson_id] = error
        return self.parsed[lesson_id]


def open_course(folder: Path) -> Course:
    """Open a course, or raise the first fault in its `course.toml` or its file names. No lesson is read yet."""
    faults: list[TutorError] = []
    course = read_course(folder, faults)
    if faults:
        raise faults[0]
    return course


def read_course(folder: Path, faults: list[TutorError]) -> Course:
    """Open as much of a course as is sound, and add the rest to `faults`. Raises if there is no course at all."""
    contents = read_contents(folder, faults)
    return Course(
        id=contents.id,
        title=contents.title,
        folder=folder,
        files=contents.files,
        units=contents.units,
        macros=contents.macros,
    )

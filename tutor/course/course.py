"""A folder of lessons. A lesson is read when it is first needed, so launching doesn't slow as a course grows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tutor.core.errors import TutorError, unknown
from tutor.course.block import Block, read_file
from tutor.course.lesson import Lesson, Step, read_lesson, slug
from tutor.course.questions import Question

LAB = "lab"


@dataclass(frozen=True)
class Unit:
    name: str
    lessons: tuple[str, ...]
    minutes: int
    place: str = ""


@dataclass(frozen=True, eq=False)
class Course:
    id: str
    title: str
    files: Mapping[str, Path]  # by lesson id, in order
    units: tuple[Unit, ...] = ()
    parsed: dict[str, Lesson] = field(default_factory=dict)

    def lesson(self, lesson_id: str) -> Lesson:
        if lesson_id not in self.files:
            raise unknown("lesson", lesson_id, self.files)
        if lesson_id not in self.parsed:
            faults: list[TutorError] = []
            lesson = read_lesson(self.files[lesson_id], lesson_id, faults)
            if faults:
                raise faults[0]
            self.parsed[lesson_id] = lesson
        return self.parsed[lesson_id]

    @property
    def folder(self) -> Path:
        return next(iter(self.files.values())).parent

    def lessons(self) -> list[Lesson]:
        return [self.lesson(lesson_id) for lesson_id in self.files]

    def readable_lessons(self) -> dict[str, Lesson | None]:
        """By id. One with a fault is None, and doesn't keep the learner from the rest."""
        lessons: dict[str, Lesson | None] = {}
        for lesson_id in self.files:
            try:
                lessons[lesson_id] = self.lesson(lesson_id)
            except TutorError:
                lessons[lesson_id] = None
        return lessons

    def steps(self) -> list[Step]:
        return [step for lesson in self.lessons() for step in lesson.steps]

    def step(self, name: str) -> Step:
        """By `lesson/step`; a lesson's id alone means its first step."""
        lesson_id, _, rest = name.partition("/")
        if lesson_id not in self.files:
            sound = [step.id for lesson in filter(None, self.readable_lessons().values()) for step in lesson.steps]
            raise unknown("step", name, [*self.files, *sound, LAB])
        steps = {step.id: step for step in self.lesson(lesson_id).steps}
        if rest and name not in steps:
            raise unknown("step", name, steps)
        return steps[name] if rest else next(iter(steps.values()))

    def question(self, name: str) -> Question:
        lesson_id = name.partition("/")[0]
        steps = self.lesson(lesson_id).steps if lesson_id in self.files else self.steps()
        questions = {question.id: question for step in steps for question in step.questions}
        if name not in questions:
            raise unknown("question", name, questions)
        return questions[name]

    def neighbour(self, step: Step, by: int) -> Step | None:
        """The next step (by = 1) or the previous (by = -1), across lessons."""
        steps, lesson_ids = self.lesson(step.lesson_id).steps, list(self.files)
        if 0 <= (index := steps.index(step) + by) < len(steps):
            return steps[index]
        if 0 <= (index := lesson_ids.index(step.lesson_id) + by) < len(lesson_ids):
            return self.lesson(lesson_ids[index]).steps[0 if by > 0 else -1]
        return None


def bundled_folder() -> Path:
    package = Path(__file__).parents[1]
    return package / "_lessons" if (package / "_lessons").is_dir() else package.parent / "lessons"


def open_course(folder: Path) -> Course:
    faults: list[TutorError] = []
    course = read_course(folder, faults)
    if faults:
        raise faults[0]
    return course


def read_course(folder: Path, faults: list[TutorError]) -> Course:
    """Raises if there is no course at all; lesser faults are added to `faults`."""
    files: dict[str, Path] = {}
    for path in _lesson_files(folder):
        lesson_id = slug(re.sub(r"^\d+(?:\.\d+)*[-_. ]*", "", path.stem)) or slug(path.stem)
        if lesson_id in (LAB, ""):
            faults.append(TutorError(f"'{lesson_id}' can't be a lesson's id", "rename the file", f"{path}:1"))
        elif files.setdefault(lesson_id, path) != path:
            cause = f"repeated lesson id '{lesson_id}', as in {files[lesson_id].name}"
            faults.append(TutorError(cause, "rename one of the files", f"{path}:1"))
    name, manifest = folder.resolve().name, folder / "course.toml"
    block = Block.parse(read_file(manifest), str(manifest), 1, faults) if manifest.exists() else None
    if block is None:
        return Course(name, name, files)
    units = tuple(
        Unit(unit.text("name", True), unit.texts("lessons"), unit.get("minutes", int, 0), unit.place("lessons"))
        for unit in block.tables("units")
    )
    course = Course(block.text("id") or name, block.text("title") or name, files, units)
    block.close()
    return course


def _lesson_files(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".md" and path.name[0] not in ".#~"]
    except OSError as error:
        raise TutorError(f"can't open the course ({error.strerror})", "name a folder of lessons", str(folder)) from None
    if lessons := [path for path in paths if path.stem.lower() != "readme" and not path.is_dir()]:
        # Numbers sort by value, so that lesson 10 follows lesson 9.
        return sorted(lessons, key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(12), path.stem.lower()))
    raise TutorError("the course has no lessons", "add a .md file, or start one with `new DIR`", str(folder))

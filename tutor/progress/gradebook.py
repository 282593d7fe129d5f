"""A class's marks, by student or by question. They come from the whole history, so a reset changes none of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tutor.course.lesson import Lesson
from tutor.course.questions import Question, Text
from tutor.progress.handins import Work
from tutor.progress.spreadsheet import Name, Row
from tutor.progress.standing import Status, status_after

_COUNTS = ("questions", "answered", "graded", "right first time", "right in the end")
_QUESTION_COLUMNS = (
    *("question", "kind", "ask", "students", "answered", "right first time", "right in the end", "revealed"),
    *("commonest wrong answer", "given by", "student", "written answer"),
)


@dataclass
class _Record:
    """One student at one question."""

    status: Status | None = None
    right_first_time: bool = False
    revealed: bool = False
    answers: list[tuple[str, bool | None]] = field(default_factory=list)


def by_student(students: Sequence[Work], lessons: Sequence[Lesson]) -> Iterator[Row]:
    """Totals, and then the same columns for each lesson."""
    columns = (*_COUNTS, "last activity")
    yield ["student", *columns, *(f"{lesson.id}: {column}" for lesson in lessons for column in columns)]
    for student in students:
        records = _records(student)
        latest = {event.lesson_id: event.time for event in sorted(student.events, key=lambda event: event.time)}
        row: Row = [Name(student.name)]
        for group in (lessons, *([lesson] for lesson in lessons)):
            asked = [question for question in _questions(group) if _is_asked(question, student)]
            graded = [records[question.id] for question in asked if question.graded]
            answered = sum(bool(records[question.id].answers) for question in asked)
            last = max((latest.get(lesson.id, "") for lesson in group), default="")
            row += [len(asked), answered, len(graded), *_marks(graded), last.replace("T", " ").removesuffix("Z")]
        yield row


def by_question(students: Sequence[Work], lessons: Sequence[Lesson]) -> Iterator[Row]:
    """A row for each question, followed by a row for each written answer to it."""
    yield list(_QUESTION_COLUMNS)
    everyone = [(student, _records(student)) for student in students]
    for question in _questions(lessons):
        named = {student.name: records[question.id] for student, records in everyone if _is_asked(question, student)}
        records = list(named.values())
        # Each student counts once for an answer, however often they gave it.
        wrong = Counter(
            text for record in records for text, right in dict.fromkeys(record.answers) if right is False
        ).most_common(1)
        yield [
            *(question.id, question.kind, question.ask, len(records), sum(bool(record.answers) for record in records)),
            *(_marks(records) if question.graded else ("", "")),
            sum(record.revealed for record in records),
            *(wrong[0] if wrong else ("", "")),
            *("", ""),
        ]
        if isinstance(question, Text):
            for name, record in named.items():
                for text, _ in dict.fromkeys(record.answers):
                    yield [question.id, question.kind, *[""] * (len(_QUESTION_COLUMNS) - 4), Name(name), text]


def stray_answers(students: Sequence[Work], lessons: Sequence[Lesson]) -> list[str]:
    """The ids of answered questions that these lessons don't have."""
    answered = {event.subject for student in students for event in student.events if event.kind == "answer"}
    return sorted(answered - {question.id for question in _questions(lessons)})


def _records(student: Work) -> defaultdict[str, _Record]:
    records: defaultdict[str, _Record] = defaultdict(_Record)
    for event in student.events:
        if event.kind not in ("answer", "reveal"):
            continue
        record = records[event.subject]
        before, record.status = record.status, status_after(record.status, event)
        record.right_first_time |= before is None and record.status == "solved"
        record.revealed |= record.status == "revealed"
        if event.kind == "answer":
            record.answers.append((event.text, event.right))
    return records


def _marks(records: Sequence[_Record]) -> tuple[int, int]:
    return sum(record.right_first_time for record in records), sum(record.status == "solved" for record in records)


def _questions(lessons: Sequence[Lesson]) -> list[Question]:
    return [question for lesson in lessons for step in lesson.steps for question in step.questions]


def _is_asked(question: Question, student: Work) -> bool:
    return student.can_run_code or not question.runs_code

"""A class's marks, by student or by question. They come from the whole history, so a reset takes none away."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tutor.course.lesson import Lesson
from tutor.course.questions import AnswerForm, Question
from tutor.progress.activity import latest, latest_by_lesson, readable_time
from tutor.progress.events import Event, clearing_resets
from tutor.progress.handins import HandIn
from tutor.progress.index import EventIndex
from tutor.progress.marking import Marked, mark
from tutor.progress.marks import first_tries, mark_of, played_rounds, score_of
from tutor.progress.rounds import RoundResult, round_results
from tutor.progress.spreadsheet import CsvRow, ValueCell
from tutor.progress.standing import Status, status_after

_STUDENT_COLUMNS = ("score", "questions", "answered", "graded", "right first time", "right in the end", "last activity")
_QUESTION_COLUMNS = (
    "question",
    "kind",
    "ask",
    "students",
    "answered",
    "right first time",
    "right in the end",
    "revealed",
    "commonest wrong answer",
    "given by",
    "student",
    "written answer",
)


@dataclass
class _Result:
    """How one student did at one question."""

    status: Status | None = None
    mark: float = 0.0
    right_first_time: bool = False
    revealed: bool = False
    answers: list[Event] = field(default_factory=list)  # those that count
    sentences: list[str] = field(default_factory=list)  # even if the question no longer asks for one


class Gradebook:
    """Marks hand-ins by the lessons' present keys."""

    def __init__(self, hand_ins: Sequence[HandIn], lessons: Sequence[Lesson]) -> None:
        self._events = {hand_in.owner.learner: hand_in.events for hand_in in hand_ins}
        self._lessons = lessons
        self.changed: list[Event] = []  # the answers whose verdict is not the saved one
        self.set_aside: list[Event] = []  # the answers to questions that have since changed kind
        self._results: dict[str, dict[str, _Result]] = {}  # by question, then by each student who is asked it
        students = [(one.owner, EventIndex(one.events), clearing_resets(one.events)) for one in hand_ins]
        for question in questions_of(lessons):  # one at a time, so that its experiment stays cached
            results = self._results[question.id] = {}
            for owner, index, resets in students:
                if owner.is_asked(question):
                    marked = mark(index.events_at(question.id), question)
                    results[owner.learner] = _result(question, marked, resets)
                    self.changed += marked.changed
                    self.set_aside += marked.set_aside

    def by_student(self) -> Iterator[CsvRow]:
        """Yield a header and a row for each student."""
        yield ["student", *self.student_columns()]
        for name in self._events:
            yield [name, *self.student_cells(name)]

    def student_columns(self) -> list[str]:
        """Name a student's cells: the totals, and then the same for each lesson."""
        lesson_columns = [f"{lesson.id}: {column}" for lesson in self._lessons for column in _STUDENT_COLUMNS]
        return [*_STUDENT_COLUMNS, *lesson_columns]

    def student_cells(self, name: str) -> CsvRow:
        """Give one student's marks, under `student_columns`."""
        times = latest_by_lesson(self._events[name])
        cells: CsvRow = []
        for lessons in (self._lessons, *([lesson] for lesson in self._lessons)):
            cells += self._cells(name, lessons)
            last_activity = latest(times[lesson.id] for lesson in lessons if lesson.id in times)
            cells.append(ValueCell(readable_time(last_activity)))
        return cells

    def by_question(self) -> Iterator[CsvRow]:
        """Yield a header and a row for each question, followed by a row for each written answer to it."""
        yield list(_QUESTION_COLUMNS)
        for question in questions_of(self._lessons):
            results = self._results[question.id]
            yield _question_row(question, _question_summary(question, list(results.values())))
            for name, result in results.items():
                for sentence in dict.fromkeys(result.sentences):
                    yield _question_row(question, {"student": name, "written answer": sentence})

    def _cells(self, name: str, lessons: Sequence[Lesson]) -> CsvRow:
        asked = [question for question in questions_of(lessons) if name in self._results[question.id]]
        answered = [question for question in asked if self._results[question.id][name].answers]
        graded = [self._results[question.id][name] for question in asked if question.graded]
        score = score_of([result.mark for result in graded])
        counts = [len(asked), len(answered), len(graded), _right_first_time(graded), _right_in_the_end(graded)]
        return ["" if score is None else ValueCell(f"{score:g}"), *counts]


def questions_of(lessons: Sequence[Lesson]) -> list[Question]:
    """Give every question of these lessons, in order."""
    return [question for lesson in lessons for question in lesson.questions]


def _result(question: Question, marked: Marked, resets: Mapping[str, str]) -> _Result:
    tries = first_tries(played_rounds(question, _rounds(question, marked.events, resets)))
    result = _Result(mark=mark_of(tries), right_first_time=bool(tries) and tries[0])
    for event in marked.events:
        result.status = status_after(result.status, event)
        if result.status == "revealed":
            result.revealed = True
        if event.kind == "answer":
            result.answers.append(event)
    result.sentences = [answer.text for answer in (*marked.set_aside, *result.answers) if answer.right is None]
    return result


def _rounds(question: Question, events: Sequence[Event], resets: Mapping[str, str]) -> list[RoundResult]:
    """Sort events into rounds. Their numbers start again at a reset, so what each one cleared is kept apart."""
    stretches: dict[str | None, list[Event]] = {}
    for event in events:
        stretches.setdefault(resets.get(event.id), []).append(event)
    return [result for stretch in stretches.values() for result in round_results(stretch, question)]


def _question_summary(question: Question, results: Sequence[_Result]) -> dict[str, str | int]:
    cells: dict[str, str | int] = {
        "ask": question.ask,
        "students": len(results),
        "answered": sum(bool(result.answers) for result in results),
        "revealed": sum(result.revealed for result in results),
    }
    if question.graded:
        cells["right first time"] = _right_first_time(results)
        cells["right in the end"] = _right_in_the_end(results)
    wrong: Counter[str] = Counter()
    for result in results:  # each student counts once for an answer, however often they gave it
        wrong.update({answer.text: 1 for answer in result.answers if answer.right is False})
    if wrong:
        [(text, count)] = wrong.most_common(1)
        cells["commonest wrong answer"] = ValueCell(text) if question.takes is AnswerForm.VALUE else text
        cells["given by"] = count
    return cells


def _question_row(question: Question, cells: dict[str, str | int]) -> CsvRow:
    cells = {"question": question.id, "kind": question.kind, **cells}
    return [cells.get(column, "") for column in _QUESTION_COLUMNS]


def _right_first_time(results: Sequence[_Result]) -> int:
    return sum(result.right_first_time for result in results)


def _right_in_the_end(results: Sequence[_Result]) -> int:
    return sum(result.status == "solved" for result in results)

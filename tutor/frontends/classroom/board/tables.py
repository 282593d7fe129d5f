"""The board's two tables: of students, and of questions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tutor.core.text import Line, Span, padded, width_of
from tutor.course.questions import Question
from tutor.frontends.classroom.board.survey import ClassSurvey, StudentStatus
from tutor.render.screen.writer import LineWriter
from tutor.render.typeset import as_text

_GAP = 2
_NARROWEST = 8
_LONGEST_CELL = 200


@dataclass(frozen=True)
class BoardColumn:
    title: str
    width: int = 0  # that is fixed, for a number
    share: int = 0  # of the columns that are left, for text


STUDENT_COLUMNS = (
    BoardColumn("Student", share=5),
    BoardColumn("On", width=6),
    BoardColumn("Where", share=7),
    BoardColumn("For", width=6),
    BoardColumn("Stuck on", share=8),
)
QUESTION_COLUMNS = (
    BoardColumn("Question", share=1),
    BoardColumn("Tried", width=5),
    BoardColumn("Right first", width=11),
    BoardColumn("Stuck", width=5),
)


def student_rows(survey: ClassSurvey, students: Sequence[StudentStatus]) -> list[list[Span]]:
    """Give the cells of some students. Namesakes are told apart by their users."""
    namesakes = Counter(student.name for student in survey.students)
    rows = []
    for student in students:
        name = f"{student.user}: {student.name}" if namesakes[student.name] > 1 else student.name
        where = place_of(survey, student.step_id)
        here = duration(student.seconds_here)
        if student.seconds_on is None:
            rows.append([(cell, "muted") for cell in (name, "off", where, here, "")])
            continue
        trouble = student.trouble
        stuck = f"{trouble.describe()}: {trouble.question.id.rpartition('/')[2]}" if trouble else ""
        style = "strong warn" if trouble else ""
        rows.append([(name, style), (duration(student.seconds_on), ""), (where, ""), (here, ""), (stuck, style)])
    return rows


def question_rows(survey: ClassSurvey, questions: Sequence[Question], *, counts_right: bool) -> list[list[Span]]:
    """Give the cells of some questions. The count of right answers would show which bar of a split is theirs."""
    rows = []
    for question in questions:
        counts = survey.counts(question)
        is_judged = counts_right and counts.tried and (question.graded or question.is_prediction)
        stuck = survey.stuck_on[question.id]
        style = "" if counts.tried or stuck else "muted"
        rows.append(
            [
                (question_title(survey, question), style),
                (str(counts.tried), style),
                (str(counts.right_first_time) if is_judged else "", style),
                (str(stuck) if stuck else "", "strong warn"),
            ]
        )
    return rows


def table_lines(
    columns: Sequence[BoardColumn], rows: Sequence[Sequence[Span]], writer: LineWriter, width: int
) -> list[Line]:
    """Draw a header and rows, cutting any cell that is too long."""
    spare = width - sum(column.width for column in columns) - _GAP * (len(columns) - 1)
    shares = sum(column.share for column in columns)
    widths = [column.width or max(_NARROWEST, spare * column.share // shares) for column in columns]
    lines = []
    for cells in ([(column.title, "heading") for column in columns], *rows):
        line: list[Span] = []
        for (text, style), column, room in zip(cells, columns, widths, strict=True):
            cell = (writer.span(text[:_LONGEST_CELL], style),)
            if column.width:
                line.append((" " * (room - width_of(cell)), ""))
            line += [*(cell if column.width else padded(cell, room)), (" " * _GAP, "")]
        lines.append(padded(tuple(line[:-1]), width))
    return lines


def place_of(survey: ClassSurvey, step_id: str) -> str:
    """Name a step by the numbers of its lesson and itself, and its title. One that has gone is named by its id."""
    step = survey.steps.get(step_id)
    if step is None:
        return step_id
    lesson_number = list(survey.course.files).index(step.lesson_id) + 1
    step_number = survey.course.lesson(step.lesson_id).steps.index(step) + 1
    return f"{lesson_number}.{step_number} {step.title}"


def question_title(survey: ClassSurvey, question: Question) -> str:
    """Name a question by its step and its own id."""
    step_id, _, name = question.id.rpartition("/")
    return f"{place_of(survey, step_id)}: {name}"


def gist_of(question: Question, writer: LineWriter) -> str:
    """Give what a question asks as plain text, with its placeholders as they are written."""
    return as_text(question.ask, writer.is_ascii)


def duration(seconds: float) -> str:
    """Spell a length of time in at most six columns."""
    minutes = int(seconds // 60)
    if minutes < 100:
        return f"{minutes} min"
    if minutes < 48 * 60:
        return f"{minutes // 60} h"
    days = minutes // (24 * 60)
    return f"{days} d" if days < 1000 else "long"

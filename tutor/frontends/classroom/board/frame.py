"""The whole board as lines. It needs no terminal."""

from collections.abc import Sequence

from tutor.core.errors import TutorError
from tutor.core.text import Line, Span, counted, padded, restyled, spread, text_of, width_of
from tutor.course.questions import Question
from tutor.frontends.classroom.board import tables
from tutor.frontends.classroom.board.split import AnswerSplit, split_of
from tutor.frontends.classroom.board.split_view import SplitPicture
from tutor.frontends.classroom.board.state import BoardState
from tutor.frontends.classroom.board.student import STUCK_RULE
from tutor.render.screen.writer import blank_lines
from tutor.render.typeset.flow import UNLIMITED

SMALLEST = (40, 8)

_MARGIN = (" ", "")


def compose_board(board: BoardState) -> list[Line]:
    """Draw as many lines as the board has rows, each of its full width."""
    columns, rows = board.size
    width = columns - 2
    if columns < SMALLEST[0] or rows < SMALLEST[1]:
        lines = board.writer.literal("The terminal is too small. q quits.", max(1, width))
    elif board.view == "split" and board.question:
        lines = _split_screen(board, board.question, width)
    elif board.view == "questions":
        lines = _questions_screen(board, width)
    else:
        lines = _students_screen(board, width)
    return [(_MARGIN, *padded(line, width), _MARGIN) for line in _filled(lines, rows)]


def plain_board(board: BoardState) -> list[str]:
    """Give the students and the questions that they have tried, or else the split, with nothing cut."""
    survey = board.survey
    if board.view == "split" and board.question:
        split = _split(board, board.question)
        lines = [f"{tables.question_title(survey, board.question)}. {_tally(board, split)}."]
        lines += map(text_of, _picture(board, board.question, split).plain_lines(UNLIMITED))
    else:
        lines = [f"{survey.course.title}: {_attendance(board)}."]
        for student, cells in zip(survey.students, tables.student_rows(survey, survey.students), strict=True):
            name, on, where, here, _ = (text for text, _ in cells)
            if student.seconds_on is None:
                lines.append(f"{name}: off, last seen {here} ago at {where or 'no step'}.")
            else:
                lines.append(f"{name}: on for {on}, at {where or 'no step'} for {here}.")
            if student.trouble:
                lines[-1] += f" Stuck on {student.trouble.question.id}: {student.trouble.describe()}."
        rows = tables.question_rows(survey, survey.questions, counts_right=True)
        for question, cells in zip(survey.questions, rows, strict=True):
            _, tried, right, _ = (text for text, _ in cells)
            if tried != "0":
                lines.append(f"{question.id}: {tried} tried" + (f", {right} right first time." if right else "."))
    return [board.writer.span(line)[0].rstrip() for line in lines]


def _students_screen(board: BoardState, width: int) -> list[Line]:
    survey = board.survey
    first = _page_start(board, board.student_index)
    rows = tables.student_rows(survey, survey.students[first : first + board.table_rows])
    student = board.student
    if student is None:
        detail = ("No one has begun yet. Students appear here as they come.", "muted")
    elif student.trouble:
        detail = (f"{student.name}: {tables.gist_of(student.trouble.question, board.writer)}", "")
    else:
        detail = (STUCK_RULE, "muted")
    if survey.faults:
        more = f"1 of {len(survey.faults)} faults: " if len(survey.faults) > 1 else ""
        detail = (f"{more}{survey.faults[0].cause} ({survey.faults[0].place})", "bad")
    keys = [("↑↓", "select"), ("enter", "answers there"), ("tab", "questions"), ("q", "quit")]
    return [
        _title(board, survey.course.title, _attendance(board), width),
        *_table(board, tables.STUDENT_COLUMNS, rows, board.student_index - first, width),
        (board.writer.span(*detail),),
        _keys(board, keys, _page_number(board, first, len(survey.students)), width),
    ]


def _questions_screen(board: BoardState, width: int) -> list[Line]:
    survey = board.survey
    first = _page_start(board, board.question_index)
    questions = survey.questions[first : first + board.table_rows]
    rows = tables.question_rows(survey, questions, counts_right=board.shows_answer)
    detail = tables.gist_of(board.question, board.writer) if board.question else "This course has no questions."
    keys = [("↑↓", "select"), ("enter", "answers"), ("r", "count right"), ("tab", "names"), ("q", "quit")]
    return [
        _title(board, survey.course.title, _attendance(board), width),
        *_table(board, tables.QUESTION_COLUMNS, rows, board.question_index - first, width),
        (board.writer.span(detail),),
        _keys(board, keys, _page_number(board, first, len(survey.questions)), width),
    ]


def split_body(board: BoardState, question: Question) -> tuple[str, list[Line], int]:
    """Give the count of a split's answers, all its lines, and how many of those fit."""
    width = board.size[0] - 2
    rows = board.size[1] - 3  # the title, a blank, and the keys
    try:
        split = _split(board, question)
        return _tally(board, split), _picture(board, question, split).lines(width, rows), rows
    except TutorError as fault:  # in the lesson, and found only on running the question
        return "", board.writer.literal(str(fault), width, "bad"), rows


def _split_screen(board: BoardState, question: Question, width: int) -> list[Line]:
    tally, lines, rows = split_body(board, question)
    keys = [
        ("r", "hide answer" if board.shows_answer else "right answer"),
        ("f", "first tries" if board.by_latest else "latest"),
        ("←→", "question"),
        ("esc", "list"),
        ("q", "quit"),
    ]
    more = "↑↓ more" if len(lines) > rows else ""
    return [
        _title(board, tables.place_of(board.survey, question.step_id), tally, width),
        (),
        *_filled(lines[max(0, min(board.scroll, len(lines) - rows)) :], rows),
        _keys(board, keys, more, width),
    ]


def _split(board: BoardState, question: Question) -> AnswerSplit:
    students = (work.rounds(question) for work in board.survey.work.values())
    return split_of(question, students, by_latest=board.by_latest)


def _picture(board: BoardState, question: Question, split: AnswerSplit) -> SplitPicture:
    return SplitPicture(board.survey.course, question, split, writer=board.writer, shows_answer=board.shows_answer)


def _tally(board: BoardState, split: AnswerSplit) -> str:
    which = "Latest answers" if board.by_latest else "First tries"
    return f"{which}: {split.voters} of {counted(len(board.survey.students), 'student')}"


def _attendance(board: BoardState) -> str:
    students = board.survey.students
    on = sum(student.seconds_on is not None for student in students)
    return f"{on} of {len(students)} on, {board.survey.stuck_on.total()} stuck"


def _title(board: BoardState, title: str, summary: str, width: int) -> Line:
    right = (board.writer.span(summary, "strong"),)
    return spread(padded((board.writer.span(title, "heading"),), width - width_of(right) - 1), right, width)


def _table(
    board: BoardState, columns: Sequence[tables.BoardColumn], rows: list[list[Span]], selected: int, width: int
) -> list[Line]:
    lines = tables.table_lines(columns, rows, board.writer, width)
    if rows:
        lines[selected + 1] = restyled(((text_of(lines[selected + 1]), ""),), "selected")
    return _filled(lines, board.table_rows + 1)


def _keys(board: BoardState, keys: Sequence[tuple[str, str]], corner: str, width: int) -> Line:
    span = board.writer.span
    line = tuple(part for key, words in keys for part in (span(key, "key"), span(f" {words}  ", "muted")))
    return spread(line, (span(corner, "muted"),), width)


def _page_start(board: BoardState, index: int) -> int:
    return index - index % board.table_rows


def _page_number(board: BoardState, first: int, count: int) -> str:
    return f"{first + 1}-{min(first + board.table_rows, count)} of {count}" if count > board.table_rows else ""


def _filled(lines: list[Line], rows: int) -> list[Line]:
    return [*lines, *blank_lines(rows)][:rows]

"""What the board is showing, and what each key does to that."""

from dataclasses import dataclass
from typing import Literal

from tutor.course.questions import Question
from tutor.frontends.classroom.board.survey import ClassSurvey, StudentStatus
from tutor.render.screen.writer import LineWriter

_FIXED_ROWS = 4  # the title, a table's header, the line about the selection, and the keys
_FAR = 10**9


@dataclass
class BoardState:
    """Names are shown only among the students, and only `tab` leads there, so no slip puts them on a projector."""

    survey: ClassSurvey
    writer: LineWriter
    size: tuple[int, int] = (80, 24)
    view: Literal["students", "questions", "split"] = "students"
    user: str | None = None  # the selected student, who stays so as the order changes; None for the first
    question_index: int = 0
    scroll: int = 0  # of a split that is too long for the screen
    shows_answer: bool = False
    by_latest: bool = False

    @property
    def table_rows(self) -> int:
        """How many students or questions fit."""
        return max(1, self.size[1] - _FIXED_ROWS)

    @property
    def student_index(self) -> int:
        return next((index for index, one in enumerate(self.survey.students) if one.user == self.user), 0)

    @property
    def student(self) -> StudentStatus | None:
        return self.survey.students[self.student_index] if self.survey.students else None

    @property
    def question(self) -> Question | None:
        return self.survey.questions[self.question_index] if self.survey.questions else None

    def press(self, key: str) -> None:
        """Act on a key, by Textual's name for it."""
        page = self.table_rows
        moves = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -page, "pagedown": page, "home": -_FAR, "end": _FAR}
        if key in moves:
            self._move(moves[key])
        elif key == "tab" and self.view == "students":
            self._select_near_student()
            self._show_questions()
        elif key == "tab" and self.view == "questions":
            self.view = "students"
        elif key == "enter" and self.view != "split" and self.question:
            if self.view == "students":
                self._select_near_student()
            self.show_split(self.survey.questions[self.question_index])
        elif key == "r" and self.view != "students":
            self.shows_answer = not self.shows_answer
        elif self.view == "split":
            self._press_on_split(key)

    def show_split(self, question: Question) -> None:
        """Show how a question's answers divide, with the right one not marked."""
        self.view = "split"
        self.question_index = self.survey.questions.index(question)
        self.scroll = 0
        self.shows_answer = False

    def _show_questions(self) -> None:
        self.view = "questions"
        self.scroll = 0
        self.shows_answer = False

    def _press_on_split(self, key: str) -> None:
        questions = self.survey.questions
        if key in ("escape", "tab"):
            self._show_questions()
        elif key in ("left", "right"):
            index = self.question_index + (1 if key == "right" else -1)
            self.show_split(questions[_within(index, len(questions))])
        elif key == "f":
            self.by_latest = not self.by_latest

    def _move(self, by: int) -> None:
        students = self.survey.students
        if self.view == "split":
            self.scroll = max(0, self.scroll + by)
        elif self.view == "questions":
            self.question_index = _within(self.question_index + by, len(self.survey.questions))
        elif students:
            index = _within(self.student_index + by, len(students))
            self.user = students[index].user if index else None

    def _select_near_student(self) -> None:
        """Select the question that the student is stuck on, or else the first from their step onward."""
        student = self.student
        survey = self.survey
        if student is None or student.step_id not in survey.steps:
            return
        steps = list(survey.steps.values())
        onward = (one for step in steps[steps.index(survey.steps[student.step_id]) :] for one in step.questions)
        question = student.trouble.question if student.trouble else next(onward, None)
        if question:
            self.question_index = survey.questions.index(question)


def _within(index: int, count: int) -> int:
    return max(0, min(index, count - 1))

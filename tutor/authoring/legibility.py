"""What a learner at 80x24 could not read whole, or reach in a few presses."""

from collections.abc import Iterator

from tutor.authoring.presses import keys_to_solution
from tutor.core.errors import TutorError
from tutor.core.text import text_of
from tutor.core.view import Grid
from tutor.course.course import Course
from tutor.course.faults import TEXT_WIDTH
from tutor.course.lesson import Step
from tutor.course.questions import AnswerForm, Question
from tutor.progress import Progress
from tutor.render.screen.frame import compose, present_room
from tutor.render.screen.paging import too_tall
from tutor.render.screen.panes.controls import controls
from tutor.render.screen.panes.reading import text_pane
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import LineWriter
from tutor.render.typeset import typeset_blocks
from tutor.study import Study

SIZE = (80, 24)
MOST_CONTROL_ROWS = 3
MOST_PRESSES = 12


def clipped(course: Course, step: Step) -> Iterator[TutorError]:
    """Yield a fault for each part of a step that doesn't fit: its knobs, a grid, or a question's options."""
    ui = _newcomer(course, step)
    study = ui.study
    place = f"{step.file}:{step.line}"
    rows = len(controls(ui, study.view, TEXT_WIDTH))
    if rows > MOST_CONTROL_ROWS:
        cause = f"the knobs and numbers take {rows} rows at 80x24, and the text is clipped to make room"
        yield TutorError(cause, "list fewer in `knobs` or `print`", place)
    if _is_grid_clipped(ui):
        yield TutorError("the picture's numbers are clipped at 80x24", "use settings that make it smaller", place)
    for question in step.questions:
        if question.options:
            study.quiz.ask(question)
            ui.catch_up()
            if text_pane(ui, present_room(ui)).pages > 1:
                cause = "the question and its options are clipped at 80x24"
                yield TutorError(cause, "shorten them, or offer fewer options", question.block.place("options"))


def hard_going(course: Course, step: Step) -> Iterator[TutorError]:
    """Yield a note for each paragraph that no page holds, and for each solution that is far away by keys."""
    ui = _newcomer(course, step)
    room = present_room(ui)
    for block in too_tall(typeset_blocks(step.prose, room.width), room.width, room.page_rows):
        what = "this formula and its sentence don't" if block.kind == "formula" else "this paragraph doesn't"
        cause = f"{what} fit the {room.page_rows} rows of a page at 80x24"
        yield TutorError(cause, "shorten it, or split it", f"{step.file}:{step.file_line(block.source_line)}")
    for question in step.questions:
        if question.takes is AnswerForm.KNOBS and (presses := _most_presses(course, step, question)) > MOST_PRESSES:
            cause = f"the solution is {presses} presses away, and {MOST_PRESSES} is the most"
            remedy = "start the knobs nearer to it, or give a nearer solution"
            yield TutorError(cause, remedy, question.block.place("solution"))


def _newcomer(course: Course, step: Step) -> UiState:
    study = Study(course, Progress.in_memory())
    study.enter(step)
    return UiState(study, SIZE, LineWriter("braille"))


def _most_presses(course: Course, step: Step, question: Question) -> int:
    """Count the presses to the solution of the variant in which it is farthest."""
    counts = []
    for number in range(len(question.variants)):  # no variant repeats until all are used
        study = _newcomer(course, step).study
        counts.append(len(keys_to_solution(study, study.quiz.ask(question, round=number))))
    return max(counts)


def _is_grid_clipped(ui: UiState) -> bool:
    picture = ui.study.view.picture
    if not isinstance(picture, Grid):
        return False
    screen = "\n".join(map(text_of, compose(ui)))
    return any(text not in screen for row in picture.rows for text, _ in row)

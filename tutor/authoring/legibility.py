"""What a learner at 80x24 could not read whole."""

from collections.abc import Iterator

from tutor.core.errors import TutorError
from tutor.core.text import text_of
from tutor.core.view import Grid
from tutor.course.course import Course
from tutor.course.faults import TEXT_WIDTH
from tutor.course.lesson import Step
from tutor.progress import Progress
from tutor.render.screen.frame import compose, present_room
from tutor.render.screen.panes.controls import controls
from tutor.render.screen.panes.reading import text_pane
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import LineWriter
from tutor.study import Study

SIZE = (80, 24)
MOST_CONTROL_ROWS = 3


def clipped(course: Course, step: Step) -> Iterator[TutorError]:
    """Yield a fault for each part of a step that doesn't fit: its knobs, a grid, or a question's options."""
    study = Study(course, Progress.in_memory())
    study.enter(step)
    ui = UiState(study, SIZE, LineWriter("braille"))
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


def _is_grid_clipped(ui: UiState) -> bool:
    picture = ui.study.view.picture
    if not isinstance(picture, Grid):
        return False
    screen = "\n".join(map(text_of, compose(ui)))
    return any(text not in screen for row in picture.rows for text, _ in row)

"""What a learner at 80x24 could not read whole."""

from collections.abc import Iterator

from tutor.course.course import Course
from tutor.course.faults import TEXT_WIDTH
from tutor.course.lesson import Step
from tutor.course.questions import Choice
from tutor.errors import TutorError
from tutor.progress import Progress
from tutor.study import Study
from tutor.text import text_of
from tutor.ui.desk import Desk
from tutor.ui.frame import compose
from tutor.ui.panes.controls import controls
from tutor.ui.pen import Pen
from tutor.view import Grid

SIZE = (80, 24)
MOST_CONTROL_ROWS = 3


def clipped(course: Course, step: Step) -> Iterator[TutorError]:
    study = Study(course, Progress.in_memory())
    study.enter(step)
    desk, place = Desk(study, SIZE, Pen("braille")), f"{step.file}:{step.line}"
    if (rows := len(controls(desk, study.view, TEXT_WIDTH))) > MOST_CONTROL_ROWS:
        cause = f"the knobs and numbers take {rows} rows at 80x24, and the text is clipped to make room"
        yield TutorError(cause, "list fewer in `knobs` or `print`", place)
    if isinstance(picture := study.view.picture, Grid):
        screen = "\n".join(map(text_of, compose(desk)))
        if any(text not in screen for row in picture.rows for text, _ in row):
            yield TutorError("the picture's numbers are clipped at 80x24", "use settings that make it smaller", place)
    for question in step.questions:
        if isinstance(question, Choice):
            study.quiz.ask(question)
            compose(desk)
            if desk.scroll_limit:
                cause = "the question and its options are clipped at 80x24"
                yield TutorError(cause, "shorten them, or offer fewer options", question.block.place("options"))

"""Where code can't be run, an exercise is a task and then its worked solution."""

from tests.courses import Learner, study_at, write_course
from tests.exercises import LESSON, RISK
from tutor.course.course import open_course
from tutor.progress import Progress


def test_reading_on_shows_the_task_then_the_solution_and_records_nothing(tmp_path):
    course = open_course(write_course(tmp_path, LESSON, "01-code.md"))
    ann = Learner(study_at(course, "code/risk", Progress.in_memory("ann")))
    ann.press(" ")
    assert "return ..." in ann.screen
    assert "space solution" in ann.screen
    assert "np.mean" not in ann.screen
    ann.press(" ")
    assert "np.mean((guesses - y) ** 2)" in ann.screen
    assert "That is train." in ann.screen
    ann.press(" ")
    assert ann.study.step.id == "code/fit"
    assert not ann.status(RISK)

import pytest

from tests.courses import SAMPLE, write_course
from tutor.authoring.legibility import hard_going
from tutor.course.course import open_course

FAR = SAMPLE.replace("solution = { degree = 9 }", "solution = { degree = 9, n = 80000, noise = 1.9 }")


@pytest.mark.parametrize(
    ("text", "at_fault", "words"),
    [
        (SAMPLE.replace("Only prose.", "Fine.\n\n" + "Far too long. " * 60), "Far too long", "doesn't fit the 8 rows"),
        (FAR, "80000", "presses away"),
    ],
    ids=["paragraph", "solution"],
)
def test_hard_going_is_named_at_its_line(tmp_path, text, at_fault, words):
    course = open_course(write_course(tmp_path, text))
    (note,) = [note for step in course.steps() for note in hard_going(course, step)]
    assert words in str(note)
    assert at_fault in text.splitlines()[int(note.place.rpartition(":")[2]) - 1]

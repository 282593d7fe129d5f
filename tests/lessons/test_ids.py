"""Progress is saved by id, so no bundled step or question may lose its own."""

import re
from pathlib import Path

from tests.courses import BUNDLED
from tutor.course.course import open_course

RELEASED = Path(__file__).with_name("released-ids.txt").read_text(encoding="utf-8").split()


def ids_of(course):
    steps = list(course.steps())
    return [step.id for step in steps] + [question.id for step in steps for question in step.questions]


def test_every_released_id_still_exists():
    assert set(RELEASED) - set(ids_of(BUNDLED)) == set()


def test_rewording_every_heading_changes_no_id(tmp_path):
    for path in BUNDLED.files.values():
        reworded = re.sub(r"^## ", "## Reworded: ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        (tmp_path / path.name).write_text(reworded, encoding="utf-8")
    course = open_course(tmp_path)
    assert all(step.title.startswith("Reworded: ") for step in course.steps())
    assert ids_of(course) == ids_of(BUNDLED)

import subprocess
import sys

import pytest

from tests.practising import FLOOR, varied_course
from tutor.progress import Progress, logfile, store
from tutor.progress.events import Event, timestamp
from tutor.progress.log_cache import SETTLED_EVENTS


def answers(count, question_id=FLOOR):
    return [
        Event(
            number, f"{number:016x}", timestamp(1.7e9 + 1500 * number), "answer", question_id, "7", False, round=number
        )
        for number in range(count)
    ]


@pytest.fixture
def folder():
    Progress.open("two").merge(answers(SETTLED_EVENTS))
    Progress.open("two")  # which makes the copy
    return store.folder_for("two", None)


def test_a_launch_neither_parses_nor_rewrites_a_long_log(folder, monkeypatch):
    [log] = folder.glob("*.jsonl")
    parsed = []
    parse = logfile._event
    monkeypatch.setattr(logfile, "_event", lambda fields: parsed.append(fields["kind"]) or parse(fields))
    for _ in range(store.MOST_FILES + 2):
        Progress.open("two").hint(FLOOR)
    events = Progress.open("two").events()
    assert (events[:SETTLED_EVENTS], len(events)) == (answers(SETTLED_EVENTS), SETTLED_EVENTS + store.MOST_FILES + 2)
    assert set(parsed) == {"hint"}
    assert log.exists() and len(list(folder.glob("*.jsonl"))) <= store.MOST_FILES


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"first", b"wrong")]
)
def test_a_damaged_copy_is_not_believed(folder, spoil):
    [copy] = folder.glob(".*.cache")
    copy.write_bytes(spoil(copy.read_bytes()))
    assert Progress.open("two").events() == answers(SETTLED_EVENTS)


def test_a_log_that_has_changed_is_read_again_and_its_copy_goes_with_it(folder):
    [log] = folder.glob("*.jsonl")
    log.write_bytes(log.read_bytes().replace(b'"7"', b'"8"'))
    assert {event.text for event in Progress.open("two").events()} == {"8"}
    log.unlink()
    assert (Progress.open("two").events(), list(folder.iterdir())) == ([], [])


FIRST_FRAME = """
import sys
from pathlib import Path
from tutor.course.course import open_course
from tutor.frontends.tui.app import TutorApp
from tutor.progress import Progress
from tutor.render.screen.frame import render
from tutor.study import Study
study = Study(open_course(Path(sys.argv[1])), Progress.open("two"))
study.resume()
render(study, (80, 24))
print("fsrs" in sys.modules, *study.course.parsed)
"""


def test_the_first_frame_waits_for_no_schedule_and_no_other_lesson(tmp_path):
    course = varied_course(tmp_path / "course")
    Progress.open("two").merge([*answers(20), *answers(40, "second/floor/floor")[20:]])
    ran = subprocess.run([sys.executable, "-c", FIRST_FRAME, course.folder], capture_output=True, text=True, check=True)
    assert ran.stdout == "False first\n"

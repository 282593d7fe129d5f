import asyncio
import subprocess
import sys

import pytest

from tests.courses import SAMPLE, Learner, study_at, write_course
from tutor.course.course import open_course
from tutor.frontends.tui import rehearsal
from tutor.frontends.tui.rehearsal import Rehearsal
from tutor.progress import Progress

SEALED = '# Next\n\n## Sealed\n\n```panel\nexperiment = "challenge"\n```\n'


async def rehearse(learner, monkeypatch):
    monkeypatch.setattr(rehearsal, "IDLE_SECONDS", 0)
    one = Rehearsal(learner.ui)
    one.put_off()
    while one._work:
        await asyncio.sleep(0.001)


@pytest.mark.parametrize("following", [SEALED, SAMPLE, "## Broken\n```panel\nnope = 1\n```\n"])
async def test_the_next_lesson_is_read_and_nothing_of_the_learners_changes(tmp_path, monkeypatch, following):
    write_course(tmp_path / "course", following, "02-next.md")
    course = open_course(write_course(tmp_path / "course"))
    learner = Learner(study_at(course, "sample/ask", Progress.open(course.id, None)))
    screen = learner.screen
    saved = {path: path.read_bytes() for path in tmp_path.rglob("*.jsonl")}
    assert saved
    assert "next" not in course.parsed
    await rehearse(learner, monkeypatch)
    assert "next" in course.parsed
    assert learner.press().screen == screen
    assert learner.study.take_notices() == []
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.jsonl")} == saved


def test_the_first_frame_needs_no_textual():
    code = "import sys, tutor.cli.learn, tutor.frontends.tui.launch; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

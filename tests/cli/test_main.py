"""What happens at the end of every command."""

import errno
import subprocess
import sys

import pytest

from tests.progress.sample_course import FLOOR, FOLDER, statuses, tutor
from tutor.cli import learn
from tutor.progress import disk


@pytest.fixture
def full_disk(monkeypatch):
    """Gives a function that makes room again."""
    write = disk._write

    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(disk, "_write", refuse)
    return lambda: monkeypatch.setattr(disk, "_write", write)


@pytest.mark.parametrize("answer", ["0.25", "9"])
def test_an_answer_that_is_not_saved_says_so_and_exits_2(full_disk, home, answer):
    code, _, err = tutor("answer", FLOOR, answer)
    [line] = err.splitlines()
    assert code == 2
    assert line.startswith(f"{home}: your latest progress was not saved (No space left on device)")


def test_plain_mode_says_so_on_leaving(home):
    home.write_text("a file, where a folder should be")
    command = [sys.executable, "-m", "tutor", "--lessons", FOLDER, "--plain"]
    left = subprocess.run(command, input="quit\n", capture_output=True, text=True, check=False)
    assert left.returncode == 2
    assert "was not saved" in left.stderr.splitlines()[-1]


def test_work_is_saved_at_the_end_if_there_is_room_by_then_even_after_ctrl_c(full_disk, monkeypatch):
    answer = learn.answer

    def interrupted(arguments):
        answer(arguments)
        full_disk()
        raise KeyboardInterrupt

    monkeypatch.setattr(learn, "answer", interrupted)
    with pytest.raises(KeyboardInterrupt):
        tutor("answer", FLOOR, "0.25")
    assert statuses() == {FLOOR: ("solved", 1)}


def test_a_command_that_saves_nothing_needs_no_room(full_disk):
    assert [tutor(command).code for command in ("progress", "notes", "drafts")] == [0, 0, 0]

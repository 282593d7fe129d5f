import os
import time
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import settings

from tests.courses import write_course
from tutor.cli.main import main
from tutor.course.course import open_course

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own state folder, and the same learner in the same terminal."""
    monkeypatch.setenv("TUTOR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LOGNAME", "learner")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")  # Rich's default: a style keeps the codes of its first painting
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("NO_COLOR", "LC_ALL", "LC_CTYPE", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def reference_data():
    folder = os.environ.get("TUTOR_REFERENCE_DATA")
    if not folder:
        pytest.skip("TUTOR_REFERENCE_DATA does not name the folder of public reference files")
    return Path(folder)


@pytest.fixture
def sample_folder(tmp_path):
    return write_course(tmp_path / "course")


@pytest.fixture
def sample(sample_folder):
    return open_course(sample_folder)


@pytest.fixture
def tutor_says(capsys):
    """Runs a command, and gives its exit code, output and errors."""

    def run(*words):
        code = main([str(word) for word in words])
        return code, *capsys.readouterr()

    return run


class Clock:
    """Stands in for `time.time`. It starts on a Monday at 09:00 UTC."""

    now = 1799053200.0

    def __call__(self):
        return self.now

    def pass_by(self, **length):
        self.now += timedelta(**length).total_seconds()


@pytest.fixture
def clock():
    """The tutor's clock, which moves only when it is told to, in a time zone that is UTC."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        patch.setattr(time, "time", Clock())
        yield time.time
    time.tzset()

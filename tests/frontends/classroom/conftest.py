import sys
from contextlib import ExitStack

import pytest

from tests.classroom import ClassServer, wait_until
from tests.courses import write_course

STUDENTS = ("ann", "bob", "cy", "di", "ed", "flo", "gus", "ivy")


def start_server(folder, *words, **options):
    if sys.platform != "linux":
        pytest.skip("the server's processes are found through Linux's /proc")
    if not (folder / "roster.csv").exists():
        (folder / "roster.csv").write_text("\n".join(map(str.title, STUDENTS)))
    course = folder / "course"
    return ClassServer(folder, "--lessons", course if course.exists() else write_course(course), *words, **options)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with start_server(tmp_path_factory.mktemp("class")) as running:
        yield running
    assert "Traceback" not in running.said()


@pytest.fixture
def server(shared_server):
    """A server of the sample course with no tutor open. A test that saves progress has its own student."""
    wait_until(lambda: not shared_server.tutors(), "the last test's tutors")
    return shared_server


@pytest.fixture
def own_server(tmp_path):
    """Starts servers in the test's own folder."""
    with ExitStack() as stack:
        yield lambda *words, **options: stack.enter_context(start_server(tmp_path, *words, **options))

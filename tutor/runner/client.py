"""The tutor's end: hand a job to a host, and wait for it a moment at a time."""

import atexit
import json
import os
import pickle
import select
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import tutor
from tutor.core.errors import TutorError
from tutor.runner import system_can_run_code
from tutor.runner.job import JOB_FILE, Job, Outcome

# numpy is loaded before the tutor's folder is on the path, so that no stray file there can stand in for it.
_START = "import sys, numpy; sys.path.insert(0, sys.argv[1]); from tutor.runner.host import serve; serve()"


class _Host:
    """It lives until its input closes, which the end of the tutor does however that comes."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, Path(tutor.__file__).parent.parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            cwd="/",
            env=os.environ | dict.fromkeys(tutor._THREAD_LIMITS, "1"),  # with threads, forking is unsafe
            start_new_session=True,
        )
        assert self.process.stdin and self.process.stdout
        self._requests, self._replies, self._unread = self.process.stdin, self.process.stdout, b""

    def send(self, folder: str) -> None:
        """Any line stops the job in hand; one that names a folder starts the job in it."""
        with suppress(BrokenPipeError):  # `poll` reports a host that has gone
            self._requests.write(os.fsencode(folder) + b"\n")

    def poll(self, folder: str, seconds: float | None) -> Outcome | None:
        if select.select([self._replies], [], [], seconds)[0]:
            if not (chunk := self._replies.read(2**16)):
                self.process.wait()
                shutil.rmtree(folder, ignore_errors=True)
                raise TutorError("the process that runs code has stopped", "try again")
            *lines, self._unread = (self._unread + chunk).split(b"\n")
            for answered, fields in map(json.loads, lines):
                if answered == folder:  # and not a job that was given up just as it ended
                    return Outcome(**fields)
        return None

    def close(self) -> None:
        self._requests.close()
        self._replies.close()
        self.process.wait()


_idle: list[_Host] = []


@contextmanager
def running(job: Job) -> Iterator[Callable[[float | None], Outcome | None]]:
    """Gives a function that waits up to so many seconds for the outcome. Leaving the block stops the job."""
    if not system_can_run_code():
        raise TutorError("code can't be run on this system", "use Linux, macOS or WSL")
    try:
        host = _take_host()
        folder = tempfile.mkdtemp(prefix="erm-tutor-")
        Path(folder, JOB_FILE).write_bytes(pickle.dumps(job))
    except OSError as error:
        raise TutorError(f"can't start the code ({error.strerror})", "check the free memory and disk space") from None
    host.send(folder)
    try:
        yield lambda seconds: host.poll(folder, seconds)
    finally:
        host.send("")
        _idle.append(host)


def run(job: Job) -> Outcome:
    with running(job) as wait:
        while not (outcome := wait(None)):
            pass
    return outcome


def _take_host() -> _Host:
    """Grading and drawing may go on at once, on two threads, so each takes a host for itself."""
    with suppress(IndexError):
        while (host := _idle.pop()).process.poll() is not None:
            host.close()
        return host
    return _Host()


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()

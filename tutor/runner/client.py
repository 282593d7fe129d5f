"""The tutor's end: hand a request to a host, and wait for it a moment at a time."""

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
from tutor.runner.messages import REQUEST_FILE, RunRequest, RunResult

# numpy is loaded before the tutor's folder is on the path, so that no stray file there can stand in for it.
_START = "import sys, numpy; sys.path.insert(0, sys.argv[1]); from tutor.runner.host import serve; serve()"


class _Host:
    """A host process. It lives until its input closes, which happens however the tutor ends."""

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
        self._requests = self.process.stdin
        self._replies = self.process.stdout
        self._unread = b""

    def send(self, folder: str) -> None:
        """Stop the run in hand, and start the request in this folder unless its name is empty."""
        with suppress(BrokenPipeError):  # `poll` reports a host that has gone
            self._requests.write(os.fsencode(folder) + b"\n")

    def poll(self, folder: str, seconds: float | None) -> RunResult | None:
        """Wait up to so many seconds for the result of the request in this folder."""
        if not select.select([self._replies], [], [], seconds)[0]:
            return None
        chunk = self._replies.read(2**16)
        if not chunk:
            self.process.wait()
            shutil.rmtree(folder, ignore_errors=True)
            raise TutorError("the process that runs code has stopped", "try again")
        *lines, self._unread = (self._unread + chunk).split(b"\n")
        for answered, fields in map(json.loads, lines):
            if answered == folder:  # and not a request that was given up just as it ended
                return RunResult(**fields)
        return None

    def close(self) -> None:
        self._requests.close()
        self._replies.close()
        self.process.wait()


_idle: list[_Host] = []


@contextmanager
def running(request: RunRequest) -> Iterator[Callable[[float | None], RunResult | None]]:
    """Start a run, and give a function that waits up to so many seconds for its result. Leaving the block stops it."""
    if not system_can_run_code():
        raise TutorError("code can't be run on this system", "use Linux, macOS or WSL")
    try:
        host = _take_host()
        folder = tempfile.mkdtemp(prefix="erm-tutor-")
        Path(folder, REQUEST_FILE).write_bytes(pickle.dumps(request))
    except OSError as error:
        raise TutorError(f"can't start the code ({error.strerror})", "check the free memory and disk space") from None
    host.send(folder)
    try:
        yield lambda seconds: host.poll(folder, seconds)
    finally:
        host.send("")
        _idle.append(host)


def run(request: RunRequest) -> RunResult:
    """Run a request, and wait for its result."""
    with running(request) as wait:
        while not (result := wait(None)):
            pass
    return result


def _take_host() -> _Host:
    """Take an idle host, or start one. Grading and drawing may go on at once, on two threads, each with its own."""
    with suppress(IndexError):
        while (host := _idle.pop()).process.poll() is not None:
            host.close()
        return host
    return _Host()


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()

"""The process that watches over a learner's code. It runs none itself, so it is always free to stop it."""

import json
import os
import pickle
import select
import shutil
import signal
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from tutor.runner.guard import ENDED, TOO_SLOW, Guard
from tutor.runner.job import JOB_FILE, Job, Outcome
from tutor.runner.trial import attempt

GRACE = 2  # seconds for the child to report its own lateness, which it can do with a line number


def serve() -> None:
    """Read a folder's name from each line of input, until the tutor closes it or dies."""
    with os.fdopen(0, "rb", buffering=0) as requests:  # a buffer would hide waiting lines from `select`
        for line in requests:
            if folder := os.fsdecode(line.removesuffix(b"\n")):
                try:
                    fields = _watch(Path(folder), requests)
                finally:
                    shutil.rmtree(folder, ignore_errors=True)
                if fields:
                    with suppress(BrokenPipeError):
                        print(json.dumps([folder, fields]), flush=True)


def _watch(folder: Path, requests: BinaryIO) -> dict[str, Any] | None:
    """The fields of the outcome, or None if the job is no longer wanted."""
    if select.select([requests], [], [], 0)[0]:
        return None
    job: Job = pickle.loads((folder / JOB_FILE).read_bytes())
    (folder / JOB_FILE).unlink()
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.setpgid(0, 0)
            os.chdir(folder)
            guard = Guard(job, writing)
            guard.finish(attempt(job, guard))
        finally:
            os._exit(1)
    with suppress(OSError):  # both sides do it, since either may get here first
        os.setpgid(child, child)
    os.close(writing)
    with os.fdopen(reading, "rb") as reports:
        try:
            ready = select.select([reports, requests], [], [], job.limits.patience + GRACE)[0]
            report = reports.readline() if reports in ready else b""
        finally:
            with suppress(OSError):
                os.killpg(child, signal.SIGKILL)  # with whatever it has started
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if requests in ready:
        return None
    if report.endswith(b"\n"):
        return dict(json.loads(report))
    return asdict(Outcome("failed", _last_words(code) if ready else TOO_SLOW))


def _last_words(code: int) -> str:
    if code == -signal.SIGXCPU:
        return TOO_SLOW
    if code < 0:
        return f"Python was stopped while it ran your code ({signal.strsignal(-code)})."
    return ENDED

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
from typing import Any, BinaryIO, NoReturn

from tutor.runner.grading import carry_out
from tutor.runner.guard import ENDED, TOO_SLOW, Guard
from tutor.runner.messages import REQUEST_FILE, RunRequest, RunResult

GRACE_SECONDS = 2  # for the child to report its own lateness, which it can do with a line number


def serve() -> None:
    """Run the request in the folder that each line of input names, until the tutor closes it or dies."""
    with os.fdopen(0, "rb", buffering=0) as from_tutor:  # a buffer would hide waiting lines from `select`
        for line in from_tutor:
            if folder := os.fsdecode(line.removesuffix(b"\n")):
                try:
                    fields = _watch(Path(folder), from_tutor)
                finally:
                    shutil.rmtree(folder, ignore_errors=True)
                if fields:
                    with suppress(BrokenPipeError):
                        print(json.dumps([folder, fields]), flush=True)


def _watch(folder: Path, from_tutor: BinaryIO) -> dict[str, Any] | None:
    """Run the request in a folder. Gives the fields of its result, or None if it is no longer wanted."""
    if select.select([from_tutor], [], [], 0)[0]:
        return None
    request: RunRequest = pickle.loads((folder / REQUEST_FILE).read_bytes())
    (folder / REQUEST_FILE).unlink()
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        _run_child(request, folder, writing)
    with suppress(OSError):  # both sides do it, since either may get here first
        os.setpgid(child, child)
    os.close(writing)
    with os.fdopen(reading, "rb") as reports:
        try:
            ready = select.select([reports, from_tutor], [], [], request.limits.wall_seconds + GRACE_SECONDS)[0]
            report = reports.readline() if reports in ready else b""
        finally:
            with suppress(OSError):
                os.killpg(child, signal.SIGKILL)  # with whatever it has started
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if from_tutor in ready:
        return None
    if report.endswith(b"\n"):
        return dict(json.loads(report))
    return asdict(RunResult("failed", _explain_exit(code) if ready else TOO_SLOW))


def _run_child(request: RunRequest, folder: Path, report_to: int) -> NoReturn:
    try:
        os.setpgid(0, 0)
        os.chdir(folder)
        guard = Guard(request, report_to)
        guard.finish(carry_out(request, guard))
    finally:
        os._exit(1)


def _explain_exit(code: int) -> str:
    if code == -signal.SIGXCPU:
        return TOO_SLOW
    if code < 0:
        return f"Python was stopped while it ran your code ({signal.strsignal(-code)})."
    return ENDED

"""Inside the child: the limits, and what to tell a learner whose code meets one or raises an error."""

import builtins
import io
import json
import math
import os
import resource
import signal
import sys
import traceback
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from types import FrameType
from typing import NoReturn

from tutor.runner.formatting import clipped, labelled, wrapped
from tutor.runner.messages import WIDTH, RunLimits, RunRequest, RunResult

LEARNER_FILE = "<your code>"
TOO_SLOW = "Your code took too long. Is there a loop that never ends?"
ENDED = "Your code ended the program. Use `return` to give a result."
PRINTED_LINES = 3


class Guard(io.TextIOBase):
    """Confines this process from the moment it is made, and stands in for its stdout and stderr."""

    def __init__(self, request: RunRequest, report_to: int) -> None:
        self._request = request
        self._report_to = report_to
        self._call: list[str] = []  # lines that describe the present input
        self._printed = io.StringIO()
        self.part = ""  # the part of the exercise that is running, or "" while the learner's code is
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        sys.stdout = sys.stderr = self
        builtins.input = builtins.breakpoint = self._refuse_to_ask
        warnings.simplefilter("default")
        warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
        self._apply(request.limits)

    def _apply(self, limits: RunLimits) -> None:
        _limit(resource.RLIMIT_AS, limits.memory)
        _limit(resource.RLIMIT_FSIZE, limits.file_size)
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_CPU, math.ceil(limits.cpu_seconds + 0.5))  # a long call into C lets no handler run
        for timer, alarm, seconds in (
            (signal.ITIMER_PROF, signal.SIGPROF, limits.cpu_seconds),
            (signal.ITIMER_REAL, signal.SIGALRM, limits.wall_seconds),
        ):
            signal.signal(alarm, lambda _, frame: self._stop(TOO_SLOW, frame))
            signal.setitimer(timer, seconds)

    def begin(self, call: list[str]) -> None:
        """Note that the learner's code is about to run, on the input that these lines describe."""
        if self._call:  # what the top level printed goes with the first call
            self._printed = io.StringIO()
        self.part = ""
        self._call = call

    def write(self, text: str) -> int:
        """Keep what the learner's code prints, and drop what the author's does."""
        if self.part:
            return len(text)
        self._printed.write(text)
        if self._printed.tell() > self._request.limits.printed_characters:
            self._stop("Your code printed too much. Is there a loop that never ends?", sys._getframe())
        return len(text)

    def failure(self, headline: str, before: Sequence[str] = (), after: Sequence[str] = ()) -> RunResult:
        """Give a failure, with lines before and after the present input, and then the start of what was printed."""
        if self.part:
            return RunResult("broken", headline, [*before, *after], part=self.part)
        lines = self._printed.getvalue().splitlines()
        if len(lines) > PRINTED_LINES:
            shown = PRINTED_LINES - 1
            lines[shown:] = [f"... and {len(lines) - shown} more lines"]
        printed = [clipped(labelled("" if index else "printed", line)) for index, line in enumerate(lines)]
        return RunResult("failed", headline, [*before, *self._call, *after, *printed])

    def explain(self, error: BaseException) -> RunResult:
        """Give the failure that an exception stands for, at the learner's own line."""
        _limit(resource.RLIMIT_AS, resource.RLIM_INFINITY)  # the code may have left no room for a reply
        numbers = [line for frame, line in traceback.walk_tb(error.__traceback__) if _is_learners(frame)]
        if isinstance(error, SyntaxError) and error.filename == LEARNER_FILE:
            words = wrapped(f"{type(error).__name__}: {error.msg}")
            return self.failure("Python can't read your code.", self._quoted(error.lineno) + words)
        place = self._quoted(numbers[-1] if numbers else None)
        if isinstance(error, MemoryError):
            return self.failure(f"Your code needs more than {self._request.limits.memory >> 20} MB of memory.", place)
        if isinstance(error, SystemExit):
            return self.failure(ENDED, place)
        words = wrapped(f"{type(error).__name__}: {error}".removesuffix(": "))
        return self.failure("Your code raised an error.", place + words)

    def finish(self, result: RunResult) -> NoReturn:
        """Send the result to the host, and end this process."""
        for timer in (signal.ITIMER_PROF, signal.ITIMER_REAL):
            signal.setitimer(timer, 0)
        with os.fdopen(self._report_to, "w") as report:
            print(json.dumps(asdict(result)), file=report)
        os._exit(0)

    def _stop(self, headline: str, frame: FrameType | None) -> NoReturn:
        """Report a failure and end the process. It doesn't raise, since a bare `except` could swallow an exception."""
        number = next((line for caller, line in traceback.walk_stack(frame) if _is_learners(caller)), None)
        self.finish(self.failure(headline, self._quoted(number)))

    def _refuse_to_ask(self, *_: object, **__: object) -> NoReturn:
        self._stop("Nobody can type to your code. Use its arguments, and `print`.", sys._getframe())

    def _quoted(self, number: int | None) -> list[str]:
        lines = self._request.source.split("\n")
        if not number or number > len(lines):
            return []
        return [clipped(labelled(f"line {number}", lines[number - 1].strip()), 2 * WIDTH - 4)]


def _is_learners(frame: FrameType) -> bool:
    return frame.f_code.co_filename == LEARNER_FILE


def _limit(what: int, most: int) -> None:
    with suppress(ValueError, OSError):  # a stricter limit is in force, or (memory on macOS) the system has none
        resource.setrlimit(what, (most, resource.getrlimit(what)[1]))

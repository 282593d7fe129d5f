"""The entry point: run one command, and turn whatever a user can put right into one line."""

import gc
import os
import sys
from argparse import Namespace
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from tutor.cli.arguments import parse
from tutor.core.errors import TutorError
from tutor.core.output import say

_FOR_STUDENTS = (None, "open", "lab", "list", "show", "answer", "progress", "reset", "notes")


def main(words: list[str]) -> int:
    """0 is success, 1 a wrong answer or a failed check, 2 unusable input."""
    try:
        arguments = parse(words)
        _refuse_paths_to_students(arguments)
        module, _, name = arguments.handler.partition(".")
        code: int = getattr(import_module(f"tutor.cli.{module}"), name)(arguments)
        sys.stdout.flush()
    except TutorError as error:
        say(str(error), sys.stderr)
        return 2
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        cause = f"can't use {error.filename or 'the output'} ({error.strerror})"
        say(str(TutorError(cause, "check its name, its permissions and the space on its disk")), sys.stderr)
        return 2
    for progress in arguments.opened:
        while warning := progress.take_warning():
            say(warning, sys.stderr)
    return code


def _refuse_paths_to_students(arguments: Namespace) -> None:
    if arguments.student and (arguments.command not in _FOR_STUDENTS or getattr(arguments, "data", None)):
        what = "--data" if arguments.command in _FOR_STUDENTS else arguments.command
        raise TutorError(f"{what} reads or writes files, which --student rules out", "run it without --student")


def run() -> NoReturn:
    gc.set_threshold(300_000)  # imports make many objects and no garbage; collecting as they go slows the launch
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before the start
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
        elif name != "stdin":
            getattr(sys, name).reconfigure(errors="backslashreplace")
    try:
        code = main(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:  # as in `list | head`
        code = 141
    if code > 1:  # what could not be written would be tried again at exit, with a complaint
        with suppress(OSError):
            sys.stdout.flush()
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(code)

"""The entry point: run one command, and turn whatever a user can put right into one line."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from tutor.cli.arguments import parse
from tutor.cli.context import say_notice
from tutor.core.errors import TutorError

if TYPE_CHECKING:
    from tutor.progress import Progress

_FOR_STUDENTS = (None, "open", "lab", "list", "show", "answer", "practice", "progress", "reset", "notes", "drafts")


def main(words: list[str]) -> int:
    """Run a command. Gives 0 for success, 1 for a wrong answer or a failed check, 2 for bad input or unsaved work."""
    try:
        arguments = parse(words)
    except TutorError as error:
        return _complain(error)
    return execute(arguments)


def execute(arguments: Namespace) -> int:
    """Run a command that has been parsed, and see that its progress is saved."""
    try:
        code = _run_command(arguments)
    finally:  # after ctrl+c or a closed pipe too
        is_saved = _close_progress(arguments.opened)
    return code if is_saved else max(code, 2)


def _run_command(arguments: Namespace) -> int:
    try:
        _refuse_paths_to_students(arguments)
        _load_plugins(arguments.plugins)
        module, _, name = arguments.handler.partition(".")
        code: int = getattr(import_module(f"tutor.cli.{module}"), name)(arguments)
        sys.stdout.flush()
    except TutorError as error:
        return _complain(error)
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = f"can't use {error.filename or 'the output'} ({error.strerror})"
        return _complain(TutorError(cause, "check its name, its permissions and the space on its disk"))
    return code


def _load_plugins(paths: Sequence[Path]) -> None:
    for path in paths:
        from tutor.experiments.plugins import load_plugin

        load_plugin(path)


def _close_progress(opened: Sequence["Progress"]) -> bool:
    """Print the warnings not yet seen, try once more to save what is unsaved, and say whether all is saved."""
    for progress in opened:
        progress.retry_save()
        for warning in progress.file_warnings:
            say_notice(warning)
    errors = [progress.save_error for progress in opened if progress.save_error]
    if errors:
        from tutor.core.folders import state_folder

        cause = f"your latest progress was not saved ({errors[0].strerror})"
        remedy = "free some space, or set TUTOR_HOME to a folder that you can write to"
        _complain(TutorError(cause, remedy, str(state_folder())))
    return not errors


def _complain(error: TutorError) -> int:
    say_notice(str(error))
    return 2


def _refuse_paths_to_students(arguments: Namespace) -> None:
    if not arguments.student:
        return
    if arguments.command not in _FOR_STUDENTS:
        what = arguments.command
    elif getattr(arguments, "data", None):
        what = "--data"
    else:
        return
    raise TutorError(f"{what} reads or writes files, which --student rules out", "run it without --student")


def run() -> NoReturn:
    """Run the command in `sys.argv`, and exit with its code."""
    gc.set_threshold(300_000)  # imports make many objects and no garbage; collecting as they go slows the launch
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before the start
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
        elif name != "stdin":
            getattr(sys, name).reconfigure(errors="backslashreplace")
    sys.exit(exit_code_of(lambda: main(sys.argv[1:])))


def exit_code_of(command: Callable[[], int]) -> int:
    """Run a process's one command, and give the code to exit with, even after ctrl+c or a closed pipe."""
    try:
        code = command()
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:  # as in `list | head`
        code = 141
    if code > 1:  # what could not be written would be tried again at exit, with a complaint
        with suppress(OSError):
            sys.stdout.flush()
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return code

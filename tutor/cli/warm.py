"""The warm process of `serve`: it loads and exercises all that a tutor needs, so that forked ones share it."""

import os
import socket
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pkgutil import walk_packages

from tutor.cli.arguments import parse
from tutor.cli.context import open_course, say_notice
from tutor.cli.main import execute, exit_code_of
from tutor.core.errors import TutorError
from tutor.course.course import Course
from tutor.experiments.plugins import load_plugin
from tutor.frontends.classroom.forking import Forker
from tutor.frontends.classroom.logins import LOGINS
from tutor.frontends.tui.app import TutorApp
from tutor.progress import Progress
from tutor.study import Study
from tutor.tables.bundled.wine import is_installed

_PACKAGES = ("experiments", "frontends.plain", "frontends.tui", "ml", "progress", "render", "study")
_MODULES = ("cli.learn", "cli.records")


def serve(options: list[str]) -> None:
    """Warm up with the options that all tutors take, and then fork them as the server asks on standard input."""
    requests = socket.socket(fileno=os.dup(0))
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    arguments = parse(options)
    try:
        for path in arguments.plugins:
            load_plugin(path)
        course = open_course(arguments)
        stamp = _stamp(course)
        say_notice(course.fault_notice())  # which reads every lesson
    except TutorError as error:
        sys.exit(str(error))
    _import_everything()
    with suppress(TutorError):  # a student will be told, as they would be by a tutor of their own
        _rehearse(course)
    sys.stdout.flush()
    Forker(requests, partial(_run_tutor, arguments, options, course, stamp)).run()


def _run_tutor(usual: Namespace, options: Sequence[str], course: Course, stamp: object, words: list[str]) -> int:
    """Run a forked tutor. The first word is the student's user, and any others add to the command line."""
    student, *more = words
    arguments = parse([*options, *more]) if more else usual  # parsing again would cost time and shared pages
    arguments.student = student
    arguments.plugins = []  # they are loaded
    if _stamp(course) == stamp:  # otherwise the author has mended something, and this login gets it
        arguments.course = course
    return exit_code_of(partial(execute, arguments))


def _stamp(course: Course) -> object:
    """Give a value that changes when a file of the course does, or when the wine table is installed."""
    try:
        own = [entry for entry in os.scandir(course.folder) if entry.name[0] != "." and entry.name != LOGINS]
        times = {entry.name: entry.stat().st_mtime_ns for entry in own}  # a glob would copy more shared pages
        return is_installed(), times, [path.stat().st_mtime_ns for path in course.files.values()]
    except OSError:
        return object()


def _import_everything() -> None:
    for name in _MODULES:
        import_module(f"tutor.{name}")
    for name in _PACKAGES:
        package = import_module(f"tutor.{name}")
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)


def _rehearse(course: Course) -> None:
    """Draw the first screen with no terminal, which fills the caches and makes the imports that libraries put off."""
    study = Study(course, Progress.in_memory("rehearsal"))
    study.resume(remember=False)
    app = TutorApp(study)
    app.call_after_refresh(app.exit)
    app.run(headless=True, size=(120, 40))

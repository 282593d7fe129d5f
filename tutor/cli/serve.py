"""The serve command: host a class by SSH and in the browser."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import tutor
from tutor.cli.context import open_course
from tutor.core.errors import TutorError
from tutor.core.output import say

_EXTRA = ("aiohttp", "asyncssh", "textual_serve")
_START = "import sys; sys.path.insert(0, sys.argv[1]); from tutor.cli.warm import serve; serve(sys.argv[2:])"
# These describe the instructor's terminal, and not the students'.
_TERMINAL_VARIABLES = ("TERM", "COLOR", "NO_COLOR", "FORCE_COLOR", "TTY_", "COLUMNS", "LINES", "LANG", "LC_")


def serve(arguments: Namespace) -> int:
    """Serve a roster's students until stopped, or with --renew replace one student's secrets."""
    if arguments.renew is not None:
        return _renew(arguments.roster, arguments.renew)
    _check(arguments)
    import asyncio

    from tutor.frontends.classroom.server import ServerOptions, host_class
    from tutor.frontends.classroom.tutors import WarmProcess

    course = open_course(arguments)
    options = ServerOptions(
        roster=arguments.roster,
        course_id=course.id,
        host=arguments.host.strip("[] "),
        port=arguments.port,
        web_port=arguments.web_port,
        cert_and_key=(arguments.cert, arguments.key) if arguments.cert else None,
        url=arguments.url,
    )
    asyncio.run(host_class(options, lambda: WarmProcess(_warm_command(arguments), _warm_environment()), _announce))
    return 0


def _check(arguments: Namespace) -> None:
    if sys.platform == "win32":
        raise TutorError("serve needs Linux or macOS", "on Windows, run it in WSL")
    if not all(map(find_spec, _EXTRA)):
        raise TutorError("serve needs its extra libraries", "in the project's folder, run: pip install '.[serve]'")
    if bool(arguments.cert) != bool(arguments.key):
        raise TutorError("--cert and --key go together", "give both, or neither")
    if arguments.port == arguments.web_port != 0:
        raise TutorError(f"--port and --web-port are both {arguments.port}", "give each its own")
    if arguments.plain:
        raise TutorError("--plain is each student's choice", "leave it out; they put plain after the host's name")


def _renew(roster: Path, user: str) -> int:
    from tutor.frontends.classroom.logins import logins_path, renew_login

    path = logins_path(roster)
    renew_login(path, user)
    say(f"{user} has a new password and link, in {path}.")
    return 0


def _warm_command(arguments: Namespace) -> list[str]:
    """Give the command of the process that tutors are forked from, with the options that they all take."""
    command = [sys.executable, "-P", "-c", _START, str(Path(tutor.__file__).parent.parent)]
    if arguments.lessons:
        command.append(f"--lessons={arguments.lessons}")
    if arguments.ascii:
        command.append("--ascii")
    if arguments.blocks:
        command.append("--blocks")
    return command + [f"--plugin={path}" for path in arguments.plugins]


def _warm_environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_TERMINAL_VARIABLES)}
    return kept | {"LANG": "C.UTF-8"} | dict.fromkeys(tutor._THREAD_LIMITS, "1")


def _announce(line: str) -> None:
    with suppress(OSError):  # the class goes on though the instructor's terminal has gone
        say(line)
        sys.stdout.flush()

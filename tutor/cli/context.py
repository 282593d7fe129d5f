"""What commands share: the course, progress, the terminal's abilities, and safe output."""

import json
import locale
import math
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tutor.core.output import say
from tutor.core.text import printable

if TYPE_CHECKING:
    from tutor.course.course import Course
    from tutor.progress import Progress
    from tutor.render.charts import Glyphs

_ASCII_TERMINALS = ("linux", "dumb", "ansi", "cons25", "vt")  # their fonts lack braille, subscripts and Greek
_COERCED_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")  # Python's own LC_CTYPE, where the locale is C or is missing


def open_course(arguments: Namespace) -> "Course":
    """Open the course of --lessons, or else the bundled one. A tutor forked by `serve` has it open already."""
    from tutor.course import course

    opened: Course | None = arguments.course
    return opened or course.open_course(arguments.lessons or course.bundled_folder())


def open_progress(arguments: Namespace, course: "Course") -> "Progress":
    """Open the learner's progress. When the command ends, `main` prints its warnings and sees that it is saved."""
    from tutor.progress import Progress

    progress = Progress.open(course.id, arguments.student)
    progress.use_course(course)
    arguments.opened.append(progress)
    return progress


def glyphs(arguments: Namespace) -> "Glyphs":
    """Choose the characters to draw with, by the options, the terminal and the locale."""
    terminal = os.environ.get("TERM", "")
    is_poor = sys.stdout.isatty() and terminal.startswith(_ASCII_TERMINALS) and not terminal.startswith("vte")
    if arguments.ascii or is_poor or not _is_utf8():
        return "ascii"
    return "blocks" if arguments.blocks else "braille"


def _is_utf8() -> bool:
    """Say whether UTF-8 can be shown, by the locale that the user names. Over SSH this machine may well lack it."""
    named = os.environ.get("LC_ALL") or _users_lc_ctype() or os.environ.get("LANG", "")
    if named in ("C", "POSIX"):
        return False
    encoding = named.partition(".")[2].partition("@")[0]
    if not encoding:
        encoding = "utf8" if sys.platform == "win32" else locale.getencoding()
    return all(name.lower().replace("-", "") == "utf8" for name in (encoding, sys.stdout.encoding or "utf8"))


def _users_lc_ctype() -> str:
    """Give LC_CTYPE as the user set it. In a C or missing locale, Python sets it and turns UTF-8 mode on (PEP 538)."""
    value = os.environ.get("LC_CTYPE", "")
    if value not in _COERCED_LOCALES or not sys.flags.utf8_mode:
        return value
    # From Python 3.15 that mode is always on (PEP 686), so only the environment at the start can tell.
    with suppress(OSError):
        for entry in os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0"):
            if entry.startswith("LC_CTYPE="):
                return entry.removeprefix("LC_CTYPE=")
    return ""


def say_notice(line: str) -> None:
    """Print a line on stderr, unless it is empty."""
    if line:
        with suppress(OSError):  # the terminal has gone, or this too goes to a full disk
            say(line, sys.stderr)


def say_document(text: str) -> None:
    """Print text that is meant for a file: in UTF-8 whatever the locale, with its tabs but no other control code."""
    sys.stdout.buffer.write("\t".join(map(printable, text.split("\t"))).encode())


def say_json(value: Any) -> None:
    """Print strict JSON at full precision. A number that is not finite is null."""
    print(json.dumps(_for_json(value), allow_nan=False))


def _for_json(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _for_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_for_json(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value

"""What commands share: the course, progress, the terminal's abilities, and safe output."""

import json
import locale
import math
import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tutor.course.course import Course
    from tutor.progress import Progress
    from tutor.render.charts import Glyphs

_ASCII_TERMINALS = ("linux", "dumb", "ansi", "cons25", "vt")  # their fonts lack braille, subscripts and Greek
_COERCED_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")  # Python's own LC_CTYPE, where the locale is C or is missing


def open_course(arguments: Namespace) -> "Course":
    from tutor.course import course

    return course.open_course(arguments.lessons or course.bundled_folder())


def open_progress(arguments: Namespace, course: "Course") -> "Progress":
    """Open the learner's progress. When the command ends, `main` prints its warnings and sees that it is saved."""
    from tutor.progress import Progress

    progress = Progress.open(course.id, arguments.student)
    progress.use_course(course)
    arguments.opened.append(progress)
    return progress


def glyphs(arguments: Namespace) -> "Glyphs":
    terminal = os.environ.get("TERM", "")
    is_poor = sys.stdout.isatty() and terminal.startswith(_ASCII_TERMINALS) and not terminal.startswith("vte")
    if arguments.ascii or is_poor or not _is_utf8():
        return "ascii"
    return "blocks" if arguments.blocks else "braille"


def _is_utf8() -> bool:
    """By the locale that the user names, which may be one that this machine lacks, as happens over SSH."""
    values = [os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and values[1] in _COERCED_LOCALES:
        del values[1]
    named = next(filter(None, values), "")
    encoding = named.partition(".")[2].partition("@")[0] or (sys.platform == "win32" and "utf8") or locale.getencoding()
    encodings = {name.lower().replace("-", "") for name in (encoding, sys.stdout.encoding or "utf8")}
    return named not in ("C", "POSIX") and encodings == {"utf8"}


def say_json(value: Any) -> None:
    """Strict JSON at full precision: a value that is not finite is null."""
    print(json.dumps(_plain(value), allow_nan=False))


def _plain(value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value

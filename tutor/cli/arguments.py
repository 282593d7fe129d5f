"""The command line. Each command names its handler, which is imported only when it runs."""

import os
import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any, NoReturn

from tutor import __version__
from tutor.core.errors import TutorError, unknown

LARGEST_SCREEN = 1000
_DEFAULTS: dict[str, Any] = {
    "lessons": None,
    "course": None,
    "student": None,
    "ascii": False,
    "blocks": False,
    "plain": False,
    "set": [],
    "missing": [],
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if found := re.match(r"argument (\w+): invalid choice: '(.*)' \(choose from (.*)\)", message):
            if found[1] == "COMMAND" and os.path.isdir(found[2]):  # noqa: PTH112  (it never raises)
                raise TutorError(f"'{found[2]}' is a folder, not a command", "open a course with --lessons DIR")
            raise unknown(found[1].lower(), found[2], found[3].replace("'", "").split(", "))
        raise TutorError(message, f"see {self.prog} --help")


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", text.lower())
    if not found or not all(1 <= int(side) <= LARGEST_SCREEN for side in found.groups()):
        raise ArgumentTypeError(f"'{text}' is not a size such as 80x24, with sides from 1 to {LARGEST_SCREEN}")
    return int(found[1]), int(found[2])


def _round(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()):
        raise ArgumentTypeError(f"'{text.strip()[:40]}' is not a round, which is a whole number from 0")
    return int(text)


def _port(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text.strip()) or int(text) > 65535:
        raise ArgumentTypeError(f"'{text.strip()[:40]}' is not a port, which is a whole number up to 65535")
    return int(text)


def _name(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("the name is blank")
    return text.strip()


def _everywhere(plugins: str) -> _Parser:
    """Make the options that may come before or after the command. Each place has its own list of plug-ins."""
    shared = _Parser(add_help=False, argument_default=SUPPRESS)
    shared.add_argument("--lessons", type=Path, metavar="DIR", help="use another course")
    shared.add_argument(
        "--plugin", type=Path, metavar="FILE.py", action="append", dest=plugins, help="run it, to add its models"
    )
    shared.add_argument(
        "--student", type=_name, metavar="NAME", help="on a shared account: own progress, no code or files"
    )
    shared.add_argument("--ascii", action="store_true", help="use only ASCII characters")
    shared.add_argument("--blocks", action="store_true", help="draw curves with blocks, for fonts without braille")
    shared.add_argument("--plain", action="store_true", help="go line by line, for a screen reader")
    shared.add_argument("--version", action="version", version=f"erm-tutor {__version__}")
    return shared


def parse(words: list[str]) -> Namespace:
    shared = _everywhere(plugins="later_plugins")
    about = "Learn the fundamentals of machine learning. With no command, the course opens where you left off."
    parser = _Parser(prog="erm-tutor", description=about, parents=[_everywhere("plugins")], allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    parser.set_defaults(handler="learn.resume")

    def command(name: str, handler: str, summary: str, *arguments: tuple[str, dict[str, Any]]) -> None:
        sub = commands.add_parser(name, help=summary, description=summary, parents=[shared], allow_abbrev=False)
        sub.set_defaults(handler=handler)
        for flag, options in arguments:
            sub.add_argument(flag, **options)

    def flag(name: str, summary: str) -> tuple[str, dict[str, Any]]:
        return name, {"action": "store_true", "help": summary}

    def value(name: str, metavar: str, summary: str, **options: Any) -> tuple[str, dict[str, Any]]:
        return name, {"metavar": metavar, "help": summary, **options}

    step = value("step", "STEP", "lesson/step, a lesson's id, or lab")
    settings = value("--set", "KNOB=VALUE", "turn a knob; repeat it for more", action="append", default=[])
    shown = value("step", "STEP", "lesson/step, a lesson's id, lab, or lesson/step/question", nargs="?")
    one_round = value("--round", "K", "the question's variant in this round (default 0)", type=_round)
    as_json = flag("--json", "print JSON")
    table = value("--data", "FILE", "explore a table: CSV or .xlsx", type=Path)
    missing = value(
        "--missing", "VALUE", "a value that marks a gap, or none", action="append", type=str.strip, default=[]
    )
    units = value("--unit", "UNIT", "only these: a name, a number or a range such as 1-6; repeat it", action="append")
    # fmt: off
    command("open", "learn.open_step", "open a step", step, settings)
    command("lab", "learn.lab", "play freely with every experiment", settings, table, missing)
    command("list", "inspect.list_steps", "list the lessons, steps and questions", as_json)
    command("show", "inspect.show", "print a step's or a question's screen", shown, one_round,
            settings, table, missing, as_json, flag("--all", "every page and question, the same every time"),
            flag("--svg", "print SVG"), value("--size", "80x24", "columns and rows", type=_size, default=(80, 24)))
    command("answer", "learn.answer", "answer a question", value("question", "QUESTION", "lesson/step/question"),
            value("value", "VALUE", "a number, a formula, letters, settings, a sentence or a Python file"), one_round)
    command("practice", "practice.practice", "practise what is due or weak, in fresh variants",
            value("lesson", "LESSON", "only this lesson", nargs="?"), units,
            flag("--exam", "a mixed test, with no hints or replies until the end"))
    command("progress", "records.show_progress", "print your progress", as_json)
    command("export", "records.export", "save your progress to a file", value("file", "FILE", "where to", type=Path))
    command("import", "records.import_", "merge exported progress", value("file", "FILE", "an export", type=Path))
    command("reset", "records.reset", "start the course or a lesson again", flag("--yes", "don't ask first"),
            value("lesson", "LESSON", "only this lesson", nargs="?"))
    command("notes", "records.notes", "print a revision sheet as markdown",
            flag("--all", "the whole course, with no answers"))
    command("drafts", "drafts.drafts", "list, print or restore your drafts",
            value("question", "QUESTION", "print its versions", nargs="?"),
            value("number", "N", "print only this version", nargs="?", type=int),
            flag("--restore", "make version N the draft"))
    command("report", "report.report", "print a class's gradebook as CSV",
            value("files", "FILE", "exports, or folders of students (default: the state folder)", nargs="*", type=Path),
            value("--roster", "F", "add the marks to this roster's own rows", type=Path),
            value("--until", "TIME", "count only work up to then, as in '2027-01-15 17:00'"),
            flag("--attempts", "one row an attempt, with written answers and code"),
            units, flag("--by-question", "one row a question"))
    command("serve", "serve.serve", "host a class, by SSH and in the browser",
            value("roster", "ROSTER", "a table of students, or a list of names", type=Path),
            value("--host", "H", "this machine's name or address to listen on (default: all)", default=""),
            value("--port", "2222", "for SSH", type=_port, default=2222),
            value("--web-port", "8022", "for the page", type=_port, default=8022),
            value("--cert", "F", "a certificate, so that other machines can open the page", type=Path),
            value("--key", "F", "its private key", type=Path),
            value("--url", "URL", "the page's address behind a proxy"),
            value("--renew", "USER", "only replace this student's password and link"))
    command("watch", "watch.watch", "watch a class, live",
            value("files", "FILE", "exports, or folders of students (default: the state folder)", nargs="*", type=Path),
            value("--question", "QUESTION", "start at how its answers split, with no names"),
            flag("--reveal", "and mark the right answer"))
    command("new", "author.new", "start a course", value("folder", "DIR", "a new or empty folder", type=Path),
            value("--unit", "UNIT", "make it of these bundled units, such as 1-6; repeat it", action="append"))
    command("check", "author.check", "list every fault in a course",
            value("folder", "DIR|FILE", "a course or lesson; by default a course in this folder", nargs="?", type=Path))
    command("fit", "tables.fit", "fit a table", value("file", "FILE", "CSV or .xlsx", type=Path), as_json, missing,
            value("--y", "COL", "the column to predict"), value("--x", "COL", "a feature; repeat it", action="append"),
            value("--degree", "D", "with interactions (default 1)", type=int, default=1))
    command("data", "tables.data", "install a table", value("name", "NAME", "wine", choices=["wine"]),
            value("--from", "FILE", "a local copy, in place of the download", dest="source", type=Path))
    # fmt: on
    # argparse takes a negative number or formula for an option unless it is spelt in the plainest way.
    negative = r"-(?!-|h$)." if "answer" in words else r"-[\d.,]"
    words = [" " + word if re.match(negative, word) else word for word in words]
    arguments = parser.parse_args(words, Namespace(**_DEFAULTS, opened=[], plugins=[], later_plugins=[]))
    arguments.plugins += arguments.later_plugins
    return arguments

"""Reading lines, and telling an answer from a command."""

import io
import re
import sys
from collections.abc import Iterator

from tutor.core.errors import TutorError
from tutor.core.text import printable
from tutor.course.questions import LETTERS, Choice, Text
from tutor.frontends.plain import words
from tutor.frontends.plain.commands import BY_NAME
from tutor.frontends.plain.talk import Talk
from tutor.study import Study

MAX_LINE = 2000
WELCOME = (
    "Type help for the commands, charts for the charts, or an empty line to go on.",
    "Where a lesson turns a knob with the arrow keys, type KNOB=VALUE, raise KNOB or lower KNOB.",
)


def converse(study: Study, ascii_only: bool) -> int:
    """Run until `quit` or the end of the input. The exit code."""
    talk = Talk(study, ascii_only)
    talk.catch_up()
    talk.say(WELCOME)
    for line in _lines(talk):
        try:
            _obey(talk, line)
        except TutorError as error:
            talk.complain(str(error))
        talk.catch_up()
    return 0


def describe_step(study: Study, ascii_only: bool) -> None:
    """The step's text, questions, panel and charts."""
    talk = Talk(study, ascii_only)
    talk.catch_up()
    talk.say(words.charts(study))


def _lines(talk: Talk) -> Iterator[str]:
    """Not by `input`, whose line editor sends escape codes."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while sys.stdin and not talk.is_over:
        prompt = "answer> " if talk.study.quiz.is_answering else "> "
        print(prompt * sys.stdin.isatty(), end="", flush=True)
        try:
            line = sys.stdin.readline()
        except OSError:  # the terminal has gone
            return
        if not line:
            return
        yield line.strip()


def _obey(talk: Talk, line: str) -> None:
    if len(line) > MAX_LINE:
        raise TutorError(f"the line is longer than {MAX_LINE:,} characters", "shorten it")
    name, argument = _split(talk, printable(line))
    if (command := BY_NAME.get(name)) is None:
        asks = "an empty line asks the question, and " * bool(
            talk.study.quiz.open_questions() and not talk.study.quiz.is_answering
        )
        raise TutorError(f"unknown command '{name[:40]}'", f"{asks}help lists the commands")
    if argument and not command.argument:
        raise TutorError(f"{name} takes nothing after it", "help lists the commands")
    if not argument and command.argument[:1].isalpha():
        raise TutorError(f"{name} needs more", f"type {name} {command.argument}")
    if command.moves_panel and talk.study.quiz.is_answering:
        raise TutorError("the knobs hold still while a question is asked", "answer it, or type text to put it aside")
    command.run(talk, argument)
    if command.moves_panel:
        talk.repeat_panel()  # silence at a knob's limit would leave a listener wondering


def _split(talk: Talk, line: str) -> tuple[str, str]:
    """A command's name, and what follows it."""
    first, _, rest = line.partition(" ")
    name, rest = first.lower() if len(first) > 1 else first, rest.strip()
    if not line:
        return "on", ""
    if talk.study.quiz.is_answering and name != "answer" and _is_answer(talk, line, name):
        return "answer", line
    if re.match(r"[\w-]+\s*=", line):
        return "set", line
    if rest and first in talk.study.panel.knobs:
        return "set", f"{first}={rest}"
    return ("open", line) if name == "erm-tutor" else (name, rest)


def _is_answer(talk: Talk, line: str, name: str) -> bool:
    question = talk.study.quiz.attempt and talk.study.quiz.attempt.question
    if isinstance(question, Text):  # a sentence may well begin with "next" or "set"
        has_argument = len(name) > 1 and name in BY_NAME and bool(BY_NAME[name].argument)
        return len(line.split()) > 1 + has_argument  # one word is more likely a mistyped command
    if isinstance(question, Choice):  # an option's letter comes before a command's
        is_letters = re.fullmatch(rf"[{LETTERS}]([ ,]*[{LETTERS}])*", line.lower())
        return bool(is_letters) and (len(name) == 1 or name not in BY_NAME)
    return not line[0].isalpha() and (name == "0" or name not in BY_NAME)
